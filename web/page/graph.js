// The graph of a game: the value for Black after each move.

import { h } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 120, 9];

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
    MARGIN + (index / verdicts.length) * (WIDTH - 2 * MARGIN);
  const y = (/** @type {number} */ score) => HEIGHT / 2 - (score / reach) * (HEIGHT / 2 - MARGIN);

  const curve = scores.map((score, index) => `${x(index)},${y(score)}`).join(" ");
  const area = `${x(0)},${y(0)} ${curve} ${x(verdicts.length)},${y(0)}`;
  /** A nested svg clips the area to one side of the zero line. */
  const half = (/** @type {Side} */ side, /** @type {number} */ top) => {
    const box = {
      y: top,
      width: WIDTH,
      height: HEIGHT / 2,
      viewBox: `0 ${top} ${WIDTH} ${HEIGHT / 2}`,
    };
    return h("svg", box, h("polygon", { class: side, points: area }));
  };
  const marks = verdicts.map((verdict, index) => {
    const [cx, cy] = [x(index + 1), y(forBlack(verdict, verdict.score))];
    if (verdict.mark === "?") return h("circle.mistake", { cx, cy, r: 3.2 });
    return (
      verdict.mark === "??" &&
      h("path.blunder", { d: `M${cx} ${cy - 5.5}l5.5 5.5-5.5 5.5-5.5-5.5z` })
    );
  });
  const seek = (/** @type {PointerEvent} */ event) => {
    if (event.buttons !== 1) return;
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const share =
      (((event.clientX - box.left) / box.width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    goTo(Math.round(Math.max(0, Math.min(1, share)) * verdicts.length));
  };
  const label = "Graph of the game's value for Black. The table of moves has the same figures.";
  return h(
    "svg.graph",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
      onpointerdown: seek,
      onpointermove: seek,
    },
    half("X", 0),
    half("O", HEIGHT / 2),
    h("path.axis", { d: `M0 ${y(0)}H${WIDTH}` }),
    h("polyline.curve", { points: curve }),
    h("text", { x: MARGIN, y: 16 }, `Black +${reach}`),
    h("text", { x: MARGIN, y: HEIGHT - 8 }, `White +${reach}`),
    h("path.cursor", { d: `M${x(ply)} 0V${HEIGHT}` }),
    marks,
  );
}
