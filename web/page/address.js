// The address bar and the browser's history. Each change of view and each newly opened entry is a
// step in the history, so Back returns to what was on the board.

import { showPanelTop } from "./layout.js";
import { linkTo, placeFields, studyIn, treeField } from "./links.js";
import { complain, redraw, sentence } from "./redraw.js";
import { mayLeaveSolve } from "./solving.js";
import { studiedEntry } from "./study.js";
import { work } from "./work.js";

/** @type {View[]} */
export const VIEWS = [
  "play",
  "analyse",
  "review",
  "explore",
  "practise",
  "learn",
  "repertoire",
  "library",
];
/** @type {View[]} The views that show the studied entry, and have it in their address. */
export const STUDY_VIEWS = ["analyse", "review", "explore"];
/** The version of what the history's steps hold. */
const FORMAT = 2;
/** A larger tree stays out of the address bar, which changes at each move. Share still gives it. */
const LONGEST_TREE = 30_000;

let recorded = "";

function presentAddress() {
  const { view } = work.preferences;
  if (!STUDY_VIEWS.includes(view)) return linkTo(view);
  const entry = studiedEntry();
  const { id, start, line, ply } = work.study;
  const tree = entry && treeField(entry);
  const whole = tree && tree.length <= LONGEST_TREE && { tree };
  return linkTo(view, { ...placeFields({ start, moves: line }, ply), entry: id, ...whole });
}

/**
 * Writes the present view and study into the history.
 * @param {"pushState" | "replaceState"} [how]
 */
export function record(how = "replaceState") {
  const address = presentAddress();
  const step = { format: FORMAT, view: work.preferences.view, study: work.study };
  const text = address + JSON.stringify(step);
  if (how === "replaceState" && text === recorded) return;
  recorded = text;
  try {
    history[how](step, "", address);
  } catch {
    // Safari throws when the address changes too often. The next change makes up for it.
    recorded = "";
  }
}

/**
 * @param {View} view
 * @param {Study} [study] Replaces the one on the board.
 */
export function navigate(view, study = work.study) {
  if (view === work.preferences.view && study === work.study) return;
  if (view !== work.preferences.view && !mayLeaveSolve()) return;
  record();
  show(view, study);
  record("pushState");
}

/**
 * @param {View} view
 * @param {Study} study
 */
function show(view, study) {
  if (study.id !== work.study.id) work.draft = null;
  work.preferences.view = view;
  work.study = study;
  showPanelTop();
  redraw();
}

/**
 * @param {URLSearchParams} fields
 * @param {typeof show} [go]
 */
export async function openLink(fields, go = navigate) {
  try {
    const study = await studyIn(fields);
    go(VIEWS.find((view) => view === fields.get("view")) ?? "analyse", study ?? work.study);
  } catch (error) {
    throw new Error(`The link cannot be opened. ${sentence(error)}`);
  }
}

/**
 * Shows what the history's present step holds, or else what the address describes.
 * @param {boolean} isReload The tab's own record of its place is then newer than the history's.
 */
export async function followAddress(isReload) {
  recorded = "";
  if (history.state?.format === FORMAT) {
    if (!isReload) show(history.state.view, history.state.study);
    return;
  }
  const fields = new URLSearchParams(location.hash.slice(1));
  // The address lags behind the entry. Opened as a link, it would become a stale copy.
  if (isReload && fields.get("entry") === work.study.id) return;
  if (fields.has("v")) await openLink(fields, show).catch(complain);
}
