// The dialogs for opening, sharing and help.

import { linkTo } from "./address.js";
import { query } from "./answers.js";
import { h } from "./dom.js";
import { isStaticSite } from "./engine.js";
import { openFiles, openText } from "./loaded.js";
import { picture } from "./picture.js";
import { redraw, sentence } from "./redraw.js";
import { rules } from "./rules.js";
import { button, iconButton, select } from "./widgets.js";
import { work } from "./work.js";

const TITLES = { open: "Open games or a position", share: "Save and share", help: "Help" };
/** @type {[Format, string][]} */
const FORMATS = [
  ["transcript", "Move list"],
  ["pgn", "PGN"],
  ["ggf", "GGF"],
  ["sgf", "SGF"],
  ["csv", "CSV"],
  ["obf", "This position only (OBF)"],
];
const KEYS = [
  ["f5", "Type a square to play it"],
  ["← →", "Step through the game"],
  ["Home End", "Go to its start or end"],
  ["Tab", "Reach the board, where arrows move and Enter plays"],
  ["Ctrl+V", "Paste a game or a position"],
];

/** @type {keyof typeof TITLES | null} */
let shown = null;
/** @type {Format} */
let format = "transcript";
let message = "";

/** @param {keyof typeof TITLES | null} name */
export function showDialog(name) {
  [shown, message] = [name, ""];
  redraw();
}

/** Closing the element itself gives the focus back to where it was. */
function close() {
  document.querySelector("dialog")?.close();
}

/** @param {unknown} news */
function say(news) {
  message = sentence(news);
  redraw();
}

/** @param {Scene} scene */
export function dialog(scene) {
  if (!shown) return null;
  const after = (/** @type {HTMLElement} */ element) => {
    if (!element.dataset.wasShown) /** @type {HTMLDialogElement} */ (element).showModal();
    element.dataset.wasShown = "yes";
  };
  const content = { open: openForm, share: shareForm, help }[shown](scene);
  return h(
    "dialog",
    {
      key: shown,
      "aria-labelledby": "dialog-title",
      closedby: "any",
      after,
      onclose: () => showDialog(null),
    },
    h(
      "div.title",
      null,
      h("h2.headline", { id: "dialog-title" }, TITLES[shown]),
      iconButton("close", "Close", close),
    ),
    content,
    h("p", { role: "status", class: shown === "open" ? "fault" : "note" }, message),
  );
}

function openForm() {
  const chooseFiles = () => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => openFiles([...(input.files ?? [])]).then(close, say);
    input.click();
  };
  const openTyped = () =>
    openText(document.querySelector("textarea")?.value ?? "").then(close, say);
  const typed = h("textarea", {
    rows: 5,
    autofocus: true,
    spellcheck: "false",
    placeholder: "f5d6c3d3c4",
  });
  return [
    h(
      "label.field",
      null,
      h("span", null, "Moves, a board, a game record or an opening’s name"),
      typed,
    ),
    h(
      "div.actions",
      null,
      button("Open", openTyped, { class: "primary" }),
      button("Choose files…", chooseFiles),
    ),
    h(
      "p.note",
      null,
      "You can also paste or drop anywhere on the page. With a WTHOR year, choose WTHOR.JOU and WTHOR.TRN too, for the names. Nothing leaves your device.",
    ),
  ];
}

/**
 * @param {Blob | null} content
 * @param {string} name
 */
function download(content, name) {
  if (!content) return say("The browser cannot make that file");
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied");
  } catch {
    say("The browser does not allow copying here, so select the text and copy it yourself");
  }
}

/** @param {Scene} scene */
function shareForm(scene) {
  const { game, ply } = scene;
  const { view, turns } = work.preferences;
  const link = linkTo(view === "review" || view === "explore" ? view : "analyse", game, ply);
  const saved = format === "obf" ? { start: game.start, moves: game.moves.slice(0, ply) } : game;
  const text = query("export", { game: saved, format }).result;
  const setFormat = (/** @type {string} */ chosen) => {
    format = /** @type {Format} */ (chosen);
    redraw();
  };
  const save = () =>
    download(new Blob([text ?? ""]), `othello.${format === "transcript" ? "txt" : format}`);
  const savePicture = async () => download(await picture(scene, turns), "othello.png");
  const linkLabel = isStaticSite
    ? "A link to this game"
    : "A link to this game, for this computer only";
  return [
    h(
      "div.field",
      null,
      h("span", null, linkLabel),
      h(
        "div.joined",
        null,
        h("input", { readonly: true, "aria-label": "Link", value: link }),
        button("Copy link", () => copy(link)),
      ),
    ),
    select("Format", format, FORMATS, setFormat),
    h("textarea", { rows: 4, readonly: true, "aria-label": "The game as text", value: text }),
    h(
      "div.actions",
      null,
      button("Save file", text !== undefined && save, { class: "primary" }),
      button("Copy text", text !== undefined && (() => copy(text))),
      button("Save picture", savePicture),
    ),
  ];
}

function help() {
  const keys = KEYS.map(([key, effect]) => [
    h("dt", null, h("kbd", null, key)),
    h("dd", null, effect),
  ]);
  return [h("h3", null, "The rules"), rules(), h("h3", null, "Keys"), h("dl.keys", null, keys)];
}
