// The studied entry's tree of moves, and the tools that edit it.

import { navigate } from "./address.js";
import { fieldValue, h } from "./dom.js";
import { showDetails } from "./library/details.js";
import { addEntry, canRevert, edit, entryOf, isInBin, revert } from "./library/entries.js";
import { complain, tell } from "./redraw.js";
import {
  beginsWith,
  goTo,
  goToLine,
  nodesAlong,
  studiedPosition,
  studyOf,
  studyOfEntry,
  switchVariation,
} from "./study.js";
import { button, choice, iconButton } from "./widgets.js";
import { entryTitle } from "./words.js";
import { work } from "./work.js";

/** Past this many moves, a variation that is not on the board shows only its first move. */
const MOST_MOVES_SHOWN = 400;
/** @type {[string, string][]} */
const MARKS = [
  ["!!", "Brilliant"],
  ["!", "Good"],
  ["!?", "Interesting"],
  ["?!", "Dubious"],
  ["?", "Mistake"],
  ["??", "Blunder"],
];

/** @type {Study[]} Where the user was before each undo, so that a redo returns there. */
const undonePlaces = [];

function undo() {
  if (!canRevert(work.study.id, "undo")) return;
  undonePlaces.push({ ...work.study });
  revert(work.study.id, "undo");
}

function redo() {
  if (!canRevert(work.study.id, "redo")) return;
  revert(work.study.id, "redo");
  const place = undonePlaces.pop();
  if (place?.id === work.study.id) work.study = place;
}

function deleteMove() {
  const { moves: line } = studiedPosition();
  if (line.length === 0) return;
  const { id } = work.study;
  edit(work.study, [{ edit: "delete", line }]);
  goTo(line.length - 1);
  const action = () => {
    revert(id, "undo");
    if (work.study.id === id) goToLine(line);
  };
  tell(`${line.at(-1)} was deleted, with all that followed it.`, { label: "Undo", action });
}

/**
 * Named players keep their game, so the line becomes the main line of a copy.
 * @param {Entry} entry
 */
async function makeMainLine({ sgf, game, summary }) {
  const { line, ply } = work.study;
  if (!game.black && !game.white) return edit(work.study, [{ edit: "makeMainLine", line }]);
  const { id } = await addEntry(sgf, [
    { edit: "makeAnalysis" },
    { edit: "makeMainLine", line },
    { edit: "name", text: `Analysis of ${entryTitle(summary)}` },
  ]);
  navigate("analyse", studyOfEntry(id, { start: game.start, moves: line }, ply));
  tell(
    "This is a new analysis, with that main line. The players’ game is in the Library as it was.",
  );
}

/** @returns {Scene["keys"]} */
export function editingKeys() {
  return {
    ArrowDown: () => switchVariation(1),
    ArrowUp: () => switchVariation(-1),
    Delete: deleteMove,
    "Ctrl+z": undo,
    "Ctrl+Shift+z": redo,
    "Ctrl+y": redo,
  };
}

/** @param {Entry} entry */
export function notation(entry) {
  const { id, ply } = work.study;
  const { moves: line } = studiedPosition();
  const nodes = nodesAlong(entry, line);
  const isVariation = !beginsWith(entry.game.moves, line);
  const isFirstVariation = nodes.slice(1).every((node, depth) => {
    const isPlayed = (/** @type {MoveNode} */ { square }) =>
      beginsWith(entry.game.moves, [...line.slice(0, depth), square]);
    return isPlayed(node) || nodes[depth]?.children.find((it) => !isPlayed(it)) === node;
  });
  const promote = () => edit(work.study, [{ edit: "promote", line }]);
  return h(
    "section.notation",
    null,
    h(
      "div.title",
      null,
      h("h2", null, h("bdi", null, entryTitle(entry.summary))),
      iconButton("undo", "Undo", canRevert(id, "undo") && undo),
      iconButton("redo", "Redo", canRevert(id, "redo") && redo),
      iconButton("edit", "Name and collection", () => showDetails(work.study)),
    ),
    isInBin(id) && h("p.news", null, "This is in the bin. Any change takes it out again."),
    entry.root.children.length === 0 && !entry.root.comment
      ? h(
          "p.note",
          null,
          "Play on the board, or paste a game. Go back and play another move to begin a variation. All is saved in the Library.",
        )
      : h("div.moves.tree", { role: "group", "aria-label": "Moves" }, tree(entry)),
    notes(nodes.at(-1) ?? entry.root, line),
    h(
      "div.actions",
      null,
      button("Delete move", ply > 0 && deleteMove),
      button("Make main line", isVariation && (() => makeMainLine(entry).catch(complain))),
      !isFirstVariation && button("Move variation up", promote),
      button("New board", () => navigate("analyse", studyOf({ moves: [] }))),
    ),
  );
}

