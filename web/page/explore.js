// Explore: opening names, values, and what was played in the loaded games.

import { navigate } from "./address.js";
import { liveValues, valuedScene } from "./analyse.js";
import { frameOf, query } from "./answers.js";
import { showDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { loaded } from "./loaded.js";
import { playMoves, studiedGame, studiedPosition, studyOf } from "./study.js";
import { button, section, select, table } from "./widgets.js";
import { count, sideName, valueText } from "./words.js";
import { work } from "./work.js";

/** @returns {Scene | undefined} */
export function exploreScene() {
  const game = studiedPosition();
  const frame = frameOf(studiedGame(), work.study.ply);
  const { result: explored, error } = query("explore", { game });
  const { values } = liveValues(frame, false);
  if (!frame || !(explored || error)) return undefined;

  const openings = query("hello", {}).result?.openings ?? [];
  const names = openings.map(({ name }) => /** @type {[string, string]} */ ([name, name])).sort();
  const pick = (/** @type {string} */ chosen) =>
    navigate(
      "explore",
      studyOf({ moves: openings.find(({ name }) => name === chosen)?.moves ?? [] }),
    );
  const listGames = () => {
    Object.assign(loaded, { tab: "games", through: game, player: "" });
    navigate("review");
  };
  const games = explored?.games ?? 0;
  const reach = `${games.toLocaleString("en")} of your ${count(loaded.size, "game")} reached this position.`;
  return {
    ...valuedScene(frame, values),
    panel: [
      h(
        "section.lead",
        null,
        h(
          "h2.headline",
          null,
          frame.opening ??
            (game.moves.length === 0 && !game.start ? "The start" : "No named opening"),
        ),
        h(
          "p.note",
          null,
          loaded.size > 0
            ? reach
            : "Open a file of games to see what people play here, and how they score.",
        ),
        explored && frame.final === null && moveTable(explored, values, frame.side),
        h(
          "div.actions",
          null,
          loaded.size > 0
            ? button("List these games", games > 0 && listGames)
            : button("Open games", () => showDialog("open")),
        ),
      ),
      section(
        "Openings",
        select("Go to an opening", frame.opening ?? "", [["", "The start"], ...names], pick),
      ),
    ],
  };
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
        button([h("b", null, next.move), h("span.note", null, name)], () => playMoves(next.move)),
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
  return table(["Move", "Value", ...(hasGames ? ["Games", `${sideName(side)} scores`] : [])], rows);
}

/**
 * @param {Tally} tally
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
