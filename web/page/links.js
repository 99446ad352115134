// Links, which hold an entry's whole tree and a place in it. docs/board.md describes their fields.

import { fromBase64, toBase64 } from "./base64.js";
import { ask } from "./engine.js";
import { addEntry } from "./library/entries.js";
import { isId } from "./library/ids.js";
import { item } from "./library/items.js";
import { redraw } from "./redraw.js";
import { studyOfEntry } from "./study.js";

const VERSION = "1";
/** The same as MAX_TREE_BYTES in protocol/src/board. */
const MAX_TREE_BYTES = 4 << 20;
/** The fields of a link that has no tree. */
const HEADER_FIELDS = /** @type {const} */ (["start", "black", "white", "event", "date"]);

/** @type {{sgf: string, tree?: string}} The tree that was last packed for a link. */
let packed = { sgf: "" };

/**
 * @param {View} view
 * @param {Record<string, string>} [fields]
 */
export function linkTo(view, fields) {
  return new URL(`#${new URLSearchParams({ v: VERSION, view, ...fields })}`, location.href).href;
}

/**
 * The fields that name a line, and a position in it.
 * @param {Game} game
 * @param {number} ply
 * @returns {Record<string, string>}
 */
export function placeFields({ start, moves }, ply) {
  return {
    ...(start && { start }),
    moves: moves.join(""),
    ...(ply < moves.length && { at: String(ply) }),
  };
}

/** @param {string} sgf */
async function sharedText(sgf) {
  return (await ask("export", { source: sgf, format: "sgf" })).text;
}

/**
 * The field `tree` for an entry, once it is ready. The page is then drawn again.
 * @param {Entry} entry
 */
export function treeField({ sgf }) {
  if (packed.sgf !== sgf) {
    const arriving = { sgf };
    packed = arriving;
    sharedText(sgf)
      .then(pack)
      .then((tree) => Object.assign(arriving, { tree }))
      .then(redraw, () => {});
  }
  return packed.tree;
}

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** @param {string} field */
async function unpack(field) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_TREE_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const stream = new Blob([fromBase64(field)])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"));
    return await new Response(stream.pipeThrough(limit)).text();
  } catch {
    throw new Error(
      size > MAX_TREE_BYTES ? "its game is over the limit of 4 MiB" : "it is cut short or damaged",
    );
  }
}

/**
 * The fields of the link in a pasted message, if it has one. A game record may quote a link.
 * @param {string} text
 */
export function linkIn(text) {
  const [, fragment] =
    /^[^([{]*?\S#((?:\S*&)?v=\d\S*?)[.,)>]*(?:\s|$)/.exec(text.slice(0, 8 << 20)) ?? [];
  return fragment ? new URLSearchParams(fragment) : undefined;
}

/**
 * Adds a link's game to the library, and gives the place that the link names, if it has a game.
 * @param {URLSearchParams} fields
 * @returns {Promise<Study | undefined>}
 */
export async function studyIn(fields) {
  if (fields.get("v") !== VERSION) throw new Error("it is from another version of Outflank");
  if (!fields.has("moves") && !fields.has("tree")) return undefined;
  const whole = (/** @type {string} */ name) =>
    Math.max(0, Number.parseInt(fields.get(name) ?? "", 10) || 0);
  /** @type {Game} */
  const game = {
    moves: fields.get("moves")?.toLowerCase().match(/..?/g) ?? [],
    imposed: whole("imposed"),
  };
  for (const name of HEADER_FIELDS) game[name] = fields.get(name);
  const ply = Math.min(game.moves.length, fields.has("at") ? whole("at") : Infinity);

  const tree = fields.get("tree");
  const sgf = tree
    ? await unpack(tree)
    : (await ask("export", { source: game, format: "sgf" })).text;
  const id =
    (await ownEntry(fields.get("entry"), tree && sgf)) ??
    (await addEntry(sgf, [{ edit: "add", line: game.moves }])).id;
  return studyOfEntry(id, game, ply);
}

/**
 * A bookmark names its entry, which is opened itself if it has not changed since.
 * @param {string | null} id
 * @param {string | null} sgf Null or empty if the link has no tree to compare.
 */
async function ownEntry(id, sgf) {
  if (!id || !isId(id)) return undefined;
  const own = item("entries", id);
  await own.loaded;
  return own.text !== null && (!sgf || (await sharedText(own.text)) === sgf) ? id : undefined;
}
