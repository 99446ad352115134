// The entry that Analyse, Review and Explore share, and the user's place in its tree.

import { edit, entryOf } from "./library/entries.js";
import { randomId } from "./library/ids.js";
import { redraw } from "./redraw.js";
import { work } from "./work.js";

/**
 * A study of a game that is not in the library. It becomes an entry at its first edit.
 * @param {Game} game
 * @param {number} [ply]
 * @returns {Study}
 */
export function studyOf(game, ply = game.moves.length) {
  return { ...studyOfEntry(randomId(), game, ply), seed: game };
}

/**
 * @param {ItemId} id
 * @param {Game} game One of the entry's lines.
 * @param {number} [ply]
 * @returns {Study}
 */
export function studyOfEntry(id, { start = null, moves }, ply = moves.length) {
  return { id, start, line: [...moves], ply };
}

/**
 * @param {Square[]} line
 * @param {Square[]} moves
 */
export function beginsWith(line, moves) {
  return moves.every((move, index) => line[index] === move);
}

/**
 * The root, and the node after each move of a line for as far as the tree has it.
 * @param {Entry} entry
 * @param {Square[]} line
 */
export function nodesAlong({ root }, line) {
  const nodes = [root];
  for (const move of line) {
    const next = nodes.at(-1)?.children.find(({ square }) => square === move);
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}

/**
 * The entry on the board, once it is ready. The user's line is fitted to its tree, which an undo or
 * another tab may have changed.
 */
export function studiedEntry() {
  const { study } = work;
  const entry = entryOf(study);
  if (!entry) return undefined;
  const nodes = nodesAlong(entry, study.line);
  let line = study.line.slice(0, nodes.length - 1);
  study.ply = Math.min(study.ply, line.length);
  if (beginsWith(entry.game.moves, line)) line = [...entry.game.moves];
  else
    for (let next = nodes.at(-1)?.children[0]; next; [next] = next.children) line.push(next.square);
  Object.assign(study, { line, start: entry.game.start ?? null });
  return entry;
}

/**
 * The line on the board as a game. The players and the result belong to the main line only.
 * @returns {Game}
 */
export function studiedGame() {
  const main = studiedEntry()?.game;
  const { start, line, ply } = work.study;
  if (!main || !beginsWith(main.moves, line.slice(0, ply))) return { start, moves: line };
  return { ...main, moves: line, result: beginsWith(main.moves, line) ? main.result : null };
}

/**
 * The moves up to the position on the board.
 * @returns {Game}
 */
export function studiedPosition() {
  const { start, line, ply } = work.study;
  return { start, moves: line.slice(0, ply) };
}

/** @param {number} ply */
export function goTo(ply) {
  work.study.ply = ply;
  redraw();
}

/**
 * Goes to the end of a line. The present line's later moves stay if it passes through there.
 * @param {Square[]} line
 */
export function goToLine(line) {
  if (!beginsWith(work.study.line, line)) work.study.line = line;
  goTo(line.length);
}

/**
 * Follows moves from the position on the board, and adds them to the tree if they are new.
 * @param {Square[]} moves
 */
export function playMoves(...moves) {
  const entry = studiedEntry();
  const line = [...studiedPosition().moves, ...moves];
  if (!entry || nodesAlong(entry, line).length <= line.length)
    edit(work.study, [{ edit: "add", line }]);
  goToLine(line);
}

/**
 * Goes to the next or the previous alternative at the nearest fork: the last one passed, or else
 * the first one ahead. From the end of a game, the next is a move that was tried after it.
 * @param {1 | -1} step
 */
export function switchVariation(step) {
  const entry = studiedEntry();
  if (!entry) return;
  const { line, ply } = work.study;
  const nodes = nodesAlong(entry, line);
  const tried = ply === line.length && step > 0 && nodes[ply]?.children[0];
  if (tried) return goToLine([...line, tried.square]);

  const isFork = (/** @type {MoveNode} */ { children }) => children.length > 1;
  const passed = nodes.slice(0, ply).findLastIndex(isFork);
  const depth = passed >= 0 ? passed : nodes.findIndex(isFork);
  const squares = nodes[depth]?.children.map(({ square }) => square) ?? [];
  const next = squares.at((squares.indexOf(line[depth] ?? "") + step) % squares.length);
  if (next) goToLine([...line.slice(0, depth), next]);
}

/**
 * Goes back to where the variation on the board left the main line.
 * @param {Entry} entry
 */
export function returnToMainLine({ game }) {
  const fork = studiedPosition().moves.findIndex((move, index) => game.moves[index] !== move);
  Object.assign(work.study, { line: [...game.moves], ply: fork < 0 ? work.study.ply : fork });
}
