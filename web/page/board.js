// The board: a grid of 64 squares that works by pointer, touch, keyboard and screen reader.

import { h } from "./dom.js";
import { sideName, valueText } from "./words.js";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const SIGN_TEXT = { best: "★", mistake: "?", blunder: "??", wrong: "✕" };
/** @type {Record<string, [rows: number, columns: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The square that Tab leads to. */
let entry = "d3";

/**
 * The square at a place on the screen.
 * @param {number} row
 * @param {number} column
 * @param {number} turns Quarter turns of the board, clockwise.
 * @returns {Square}
 */
export function squareAt(row, column, turns) {
  return turns > 0 ? squareAt(7 - column, row, turns - 1) : `${"abcdefgh"[column]}${row + 1}`;
}

/**
 * A square's place in the text of a board.
 * @param {Square} square
 */
export function squareIndex(square) {
  return "abcdefgh".indexOf(square.charAt(0)) + 8 * (Number(square.charAt(1)) - 1);
}

/**
 * The letters or numbers along the top of the board, and down its left side.
 * @param {number} turns
 */
export function coordinates(turns) {
  return {
    top: EIGHT.map((column) => squareAt(0, column, turns).charAt(turns % 2)),
    left: EIGHT.map((row) => squareAt(row, 0, turns).charAt(1 - (turns % 2))),
  };
}

/**
 * @param {Scene} scene
 * @param {number} turns
 */
export function board(scene, turns) {
  const { top, left } = coordinates(turns);
  const labels = (/** @type {string[]} */ texts) => texts.map((text) => h("span", null, text));
  const cells = (/** @type {number} */ row) =>
    EIGHT.map((column) => cell(scene, row, column, turns));
  const rows = EIGHT.map((row) => h("div", { role: "row" }, cells(row)));
  // A click must not take the focus, or the arrow keys would stop stepping through the game.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h(
    "div.board",
    { class: `to-move-${scene.frame.side}` },
    h("div.top", { "aria-hidden": true }, labels(top)),
    h("div.left", { "aria-hidden": true }, labels(left)),
    h("div.squares", { key: turns, role: "grid", "aria-label": "Board", onmousedown }, rows),
  );
}

/**
 * @param {Scene} scene
 * @param {number} row
 * @param {number} column
 * @param {number} turns
 */
function cell({ frame, values, signs, highlights, guide, onSquare }, row, column, turns) {
  const square = squareAt(row, column, turns);
  const disc = /** @type {Side | "-"} */ (frame.board.charAt(squareIndex(square)));
  const [flips, sign, highlight] = [frame.legal[square], signs?.[square], highlights?.[square]];
  const value = values?.find(({ move }) => move === square);
  const isBest = value !== undefined && value.score === values?.[0]?.score;
  const label = [
    square,
    disc === "-" ? (flips ? "legal move" : "empty") : sideName(disc),
    frame.last === square && "last move",
    value && `${valueText(value)} ${value.kind}`,
    isBest && "best",
    sign?.label,
    highlight?.label,
  ];
  const preview = guide === "flips" && flips ? () => showFlips(flips) : null;
  const props = {
    role: "gridcell",
    class: flips && onSquare && "legal",
    "data-square": square,
    "data-tone": highlight?.tone,
    "aria-label": label.filter(Boolean).join(", "),
    tabindex: square === entry ? 0 : -1,
    onclick: () => {
      showFlips([]);
      onSquare?.(square);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, row, column, turns),
    onpointerenter: preview,
    onfocus: preview,
    onpointerleave: () => showFlips([]),
    onblur: () => showFlips([]),
  };
  return h(
    "div.square",
    props,
    disc !== "-" && h("div.disc", { class: disc }),
    frame.last === square && h("div.last"),
    value ? valueBadge(value, isBest) : flips && guide && !sign && h("div.dot"),
    highlight?.text && h("div.caption", null, highlight.text),
    sign && h("div.sign", { class: sign.kind }, SIGN_TEXT[sign.kind]),
  );
}

/**
 * @param {MoveValue} value
 * @param {boolean} isBest
 */
function valueBadge(value, isBest) {
  const caption = value.kind !== "estimate" && h("small", null, ` ${value.kind}`);
  const text = valueText(value);
  const classes = [value.kind, isBest && "best", text.length > "+9.9".length && "long"];
  return h("div.value", { class: classes.filter(Boolean).join(" ") }, text, caption);
}

/** @param {Square[]} flips */
function showFlips(flips) {
  for (const element of document.querySelectorAll("[data-square]")) {
    element.toggleAttribute(
      "data-flips",
      flips.includes(element.getAttribute("data-square") ?? ""),
    );
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {number} row
 * @param {number} column
 * @param {number} turns
 */
function onKey(event, row, column, turns) {
  const [here, arrow] = [/** @type {HTMLElement} */ (event.currentTarget), ARROWS[event.key]];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (arrow) {
    const within = (/** @type {number} */ line) => Math.max(0, Math.min(7, line));
    entry = squareAt(within(row + arrow[0]), within(column + arrow[1]), turns);
    const there = /** @type {HTMLElement} */ (document.querySelector(`[data-square="${entry}"]`));
    here.tabIndex = -1;
    there.tabIndex = 0;
    there.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    here.click();
  } else {
    return;
  }
  event.preventDefault();
}