/**
 * @param {MoveNode} node
 * @param {Square[]} line
 */
function notes({ mark }, line) {
  const { study } = work;
  const key = `${study.id} ${line.join("")}`;
  const oninput = (/** @type {Event} */ event) =>
    edit(study, [{ edit: "comment", line, text: fieldValue(event) }], { group: key });
  // The stored comment is trimmed, and lags behind the keys while edits wait for their turn.
  const after = (/** @type {HTMLElement} */ element) => {
    const [field, entry] = [/** @type {HTMLTextAreaElement} */ (element), entryOf(study)];
    const stored = entry && nodesAlong(entry, line)[line.length]?.comment;
    if (stored !== undefined && stored !== field.value.trim()) field.value = stored;
  };
  const setMark = (/** @type {string} */ chosen) =>
    edit(study, [{ edit: "mark", line, mark: chosen === mark ? "" : chosen }]);
  /** @type {[string, Child][]} */
  const marks = MARKS.map(([symbol, name]) => [
    symbol,
    h("span", { role: "img", "aria-label": name, title: name }, symbol),
  ]);
  const label =
    line.length > 0 ? `Comment on ${line.length}. ${line.at(-1)}` : "Comment on the start";
  return h(
    "div.notes",
    null,
    h("textarea", { key, rows: 2, "aria-label": "Comment", placeholder: label, oninput, after }),
    line.length > 0 && choice("Mark", mark, marks, setMark),
  );
}

/** @type {(node: MoveNode) => number} */
const sizeOf = ({ children }) => children.reduce((size, child) => size + sizeOf(child), 1);

/** @param {Entry} entry */
function tree({ root, game }) {
  const { line: onBoard, ply } = work.study;
  const isLarge = sizeOf(root) > MOST_MOVES_SHOWN;

  /** @type {(node: MoveNode, line: Square[]) => Child} */
  const move = ({ square, mark, comment }, line) => {
    const isCurrent = line.length === ply && beginsWith(onBoard, line);
    const label = [h("span.number", null, line.length), square, mark];
    // The arrow keys reach every move, so Tab stops only at the current one.
    const props = { "aria-current": isCurrent, tabindex: isCurrent ? null : -1 };
    return [
      button(label, () => goToLine(line), props),
      comment && h("span.comment", null, comment),
    ];
  };

  /** @type {(node: MoveNode, line: Square[]) => Child} The moves that follow a node. */
  const continuation = ({ children }, line) => {
    const isPlayed = beginsWith(game.moves, line);
    if (isLarge && !isPlayed && !beginsWith(onBoard, line))
      return children.length > 0 && h("span", null, "…");
    const all = children.map((child) => {
      const next = [...line, child.square];
      return [move(child, next), continuation(child, next)];
    });
    const first = isPlayed && line.length === game.moves.length ? undefined : all.shift();
    return [first?.[0], all.map((moves) => h("div.moves.variation", null, moves)), first?.[1]];
  };
  return [root.comment && h("span.comment", null, root.comment), continuation(root, [])];
}
