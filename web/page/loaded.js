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
  player: "",
  /** @type {Game | null} Only games that reach this position are listed. */
  through: null,
  /** @type {number | null} The game that was last picked from the list. */
  picked: null,
};

/** @typedef {{name: string, bytes: Uint8Array}} GameFile */

/**
 * Runs one request on the browser's store of files. Without such a store, it gives nothing.
 * @param {(files: IDBObjectStore) => IDBRequest} request
 * @returns {Promise<GameFile[] | undefined>}
 */
function withStore(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`outflank.${FORMAT}`);
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
      const made = request(opening.result.transaction("files", "readwrite").objectStore("files"));
      made.onerror = reject;
      made.onsuccess = () => resolve(made.result);
      opening.result.close();
    };
  }).catch(() => undefined);
}

/** @param {GameFile[]} files */
async function load(files) {
  await settled;
  const sent = files.map(({ name, bytes }) => ask("file", { name }, bytes));
  const [opened] = await Promise.all([ask("open", {}), ...sent]);
  if (opened.count > 1)
    Object.assign(loaded, { size: opened.count, player: "", through: null, picked: null });
  forget("games", "explore", "profile", "puzzle");
  return opened;
}

/**
 * Loads what the last visit had open, unless a new command line has brought games of its own.
 * @param {number} given How many games the command line loaded.
 * @param {boolean} isLaunch
 */
export async function restoreLoaded(given, isLaunch) {
  loaded.size = given;
  if (isLaunch && given > 0) {
    await withStore((files) => files.clear());
    return showGame(await ask("game", { index: 0 }), given);
  }
  const kept = (await withStore((files) => files.getAll()))?.flat() ?? [];
  if (kept.length > 0) await load(kept);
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
  const { count: games, first, faults, faultCount } = await load(files);
  if (first) showGame(first, games);

  if (faultCount > 0) {
    const unread = `${count(games, "game")} opened, but ${count(faultCount, "record")} could not be read.`;
    complain([unread, ...faults.map(sentence)].join("\n"));
  } else {
    tell(
      games > 1 ? `${count(games, "game")} opened.` : games === 0 ? "The names were added." : "",
    );
  }
  // WTHOR's names come in files of their own, and serve for any games opened later.
  const isNames = (/** @type {GameFile} */ { name }) => /\.(jou|trn)$/i.test(name);
  for (const file of files.filter(isNames)) {
    await withStore((store) => store.put([file], file.name.slice(-3).toLowerCase()));
  }
  const gameFiles = files.filter((file) => !isNames(file));
  if (games > 1) await withStore((store) => store.put(gameFiles, "games"));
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
