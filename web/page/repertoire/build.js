// Building a repertoire, or extending one.

import { frameOf, job } from "../answers.js";
import { h } from "../dom.js";
import { filePicker } from "../files.js";
import { nameField } from "../filters.js";
import { catalog } from "../library/catalog.js";
import { addEntry, edit } from "../library/entries.js";
import { load, loaded } from "../loaded.js";
import { complain, redraw, tell } from "../redraw.js";
import { ifLegal } from "../rules.js";
import { button, progress, section, select } from "../widgets.js";
import { count, entryTitle, sideName } from "../words.js";
import { moveTo, place } from "./state.js";

/** @type {[number, string][]} */
const SIZES = [10, 20, 40, 80, 150, 300, 600].map((size) => [size, `${size} positions`]);
/** @type {[Side, string][]} */
const SIDES = [
  ["X", "Black"],
  ["O", "White"],
];

const form = {
  /** @type {Side} */
  side: "X",
  positions: 40,
  /** @type {Square[]} The first moves that the user has played on the board. */
  from: [],
  /** How many builds were begun, which tells each from the last. */
  builds: 0,
  isBuilding: false,
};

/** @param {Partial<typeof form>} changes */
function change(changes) {
  Object.assign(form, changes);
  redraw();
}

/** @returns {Scene | undefined} */
export function waitingScene() {
  const frame = frameOf({ moves: [] });
  const panel = h("section.lead", null, h("h2.headline", null, "Repertoire"), progress("Loading"));
  return frame && { frame, game: { moves: [] }, ply: 0, controls: null, panel };
}

/**
 * @param {import("./state.js").Opened | null} opened
 * @returns {Scene | undefined}
 */
export function buildScene(opened) {
  const game = { start: opened?.start, moves: opened?.start ? [] : form.from };
  const frame = frameOf(game);
  if (!frame) return undefined;
  const scene = { frame, game, ply: game.moves.length, isList: true, controls: null };
  const side = opened?.side ?? form.side;
  if (form.isBuilding) return { ...scene, panel: building(opened, side, game) };

  const begin = () => change({ isBuilding: true, builds: form.builds + 1 });
  const first = game.moves.length > 0 && `It will begin with ${game.moves.join(" ")}.`;
  const lead = h(
    "section.lead",
    null,
    h("h2.headline", null, opened ? "Extend this repertoire" : "Build a repertoire"),
    h(
      "div.form",
      null,
      !opened && select("I play", side, SIDES, (it) => change({ side: /** @type {Side} */ (it) })),
      select("I can learn", form.positions, SIZES, (size) => change({ positions: Number(size) })),
      loaded.size > 0 && h("div.field", null, h("span", null, "Against"), nameField("player")),
    ),
    h(
      "div.actions",
      null,
      button("Build", begin, { class: "primary" }),
      filePicker("Open games", (files) => loadGames(files).catch(complain)),
      first && button("Clear the board", () => change({ from: [] })),
    ),
    h(
      "p.note",
      null,
      opened ? "Your moves and notes stay as they are. " : "",
      "It finds the sound lines in which opponents lose the most. ",
      loaded.size > 0
        ? `Their replies come from your ${count(loaded.size, "game")}. `
        : "Open games to prepare against one player. ",
      first || "To keep your own first moves, play them on the board.",
    ),
  );
  const onSquare = ifLegal(frame, (square) => change({ from: [...form.from, square] }));
  return { ...scene, guide: "dots", onSquare, panel: [lead, !opened && ownTree(side)] };
}

/** @param {File[]} files */
async function loadGames(files) {
  const read = async (/** @type {File} */ file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  const { added, faultCount } = await load(await Promise.all(files.map(read)));
  const faults = faultCount > 0 ? ` ${count(faultCount, "record")} could not be read.` : "";
  tell(`${count(added, "game")} added.${faults}`);
}

/**
 * @param {import("./state.js").Opened | null} opened
 * @param {Side} side
 * @param {Game} from
 */
function building(opened, side, from) {
  const against = loaded.filter.player ?? null;
  const keep = async (/** @type {string} */ sgf) => {
    if (opened) await edit(opened, [{ edit: "join", sgf }]);
    const { id } = opened ?? (await addEntry(sgf));
    moveTo({ id, tab: "lines", line: from.moves });
  };
  const onResult = (/** @type {string} */ sgf) => {
    change({ isBuilding: false, from: [] });
    keep(sgf).catch(complain);
  };
  const fields = { sgf: opened?.entry.sgf ?? null, side, positions: form.positions, against, from };
  const key = `${form.builds} ${place.id}`;
  const { progress: share, error } = job("build", fields, { key, onResult });
  return h(
    "section.lead",
    null,
    h("h2.headline", null, "Building"),
    error ? h("p.fault", null, error) : progress("Building", share),
    h(
      "div.actions",
      null,
      button(error ? "Back" : "Stop", () => change({ isBuilding: false })),
    ),
  );
}

/** @param {Side} side */
function ownTree(side) {
  const trees = catalog().entries.filter(({ summary }) => !summary.repertoire && !summary.result);
  /** @type {[string, string][]} */
  const options = trees.map(({ id, summary }) => [id, entryTitle(summary)]);
  const adopt = async (/** @type {ItemId} */ id) => {
    await edit({ id }, [{ edit: "repertoire", side }]);
    moveTo({ id, tab: "lines", line: [] });
  };
  const beginEmpty = async () => {
    const name = `${sideName(side)} repertoire`;
    await adopt((await addEntry({ moves: [] }, [{ edit: "name", text: name }])).id);
  };
  return section(
    "Or use your own lines",
    trees.length > 0 &&
      select("A tree of the library", "", [["", "Choose…"], ...options], (id) => id && adopt(id)),
    h(
      "div.actions",
      null,
      button("Enter them on the board", () => beginEmpty().catch(complain)),
    ),
  );
}
