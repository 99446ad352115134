// Analyse: live values, the best line, variations, and solving.

import { navigate } from "./address.js";
import { frameOf, job } from "./answers.js";
import { h } from "./dom.js";
import { newGame } from "./play.js";
import { redraw } from "./redraw.js";
import { ifLegal } from "./rules.js";
import { beginSetup, isSettingUp, setupScene } from "./setup.js";
import { stepButtons } from "./stage.js";
import {
  deleteMove,
  goTo,
  playMoves,
  promoteLine,
  studiedGame,
  studiedPosition,
  studyOf,
} from "./study.js";
import { button, chip, progress, section } from "./widgets.js";
import { clockText, outlook, valueText } from "./words.js";
import { work } from "./work.js";

/** With more empty squares than this, a solve takes minutes or far longer. */
const QUICK_SOLVE_EMPTIES = 28;

let isPaused = false;
/** @type {{position: string, began: number, isStopped: boolean} | null} */
let solving = null;

/**
 * The studied position with live values on its squares. Explore begins from this too.
 * @param {Frame} frame
 * @param {Values | undefined} values
 * @returns {Scene}
 */
export function valuedScene(frame, values) {
  const [game, { ply }] = [studiedGame(), work.study];
  return {
    frame,
    game,
    ply,
    values: values?.moves,
    guide: "dots",
    goTo,
    onSquare: ifLegal(frame, playMoves),
    controls: stepButtons(ply, game.moves.length, goTo),
    panel: null,
  };
}

/**
 * The search begins even before the position's frame has arrived, which saves a round trip.
 * @param {Frame | undefined} frame
 * @param {boolean} isHeld
 */
export function liveValues(frame, isHeld) {
  const isOver = frame !== undefined && frame.final !== null;
  const isIdle = isHeld || document.hidden || isOver;
  const { result, progress } = job("analyze", { game: studiedPosition() }, { isPaused: isIdle });
  return { values: result ?? progress, isDone: result !== undefined || isOver };
}

/** @returns {Scene | undefined} */
export function analyseScene() {
  if (isSettingUp()) return setupScene();
  const game = studiedPosition();
  const frame = frameOf(studiedGame(), work.study.ply);
  if (solving?.position !== JSON.stringify(game)) solving = null;

  const solve = solving && job("solve", { game }, { isPaused: solving.isStopped });
  const isSolving = Boolean(solving && !solving.isStopped && !solve?.result && !solve?.error);
  const live = liveValues(frame, isPaused || isSolving || Boolean(solving?.isStopped));
  if (!frame) return undefined;
  const solved = solve?.result ?? solve?.progress;
  // A proven best move is worth more than estimates of all, until those are proven too.
  const isLiveProven = live.values?.moves.every(({ kind }) => kind === "exact");
  const values = solved && !isLiveProven ? solved : live.values;
  const isRunning = isSolving || !(live.isDone || isPaused || solving?.isStopped);

  const toggle = () => {
    if (solving && isSolving) solving.isStopped = true;
    else [isPaused, solving] = [isRunning, solve?.result ? solving : null];
    redraw();
  };
  const beginSolve = () => {
    solving = { position: JSON.stringify(game), began: performance.now(), isStopped: false };
    redraw();
  };
  const isProven = frame.final !== null || values?.proven;
  const scene = valuedScene(frame, values);
  scene.controls = [
    scene.controls,
    button(isRunning || live.isDone ? "Stop" : "Go on", (isRunning || !live.isDone) && toggle, {
      class: "steady",
    }),
  ];
  scene.panel = [
    h(
      "section.lead",
      null,
      frame.final === null ? assessment(frame, values) : h("h2.headline", null, "The game is over"),
      isSolving && solveProgress(frame),
      h(
        "div.actions",
        null,
        button("Solve", !isProven && !isSolving && beginSolve),
        button(
          "Play from here",
          frame.final === null &&
            (() => newGame({ ...work.match.setup, side: frame.side, opening: "board" })),
        ),
        button("Set up", () => beginSetup(frame)),
      ),
    ),
    variations(),
    legend(),
  ];
  return scene;
}

/**
 * @param {Frame} frame
 * @param {Values | undefined} values
 */
