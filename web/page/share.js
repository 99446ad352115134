// The dialog that gives a link, a file or a picture of what is on the board.

import { STUDY_VIEWS } from "./address.js";
import { query } from "./answers.js";
import { say, showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { download } from "./download.js";
import { isStaticSite } from "./engine.js";
import { linkTo, placeFields, treeField } from "./links.js";
import { picture } from "./picture.js";
import { redraw } from "./redraw.js";
import { button, select } from "./widgets.js";
import { entryTitle } from "./words.js";
import { work } from "./work.js";

/** Some mail and chat programs cut a longer link short. */
const LONG_LINK = 4000;
/** @type {[Format | "line", string][]} */
const FORMATS = [
  ["sgf", "SGF, with variations and notes"],
  ["pgn", "PGN, with variations and notes"],
  ["ggf", "GGF"],
  ["csv", "CSV"],
  ["transcript", "Move list of the main line"],
  ["line", "Move list up to this position"],
  ["obf", "This position only (OBF)"],
];

/** @type {Format | "line"} */
let chosen = "sgf";

export function showShare() {
  showDialog("Save and share", shareForm);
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
function linkField({ game, ply, entry }) {
  const { view } = work.preferences;
  const tree = entry ? treeField(entry) : "";
  const fields = { ...placeFields(game, ply), ...(tree && { tree }) };
  const link =
    tree === undefined ? "" : linkTo(STUDY_VIEWS.includes(view) ? view : "analyse", fields);
  const advice = isStaticSite
    ? link.length > LONG_LINK &&
      "This link is long, and some programs would cut it. A file is safer."
    : "It opens on this computer. Anyone else can paste it into their own Outflank board.";
  return h(
    "div.field",
    null,
    h("span", null, "A link to this game, with its variations and notes"),
    h(
      "div.joined",
      null,
      h("input", { readonly: true, "aria-label": "Link", value: link }),
      button("Copy link", link !== "" && (() => copy(link))),
    ),
    advice && h("p.note", null, advice),
  );
}

/** @param {Scene} scene */
function shareForm(scene) {
  const { frame, game, ply, entry } = scene;
  if (frame.black + frame.white === 0) return h("p", null, "There is nothing on the board yet.");
  const line = { start: game.start, moves: game.moves.slice(0, ply) };
  const source = chosen === "line" || chosen === "obf" ? line : (entry?.sgf ?? line);
  const format = chosen === "line" ? "transcript" : chosen;
  const { result, error } = query("export", { source, format });
  const setFormat = (/** @type {string} */ value) => {
    chosen = /** @type {typeof chosen} */ (value);
    redraw();
  };
  const name = entry ? entryTitle(entry.summary) : "Othello";
  const save = (/** @type {string} */ text) =>
    download(new Blob([text]), `${name}.${format === "transcript" ? "txt" : format}`);
  const savePicture = async () => {
    const image = await picture(scene, work.preferences.turns);
    if (image) download(image, `${name}.png`);
    else say(new Error("The browser cannot make that picture"));
  };
  return [
    linkField(scene),
    select("Format", chosen, FORMATS, setFormat),
    h("textarea", {
      rows: 4,
      readonly: true,
      "aria-label": "The game as text",
      value: result?.text,
    }),
    (error ?? result?.warning) && h("p.news", null, error ?? result?.warning),
    h(
      "div.actions",
      null,
      button("Save file", result && (() => save(result.text)), { class: "primary" }),
      button("Copy text", result && (() => copy(result.text))),
      button("Save picture", savePicture),
    ),
  ];
}
