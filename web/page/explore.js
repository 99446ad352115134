// Explore: opening names, values, and what was played in the loaded games.

import { navigate } from "./address.js";
import { liveValues, valuedScene } from "./analyse.js";
import { frameOf, query } from "./answers.js";
import { h } from "./dom.js";
import { filePicker } from "./files.js";
import { areFiltersShown, filterButton, filterForm, filterText, nameField } from "./filters.js";
import { loaded, unload } from "./loaded.js";
import { openFiles } from "./opening.js";
import { complain } from "./redraw.js";
import { playMoves, studiedGame, studiedPosition, studyOf } from "./study.js";
import { trapSections } from "./traps.js";
import { button, section, select, table } from "./widgets.js";
import { count, sideName, valueText } from "./words.js";
import { work } from "./work.js";

const WTHOR_PAGE = "https://www.ffothello.org/informatique/la-base-wthor/";
const FILES_NAMED = 4;
/** Traps are for openings. Later ones would delay the values of the moves. */
const MOST_DISCS_FOR_TRAPS = 34;

/** @returns {Scene | undefined} */
export function exploreScene() {
  const game = studiedPosition();
  const frame = frameOf(studiedGame(), work.study.ply);
  const { result: explored, error } = query("explore", { game, filter: loaded.filter });
  const { values } = liveValues(frame, false);
  if (!frame || !(explored || error)) return undefined;

  const listGames = () => {
    Object.assign(loaded, { tab: "games", through: game });
    navigate("review");
  };
  const [hasGames, games] = [loaded.size > 0, explored?.games ?? 0];
  const isStart = game.moves.length === 0 && !game.start;
  const title = frame.opening ?? (isStart ? "The start" : "No named opening");
  const isFiltering = hasGames && areFiltersShown;
  const lead = h(
    "section.lead",
    null,
    h(
      "div.heading",
      null,
      h("h2.headline", null, title),
      hasGames ? filterButton() : openButton("Open games"),
    ),
    isFiltering && filterForm(nameField("player")),
    h("p.note", { role: "status" }, hasGames ? reach(games, frame.side) : "No games are loaded."),
    explored && frame.final === null && moveTable(explored, values, frame.side),
    hasGames && h("div.actions", null, button("List these games", games > 0 && listGames)),
  );
  return {
    ...valuedScene(frame, values),
    isList: isFiltering,
    panel: [
      lead,
      frame.black + frame.white <= MOST_DISCS_FOR_TRAPS && trapSections(game, frame.side),
      openings(frame),
      sources(),
    ],
  };
}

/**
 * Says which games the table counts and, with a player, whose moves it shows.
 * @param {number} games
 * @param {Side} side The side to move.
 */
function reach(games, side) {
  const { player, color } = loaded.filter;
  const chosen = filterText();
  if (!chosen)
    return `${games.toLocaleString("en")} of your ${count(loaded.size, "game")} reached this position.`;
  let whose = "";
  if (player) whose = " Choose a colour to see only their moves.";
  if (color) whose = color === side ? " Their own moves:" : " Their opponents’ moves:";
  return `${count(games, "game")} here: ${chosen}.${games > 0 ? whose : ""}`;
}

/** @param {string} label */
function openButton(label) {
  return filePicker(label, (files) => openFiles(files).catch(complain), { class: "small" });
}

/** @param {Frame} frame */
function openings(frame) {
  const all = query("hello", {}).result?.openings;
  if (!all) return null;
  const names = all.map(({ name }) => /** @type {[string, string]} */ ([name, name])).sort();
  const pick = (/** @type {string} */ chosen) =>
    chosen &&
    navigate("explore", studyOf({ moves: all.find(({ name }) => name === chosen)?.moves ?? [] }));
  names.unshift(["", "Choose…"], ["start", "The start"]);
  return h("section", null, select("Go to an opening", frame.opening ?? "", names, pick));
}

function sources() {
  const files = query("loaded", {}).result?.files.map((name) => name || "pasted text") ?? [];
  const others = files.length - FILES_NAMED;
  const names = files.slice(0, FILES_NAMED).join(", ") + (others > 0 ? ` and ${others} more` : "");
  const unloadAll = () =>
    confirm(`Unload the games from ${names}? Your files and your library stay as they are.`) &&
    unload().catch(complain);
  const link = h("a", { href: WTHOR_PAGE, target: "_blank", rel: "noreferrer" }, "WTHOR");
  return section(
    "Loaded games",
    files.length > 0 && h("p", null, `From ${names}.`),
    h(
      "p.note",
      null,
      "Each file of games that you open adds to these figures. The French Othello federation offers ",
      link,
      ", its tournament games since 1977, for free. Unpack the years that you want, and open them with WTHOR.JOU and WTHOR.TRN, which hold the names.",
    ),
    h(
      "div.actions",
      null,
      openButton("Add files"),
      files.length > 0 && button("Unload all", unloadAll, { class: "small" }),
    ),
  );
}

/**
 * @param {Explored} explored
 * @param {Values | undefined} values
 * @param {Side} side
 */
function moveTable({ moves }, values, side) {
  const hasGames = loaded.size > 0;
  const rows = moves.map((next) => {
    const value = values?.moves.find(({ move }) => move === next.move);
    const name = next.opening ?? (next.mirrors.length > 0 && `or ${next.mirrors.join(", ")}`);
    return h(
      "tr.link",
      null,
      h(
        "td",
        null,
        button([h("b", null, next.move), h("span.note", { title: name }, name)], () =>
          playMoves(next.move),
        ),
      ),
      h(
        "td",
        null,
        value && [
          value.kind !== "estimate" && h("small.note", null, `${value.kind} `),
          valueText(value),
        ],
      ),
      hasGames && [
        h("td", null, next.games.toLocaleString("en")),
        h("td", null, scoreBar(next, side)),
      ],
    );
  });
  const headings = ["Move", "Value", ...(hasGames ? ["Games", `${sideName(side)} scores`] : [])];
  return h("div.continuations", null, table(headings, rows));
}

/**
 * @param {ExploredMove} move
 * @param {Side} side
 */
function scoreBar({ wins, draws, losses }, side) {
  const decided = wins + draws + losses;
  if (decided === 0) return "–";
  const part = (/** @type {string} */ kind, /** @type {number} */ games) =>
    h("i", { class: kind, style: `flex: ${games}` });
  const label = `${wins} won, ${draws} drawn, ${losses} lost`;
  const parts = [part(side, wins), part("drawn", draws), part(side === "X" ? "O" : "X", losses)];
  const bar = h("span.bar", { role: "img", "aria-label": label, title: label }, parts);
  return h("span.share", null, bar, `${Math.round((100 * (wins + draws / 2)) / decided)}%`);
}
