// The rules of Othello in words, for a beginner.

import { squareIndex } from "./board.js";
import { h } from "./dom.js";
import { tell } from "./redraw.js";
import { other, sideName } from "./words.js";

/**
 * A handler that plays a legal square, and explains any other.
 * @param {Frame} frame
 * @param {(square: Square) => void} play
 * @returns {(square: Square) => void}
 */
export function ifLegal(frame, play) {
  return (square) => {
    tell(frame.legal[square] ? "" : whyNot(frame, square));
    if (frame.legal[square]) play(square);
  };
}

/**
 * Why a square that the engine did not list is no legal move.
 * @param {Frame} frame
 * @param {Square} square
 */
function whyNot(frame, square) {
  if (frame.final !== null) return "The game is over.";
  if (frame.board.charAt(squareIndex(square)) !== "-") return `${square} is already taken.`;
  const [own, others] = [frame.side, other(frame.side)].map((side) => sideName(side).toLowerCase());
  return `${square} flips nothing. A move must trap a line of ${others} discs against a ${own} one.`;
}

export function rules() {
  const strip = (/** @type {string} */ label, /** @type {string} */ discs) => {
    const squares = [...discs].map((disc) =>
      h("span", null, h("span", { class: disc === "-" ? "dot" : `chip ${disc}` })),
    );
    return h("div.strip", { role: "img", "aria-label": label }, squares);
  };
  return h(
    "ol.rules",
    null,
    h("li", null, "Black moves first. Players take turns to put a disc on an empty square."),
    h(
      "li",
      null,
      "The new disc must trap a straight line of the other colour against one of your own: across, up, down or diagonally. Every trapped disc turns over.",
      h(
        "div.example",
        null,
        strip("A black disc, two white discs and an empty square", "XOO-"),
        "becomes",
        strip("Four black discs", "XXXX"),
      ),
    ),
    h("li", null, "If you have no such move, you pass. If you have one, you must play."),
    h("li", null, "The game ends when neither side can move. Whoever has more discs wins."),
    h(
      "li",
      null,
      "A tip: corners can never be flipped, and having more moves matters more than having more discs.",
    ),
  );
}
