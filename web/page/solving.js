// The solve in Analyse. It goes on while the user looks at other positions.

import { job } from "./answers.js";
import { redraw } from "./redraw.js";
import { studiedPosition } from "./study.js";
import { work } from "./work.js";

/** The user is asked before a solve that has run for this long is given up. */
const LONG_MILLISECONDS = 10_000;

/** @type {{game: Game, study: Study, began: number} | null} */
export let solving = null;
let timer = 0;

export function beginSolve() {
  endSolve();
  solving = { game: studiedPosition(), study: { ...work.study }, began: performance.now() };
  timer = setInterval(redraw, 1000);
}

export function endSolve() {
  solving = null;
  clearInterval(timer);
  redraw();
}

/** Keeps the solve running, and gives what it has found so far. */
export function runSolve() {
  if (!solving) return undefined;
  const { result, progress, error } = job("solve", { game: solving.game });
  if (result || error) endSolve();
  return progress;
}

export function isLongSolve() {
  if (!solving || work.preferences.view !== "analyse") return false;
  return performance.now() - solving.began > LONG_MILLISECONDS;
}

/** Other views need the engine, so leaving Analyse ends the solve. */
export function mayLeaveSolve() {
  if (isLongSolve() && !confirm("Leaving Analyse ends the solve. Leave anyway?")) return false;
  endSolve();
  return true;
}
