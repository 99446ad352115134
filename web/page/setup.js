// Setting up a position by hand.

import { navigate } from "./address.js";
import { squareIndex } from "./board.js";
import { h } from "./dom.js";
import { showPanelTop } from "./layout.js";
import { addEntry } from "./library/entries.js";
import { complain, redraw } from "./redraw.js";
import { studyOfEntry } from "./study.js";
import { button, choice, section } from "./widgets.js";
import { work } from "./work.js";

/** @param {Frame} frame */
export function beginSetup({ board, side }) {
  work.draft = { board, side, brush: "X" };
  showPanelTop();
  redraw();
}

/** @param {Partial<Draft>} changes */
function change(changes) {
  if (work.draft) Object.assign(work.draft, changes);
  redraw();
}

/**
 * @param {Draft} draft
 * @returns {Scene}
 */
export function setupScene(draft) {
  const { board, side, brush } = draft;
  const [black, white] = [board.split("X").length - 1, board.split("O").length - 1];
  const game = { start: `${board} ${side}`, moves: [] };
  const onSquare = (/** @type {Square} */ square) => {
    const index = squareIndex(square);
    change({
      board:
        board.slice(0, index) + (board[index] === brush ? "-" : brush) + board.slice(index + 1),
    });
  };
  const cancel = () => {
    work.draft = null;
    redraw();
  };
  const finish = async () => {
    const { id } = await addEntry(game);
    work.draft = null;
    navigate("analyse", studyOfEntry(id, game));
  };
  /** @type {[Side, Child][]} */
  const sides = [
    ["X", [h("span.chip.X"), "Black"]],
    ["O", [h("span.chip.O"), "White"]],
  ];
  const field = (/** @type {string} */ label, /** @type {Child} */ content) =>
    h("div.field", null, h("span", null, label), content);
  return {
    frame: {
      board,
      side,
      black,
      white,
      last: null,
      passed: false,
      legal: {},
      final: null,
      opening: null,
    },
    game,
    ply: 0,
    onSquare,
    controls: [
      button("Cancel", cancel, { key: "cancel" }),
      button("Done", () => finish().catch(complain), { key: "done", class: "primary" }),
    ],
    panel: section(
      "Set up a position",
      field(
        "Put on each square that you choose",
        choice("Put on a square", brush, [...sides, ["-", "Nothing"]], (brush) =>
          change({ brush }),
        ),
      ),
      field(
        "Side to move",
        choice("Side to move", side, sides, (side) => change({ side })),
      ),
      h(
        "div.actions",
        null,
        button("Clear the board", () => change({ board: "-".repeat(64) })),
      ),
    ),
  };
}
