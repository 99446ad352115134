// The Library view: every game and analysis, with search, collections, the bin and backups.

import { navigate } from "../address.js";
import { frameOf } from "../answers.js";
import { fieldValue, h } from "../dom.js";
import { ask } from "../engine.js";
import { filePicker } from "../files.js";
import { loaded } from "../loaded.js";
import { showMatch } from "../play.js";
import { complain, redraw } from "../redraw.js";
import { stepButtons } from "../stage.js";
import { goTo, studiedEntry, studiedGame, studiedPosition, studyOfEntry } from "../study.js";
import { button, iconButton, progress, section } from "../widgets.js";
import { count, entryTitle, timeText } from "../words.js";
import { work } from "../work.js";
import { restoreBackup, restoredShare, saveBackup } from "./backup.js";
import { catalog, collectionsOf, matching, reaching } from "./catalog.js";
import { showDetails } from "./details.js";
import { matchDocument, purge, restoreFromBin } from "./entries.js";
import { item, libraryLocation } from "./items.js";

const PAGE_ROWS = 40;

/** @typedef {import("./catalog.js").Row} Row */

/** `place` is "all", "bin", or "in " and a collection's name. */
const filter = { search: "", place: "all", isByPosition: false, rows: PAGE_ROWS };

/** @param {Partial<typeof filter>} changes */
function change(changes) {
  Object.assign(filter, { rows: PAGE_ROWS }, changes);
  redraw();
}

/** @returns {Scene | undefined} */
export function libraryScene() {
  const listing = restoredShare === null ? entryList() : restoring(restoredShare);
  const [entry, game, { ply }] = [studiedEntry(), studiedGame(), work.study];
  const frame = frameOf(game, ply);
  if (!entry || !frame) return undefined;
  const controls = stepButtons(ply, game.moves.length, goTo);
  return { frame, game, ply, entry, goTo, controls, isList: true, panel: [listing, backups()] };
}

/** @param {number} share */
function restoring(share) {
  return h("section.lead", null, h("h2.headline", null, "Restoring"), progress("Restoring", share));
}

function entryList() {
  const { entries, bin, unreadable, isComplete, error } = catalog();
  const collections = collectionsOf(entries);
  /** @type {[string, string][]} */
  const places = [
    ["all", "All entries"],
    ...collections.map((name) => /** @type {[string, string]} */ ([`in ${name}`, name])),
    ["bin", `Bin (${bin.length})`],
  ];
  if (isComplete && !places.some(([place]) => place === filter.place)) filter.place = "all";
  const { search, place, isByPosition } = filter;
  const isInPlace = (/** @type {Row} */ { summary }) =>
    place === "all" || place === `in ${summary.collection}`;
  const named = matching(place === "bin" ? bin : entries.filter(isInPlace), search);
  const found = isByPosition ? reaching(named, studiedPosition()) : { rows: named, isComplete };
  const isDone = isComplete && found.isComplete;

  return h(
    "section.lead.library",
    null,
    filterForm(places),
    error && h("p.fault", null, error),
    h(
      "div.filter",
      null,
      h(
        "p.note",
        { role: "status" },
        isDone ? count(found.rows.length, "entry", "entries") : "Reading the library…",
      ),
      button("Go to backup", goToBackup, { class: "small" }),
    ),
    isDone &&
      entries.length === 0 &&
      place === "all" &&
      h("p", null, "Every game that you play or open, and every analysis, is saved here."),
    h("ul.rows", null, found.rows.slice(0, filter.rows).map(place === "bin" ? binRow : entryRow)),
    h(
      "div.actions",
      null,
      found.rows.length > filter.rows &&
        button("Show more", () => change({ rows: filter.rows + 5 * PAGE_ROWS })),
      place === "bin" &&
        button("Empty the bin", bin.length > 0 && (() => emptyBin(bin).catch(complain)), {
          class: "danger",
        }),
    ),
    unreadable > 0 &&
      h(
        "p.note",
        null,
        `Left alone: ${count(unreadable, "file")} without exactly one game in SGF.`,
      ),
  );
}

