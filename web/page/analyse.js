// Analyse: live values, the best line, and solving. notation.js adds the moves and their notes.

import { navigate } from "./address.js";
import { frameOf, job } from "./answers.js";
import { h } from "./dom.js";
import { editingKeys, notation } from "./notation.js";
import { newGame } from "./play.js";
import { redraw } from "./redraw.js";
import { ifLegal } from "./rules.js";
import { beginSetup, setupScene } from "./setup.js";
import { beginSolve, endSolve, isLongSolve, runSolve, solving } from "./solving.js";
import { stepButtons } from "./stage.js";
import { goTo, playMoves, studiedEntry, studiedGame, studiedPosition } from "./study.js";
import { button, chip, progress, section } from "./widgets.js";
import { clockText, durationText, outlook, valueText } from "./words.js";
import { work } from "./work.js";

/** With more empty squares than this, a solve takes minutes or far longer. */
const QUICK_SOLVE_EMPTIES = 28;

/** The position at which the user pressed Stop. Any other position is searched as usual. */
let stoppedAt = "";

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
    entry: studiedEntry(),
    values: values?.moves,
    guide: "dots",
    goTo,
    keys: editingKeys(),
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

/**
 * A solve values only the best move, so the other moves keep their live values.
 * @param {Values | undefined} live
 * @param {Values | undefined} solved
 */
function combined(live, solved) {
  if (!live || !solved) return live ?? solved;
  const isLiveProven = live.moves.every(({ kind }) => kind === "exact");
  if (isLiveProven || (!solved.proven && solved.depth < live.depth)) return live;
  const others = live.moves.filter(({ move }) => !solved.moves.some((it) => it.move === move));
  return { ...solved, moves: [...solved.moves, ...others] };
}

/** @returns {Scene | undefined} */
export function analyseScene() {
  const solveNews = runSolve();
  if (work.draft) return setupScene(work.draft);
  const entry = studiedEntry();
  const game = studiedPosition();
  const frame = frameOf(studiedGame(), work.study.ply);
  const position = JSON.stringify(game);
  if (stoppedAt !== position) stoppedAt = "";

  const live = liveValues(frame, Boolean(stoppedAt || solving));
  if (!frame || !entry) return undefined;
  const solve = job("solve", { game }, { isPaused: true });
  const values = combined(live.values, solve.result ?? solve.progress);
  const isRunning = Boolean(solving) || !(live.isDone || stoppedAt);
  const stop = () => {
    if (isLongSolve() && !confirm("Stop the solve?")) return;
    stoppedAt = JSON.stringify(solving?.game ?? game);
    endSolve();
  };
  const goOn = () => {
    stoppedAt = "";
    redraw();
  };
  const isProven = frame.final !== null || values?.proven;
  const playFromHere = () =>
    newGame({ ...work.preferences.setup, side: frame.side, opening: "board" }, game);

  const scene = valuedScene(frame, values);
  scene.controls = [
    scene.controls,
    isRunning || live.isDone
      ? button("Stop", isRunning && stop, { class: "steady" })
      : button("Go on", goOn, { class: "steady" }),
  ];
  const ending = scene.ply === scene.game.moves.length && scene.game.result;
  scene.panel = [
    h(
      "section.lead",
      null,
      frame.final === null ? assessment(frame, values) : h("h2.headline", null, "The game is over"),
      ending && h("p.news", null, `${ending.text}.`),
      solving && solveProgress(solving, solveNews, JSON.stringify(solving.game) === position),
      solve.error && h("p.fault", null, solve.error),
      h(
        "div.actions",
        null,
        button("Solve", !isProven && !solving && beginSolve),
        button("Play from here", frame.final === null && playFromHere),
        button("Set up", () => beginSetup(frame)),
      ),
    ),
    notation(entry),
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
  const waiting = stoppedAt ? "Stopped" : solving ? "Solving" : "Thinking";
  return h(
    "div.assessment",
    null,
    h(
      "h2.headline",
      null,
      best ? outlook(frame.side, best.score, Boolean(values?.proven)) : waiting,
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

/**
 * @param {NonNullable<typeof solving>} solve
 * @param {Values | undefined} news
 * @param {boolean} isOnBoard
 */
function solveProgress({ game, study, began }, news, isOnBoard) {
  const frame = frameOf(game);
  const empties = frame ? 64 - frame.black - frame.white : 0;
  let warning =
    empties > QUICK_SOLVE_EMPTIES ? " With so many, this can take hours or far longer." : "";
  if (news?.secondsLeft) warning = ` About ${durationText(news.secondsLeft)} to go.`;
  const elapsed = clockText(performance.now() - began);
  return h(
    "div",
    null,
    progress("Solving", news?.share ?? undefined),
    h("p.note", null, `Solving ${empties} empty squares: ${elapsed}.${warning}`),
    !isOnBoard && [
      h("p.note", null, "That is another position. This one gets new values when the solve ends."),
      button("Back to the solve", () => navigate("analyse", { ...study })),
    ],
  );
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
