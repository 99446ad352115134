// Where pasted games left a repertoire.

import { frameOf, job } from "../answers.js";
import { h } from "../dom.js";
import { edit } from "../library/entries.js";
import { redraw, tell } from "../redraw.js";
import { noteAnswer } from "../schedule.js";
import { stepButtons } from "../stage.js";
import { button, progress, section } from "../widgets.js";
import { moveTo } from "./state.js";

const pasted = {
  text: "",
  /** The game on the board. */
  index: 0,
  /** @type {number | null} The place in it, once the user has stepped from where it left. */
  ply: null,
};

/** @param {Partial<typeof pasted>} changes */
function change(changes) {
  Object.assign(pasted, changes);
  redraw();
}

/**
 * @param {import("./state.js").Opened} opened
 * @returns {Scene | undefined}
 */
export function checkScene(opened) {
  const { text } = pasted;
  const { result = [], error } = text ? job("check", { sgf: opened.entry.sgf, text }) : {};
  const checked = result[pasted.index];
  const game = checked?.game ?? { start: opened.start, moves: [] };
  const ply = checked ? (pasted.ply ?? checked.ply) : 0;
  const frame = frameOf(game, ply);
  if (!frame) return undefined;

  const check = () => {
    const field = /** @type {HTMLTextAreaElement} */ (document.querySelector(".panel textarea"));
    change({ text: field.value.trim(), index: 0, ply: null });
  };
  const form = h(
    checked ? "section" : "section.lead",
    { key: "form" },
    h(
      "label.field",
      null,
      h("span", null, "Paste your games, as moves or in any format"),
      h("textarea", { rows: 2, spellcheck: "false", placeholder: "f5d6c3d3c4" }),
    ),
    error ? h("p.fault", null, error) : text && !checked && progress("Checking"),
    h("div.actions", null, button("Check these games", check, { class: !checked && "primary" })),
  );
  const goTo = (/** @type {number} */ ply) => change({ ply });
  return {
    frame,
    game,
    ply,
    goTo,
    controls: stepButtons(ply, game.moves.length, goTo),
    panel: [checked && verdict(opened, checked), form, result.length > 1 && list(result)],
  };
}

/**
 * @param {import("./state.js").Opened} opened
 * @param {Checked} checked
 */
function verdict(opened, { text, addition, forgotten }) {
  const add = async (/** @type {Game} */ game) => {
    await edit(opened, [{ edit: "adopt", game }]);
    tell(`${game.moves.at(-1)} is now in your repertoire.`);
  };
  const drill = async (/** @type {Game} */ game) => {
    await noteAnswer(game, false);
    moveTo({ tab: "drill" });
  };
  return h(
    "section.lead",
    null,
    h("p", { "aria-live": "polite" }, text),
    h(
      "div.actions",
      null,
      addition && button(`Add ${addition.moves.at(-1)}`, () => add(addition), { class: "primary" }),
      forgotten && button("Drill it", () => drill(forgotten), { class: "primary" }),
    ),
  );
}

/** @param {Checked[]} games */
function list(games) {
  const rows = games.map(({ game: { black, white }, text }, index) => {
    const title = black && white ? `${black} – ${white}` : `Game ${index + 1}`;
    const label = [h("span.names", null, title), h("span.note", null, text)];
    return h(
      "li",
      null,
      button(label, () => change({ index, ply: null }), { "aria-current": index === pasted.index }),
    );
  });
  return section("Games", h("ul.rows.findings", null, rows));
}
