// One file that holds the whole library. Restoring it merges, and so deletes nothing.

import { fromBase64, toBase64 } from "../base64.js";
import { download } from "../download.js";
import { ask } from "../engine.js";
import { keptFiles, load } from "../loaded.js";
import { redraw, tell } from "../redraw.js";
import { count } from "../words.js";
import { SHELVES } from "./browser-store.js";
import { batches } from "./catalog.js";
import { isId } from "./ids.js";
import { list, mergeIn } from "./items.js";

const FORMAT = "outflank-backup";
const VERSION = 1;
/** A browser's strings end at about 512 MiB. */
const MAX_BYTES = 400 << 20;

/** @typedef {{id: ItemId, text: string}} BackedUp */
/** @typedef {{name: string, base64: string}[][]} Files Of games, as they were opened together. */
/** @typedef {{format: string, version: number, files: Files} & Record<Shelf, BackedUp[]>} Backup */

/** @type {number | null} How much of a backup has been restored, from 0 to 1. */
export let restoredShare = null;

export async function saveBackup() {
  const files = (await keptFiles()).map((group) =>
    group.map(({ name, bytes }) => ({ name, base64: toBase64(bytes) })),
  );
  /** @type {Backup} */
  const backup = { format: FORMAT, version: VERSION, entries: [], bin: [], documents: [], files };
  for (const shelf of SHELVES) {
    // Oldest first, so that a restored library lists its entries in the same order.
    const items = (await list(shelf)).filter(({ text }) => text !== "").reverse();
    backup[shelf] = items.map(({ id, text }) => ({ id, text }));
  }
  const date = new Date().toISOString().slice(0, 10);
  download(new Blob([JSON.stringify(backup)]), `outflank-backup-${date}.json`);
}

/** @param {File} file */
export async function isBackup(file) {
  return new RegExp(`^\\s*{\\s*"format":\\s*"${FORMAT}"`).test(await file.slice(0, 100).text());
}

/**
 * @param {File} file
 * @returns {Promise<Backup>}
 */
async function parse(file) {
  if (!(await isBackup(file)))
    throw new Error(`${file.name} is not a backup of Outflank’s library`);
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is over the limit of 400 MiB`);
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.version > VERSION) throw new Error(`${file.name} needs a later version of Outflank`);
  if (![...SHELVES, "files"].every((part) => Array.isArray(backup?.[part])))
    throw new Error(`${file.name} is cut short or damaged. Nothing was changed`);
  return backup;
}

/** @param {string} text */
function isDocument(text) {
  try {
    return Object.values(JSON.parse(text).values).every(({ changed }) => changed >= 0);
  } catch {
    return false;
  }
}

/**
 * @param {Shelf} shelf
 * @param {BackedUp[]} items
 */
async function sound(shelf, items) {
  const texts = items.map(({ text }) => text);
  const checks = shelf === "documents" ? texts.map(isDocument) : await ask("summaries", { texts });
  return items.filter((_, index) => checks[index]);
}

/** @param {File} file */
export async function restoreBackup(file) {
  const backup = await parse(file);
  const total = SHELVES.reduce((sum, shelf) => sum + backup[shelf].length, 0);
  const restored = { entries: 0, bin: 0, documents: 0 };
  const done = () => restored.entries + restored.bin + restored.documents;
  try {
    for (const shelf of SHELVES) {
      const items = backup[shelf].filter((it) => isId(it?.id) && typeof it.text === "string");
      for (const batch of batches(items)) {
        restoredShare = done() / total;
        const kept = await sound(shelf, batch);
        await Promise.all(kept.map(({ id, text }) => mergeIn({ shelf, id, expected: null, text })));
        restored[shelf] += kept.length;
      }
    }
    for (const group of backup.files)
      await load(group.map(({ name, base64 }) => ({ name, bytes: fromBase64(base64) })));
  } finally {
    restoredShare = null;
    redraw();
  }
  const news = `The backup was merged into the library: ${count(restored.entries, "entry", "entries")}, with any drills, progress and files of games.`;
  if (done() < total)
    throw new Error(`${news} ${count(total - done(), "damaged item")} had to be left out`);
  tell(news);
}
