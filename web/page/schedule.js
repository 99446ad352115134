// The user's answers in drills and puzzles, from which the engine computes what is due.

import { ask, isAbsent, settled } from "./engine.js";
import { storedMap } from "./library/documents.js";
import { complain } from "./redraw.js";

/**
 * Each answer has a key of its own, "position,seconds,passed", so no merge or restore drops one.
 * @type {import("./library/documents.js").StoredMap<number>}
 */
const stored = storedMap("schedule", 1);

/** @param {ReadonlyMap<string, number>} keys */
function grouped(keys) {
  /** @type {DrillHistory["answers"]} */
  const answers = {};
  for (const key of keys.keys()) {
    const [position = "", time, passed] = key.split(",");
    answers[position] ??= [];
    answers[position].push([Number(time), passed === "true"]);
  }
  return answers;
}

export function seconds() {
  return Math.floor(Date.now() / 1000);
}

/**
 * The schedule, once it is loaded. Its time is rounded up to the minute, so that a request with it
 * stays the same from one drawing to the next.
 * @returns {DrillHistory | undefined}
 */
export function drillHistory() {
  const keys = stored.read();
  return keys && { answers: grouped(keys), now: 60 * Math.ceil(seconds() / 60) };
}

/**
 * Notes an answer to the last position of a game.
 * @param {Game} game
 * @param {boolean} passed
 * @returns {Promise<number | null>} When the position is next due, in seconds.
 */
export async function noteAnswer({ start, moves }, passed) {
  try {
    await settled;
    const history = { answers: grouped(await stored.load()), now: seconds() };
    const { position, due } = await ask("grade", { game: { start, moves }, passed, history });
    if (position) await stored.set([position, history.now, passed].join(), 1);
    return due;
  } catch (error) {
    if (!isAbsent()) complain(error);
    return null;
  }
}
