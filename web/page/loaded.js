// Opening files and pasted text. A file of many games is also kept in the browser, for next time.

import { navigate } from "./address.js";
import { forget } from "./answers.js";
import { ask, MAX_FILE_BYTES, settled } from "./engine.js";
import { complain, sentence, tell } from "./redraw.js";
import { studyOf } from "./study.js";
import { count } from "./words.js";
import { FORMAT, work } from "./work.js";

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
    const opening = indexedDB.open(`outflank.${FORMAT}`);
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
  forget("loaded", "games", "names", "explore", "profile", "puzzle");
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
 * @param {boolean} isLaunch
 */
export async function restoreLoaded(given, isLaunch) {
  loaded.size += given;
  if (isLaunch && given > 0) showGame(await ask("game", { index: 0 }), given);
  /** @type {GameFile[][]} */
  const kept = await withStore((store) => store.getAll()).catch(() => []);
  if (kept.length > 0) await send(kept.flat());
}

/**
 * @param {Game} game
 * @param {number} among
 */
function showGame(game, among) {
  loaded.tab = among > 1 ? "games" : "game";
  // Review needs a game. A position, or an opening's few moves, goes to where it can be studied.
  const isGame =
    game.moves.length > 16 || (game.moves.length > 0 && Boolean(game.black ?? game.white));
  const isExploring = work.preferences.view === "explore";
  if (among > 1 && isExploring) return;
  if (among > 1 || isGame) navigate("review", studyOf(game, 0));
  else navigate(isExploring ? "explore" : "analyse", studyOf(game));
}

/**
 * Throws if there is nothing to open.
 * @param {File[]} chosen
 */
export async function openFiles(chosen) {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MAX_FILE_BYTES) {
    throw new Error("That is over the limit of 64 MiB");
  }
  const read = async (/** @type {File} */ file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  const files = await Promise.all(chosen.map(read));
  const { count: games, added, first, faults, faultCount } = await load(files);
  if (first) showGame(first, games);

  if (faultCount > 0) {
    const unread = `${count(games, "game")} opened, but ${count(faultCount, "record")} could not be read.`;
    complain([unread, ...faults.map(sentence)].join("\n"));
  } else {
    const repeats = added < games ? `, of which ${added.toLocaleString("en")} were new` : "";
    if (games === 0) tell("The names were added.");
    else tell(games > 1 ? `${count(games, "game")} opened${repeats}.` : "");
  }
}

/** @param {string} text Games, a position, or an opening's name. */
export function openText(text) {
  return openFiles([new File([text], "")]);
}

/** Lets games be dropped or pasted anywhere on the page. */
export function listenForGames() {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trim()];
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
    if (files.length === 0 && (isTyping || !text)) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    (files.length > 0 ? openFiles(files) : openText(text ?? "")).catch(complain);
  };
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
}
