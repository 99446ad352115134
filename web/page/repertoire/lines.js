// Reading and changing a repertoire, with its holes and its unsound moves.

import { navigate } from "../address.js";
import { frameOf } from "../answers.js";
import { fieldValue, h } from "../dom.js";
import { canRevert, edit, revert } from "../library/entries.js";
import { loaded } from "../loaded.js";
import { ifLegal } from "../rules.js";
import { noteAnswer } from "../schedule.js";
import { stepButtons } from "../stage.js";
import { nodesAlong, studyOfEntry } from "../study.js";
import { findingList, gamesJob } from "../traps.js";
import { button, chip, progress, section } from "../widgets.js";
import { entryTitle } from "../words.js";
import { lookUp, moveTo, place } from "./state.js";

/** @param {Square[]} line */
function show(line) {
  moveTo({ line });
}

/**
 * @param {import("./state.js").Opened} opened
 * @returns {Scene | undefined}
 */
export function linesScene(opened) {
  const { id, entry, side, start } = opened;
  const { line } = place;
  const game = { start, moves: line };
  const [frame, known] = [frameOf(game), lookUp(opened, game)];
  if (!frame || !known) return undefined;

  const isOwnTurn = frame.side === side;
  /** @type {Record<Square, SquareHighlight>} */
  const highlights = {};
  for (const move of known.moves)
    highlights[move] = isOwnTurn
      ? { tone: "good", label: "your move" }
      : { tone: "neutral", label: "an expected reply" };
  const add = async () => {
    await edit(opened, [{ edit: "adopt", game }]);
    // A new move has yet to be learned, however well the old one was known.
    for (const start of known.changes) await noteAnswer({ start, moves: [] }, false);
  };
  const note = nodesAlong(entry, line)[line.length]?.comment;
  const advice = isOwnTurn
    ? "Play another move to change yours."
    : "Play a reply to see your answer.";
  const lead = h(
    "section.lead",
    null,
    h("h2.headline", null, chip(side), known.name ?? entryTitle(entry.summary)),
    h("p.two-lines", null, known.isNew ? "This line is not in your repertoire." : note || advice),
    h(
      "div.actions",
      null,
      known.isNew &&
        button(known.changes.length > 0 ? "Make it my move" : "Add this line", add, {
          class: "primary",
        }),
      known.moves.map((move) => button(move, () => show([...line, move]))),
      canRevert(id, "undo") && button("Undo", () => revert(id, "undo")),
    ),
  );
  const [next] = known.moves;
  const whole = next ? [...line, next] : line;
  const goTo = (/** @type {number} */ ply) => show(whole.slice(0, ply));
  return {
    frame,
    game: { start, moves: whole },
    ply: line.length,
    entry,
    highlights,
    guide: "dots",
    goTo,
    onSquare: ifLegal(frame, (square) => show([...line, square])),
    controls: stepButtons(line.length, whole.length, goTo),
    panel: [lead, survey(opened, known.progress), notes(opened, game)],
  };
}

/**
 * @param {import("./state.js").Opened} opened
 * @param {string} learned
 */
function survey({ entry }, learned) {
  const against = loaded.filter.player ?? null;
  const { result, error } = gamesJob("survey", { sgf: entry.sgf, against });
  const fill = (/** @type {Finding} */ { line, best }) => show(best ? [...line, best] : line);
  const mend = (/** @type {Finding} */ it) => fill({ ...it, line: it.line.slice(0, -1) });
  const summary = result ? h("p", null, result.text) : progress("Looking for holes");
  return [
    section("In all", error ? h("p.fault", null, error) : summary, h("p.note", null, learned)),
    !!result?.unsound.length && section("Unsound moves", findingList(result.unsound, mend)),
    !!result?.holes.length && section("The likeliest holes", findingList(result.holes, fill)),
  ];
}

/**
 * @param {import("./state.js").Opened} opened
 * @param {Game} game
 */
function notes(opened, game) {
  const onchange = (/** @type {Event} */ event) =>
    edit(opened, [{ edit: "nameLine", game, text: fieldValue(event) }]);
  const input = h("input", { key: game.moves.join(""), type: "text", onchange });
  return section(
    "Your notes",
    game.moves.length > 0 && h("label.field", null, h("span", null, "Name this line"), input),
    h(
      "div.actions",
      null,
      button("Edit the tree in Analyse", () => navigate("analyse", studyOfEntry(opened.id, game))),
    ),
  );
}
