// Keeps the library's items in step with the store, and with other tabs.
//
// A change shows at once and goes into a journal in localStorage, which is written synchronously.
// It is then stored by compare-and-swap. If another tab got there first, the two versions are
// merged and stored again. So a change survives a closed tab or a killed server: the next page to
// open replays the journal.

import { redraw, sentence } from "../redraw.js";
import { idOf, randomId } from "./ids.js";
import { merge } from "./merge.js";

const RETRY_MILLISECONDS = 3000;

/** Tells this tab from the others. */
export const TAB = randomId();

/** @type {Store} */
export let store;
/** The folder's path, or nothing for the browser's own storage. */
export let libraryLocation = "";
/** Grows whenever an entry may have changed, here or in another tab. */
export let revision = 0;

/** @type {Map<string, Item>} */
const items = new Map();
const otherTabs = new BroadcastChannel("outflank.library");
/** @type {Promise<unknown>} */
let located;

/** The library's location is in the key, because one address may serve several folders in turn. */
function journalPrefix() {
  return `outflank.unsaved.1.${idOf(libraryLocation)}.`;
}

class Item {
  /** @type {string | null} As this tab shows it, or null if there is no such item. */
  text = null;
  isLoaded = false;
  /** Why the store could not be read or written, at the last try. */
  fault = "";
  /** How many changes wait for their turn. */
  waiting = 0;

  /** @type {string | null} As the store last had it. */
  #stored = null;
  /** @type {Promise<unknown>} */
  #changes = Promise.resolve();
  /** @type {Promise<unknown>} */
  #exchanges;
  #retryTimer = 0;

  /**
   * @param {Shelf} shelf
   * @param {ItemId} id
   */
  constructor(shelf, id) {
    this.shelf = shelf;
    this.id = id;
    this.#exchanges = located;
    this.loaded = this.sync();
  }

  get isSaved() {
    return this.text === this.#stored;
  }

  /**
   * Changes the text, once it is loaded and all earlier changes are made.
   * @param {(text: string | null) => Promise<string | null> | string | null} update
   */
  async change(update) {
    this.waiting += 1;
    try {
      await this.loaded;
      await this.#inTurn(async () => {
        this.text = await update(this.text);
        this.#writeJournal();
      });
      if (!this.isSaved) this.sync();
    } finally {
      this.waiting -= 1;
      redraw();
    }
  }

  /** Stores this tab's changes and takes in those of others. Resolves to whether that worked. */
  async sync() {
    this.#exchanges = this.#exchanges.then(async () => {
      clearTimeout(this.#retryTimer);
      try {
        do await this.#exchange();
        while (!this.isSaved);
        this.fault = "";
      } catch (error) {
        this.fault = sentence(error);
        this.#retryTimer = setTimeout(() => this.sync(), RETRY_MILLISECONDS);
      }
      this.isLoaded = true;
      redraw();
    });
    await this.#exchanges;
    return !this.fault;
  }

  async #exchange() {
    const { shelf, id, text } = this;
    const expected = this.#stored;
    const stored = await store.swap({ shelf, id, expected, text });
    await this.#inTurn(async () => {
      if (stored !== text) this.text = await merge(shelf, expected, this.text, stored);
      this.#stored = stored;
      this.#writeJournal();
    });
    if (text !== expected && stored === text) announce(shelf, id);
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = this.#changes.then(step);
    this.#changes = done.catch(() => {});
    return done;
  }

  #writeJournal() {
    const { shelf, id, text } = this;
    const key = `${journalPrefix()}${TAB}.${shelf}.${id}`;
    try {
      localStorage.removeItem(key);
      /** @type {Swap} */
      const unsaved = { shelf, id, expected: this.#stored, text };
      if (!this.isSaved) localStorage.setItem(key, JSON.stringify(unsaved));
    } catch {
      // The journal only covers the moment until the store has the change.
    }
  }
}

/**
 * An item, which loads itself at the first call.
 * @param {Shelf} shelf
 * @param {ItemId} id
 */
export function item(shelf, id) {
  const found = items.get(`${shelf} ${id}`) ?? new Item(shelf, id);
  items.set(`${shelf} ${id}`, found);
  return found;
}

/**
 * Tells every tab that an item has been written.
 * @param {Shelf} shelf
 * @param {ItemId} id
 */
function announce(shelf, id) {
  if (shelf !== "documents") revision += 1;
  otherTabs.postMessage({ shelf, id });
}

/** Why work is not being saved, if it is not. */
export function storageFault() {
  return [...items.values()].find(({ fault }) => fault)?.fault;
}

/** Whether closing the tab could lose work, because the store has refused it. */
export function hasRefusedWork() {
  return [...items.values()].some(({ fault, isSaved }) => fault && !isSaved);
}

/**
 * All that is on a shelf, newest first, with this tab's changes even if the store refuses them.
 * @param {Shelf} shelf
 * @returns {Promise<StoredItem[]>}
 */
export async function list(shelf) {
  const stored = await store.list(shelf).catch((error) => {
    if (!storageFault()) throw error;
    return [];
  });
  const byId = new Map(stored.map((it) => [it.id, it]));
  for (const { shelf: its, id, text, isSaved } of items.values()) {
    if (its !== shelf || isSaved) continue;
    if (text === null) byId.delete(id);
    else byId.set(id, { id, text, changed: Date.now() });
  }
  return [...byId.values()].sort((a, b) => b.changed - a.changed);
}

/**
 * Merges a change that was made elsewhere: one from the journal, or from a backup.
 * Throws if the store refuses it.
 * @param {Swap} change
 */
export async function mergeIn({ shelf, id, expected, text }) {
  const isInUse = items.has(`${shelf} ${id}`);
  // An item that no view uses is not kept, so that a large backup does not fill the memory.
  const target = isInUse ? item(shelf, id) : new Item(shelf, id);
  await target.change((present) => merge(shelf, expected, text, present));
  if (!(await target.sync())) {
    if (!isInUse) items.set(`${shelf} ${id}`, target);
    throw new Error(target.fault);
  }
  await items.get(`${shelf} ${id}`)?.sync();
}

/** Stores what closed tabs left in the journal. Doing so twice does no harm. */
async function replayJournal() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(journalPrefix()));
  const replay = async (/** @type {string} */ key) => {
    const unsaved = localStorage.getItem(key);
    if (unsaved === null) return;
    await mergeIn(JSON.parse(unsaved));
    if (localStorage.getItem(key) === unsaved) localStorage.removeItem(key);
  };
  await Promise.allSettled(keys.map(replay));
}

/**
 * Resolves once the library is whole.
 * @param {Store} chosen
 */
export async function openLibrary(chosen) {
  store = chosen;
  located = store.location().then(
    (location) => {
      libraryLocation = location;
    },
    () => {},
  );
  otherTabs.onmessage = ({ data: { shelf, id } }) => {
    if (shelf !== "documents") revision += 1;
    items.get(`${shelf} ${id}`)?.sync();
    redraw();
  };
  // Another browser or program may have written to the folder meanwhile.
  addEventListener("focus", () => {
    revision += 1;
    for (const it of items.values()) it.sync();
    redraw();
  });
  await located;
  await replayJournal().catch(() => {});
}