/** @param {[value: string, text: string][]} places */
function filterForm(places) {
  const { search, place, isByPosition } = filter;
  const oninput = (/** @type {Event} */ event) => change({ search: fieldValue(event) });
  const onchange = (/** @type {Event} */ event) => change({ place: fieldValue(event) });
  const placeholder = "Name, player or opening";
  const options = places.map(([value, text]) => h("option", { key: value, value }, text));
  return [
    h(
      "div.filter",
      null,
      h("input", { type: "search", "aria-label": "Search", placeholder, value: search, oninput }),
    ),
    h(
      "div.filter",
      null,
      h("select", { "aria-label": "Show", value: place, onchange }, options),
      button("With this position", () => change({ isByPosition: !isByPosition }), {
        "aria-pressed": isByPosition,
      }),
    ),
  ];
}

/** @param {Row} row */
function rowLabel({ summary, changed }) {
  const { name, black, white, event, date, moves, openings, collection, result } = summary;
  const about = [
    name && (black || white) && entryTitle({ ...summary, name: null }),
    event,
    (name || black || white) && openings.at(-1),
    count(moves, "move"),
    date ?? timeText(changed),
    collection,
  ];
  return [
    h("span.names", null, h("bdi", null, entryTitle(summary))),
    h("span.note", null, about.filter(Boolean).join(" · ")),
    h("b", null, result),
  ];
}

/** @param {Row} row */
function entryRow(row) {
  const { id, summary } = row;
  return h(
    "li",
    { key: id },
    button(rowLabel(row), () => open(row).catch(complain), {
      "aria-current": id === work.study.id,
    }),
    iconButton("edit", `Name, file or delete ${entryTitle(summary)}`, () => showDetails({ id })),
  );
}

/** @param {Row} row */
function binRow(row) {
  const restore = () => restoreFromBin(row.id).catch(complain);
  return h(
    "li",
    { key: row.id },
    button(rowLabel(row), () => open(row).catch(complain)),
    iconButton("undo", `Restore ${entryTitle(row.summary)}`, restore),
  );
}

/**
 * An unfinished game against the engine goes on. Another game is reviewed, and all else analysed.
 * @param {Row} row
 */
async function open({ id, text, summary }) {
  const [{ game }, match] = await Promise.all([
    ask("entry", { source: text, edits: [] }),
    matchDocument(id).load(),
    item("entries", id).sync(),
  ]);
  const setup = /** @type {GameSetup | undefined} */ (match.get("setup"));
  if (setup && !summary.result && filter.place !== "bin")
    return showMatch({ id, setup, opening: { start: game.start, moves: [] } });
  loaded.tab = "game";
  if (summary.result) navigate("review", studyOfEntry(id, game, 0));
  else navigate("analyse", studyOfEntry(id, game));
}

/** @param {Row[]} bin */
async function emptyBin(bin) {
  if (!confirm(`Delete ${count(bin.length, "entry", "entries")} for good?`)) return;
  await Promise.all(bin.map(purge));
}

/** On a phone, the whole list of entries comes before the backup. */
function goToBackup() {
  document.getElementById("save-backup")?.focus();
}

function backups() {
  const restore = async (/** @type {File[]} */ files) => {
    for (const file of files) await restoreBackup(file);
  };
  const where = libraryLocation
    ? `The library is the folder ${libraryLocation}, with an SGF file for each entry.`
    : "The library is in this browser only, which may clear it. Safari does after a week without a visit, unless the site is on the Home Screen.";
  return section(
    "Backup",
    h("p.note", null, `${where} A backup holds all of it, with your drills and progress.`),
    h(
      "div.actions",
      null,
      button("Save a backup", () => saveBackup().catch(complain), { id: "save-backup" }),
      filePicker("Restore a backup…", (files) => restore(files).catch(complain)),
    ),
  );
}
