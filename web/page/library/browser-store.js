// The static site's store, in IndexedDB. protocol/src/board/storage.rs describes what a store does.

const NAME = "outflank.library";
const VERSION = 1;
/** @type {Shelf[]} */
export const SHELVES = ["entries", "bin", "documents"];

/** @type {Promise<IDBDatabase> | null} */
let database = null;
let hasAskedToPersist = false;

/** Browsers close the connection of an idle page, so it is opened again whenever it is needed. */
function connection() {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, VERSION);
    opening.onupgradeneeded = () => {
      for (const shelf of SHELVES) opening.result.createObjectStore(shelf, { keyPath: "id" });
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  });
  return database;
}

/**
 * Runs one transaction, and gives its result once that is committed.
 * @template T
 * @param {Shelf} shelf
 * @param {IDBTransactionMode} mode
 * @param {(items: IDBObjectStore) => () => T} begin Returns a function that reads the result.
 * @returns {Promise<T>}
 */
async function transact(shelf, mode, begin) {
  try {
    const transaction = (await connection()).transaction(shelf, mode);
    const result = begin(transaction.objectStore(shelf));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result();
  } catch (error) {
    database = null;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(isFull ? "The browser’s storage is full" : "The browser refuses storage");
  }
}

/** @type {Store} */
export const browserStore = {
  location: async () => "",

  list: (shelf) =>
    transact(shelf, "readonly", (items) => {
      const all = items.getAll();
      return () => all.result;
    }),

  swap({ shelf, id, expected, text }) {
    const isWrite = text !== expected;
    if (isWrite && !hasAskedToPersist) {
      hasAskedToPersist = true;
      navigator.storage?.persist?.();
    }
    return transact(shelf, isWrite ? "readwrite" : "readonly", (items) => {
      const found = items.get(id);
      /** @type {string | null} */
      let stored = null;
      found.onsuccess = () => {
        stored = found.result?.text ?? null;
        if (!isWrite || stored !== expected) return;
        stored = text;
        if (text === null) items.delete(id);
        else items.put({ id, text, changed: Date.now() });
      };
      return () => stored;
    });
  },
};
