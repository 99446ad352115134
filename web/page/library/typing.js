// Keeps typed text that the engine has not yet written into its entry when the page is closed.
// The journal in items.js cannot, because it holds only what the engine has returned.

import { recall, remember } from "../work.js";

/** @typedef {{id: ItemId, edits: Edit[]}} Typed */

/** @type {Set<Typed>} */
const unwritten = new Set();

/** @type {() => Typed[]} */
const leftBehind = () => recall("typed") ?? [];

/** A page is drawn once more as it closes, and must not take back what it has just left. */
let isClosed = false;

addEventListener("pageshow", () => {
  isClosed = false;
});
addEventListener("pagehide", () => {
  isClosed = true;
  if (unwritten.size > 0) remember("typed", [...leftBehind(), ...unwritten], ["localStorage"]);
});

/**
 * Holds the edits that set a comment, a name or a collection. To make one twice does no harm.
 * @param {ItemId} id
 * @param {Edit[]} edits
 * @returns {() => void} To call once the edits are made.
 */
export function holdTyped(id, edits) {
  const typed = { id, edits: edits.filter((edit) => "text" in edit) };
  if (typed.edits.length > 0) unwritten.add(typed);
  return () => unwritten.delete(typed);
}

/**
 * The edits of an entry that closed pages left behind. Each is given out once.
 * @param {ItemId} id
 */
export function takeTyped(id) {
  const all = isClosed ? [] : leftBehind();
  const others = all.filter((typed) => typed.id !== id);
  if (others.length < all.length) remember("typed", others, ["localStorage"]);
  return all.flatMap((typed) => (typed.id === id ? typed.edits : []));
}
