// The graph of a game: the value for Black after each move.

import { h } from "./dom.js";

/** The graph stretches to any shape, so places in it are percentages. These are its margins. */
const [MARGIN_X, MARGIN_Y] = [2, 10];

/**
 * @param {Verdict[]} verdicts One for each disc played.
 * @param {number} ply
 * @param {(ply: number) => void} goTo
 */
export function graph(verdicts, ply, goTo) {
  const forBlack = (/** @type {Verdict} */ { side }, /** @type {number} */ score) =>
    side === "X" ? score : -score;
  const start = verdicts.slice(0, 1).map((first) => forBlack(first, first.score + first.loss));
  const scores = [...start, ...verdicts.map((verdict) => forBlack(verdict, verdict.score))];
  const reach = 8 * Math.ceil(Math.max(8, ...scores.map(Math.abs)) / 8);
  const x = (/** @type {number} */ index) =>
    MARGIN_X + (index / verdicts.length) * (100 - 2 * MARGIN_X);
  const y = (/** @type {number} */ score) => 50 - (score / reach) * (50 - MARGIN_Y);

  const curve = scores.map((score, index) => `${x(index)},${y(score)}`).join(" ");
  /** A nested svg clips the area to one side of the zero line. */
  const half = (/** @type {Side} */ side, /** @type {number} */ top) =>
    h(
      "svg",
      { y: `${top}%`, height: "50%", viewBox: `0 ${top} 100 50`, preserveAspectRatio: "none" },
      h("polygon", { class: side, points: `${x(0)},50 ${curve} ${x(verdicts.length)},50` }),
    );
  const marks = verdicts.map((verdict, index) => {
    const place = { x: `${x(index + 1)}%`, y: `${y(forBlack(verdict, verdict.score))}%` };
    const shape =
      verdict.mark === "??"
        ? h("path.blunder", { d: "M0-5l5 5-5 5-5-5z" })
        : h("circle.mistake", { r: 3.2 });
    return verdict.mark && h("svg.pin", place, shape);
  });
  const seek = (/** @type {PointerEvent} */ event) => {
    if (event.buttons !== 1) return;
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const percent = (100 * (event.clientX - box.left)) / box.width;
    const share = (percent - MARGIN_X) / (100 - 2 * MARGIN_X);
    goTo(Math.round(Math.max(0, Math.min(1, share)) * verdicts.length));
  };
  const label = "Graph of the game's value for Black. The table of moves has the same figures.";
  return h(
    "svg.graph",
    { role: "img", "aria-label": label, onpointerdown: seek, onpointermove: seek },
    half("X", 0),
    half("O", 50),
    h("line.axis", { x2: "100%", y1: "50%", y2: "50%" }),
    h("text", { x: 8, y: 14 }, `Black +${reach}`),
    h("text", { x: 8, y: "100%", dy: -6 }, `White +${reach}`),
    h("line.cursor", { x1: `${x(ply)}%`, x2: `${x(ply)}%`, y2: "100%" }),
    marks,
  );
}
