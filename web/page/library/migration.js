// Moves what release 51ce4a0 kept in the browser into the library. That is version 1 of the storage:
// one study, one game, one review and the drills, in localStorage. Its files of games stay where they
// are, since loaded.js reads the same database.

import { addDrills, positionKey, solvedPuzzles, syncDrills } from "../drills.js";
import { ask } from "../engine.js";
import { load } from "../loaded.js";
import { withPlayers } from "../play.js";
import { reviewKey } from "../review.js";
import { studyOfEntry } from "../study.js";
import { work } from "../work.js";
import { addEntry, matchDocument, reviewDocument } from "./entries.js";
import { item } from "./items.js";

const PREFIX = "outflank.1.";

/** @typedef {Game & {timeout?: Side | null}} OldGame Its `source` is GGF. */
/** @typedef {{header: Omit<OldGame, "moves">, lines: Square[][], line: number, ply: number}} OldStudy */

/** @param {Promise<boolean>[]} syncs */
async function stored(...syncs) {
  if ((await Promise.all(syncs)).includes(false)) throw new Error("the library cannot be written");
}

/**
 * @param {OldGame} old
 * @param {Square[][]} variations
 */
async function addGame({ timeout, source, ...game }, variations) {
  const read =
    source && (await load([{ name: "", bytes: new TextEncoder().encode(source) }])).first;
  /** @type {Edit[]} */
  const edits = variations.map((line) => ({ edit: "add", line }));
  if (timeout) edits.push({ edit: "runOutOfTime", side: timeout });
  const added = await addEntry({ ...game, source: read ? read.source : null }, edits);
  await stored(item("entries", added.id).sync());
  return added;
}

/** @param {OldStudy} study */
async function moveStudy({ header, lines, line, ply }) {
  const [moves = [], ...variations] = lines;
  if (!header.start && lines.flat().length === 0) return;
  const { id } = await addGame({ ...header, moves }, variations);
  work.study = studyOfEntry(id, { start: header.start, moves: lines[line] ?? moves }, ply);
}

/** For each part of the old storage, what moves it. */
const PARTS = {
  /** @param {Partial<Preferences>} preferences */
  async preferences(preferences) {
    Object.assign(work.preferences, preferences);
  },

  study: moveStudy,

  /** @param {{setup: GameSetup, game: OldGame | null, clocks: Record<Side, number> | null}} match */
  async match({ setup, game, clocks }) {
    work.preferences.setup = setup.opening === "board" ? { ...setup, opening: "standard" } : setup;
    Object.assign(work.match, { setup, opening: game });
    if (!game || game.moves.length <= (game.imposed ?? 0)) return;
    const { id } = await addGame(withPlayers(game, setup), []);
    work.match.id = id;
    await matchDocument(id).setAll(Object.entries({ setup, clocks }));
    await stored(matchDocument(id).sync());
  },

  /** @param {Practice & {solved: number, drills: Drill[]}} practice */
  async practice({ solved, drills, ...practice }) {
    Object.assign(work.practice, practice);
    await addDrills(drills);
    if (solved > 0) await solvedPuzzles.set(`version 1 at ${location.origin}`, solved);
    await stored(syncDrills(), solvedPuzzles.sync());
  },

  /** @param {{key: string, review: Review}} kept */
  async review({ key, review }) {
    /** @type {{game: OldGame, level: number}} */
    const { game, level } = JSON.parse(key);
    const { text } = item("entries", work.study.id);
    const studied = text === null ? null : await ask("entry", { source: text, edits: [] });
    const isStudied = studied && positionKey(studied.game) === positionKey(game);
    const { id, entry } = isStudied
      ? { id: work.study.id, entry: studied }
      : await addGame(game, []);
    for (const totals of [review.black, review.white]) totals.key_moves = [];
    for (const verdict of review.moves)
      verdict.reasons = verdict.reasons.map((it) => ({ ...it, good: [], bad: [] }));
    await reviewDocument(id).set("review", { key: reviewKey(entry.game), level, review });
    await stored(reviewDocument(id).sync());
  },
};

/** Each part is deleted once the library has it. One that fails is tried again at the next start. */
export async function migrate() {
  /** @type {Storage} */
  let storage;
  try {
    storage = localStorage;
  } catch {
    return;
  }
  const failures = [];
  for (const [name, move] of Object.entries(PARTS)) {
    try {
      const old = JSON.parse(storage.getItem(PREFIX + name) ?? "null");
      if (old) await move(old);
      storage.removeItem(PREFIX + name);
    } catch (error) {
      failures.push(`${name}: ${error instanceof Error ? error.message : error}`);
    }
  }
  if (failures.length > 0)
    throw new Error(`Some earlier work is not yet in the library (${failures.join("; ")})`);
}

/** A step of the history held a whole study, which may exist nowhere else. */
export async function migrateHistoryStep() {
  if (history.state?.format !== 1) return false;
  work.preferences.view = history.state.view;
  await moveStudy(history.state.study);
  return true;
}
