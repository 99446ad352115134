// The clocks of a game against the engine. They are stored with the game, where every tab sees them,
// but only one tab runs them.

import { matchDocument } from "./library/entries.js";
import { TAB } from "./library/items.js";

/** @typedef {Record<Side, number>} Clocks Milliseconds left. */

/** @type {{match: Match, side: Side, since: number, timer: number} | null} */
let running = null;

/** @param {GameSetup} setup */
export function timeControl({ clock }) {
  const [minutes = 0, seconds = 0] = clock.split("+").map(Number);
  return { main: 60_000 * minutes, increment: 1000 * seconds };
}

/**
 * @param {Match} match
 * @param {string} [key]
 * @returns {Clocks | null}
 */
export function clocksOf({ id, setup }, key = "clocks") {
  const { main } = timeControl(setup);
  const stored = /** @type {Clocks | undefined} */ (matchDocument(id).read()?.get(key));
  return main > 0 ? (stored ?? { X: main, O: main }) : null;
}

/**
 * Whether this tab runs the game's clocks and its engine.
 * @param {Match} match
 */
export function isRunHere({ id }) {
  return matchDocument(id).read()?.get("runner") === TAB;
}

/** @param {Match} match */
export function runHere(match) {
  if (!isRunHere(match)) matchDocument(match.id).set("runner", TAB);
}

/**
 * Runs a side's clock up to its next whole second. The page is then drawn, and calls this again.
 * @param {Match} match
 * @param {Side} side
 */
export function runClock(match, side) {
  if (running?.match.id === match.id && running.side === side) return;
  stopClock();
  const left = clocksOf(match)?.[side];
  if (!left) return;
  const timer = setTimeout(stopClock, Math.ceil(left % 1000) || 1000);
  running = { match, side, since: performance.now(), timer };
}

export function stopClock() {
  if (!running) return;
  const { match, side, since, timer } = running;
  running = null;
  clearTimeout(timer);
  addTime(match, side, since - performance.now());
}

/**
 * @param {Match} match
 * @param {Side} side
 * @param {number} milliseconds
 */
function addTime(match, side, milliseconds) {
  const clocks = clocksOf(match);
  if (!clocks) return;
  const left = Math.max(0, Math.floor(clocks[side] + milliseconds));
  matchDocument(match.id).set("clocks", { ...clocks, [side]: left });
}

/**
 * Ends a side's turn, and says whether it moved in time.
 * @param {Match} match
 * @param {Side} side
 * @param {number} ply How many moves came before this one.
 */
export function pressClock(match, side, ply) {
  stopClock();
  const clocks = clocksOf(match);
  if (!clocks) return true;
  if (clocks[side] === 0) return false;
  matchDocument(match.id).set(`clocks ${ply}`, clocks);
  addTime(match, side, timeControl(match.setup).increment);
  return true;
}

/**
 * Sets both clocks to what they showed as the move after `ply` moves was made.
 * @param {Match} match
 * @param {number} ply
 */
export function rewindClocks(match, ply) {
  stopClock();
  const document = matchDocument(match.id);
  const earlier = document.read()?.get(`clocks ${ply}`);
  if (earlier) document.set("clocks", earlier);
}
