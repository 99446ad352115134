// The game that Analyse, Review and Explore share, with its tree of variations.

import { redraw } from "./redraw.js";
import { work } from "./work.js";

/**
 * @param {Game} game
 * @param {number} [ply]
 * @returns {Study}
 */
export function studyOf({ moves, ...header }, ply = moves.length) {
  return { header, lines: [[...moves]], line: 0, ply };
}

/**
 * One variation as a game.
 * @param {number} [line]
 * @returns {Game}
 */
export function studiedGame(line = work.study.line) {
  const { header, lines } = work.study;
  return { ...header, timeout: line === 0 ? header.timeout : null, moves: lines[line] ?? [] };
}

/**
 * The moves up to the position on the board.
 * @returns {Game}
 */
export function studiedPosition() {
  const { start, moves } = studiedGame();
  return { start: start ?? null, moves: moves.slice(0, work.study.ply) };
}

/**
 * @param {number} ply
 * @param {number} [line]
 */
export function goTo(ply, line = work.study.line) {
  Object.assign(work.study, { ply, line });
  redraw();
}

/**
 * @param {Square[]} line
 * @param {Square[]} moves
 */
function beginsWith(line, moves) {
  return moves.every((move, index) => line[index] === move);
}

/**
 * Follows moves from the position on the board, and adds them to the tree if they are new.
 * @param {Square[]} moves
 */
export function playMoves(...moves) {
  const { header, lines, line, ply } = work.study;
  const path = [...studiedPosition().moves, ...moves];
  const current = lines[line] ?? [];
  let found = beginsWith(current, path) ? line : lines.findIndex((it) => beginsWith(it, path));
  if (found < 0) {
    // A game that people played ends where it ended.
    const isPlayedGame = line === 0 && Boolean(header.black ?? header.white);
    found = ply === current.length && !isPlayedGame ? line : lines.length;
    lines[found] = path;
  }
  goTo(path.length, found);
}

/** Removes the last move shown, and all that follows it. */
export function deleteMove() {
  const { lines } = work.study;
  const path = studiedPosition().moves;
  const before = path.slice(0, -1);
  const kept = lines.filter((line) => !beginsWith(line, path));
  if (beginsWith(lines[0] ?? [], path)) work.study.header.timeout = null;
  if (!kept.some((line) => beginsWith(line, before))) kept.splice(work.study.line, 0, before);
  work.study.lines = kept;
  goTo(
    before.length,
    kept.findIndex((line) => beginsWith(line, before)),
  );
}

/** Makes the variation on the board the main line. */
export function promoteLine() {
  const { lines, line, ply, header } = work.study;
  lines.unshift(...lines.splice(line, 1));
  header.timeout = null;
  goTo(ply, 0);
}

/** Goes back to where the variation on the board left the main line. */
export function returnToMainLine() {
  const main = studiedGame(0).moves;
  const fork = studiedPosition().moves.findIndex((move, index) => main[index] !== move);
  Object.assign(work.study, { line: 0, ply: fork < 0 ? work.study.ply : fork });
}
