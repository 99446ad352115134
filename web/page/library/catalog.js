// What is in the library, for listing and searching. Nothing is read until a view asks.

import { ask } from "../engine.js";
import { redraw, sentence } from "../redraw.js";
import { entryTitle } from "../words.js";
import { list, revision } from "./items.js";

/** The engine reads entries in batches of this many characters, so it is never busy for long. */
const BATCH_SIZE = 60_000;

/** @typedef {StoredItem & {summary: Summary, words: string}} Row `words` is what a search reads. */

/** @type {Map<string, Pick<Row, "summary" | "words"> | null>} By text. Null if it is no entry. */
let described = new Map();
let contents = {
  /** @type {Row[]} Newest first. */
  entries: [],
  /** @type {Row[]} */
  bin: [],
  /** How many files of the folder are not entries. */
  unreadable: 0,
  isComplete: false,
  error: "",
};
let readRevision = -1;
let isReading = false;

/** @type {{position: string, byText: Map<string, boolean>, isSearching: boolean}} */
let reached = { position: "", byText: new Map(), isSearching: false };

/**
 * @template {{text: string}} T
 * @param {T[]} items
 */
export function* batches(items) {
  for (let end = 0; end < items.length; ) {
    const first = end;
    for (let size = 0; end < items.length && size < BATCH_SIZE; end++)
      size += items[end]?.text.length ?? 0;
    yield items.slice(first, end);
  }
}

/**
 * Lower case without accents, with a space before each word.
 * @param {string} text
 */
function folded(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return ` ${plain.replace(/[^\p{L}\p{N}]+/gu, " ")}`;
}

/** @param {Summary} summary */
function describe(summary) {
  const { black, white, event, date, collection, openings } = summary;
  const texts = [entryTitle(summary), black, white, event, date, collection, ...openings];
  return { summary, words: folded(texts.join(" ")) };
}

async function read() {
  const [entries, binned] = await Promise.all([list("entries"), list("bin")]);
  // An entry that was edited while it was in the bin has come out, and left a copy behind.
  const ids = new Set(entries.map(({ id }) => id));
  const bin = binned.filter(({ id }) => !ids.has(id));
  const all = [...entries, ...bin];
  const texts = new Set(all.map(({ text }) => text));
  described = new Map([...described].filter(([text]) => texts.has(text)));

  const rows = (/** @type {StoredItem[]} */ items) =>
    items.flatMap((item) => {
      const description = described.get(item.text);
      return description ? [{ ...item, ...description }] : [];
    });
  const publish = (/** @type {boolean} */ isComplete) => {
    const unreadable = entries.filter(({ text }) => described.get(text) === null).length;
    contents = { entries: rows(entries), bin: rows(bin), unreadable, isComplete, error: "" };
    redraw();
  };
  for (const batch of batches(all.filter(({ text }) => !described.has(text)))) {
    const summaries = await ask("summaries", { texts: batch.map(({ text }) => text) });
    for (const [index, { text }] of batch.entries()) {
      const summary = summaries[index];
      described.set(text, summary ? describe(summary) : null);
    }
    // The newest entries show at once.
    if (contents.entries.length === 0) publish(false);
  }
  publish(true);
}

/** The library's contents as far as they have been read. The page is drawn again as they arrive. */
export function catalog() {
  if (readRevision !== revision && !isReading) {
    [readRevision, isReading] = [revision, true];
    read()
      .catch((error) => Object.assign(contents, { error: sentence(error) }))
      .then(() => {
        isReading = false;
        redraw();
      });
  }
  return contents;
}

/** @param {Row[]} rows */
export function collectionsOf(rows) {
  const names = new Set(rows.flatMap(({ summary }) => summary.collection ?? []));
  return [...names].sort((a, b) => a.localeCompare(b));
}

/**
 * The rows that have each word of a search, or a word that begins so.
 * @param {Row[]} rows
 * @param {string} search
 */
export function matching(rows, search) {
  // Chinese and Japanese put no spaces between words, so those may stand anywhere.
  const wanted = (folded(search).match(/ \S+/g) ?? []).map((word) =>
    /\p{Ideographic}|\p{sc=Hiragana}|\p{sc=Katakana}/u.test(word) ? word.trim() : word,
  );
  return rows.filter(({ words }) => wanted.every((word) => words.includes(word)));
}

/**
 * The rows that reach a position, as far as they have been searched.
 * @param {Row[]} rows
 * @param {Game} game
 */
export function reaching(rows, game) {
  const position = JSON.stringify(game);
  if (reached.position !== position) reached = { position, byText: new Map(), isSearching: false };
  const search = reached;
  const unknown = rows.filter(({ text }) => !search.byText.has(text));
  const [batch] = batches(unknown);
  if (batch && !search.isSearching) {
    search.isSearching = true;
    ask("reach", { texts: batch.map(({ text }) => text), game })
      .catch(() => [])
      .then((found) => {
        for (const [index, { text }] of batch.entries())
          search.byText.set(text, found[index] ?? false);
        search.isSearching = false;
        redraw();
      });
  }
  return { rows: rows.filter(({ text }) => search.byText.get(text)), isComplete: !batch };
}
