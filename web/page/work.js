// The user's work, and the browser storage that keeps it.

/** The version of the stored forms. It is part of every key, so no version misreads another's. */
export const FORMAT = 1;

/** @returns {Work} */
export function freshWork() {
  return {
    preferences: { view: "play", theme: null, turns: 0, reviewLevel: 10 },
    study: { header: {}, lines: [[]], line: 0, ply: 0 },
    match: {
      setup: { side: "X", opponent: "skill 3", clock: "", opening: "standard" },
      game: { moves: [] },
      clocks: null,
    },
    practice: {
      kind: "puzzles",
      empties: 8,
      fromLoaded: false,
      puzzle: null,
      moves: [],
      solved: 0,
      drills: [],
    },
    review: null,
  };
}

export const work = freshWork();
const PARTS = /** @type {(keyof Work)[]} */ (Object.keys(work));
/** Each part as it was last read or written. A tab writes only what it has changed itself. */
const saved = new Map();

/**
 * A browser may refuse storage, and the page then works without it.
 * @param {string} name
 */
export function readStored(name) {
  try {
    return JSON.parse(localStorage.getItem(`outflank.${FORMAT}.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether the browser took it.
 */
export function store(name, value) {
  try {
    localStorage.setItem(`outflank.${FORMAT}.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function loadWork() {
  for (const part of PARTS) {
    const stored = readStored(part);
    if (stored) Object.assign(work, { [part]: { ...work[part], ...stored } });
    saved.set(part, JSON.stringify(work[part]));
  }
}

/** @returns {boolean} Whether the browser took all that has changed. */
export function saveWork() {
  const changed = PARTS.filter((part) => JSON.stringify(work[part]) !== saved.get(part));
  for (const part of changed) saved.set(part, JSON.stringify(work[part]));
  return changed.map((part) => store(part, work[part])).every(Boolean);
}

export function randomSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}
