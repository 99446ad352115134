// Repertoire: the user's own openings. Each is an entry of the library that names its side.

import { h } from "../dom.js";
import { status } from "../engine.js";
import { catalog } from "../library/catalog.js";
import { entryOf } from "../library/entries.js";
import { choice, section, select } from "../widgets.js";
import { entryTitle } from "../words.js";
import { buildScene, waitingScene } from "./build.js";
import { checkScene } from "./check.js";
import { drillScene, restartDrill } from "./drill.js";
import { linesScene } from "./lines.js";
import { moveTo, place } from "./state.js";

const SCENES = { lines: linesScene, drill: drillScene, check: checkScene, build: buildScene };
/** @type {[import("./state.js").Tab, string][]} */
const TABS = [
  ["lines", "Lines"],
  ["drill", "Drill"],
  ["check", "Check"],
  ["build", "Extend"],
];
const NEW = "new";

/** @returns {Scene | undefined} */
export function repertoireScene() {
  if (status === "loading") return waitingScene();
  const { entries, isComplete } = catalog();
  if (!isComplete) return undefined;
  const rows = entries.filter(({ summary }) => summary.repertoire);
  const row = place.id === NEW ? undefined : (rows.find(({ id }) => id === place.id) ?? rows[0]);
  /** @type {[string, string][]} */
  const options = rows.map(({ id, summary }) => [id, entryTitle(summary)]);
  const open = (/** @type {string} */ id) => moveTo({ id, tab: "lines", line: [] });
  const picker =
    rows.length > 0 &&
    section("Repertoires", select("Open", row?.id ?? NEW, [...options, [NEW, "A new one…"]], open));
  if (!row) {
    const scene = buildScene(null);
    return scene && { ...scene, panel: [scene.panel, picker] };
  }

  // The remembered line may be that of a repertoire which has since been deleted.
  if (row.id !== place.id) Object.assign(place, { id: row.id, line: [] });
  const entry = entryOf(row);
  const side = entry?.summary.repertoire;
  if (!entry || !side) return undefined;
  if (place.tab !== "drill") restartDrill();
  const scene = SCENES[place.tab]({ id: row.id, entry, side, start: entry.game.start ?? null });
  const tabs = h(
    "div.subtabs",
    null,
    choice("Repertoire", place.tab, TABS, (tab) => moveTo({ tab })),
  );
  return scene && { ...scene, panel: [tabs, scene.panel, picker] };
}
