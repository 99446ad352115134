// Joins two versions of an item, such as those of two tabs, so that the changes of both survive.

import { ask } from "../engine.js";

/**
 * No text stands for an item that does not exist. A change wins over a deletion.
 * @param {Shelf} shelf
 * @param {string | null} base The version from which both were made.
 * @param {string | null} ours
 * @param {string | null} theirs
 */
export async function merge(shelf, base, ours, theirs) {
  if (theirs === base || theirs === ours) return ours;
  if (ours === base) return theirs;
  if (ours === null || theirs === null) return ours ?? theirs;
  if (shelf !== "documents") return ask("merge", { base, ours, theirs });
  return JSON.stringify(mergeDocuments(JSON.parse(ours), JSON.parse(theirs)));
}

/**
 * For each key, the value that was written later wins.
 * @param {StoredDocument} ours
 * @param {StoredDocument} theirs
 * @returns {StoredDocument}
 */
export function mergeDocuments(ours, theirs) {
  const values = new Map(Object.entries(theirs.values));
  for (const [key, own] of Object.entries(ours.values))
    if (own.changed > (values.get(key)?.changed ?? -1)) values.set(key, own);
  return { ...theirs, values: Object.fromEntries(values) };
}
