// Setting up a position by hand.

import { navigate } from "./address.js";
import { squareIndex } from "./board.js";
import { h } from "./dom.js";
import { showPanelTop } from "./layout.js";
import { redraw } from "./redraw.js";
import { studyOf } from "./study.js";
import { button, choice, section } from "./widgets.js";
import { work } from "./work.js";

/** @type {{study: Study, board: string, side: Side, brush: Side | "-"} | null} */
let draft = null;

/** @param {Frame} frame */
export function beginSetup({ board, side }) {
  draft = { study: work.study, board, side, brush: "X" };
  showPanelTop();
  redraw();
}

/** Opening another game, or going back to one, abandons the position. */
export function isSettingUp() {
  return draft?.study === work.study;
}

/** @param {Partial<NonNullable<typeof draft>>} changes */
function change(changes) {
  if (draft) Object.assign(draft, changes);
  redraw();
}

/** @returns {Scene | undefined} */
export function setupScene() {
  if (!draft) return undefined;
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
    draft = null;
    redraw();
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
      button("Cancel", cancel),
      button("Done", () => navigate("analyse", studyOf(game)), { class: "primary" }),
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
