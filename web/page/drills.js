// What Practise keeps in the library: the user's drills, and the puzzles that they have solved.

import { storedMap } from "./library/documents.js";
import { noteAnswer, seconds } from "./schedule.js";

const DAY_SECONDS = 24 * 60 * 60;

/** @type {import("./library/documents.js").StoredMap<QueuedDrill>} */
const drills = storedMap("drills", 1);
/** @type {import("./library/documents.js").StoredMap<number>} A key for each puzzle, worth 1. */
export const solvedPuzzles = storedMap("solved puzzles", 1);

/** @param {Game} game */
export function positionKey({ start, moves }) {
  return `${start ?? ""} ${moves.join("")}`;
}

/** The drills that are due, in the order in which they come, once they are loaded. */
export function drillQueue() {
  const stored = drills.read();
  const isDue = (/** @type {QueuedDrill} */ { due = 0 }) => due <= seconds();
  return stored && [...stored.values()].filter(isDue).sort((a, b) => a.place - b.place);
}

/**
 * Puts drills at the front of the queue, in their order.
 * @param {Drill[]} added
 */
export function addDrills(added) {
  return drills.setAll(
    added.map(({ before: { start, moves }, played, best }, index) => {
      const before = { start, moves };
      const place = index - added.length - Date.now();
      return [positionKey(before), { before, played, best, place, wasMissed: false }];
    }),
  );
}

/**
 * @param {QueuedDrill} drill
 * @param {Partial<QueuedDrill> | null} changes Null removes the drill.
 */
export function updateDrill(drill, changes) {
  drills.set(positionKey(drill.before), changes && { ...drill, ...changes });
}

/**
 * Sends a drill to the back of the queue, for a new first try.
 * @param {QueuedDrill} drill
 */
export function postponeDrill(drill) {
  updateDrill(drill, { place: Date.now(), wasMissed: false });
}

/**
 * Puts a drill that was solved at the first try aside, until the schedule brings it back.
 * @param {QueuedDrill} drill
 */
export async function restDrill(drill) {
  updateDrill(drill, { due: seconds() + DAY_SECONDS });
  const due = await noteAnswer(drill.before, true);
  if (due && drills.read()?.get(positionKey(drill.before))?.due) updateDrill(drill, { due });
}

export function syncDrills() {
  return drills.sync();
}
