// The reasons of a hint or a review: their sentences, and their squares on the board.

import { h } from "./dom.js";
import { withTerms } from "./terms.js";

/**
 * The reasons, if there are any, and the best line.
 * @param {Reason[]} reasons
 * @param {string[]} line
 */
export function explanation(reasons, line) {
  const items = reasons.map(({ topic, text }) =>
    h("li", null, h("b", null, withTerms(topic)), h("span", null, withTerms(text))),
  );
  return [
    items.length > 0 && h("ul.reasons", null, items),
    h("p.line", null, withTerms("Best line: "), line.join(" ")),
  ];
}

/**
 * @param {Square[]} squares
 * @param {SquareHighlight} highlight
 * @returns {Record<Square, SquareHighlight>}
 */
export function highlighted(squares, highlight) {
  return Object.fromEntries(squares.map((square) => [square, highlight]));
}

/**
 * @param {Reason[]} reasons
 * @returns {Record<Square, SquareHighlight>}
 */
export function highlightsOf(reasons) {
  const [good, bad] = [reasons.flatMap((it) => it.good), reasons.flatMap((it) => it.bad)];
  return {
    ...highlighted(good, { tone: "good", label: "shows the better move's gain" }),
    ...highlighted(bad, { tone: "bad", label: "shows the worse move's fault" }),
  };
}
