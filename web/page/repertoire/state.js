// Which repertoire is open, and where the user is in it.

import { query } from "../answers.js";
import { showPanelTop } from "../layout.js";
import { redraw } from "../redraw.js";
import { drillHistory } from "../schedule.js";
import { recall, remember } from "../work.js";

/** @typedef {"lines" | "drill" | "check" | "build"} Tab */
/** @typedef {{id: ItemId, entry: Entry, side: Side, start: string | null}} Opened */

export const place = {
  /** @type {ItemId | null} */
  id: recall("repertoire")?.id ?? null,
  /** @type {Tab} */
  tab: recall("repertoire")?.tab ?? "lines",
  /** @type {Square[]} The line on the board in Lines, which need not be in the tree. */
  line: recall("repertoire")?.line ?? [],
};

/** @param {Partial<typeof place>} changes */
export function moveTo(changes) {
  Object.assign(place, changes);
  remember("repertoire", place);
  showPanelTop();
  redraw();
}

/**
 * What the repertoire says of a line, once that is known.
 * @param {Opened} opened
 * @param {Game} game
 */
export function lookUp({ entry }, game) {
  const history = drillHistory();
  const { result, error } = history ? query("repertoire", { sgf: entry.sgf, game, history }) : {};
  if (error) throw new Error(error);
  return result;
}
