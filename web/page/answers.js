// The engine's answers, as a scene needs them while it is drawn.
//
// A scene names what it wants, and gets whatever has arrived for exactly that request. So it cannot
// show the answer to an earlier one. Each arrival draws the page again.

import { ask, isAbsent, send, status } from "./engine.js";
import { redraw, sentence } from "./redraw.js";

const MOST_KEPT = 400;

/**
 * @template Progress, Result
 * @typedef {{progress?: Progress, result?: Result, error?: string}} Arrived
 */

/** @type {Map<string, Arrived<unknown, unknown>>} */
const answers = new Map();
/** @type {Map<string, Frame>} */
const frames = new Map();

/** @type {{key: string, start: () => () => void} | null} */
let wanted = null;
/** @type {{key: string, ignore: () => void} | null} */
let running = null;

/** @param {string} key */
function answerFor(key) {
  const answer = answers.get(key) ?? {};
  // A Map keeps its keys in order of insertion, so the first is the one that was used longest ago.
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value ?? "");
  return answer;
}

/**
 * Drops the answers to requests of these names.
 * @param {(keyof Queries | keyof Jobs)[]} names
 */
export function forget(...names) {
  for (const key of answers.keys())
    if (names.some((name) => key.startsWith(`${name} `))) answers.delete(key);
  if (running && !answers.has(running.key)) running.key = "";
  redraw();
}

/**
 * @template {keyof Queries} Name
 * @param {Name} name
 * @param {Queries[Name]["fields"]} fields
 */
export function query(name, fields) {
  const key = `${name} ${status} ${JSON.stringify(fields)}`;
  const isNew = !answers.has(key);
  const answer = /** @type {Arrived<never, Queries[Name]["result"]>} */ (answerFor(key));
  if (isNew) {
    ask(name, fields)
      .then((result) => Object.assign(answer, { result }))
      .catch((error) => Object.assign(answer, { error: sentence(error) }))
      .then(redraw);
  }
  return answer;
}

/**
 * The position after a game's first `ply` moves, once it is known. Throws if the game is illegal.
 * @param {Game} game
 * @param {number} [ply]
 */
export function frameOf({ start, moves }, ply = moves.length) {
  const key = (/** @type {number} */ length) => `${start ?? ""} ${moves.slice(0, length).join("")}`;
  if (!frames.has(key(ply)) && !isAbsent()) {
    const { result, error } = query("line", { game: { start, moves } });
    if (error) throw new Error(error);
    if (frames.size > 50 * MOST_KEPT) frames.clear();
    for (const [length, frame] of result?.entries() ?? []) frames.set(key(length), frame);
  }
  return frames.get(key(ply));
}

/**
 * Runs a job for as long as each drawing of the page asks for it. Only one job runs at a time.
 * @template {keyof Jobs} Name
 * @param {Name} name
 * @param {Jobs[Name]["fields"]} fields
 * @param {object} [options]
 * @param {boolean} [options.isPaused] Only look at what has arrived so far.
 * @param {string} [options.key] What tells this job from others, if that is not all its fields.
 * @param {(result: Jobs[Name]["result"]) => void} [options.onResult] Takes the result, which is
 *   then not kept.
 */
export function job(name, fields, { isPaused, key: ownKey, onResult } = {}) {
  // Values from before the network has arrived are not reused after it.
  const key = `${name} ${status} ${ownKey ?? JSON.stringify(fields)}`;
  const answer = /** @type {Arrived<Jobs[Name]["progress"], Jobs[Name]["result"]>} */ (
    answerFor(key)
  );
  const listener = (/** @type {Reply} */ { progress, result, error }) => {
    if (progress !== undefined) {
      // The first news is drawn at once. Later news may come far faster than the screen's frames.
      if (answer.progress === undefined) redraw();
      else requestAnimationFrame(redraw);
      Object.assign(answer, { progress });
      return;
    }
    running = null;
    if (error) answer.error = sentence(error);
    else if (onResult) onResult(/** @type {Jobs[Name]["result"]} */ (result));
    else Object.assign(answer, { result });
    redraw();
  };
  if (!isPaused && answer.result === undefined && !answer.error) {
    wanted = { key, start: () => send({ job: name, ...fields }, listener) };
  }
  return answer;
}

/** Starts the job that the last drawing asked for, and stops any other. */
export function runWantedJob() {
  if (wanted?.key !== running?.key) {
    running?.ignore();
    if (!wanted) send({ job: "stop" }, null);
    running = wanted && { key: wanted.key, ignore: wanted.start() };
  }
  wanted = null;
}
