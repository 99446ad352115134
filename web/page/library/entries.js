// The library's games and analyses: reading, editing, undoing and deleting them.
//
// An entry's text is SGF, which only the engine reads and edits. An entry is stored at its first
// edit. Until then it exists only as the `seed` of its reference, so browsing leaves nothing behind.

import { ask, isAbsent } from "../engine.js";
import { complain, redraw } from "../redraw.js";
import { storedMap } from "./documents.js";
import { idOf } from "./ids.js";
import { item, mergeIn } from "./items.js";
import { merge } from "./merge.js";
import { holdTyped, takeTyped } from "./typing.js";

const MOST_UNDONE = 200;

/** @typedef {{before: string, after: string, group?: string}} Change */

/** @type {Map<ItemId, {source: string, entry?: Entry, error?: unknown}>} */
const parsed = new Map();
/** @type {Map<ItemId, Record<"undo" | "redo", Change[]>>} */
const histories = new Map();

/** @param {ItemId} id */
function historyOf(id) {
  const history = histories.get(id) ?? { undo: [], redo: [] };
  histories.set(id, history);
  return history;
}

/**
 * What an entry is made from while it is not among the library's entries.
 * @param {EntryReference} reference
 * @returns {EntrySource}
 */
function fallback({ id, seed }) {
  return item("bin", id).text ?? seed ?? { moves: [] };
}

/**
 * The entry, once it is loaded and every edit is made. Throws if it cannot be read.
 * @param {EntryReference} reference
 */
export function entryOf(reference) {
  const { id } = reference;
  const typed = takeTyped(id);
  if (typed.length > 0) edit(reference, typed);
  const { text, isLoaded, waiting } = item("entries", id);
  if (!isLoaded || waiting > 0 || (text === null && !item("bin", id).isLoaded)) return undefined;
  const source = text ?? fallback(reference);
  const key = typeof source === "string" ? source : JSON.stringify(source);
  if (parsed.get(id)?.source !== key) {
    const arriving = { source: key };
    parsed.set(id, arriving);
    ask("entry", { source, edits: [] })
      .then((entry) => Object.assign(arriving, { entry }))
      .catch((error) => isAbsent() || Object.assign(arriving, { error }))
      .then(redraw);
  }
  const { entry, error } = parsed.get(id) ?? {};
  if (error) throw error;
  return entry;
}

/**
 * Whether the entry is in the library, and not in the bin.
 * @param {ItemId} id
 */
export function isKept(id) {
  return item("entries", id).text !== null;
}

/** @param {ItemId} id */
export function isInBin(id) {
  return !isKept(id) && item("bin", id).text !== null;
}

/**
 * Edits an entry and stores it. One that is in the bin comes out.
 * @param {EntryReference} reference
 * @param {Edit[]} edits
 * @param {object} [options]
 * @param {boolean} [options.isUndoable]
 * @param {string} [options.group] Edits in a row with the same group are undone together.
 */
export function edit(reference, edits, { isUndoable = true, group } = {}) {
  const { id } = reference;
  const update = async (/** @type {string | null} */ text) => {
    if (text === null) await item("bin", id).loaded;
    const source = text ?? fallback(reference);
    const [before, entry] = await Promise.all([
      text ?? ask("entry", { source, edits: [] }).then(({ sgf }) => sgf),
      ask("entry", { source, edits }),
    ]);
    parsed.set(id, { source: entry.sgf, entry });
    if (isUndoable && before !== entry.sgf) remember(id, { before, after: entry.sgf, group });
    return entry.sgf;
  };
  return item("entries", id)
    .change(update)
    .finally(holdTyped(id, edits))
    .catch((error) => isAbsent() || complain(error));
}

/**
 * @param {ItemId} id
 * @param {Change} change
 */
function remember(id, change) {
  const history = historyOf(id);
  const last = history.undo.at(-1);
  if (change.group && last?.group === change.group && last.after === change.before)
    last.after = change.after;
  else history.undo = [...history.undo, change].slice(-MOST_UNDONE);
  history.redo = [];
}

/**
 * @param {ItemId} id
 * @param {"undo" | "redo"} direction
 */
export function canRevert(id, direction) {
  return historyOf(id)[direction].length > 0;
}

/**
 * Undoes this tab's last edit, or redoes the last one undone. What other tabs have done stays.
 * @param {ItemId} id
 * @param {"undo" | "redo"} direction
 */
export function revert(id, direction) {
  const update = async (/** @type {string | null} */ text) => {
    const change = historyOf(id)[direction].pop();
    if (!change) return text;
    const before = text ?? change.after;
    const after = (await merge("entries", change.after, change.before, before)) ?? before;
    historyOf(id)[direction === "undo" ? "redo" : "undo"].push({ before, after });
    return after;
  };
  return item("entries", id).change(update).catch(complain);
}

/**
 * Adds an entry to the library. Opening the same game again finds that entry, if it is unchanged.
 * @param {EntrySource} source
 * @param {Edit[]} [edits]
 */
export async function addEntry(source, edits = []) {
  const entry = await ask("entry", { source, edits });
  for (let copy = 0; ; copy++) {
    const target = item("entries", idOf(`${copy} ${entry.sgf}`));
    const binned = item("bin", target.id);
    await Promise.all([target.loaded, binned.loaded]);
    if ((target.text ?? binned.text ?? entry.sgf) !== entry.sgf) continue;
    parsed.set(target.id, { source: entry.sgf, entry });
    await target.change((text) => text ?? entry.sgf);
    return { id: target.id, entry };
  }
}

/**
 * The text is on its new shelf before it leaves the old one, so no failure can lose it.
 * @param {ItemId} id
 * @param {Shelf} from
 * @param {Shelf} to
 */
async function moveEntry(id, from, to) {
  const [source, target] = [item(from, id), item(to, id)];
  await source.sync();
  const { text } = source;
  if (text === null) return;
  await target.change((present) => (to === "bin" ? text : (present ?? text)));
  if (!(await target.sync())) throw new Error(target.fault);
  await source.change((present) => (present === text ? null : present));
}

/** @param {ItemId} id */
export function moveToBin(id) {
  return moveEntry(id, "entries", "bin");
}

/** @param {ItemId} id */
export function restoreFromBin(id) {
  return moveEntry(id, "bin", "entries");
}

/**
 * The review that was last made of an entry. A new version makes the page review each game again.
 * @param {ItemId | "unkept"} id All entries that are not in the library share one.
 * @returns {import("./documents.js").StoredMap<KeptReview>}
 */
export function reviewDocument(id) {
  return storedMap(`review ${id}`, 1);
}

/**
 * The opponent and clocks of a game against the engine.
 * @param {ItemId} id
 */
export function matchDocument(id) {
  return storedMap(`match ${id}`, 1);
}

/**
 * Deletes an entry of the bin for good, with its review and clocks.
 * @param {StoredItem} binned
 */
export async function purge({ id, text }) {
  await mergeIn({ shelf: "bin", id, expected: text, text: null });
  await Promise.all([reviewDocument(id).remove(), matchDocument(id).remove()]);
}
