// Opening what the user gives: files, pasted games, links and backups.

import { navigate, openLink } from "./address.js";
import { closeDialog, say, showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { MAX_FILE_BYTES } from "./engine.js";
import { filePicker } from "./files.js";
import { isBackup, restoreBackup } from "./library/backup.js";
import { addEntry } from "./library/entries.js";
import { linkIn } from "./links.js";
import { load, loaded } from "./loaded.js";
import { complain, sentence, tell } from "./redraw.js";
import { studyOf, studyOfEntry } from "./study.js";
import { button } from "./widgets.js";
import { count } from "./words.js";
import { work } from "./work.js";

/**
 * A single game becomes an entry of the library. One of many only does so when it is edited.
 * @param {Game} game
 * @param {number} among
 */
export async function showGame(game, among) {
  const isExploring = work.preferences.view === "explore";
  loaded.tab = among > 1 ? "games" : "game";
  if (among > 1) return isExploring ? undefined : navigate("review", studyOf(game, 0));

  const { id, entry } = await addEntry(game);
  if (entry.summary.repertoire) {
    (await import("./repertoire/state.js")).moveTo({ id, tab: "lines", line: [] });
    return navigate("repertoire");
  }
  // Review needs a game. A position, an analysis or a few moves go to where they can be studied.
  const { moves, black, white, isAnalysis } = entry.summary;
  if (!isAnalysis && (moves > 16 || (moves > 0 && (black || white))))
    navigate("review", studyOfEntry(id, game, 0));
  else navigate(isExploring ? "explore" : "analyse", studyOfEntry(id, game));
}

/**
 * Throws if there is nothing to open.
 * @param {File[]} chosen
 */
export async function openFiles(chosen) {
  /** @type {File[]} */
  const games = [];
  for (const file of chosen) {
    if (!(await isBackup(file))) games.push(file);
    else {
      navigate("library");
      await restoreBackup(file);
    }
  }
  if (games.length > 0) await openGames(games);
}

/** @param {File[]} chosen */
async function openGames(chosen) {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MAX_FILE_BYTES)
    throw new Error("That is over the limit of 64 MiB");
  const read = async (/** @type {File} */ file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  const files = await Promise.all(chosen.map(read));
  const { count: games, added, first, faults, faultCount } = await load(files);

  if (faultCount > 0) {
    const unread = `${count(games, "game")} opened, but ${count(faultCount, "record")} could not be read.`;
    complain([unread, ...faults.map(sentence)].join("\n"));
  } else {
    const repeats = added < games ? `, of which ${added.toLocaleString("en")} were new` : "";
    if (games === 0) tell("The names were added.");
    else tell(games > 1 ? `${count(games, "game")} opened${repeats}.` : "");
  }
  if (first) await showGame(first, games);
}

/** @param {string} text A link, games, a position, or an opening's name. */
function openText(text) {
  const link = linkIn(text);
  return link ? openLink(link) : openFiles([new File([text], "")]);
}

/** Lets games be dropped or pasted anywhere on the page. */
export function listenForGames() {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trim()];
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
    if (files.length === 0 && (isTyping || !text)) return;
    event.preventDefault();
    closeDialog();
    (files.length > 0 ? openFiles(files) : openText(text ?? "")).catch(complain);
  };
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
}

export function showOpen() {
  const typed = () =>
    /** @type {HTMLTextAreaElement} */ (document.querySelector("dialog textarea")).value;
  showDialog("Open games or a position", () => [
    h(
      "label.field",
      null,
      h("span", null, "Moves, a board, a game record, a link or an opening’s name"),
      h("textarea", { rows: 5, autofocus: true, spellcheck: "false", placeholder: "f5d6c3d3c4" }),
    ),
    h(
      "div.actions",
      null,
      button("Open", () => openText(typed().trim()).then(closeDialog, say), { class: "primary" }),
      filePicker("Choose files…", (files) => openFiles(files).then(closeDialog, say)),
    ),
    h(
      "p.note",
      null,
      "You can also paste or drop anywhere on the page. With a WTHOR year, choose WTHOR.JOU and WTHOR.TRN too, for the names. Nothing leaves your device.",
    ),
  ]);
}
