// The loaded games, which come from files of many. The browser keeps those files for next time.

import { forget } from "./answers.js";
import { ask, settled } from "./engine.js";
import { complain } from "./redraw.js";

/** The loaded games, and how Review looks at them. */
export const loaded = {
  size: 0,
  /** @type {"game" | "games" | "player"} */
  tab: "game",
  /** @type {GameFilter} */
  filter: {},
  /** @type {Game | null} Only games that reach this position are listed. */
  through: null,
  /** @type {number | null} The game that was last picked from the list. */
  picked: null,
};

/** @typedef {{name: string, bytes: Uint8Array}} GameFile */

/**
 * Runs one request on the browser's store of files. Each of its values is a list of files.
 * @template T
 * @param {(files: IDBObjectStore) => IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function withStore(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("outflank.1");
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const made = request(transaction.objectStore("files"));
      transaction.onabort = reject;
      transaction.oncomplete = () => resolve(made.result);
      opening.result.close();
    };
  });
}

/** @param {GameFile[]} files */
async function send(files) {
  await settled;
  const sent = files.map(({ name, bytes }) => ask("file", { name }, bytes));
  const [opened] = await Promise.all([ask("open", {}), ...sent]);
  loaded.size += opened.added;
  forgetAnswers();
  return opened;
}

function forgetAnswers() {
  forget("loaded", "games", "names", "explore", "like", "profile", "puzzle");
}

/**
 * Reads files. If they hold several games, those join the loaded games, for later visits too.
 * @param {GameFile[]} files
 */
export async function load(files) {
  const opened = await send(files);
  // WTHOR's names come in files of their own, and serve for any games opened later.
  const isNames = (/** @type {GameFile} */ { name }) => /\.(jou|trn)$/i.test(name);
  const gameFiles = files.filter((file) => !isNames(file));
  try {
    for (const file of files.filter(isNames))
      await withStore((store) => store.put([file], file.name.slice(-3).toLowerCase()));
    if (opened.added > 0) await withStore((store) => store.put(gameFiles, `games ${Date.now()}`));
  } catch {
    // This comes after the caller's report of the files, so that it is the message that stays.
    setTimeout(complain, 0, "The browser would not keep these files, so open them again next time");
  }
  return opened;
}

/** Drops the games of every opened file. WTHOR's names stay. */
export async function unload() {
  const { games } = await ask("unload", {});
  Object.assign(loaded, { size: games, filter: {}, through: null, picked: null });
  forgetAnswers();
  await withStore((store) => store.delete(IDBKeyRange.bound("games", "games~")));
}

/**
 * Adds the files of earlier visits to the games of the command line.
 * @param {number} given How many games the command line loaded.
 */
export async function restoreLoaded(given) {
  loaded.size += given;
  const kept = await keptFiles();
  if (kept.length > 0) await send(kept.flat());
}

/** @returns {Promise<GameFile[][]>} The files that the browser keeps, as they were opened together. */
export function keptFiles() {
  return withStore((store) => store.getAll()).catch(() => []);
}
