// The list of loaded games, and one player's record across them.

import { navigate } from "./address.js";
import { job, query } from "./answers.js";
import { h } from "./dom.js";
import { ask, status } from "./engine.js";
import { areFiltersShown, filterButton, filterForm, filterText, nameField } from "./filters.js";
import { loaded } from "./loaded.js";
import { practiseMistakes } from "./practise.js";
import { complain, redraw } from "./redraw.js";
import { studyOf } from "./study.js";
import { button, chip, progress, section, table } from "./widgets.js";
import { count, discs } from "./words.js";

/** The height of a row of the list in pixels. Only the rows near the screen exist. */
const ROW_HEIGHT = 56;
const SPARE_ROWS = 8;
/** Many games are reviewed, so each gets a quick review. */
const RECORD_LEVEL = 6;

/** @type {GameRow[]} */
let rows = [];
let scrolled = 0;
/** The player whose games are being reviewed. */
let reviewed = { player: "", isStopped: false };

/** @param {number} index */
async function pick(index) {
  const game = await ask("game", { index });
  Object.assign(loaded, { tab: "game", picked: index });
  navigate("review", studyOf(game, 0));
}

export function gameList() {
  const { filter, through } = loaded;
  const listed = query("games", { filter, through }).result ?? rows;
  if (listed !== rows) [rows, scrolled] = [listed, 0];

  const first = Math.max(0, Math.floor(scrolled / ROW_HEIGHT) - SPARE_ROWS);
  const shown = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const onscroll = (/** @type {Event} */ event) => {
    scrolled = /** @type {Element} */ (event.target).scrollTop;
    redraw();
  };
  const after = (/** @type {HTMLElement} */ list) => {
    if (scrolled === 0 || !list.dataset.isPlaced) list.scrollTop = scrolled;
    list.dataset.isPlaced = "yes";
  };
  const dropPosition = () => {
    loaded.through = null;
    redraw();
  };
  const found = [count(rows.length, "game"), filterText(), through && "from Explore’s position"];
  const height = `height: ${rows.length * ROW_HEIGHT}px; padding-top: ${first * ROW_HEIGHT}px`;
  return [
    h("div.filter", null, nameField("player"), filterButton()),
    areFiltersShown && h("div.filter", null, filterForm(null)),
    h(
      "div.filter",
      null,
      h("p.note", { role: "status" }, found.filter(Boolean).join(" · ")),
      through && button("Any position", dropPosition, { class: "small" }),
    ),
    h(
      "div.games",
      { key: "games", onscroll, after },
      h("ul.rows", { style: height }, shown.map(gameRow)),
    ),
  ];
}

/** @param {GameRow} row */
function gameRow([index, black, white, event, year, result]) {
  const players = h(
    "span.names",
    null,
    h("bdi", null, black ?? "Black"),
    " – ",
    h("bdi", null, white ?? "White"),
  );
  const about = h(
    "span.note",
    null,
    [event, year].filter(Boolean).join(" · ") || `Game ${index + 1}`,
  );
  const open = () => pick(index).catch(complain);
  const props = { "aria-current": index === loaded.picked };
  return h(
    "li",
    { key: index, style: `height: ${ROW_HEIGHT}px` },
    button([players, about, h("b", null, result)], open, props),
  );
}

export function playerRecord() {
  const fields = { player: reviewed.player, level: RECORD_LEVEL };
  const isPaused = reviewed.isStopped || !reviewed.player || status === "loading";
  const { result, progress: partial, error } = job("profile", fields, { isPaused });
  const record = result ?? partial;
  const isRunning = Boolean(reviewed.player) && !reviewed.isStopped && !result && !error;
  const set = (/** @type {string} */ player, /** @type {boolean} */ isStopped) => () => {
    reviewed = { player, isStopped };
    redraw();
  };
  const { player } = loaded.filter;
  const action = isRunning
    ? button("Stop", set(reviewed.player, true))
    : button("Review games", player ? set(player, false) : null, { class: "primary" });
  return [
    h("div.filter", null, nameField("player"), action),
    h(
      "section.lead",
      null,
      error && h("p.fault", { role: "alert" }, error),
      isRunning && progress("Reviewing games", record ? record.profile.games / record.total : 0),
      record
        ? recordTotals(record)
        : h(
            "p.note",
            null,
            "Pick a player. All their games are reviewed, to show where they lose discs.",
          ),
    ),
    record && [worstMoves(record), openings(record)],
  ];
}

/** @param {PlayerRecord} record */
function recordTotals({ profile, total }) {
  const { player, games, wins, draws, losses, phases } = profile;
  const tile = (/** @type {keyof typeof phases} */ phase) =>
    h("div", null, h("b", null, discs(phases[phase] / games)), phase);
  return [
    h("h2.headline", null, h("bdi", null, player)),
    h(
      "p",
      null,
      `${games} of ${count(total, "game")} reviewed: ${wins} won, ${draws} drawn, ${losses} lost.`,
    ),
    h("p.note", null, "Discs lost in an average game"),
    h("div.tiles", null, tile("opening"), tile("midgame"), tile("endgame")),
  ];
}

/** @param {PlayerRecord} record */
function worstMoves({ profile, before }) {
  const drills = profile.worst.map(({ move, best }, index) => ({
    before: before[index] ?? { moves: [] },
    played: move,
    best,
  }));
  const lines = profile.worst.map(({ number, side, move, best, loss, exact }, index) => {
    const show = () => navigate("analyse", studyOf(before[index] ?? { moves: [] }));
    return h(
      "tr.link",
      null,
      h("td", null, button([h("span.number", null, number), chip(side), move], show)),
      h("td", null, best),
      h("td", null, discs(loss, exact)),
    );
  });
  return section(
    "Worst moves",
    h(
      "div.actions",
      null,
      button("Practise these", drills.length > 0 && (() => practiseMistakes(drills))),
    ),
    table(["Move", "Better", "Loss"], lines),
  );
}

/** @param {PlayerRecord} record */
function openings({ profile }) {
  const lines = profile.openings.map(({ opening, side, games, wins, draws, losses, loss }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, chip(side), opening ?? "Unnamed"),
      h("td", null, `${wins}–${draws}–${losses}`),
      h("td", null, discs(loss / games)),
    ),
  );
  return section("Openings", table(["Opening", "Won–drawn–lost", "Discs lost"], lines));
}
