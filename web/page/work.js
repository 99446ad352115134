// Where the user is: the view, the entry on the board, and forms in progress. What they have made is
// in the library.

import { randomId } from "./library/ids.js";

const PREFIX = "outflank.2.";

/** @returns {Work} */
export function freshWork() {
  /** @type {GameSetup} */
  const setup = { side: "X", opponent: "skill 3", clock: "", opening: "standard" };
  return {
    preferences: { view: "play", theme: null, turns: 0, reviewLevel: 10, setup },
    study: { id: randomId(), start: null, line: [], ply: 0 },
    match: { id: randomId(), setup, opening: { moves: [] } },
    practice: { kind: "puzzles", empties: 8, fromLoaded: false, puzzle: null, moves: [] },
    draft: null,
  };
}

export const work = freshWork();
const PARTS = /** @type {(keyof Work)[]} */ (Object.keys(work));
/** Each part as it was last read or written. A tab writes only what it has changed itself. */
const saved = new Map();

/**
 * This tab's value, or else that of the tab that wrote last. A browser may refuse storage, and the
 * page then works without it.
 * @param {string} name
 */
export function recall(name) {
  try {
    const text = sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {("sessionStorage" | "localStorage")[]} [where]
 */
export function remember(name, value, where = ["sessionStorage", "localStorage"]) {
  try {
    for (const storage of where) window[storage].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Only the user's place is lost. The library reports its own failures.
  }
}

export function loadWork() {
  for (const part of PARTS) {
    const stored = recall(part);
    if (!stored) continue;
    Object.assign(work, { [part]: { ...work[part], ...stored } });
    saved.set(part, JSON.stringify(work[part]));
    remember(part, work[part], ["sessionStorage"]);
  }
}

export function saveWork() {
  for (const part of PARTS) {
    const text = JSON.stringify(work[part]);
    if (text !== saved.get(part)) remember(part, work[part]);
    saved.set(part, text);
  }
}

export function randomSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}
