// Stored maps, for whatever is not a game: drills, progress, reviews and clocks.
//
// Each key is merged on its own, between tabs and when a backup is restored, and the later write
// wins. So give each thing that changes separately its own key.

import { redraw } from "../redraw.js";
import { idOf } from "./ids.js";
import { item } from "./items.js";
import { mergeDocuments } from "./merge.js";

/** @type {Map<string, StoredMap<unknown>>} */
const maps = new Map();

/** @template T */
export class StoredMap {
  /** @type {StoredDocument} This tab's writes, until the item has them. */
  #unwritten;
  /** @type {{text: string | null, document: StoredDocument, values: Map<string, T>} | null} */
  #parsed = null;

  /**
   * @param {string} name
   * @param {number} version
   */
  constructor(name, version) {
    this.id = idOf(`${name} ${version}`);
    this.#unwritten = { name, version, values: {} };
  }

  get #item() {
    return item("documents", this.id);
  }

  #contents() {
    const { text } = this.#item;
    if (this.#parsed?.text !== text) {
      const document = this.#withUnwritten(text);
      const kept = Object.entries(document.values).filter(([, { value }]) => value !== null);
      const values = new Map(kept.map(([key, { value }]) => [key, /** @type {T} */ (value)]));
      this.#parsed = { text, document, values };
    }
    return this.#parsed;
  }

  /** @param {string | null} text */
  #withUnwritten(text) {
    return text === null ? this.#unwritten : mergeDocuments(this.#unwritten, JSON.parse(text));
  }

  /**
   * The keys and values, or nothing until they are loaded. The page is then drawn again.
   * @returns {ReadonlyMap<string, T> | undefined}
   */
  read() {
    return this.#item.isLoaded ? this.#contents().values : undefined;
  }

  /** @returns {Promise<ReadonlyMap<string, T>>} */
  async load() {
    await this.#item.loaded;
    return this.#contents().values;
  }

  /**
   * @param {string} key
   * @param {T | null} value Any JSON. Null deletes the key.
   */
  set(key, value) {
    return this.setAll([[key, value]]);
  }

  /** @param {[key: string, value: T | null][]} pairs */
  async setAll(pairs) {
    const { values } = this.#contents().document;
    const stamped = pairs.map(([key, value]) => {
      // A write must win over the one that it replaces, even if the clock has been set back.
      const changed = Math.max(Date.now(), (values[key]?.changed ?? 0) + 1);
      return [key, { value, changed }];
    });
    const { name, version, values: earlier } = this.#unwritten;
    const written = { name, version, values: { ...earlier, ...Object.fromEntries(stamped) } };
    [this.#unwritten, this.#parsed] = [written, null];
    redraw();
    await this.#item.change((text) => JSON.stringify(this.#withUnwritten(text)));
    if (this.#unwritten === written) this.#unwritten = { name, version, values: {} };
  }

  /** Resolves to whether the store has all that was set. */
  sync() {
    return this.#item.sync();
  }

  /** Deletes the whole map. */
  remove() {
    return this.#item.change(() => null);
  }
}

/**
 * @template T
 * @param {string} name
 * @param {number} version Of the values' form. Each version is a map of its own, so a new one must
 *   read the old one and convert its values.
 * @returns {StoredMap<T>}
 */
export function storedMap(name, version) {
  const map = maps.get(`${name} ${version}`) ?? new StoredMap(name, version);
  maps.set(`${name} ${version}`, map);
  return /** @type {StoredMap<T>} */ (map);
}