function assessment(frame, values) {
  const best = values?.moves[0];
  const line = values?.line ?? [];
  const follow = (/** @type {number} */ index) => () =>
    playMoves(...line.slice(0, index + 1).filter((move) => move !== "pass"));
  return h(
    "div.assessment",
    null,
    h(
      "h2.headline",
      null,
      best
        ? outlook(frame.side, best.score, Boolean(values?.proven))
        : isPaused
          ? "Stopped"
          : "Thinking",
      best && h("span.figure", null, chip(frame.side), `${best.move} ${valueText(best)}`),
    ),
    h("p.note", null, values ? effort(values) : "\u00a0"),
    h(
      "div.moves.best-line",
      { role: "group", "aria-label": "Best line" },
      line.map((move, index) =>
        move === "pass" ? h("span", null, move) : button(move, follow(index)),
      ),
    ),
  );
}

/** @param {Values} values */
function effort({ moves, proven, depth, confidence, empties, nodes, seconds }) {
  let reach = depth < empties ? `Depth ${depth}` : `To the end, ${confidence}% sure`;
  if (proven) reach = "Proven";
  if (moves[0]?.kind === "book") reach = `Book · searched to depth ${depth}`;
  const positions = new Intl.NumberFormat("en", { notation: "compact" }).format(nodes);
  return `${reach} · ${positions} positions · ${seconds.toFixed(1)} s`;
}

/** @param {Frame} frame */
function solveProgress(frame) {
  const empties = 64 - frame.black - frame.white;
  const warning =
    empties > QUICK_SOLVE_EMPTIES ? " With so many, this can take hours or far longer." : "";
  const elapsed = clockText(performance.now() - (solving?.began ?? 0));
  return h(
    "div",
    null,
    progress("Solving"),
    h("p.note", null, `Solving ${empties} empty squares: ${elapsed}.${warning}`),
  );
}
setInterval(() => solving && !solving.isStopped && redraw(), 1000);

function variations() {
  const { lines, line, ply } = work.study;
  const isEmpty = lines.every((moves) => moves.length === 0);
  const tree = branch([...lines.keys()], 0);
  return section(
    "Moves",
    isEmpty
      ? h(
          "p.note",
          null,
          "Play on the board, or paste a game. Go back and play another move to begin a variation.",
        )
      : h("div.moves", null, tree),
    h(
      "div.actions",
      null,
      button("Delete move", ply > 0 && deleteMove),
      button("Make main line", line > 0 && promoteLine),
      button("New board", () => navigate("analyse", studyOf({ moves: [] }))),
    ),
  );
}

/**
 * The moves of some variations from `depth` on, up to which they are all the same.
 * @param {number[]} indices
 * @param {number} depth
 * @returns {Child}
 */
function branch(indices, depth) {
  const { lines, line, ply } = work.study;
  const moveOf = (/** @type {number} */ index) => lines[index]?.[depth];
  const moves = [...new Set(indices.map(moveOf))].filter((move) => move !== undefined);
  const [main, ...others] = moves.map((move) => {
    const sharing = indices.filter((index) => moveOf(index) === move);
    const isOnBoard = sharing.includes(line);
    const go = () => goTo(depth + 1, isOnBoard ? line : sharing[0]);
    const label = [h("span.number", null, depth + 1), move];
    return [
      button(label, go, { "aria-current": isOnBoard && ply === depth + 1 }),
      branch(sharing, depth + 1),
    ];
  });
  const asides = others.map((moves) => h("div.moves.variation", null, moves));
  return main ? [main[0], asides, main[1]] : [];
}

function legend() {
  const entry = (
    /** @type {string} */ kind,
    /** @type {Child} */ sample,
    /** @type {string} */ text,
  ) =>
    h(
      "li",
      null,
      h("span.swatch", { "aria-hidden": true }, h("span.value", { class: kind }, sample)),
      text,
    );
  return section(
    "Values",
    h("p.note", null, "A value is the final lead in discs that the side to move can expect."),
    h(
      "ul.legend",
      null,
      entry("estimate best", "+2.4", "The best move"),
      entry("estimate", "−1.5", "An estimate"),
      entry("book", ["0.0", h("small", null, "book")], "From the book"),
      entry("exact", ["+4", h("small", null, "exact")], "Proven"),
    ),
  );
}
