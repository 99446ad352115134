// Links, and the browser's history.
//
// Each change of view and each newly opened game is an entry in the history, which holds the whole
// tree of variations. So Back returns to what was on the board, and opening a game loses nothing.

import { ask } from "./engine.js";
import { showPanelTop } from "./layout.js";
import { complain, redraw, sentence } from "./redraw.js";
import { studiedGame, studyOf } from "./study.js";
import { FORMAT, work } from "./work.js";

/** @type {View[]} */
export const VIEWS = ["play", "analyse", "review", "explore", "practise"];
const HEADER_FIELDS = /** @type {const} */ (["start", "black", "white", "event", "date"]);

const RELOAD_KEY = `outflank.${FORMAT}.entry`;

let recorded = "";

/**
 * @param {View} view
 * @param {Game} [game]
 * @param {number} [ply]
 */
export function linkTo(view, game, ply) {
  const fields = new URLSearchParams({ v: String(FORMAT), view });
  if (game) {
    fields.set("moves", game.moves.join(""));
    if (ply !== game.moves.length) fields.set("at", String(ply));
    if (game.imposed) fields.set("imposed", String(game.imposed));
    for (const name of HEADER_FIELDS) if (game[name]) fields.set(name, game[name]);
  }
  return new URL(`#${fields}`, location.href).href;
}

function presentEntry() {
  return { format: FORMAT, view: work.preferences.view, study: work.study };
}

/**
 * Keeps the present entry for a reload of this tab. The browser reloads the entry as it was before
 * the page began to unload, which lacks the moves made since the last save.
 */
export function keepForReload() {
  sessionStorage.setItem(RELOAD_KEY, JSON.stringify(presentEntry()));
}

/** After a reload, puts the entry from `keepForReload` into the history. */
export function restoreAfterReload() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (load?.type !== "reload") return;
  try {
    history.replaceState(JSON.parse(sessionStorage.getItem(RELOAD_KEY) ?? ""), "");
  } catch {
    // Storage is blocked or holds nothing, so the browser's own entry stands.
  }
}

/**
 * Writes the present view and study into the history.
 * @param {"pushState" | "replaceState"} [how]
 */
export function record(how = "replaceState") {
  const entry = presentEntry();
  const { view, study } = entry;
  if (how === "replaceState" && JSON.stringify(entry) === recorded) return;
  recorded = JSON.stringify(entry);
  const isStudied = view !== "play" && view !== "practise";
  history[how](entry, "", isStudied ? linkTo(view, studiedGame(), study.ply) : linkTo(view));
}

/**
 * @param {View} view
 * @param {Study} [study] Replaces the one on the board.
 */
export function navigate(view, study = work.study) {
  if (view === work.preferences.view && study === work.study) return;
  record();
  work.preferences.view = view;
  work.study = study;
  record("pushState");
  showPanelTop();
  redraw();
}

/** Shows what the history's present entry holds, or else what the address describes. */
export async function followAddress() {
  recorded = "";
  if (history.state?.format === FORMAT) {
    work.preferences.view = history.state.view;
    work.study = history.state.study;
    return redraw();
  }
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("v")) return;
  try {
    if (fields.get("v") !== String(FORMAT))
      throw new Error("it is from another version of Outflank");
    const view = VIEWS.find((view) => view === fields.get("view")) ?? "analyse";
    navigate(view, fields.has("moves") ? await linkedStudy(fields) : work.study);
  } catch (error) {
    complain(`The link cannot be opened. ${sentence(error)}`);
  }
}

/** @param {URLSearchParams} fields */
async function linkedStudy(fields) {
  const whole = (/** @type {string} */ name) =>
    Math.max(0, Number.parseInt(fields.get(name) ?? "", 10) || 0);
  /** @type {Game} */
  const game = {
    moves: fields.get("moves")?.toLowerCase().match(/..?/g) ?? [],
    imposed: whole("imposed"),
  };
  for (const name of HEADER_FIELDS) game[name] = fields.get(name);
  await ask("line", { game });
  return studyOf(game, Math.min(game.moves.length, fields.has("at") ? whole("at") : Infinity));
}
