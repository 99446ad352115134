// Practise: endgame puzzles, and one's own mistakes as drills.

import { navigate } from "./address.js";
import { frameOf, job } from "./answers.js";
import { h } from "./dom.js";
import {
  addDrills,
  drillQueue,
  positionKey,
  postponeDrill,
  restDrill,
  solvedPuzzles,
  updateDrill,
} from "./drills.js";
import { status } from "./engine.js";
import { icon } from "./icons.js";
import { showPanelTop } from "./layout.js";
import { loaded } from "./loaded.js";
import { explanation, highlightsOf } from "./reasons.js";
import { redraw, tell } from "./redraw.js";
import { ifLegal } from "./rules.js";
import { noteAnswer } from "./schedule.js";
import { stepButtons } from "./stage.js";
import { studyOf } from "./study.js";
import { button, chip, choice, progress, section, select } from "./widgets.js";
import { count, discs, outlook, sideName } from "./words.js";
import { randomSeed, work } from "./work.js";

const REPLY_MILLISECONDS = 550;
/** At this level the engine defends any puzzle perfectly. */
const PERFECT_LEVEL = 24;
/** @type {[number, string][]} */
const SIZES = [4, 6, 8, 10, 12, 14, 16, 18, 20].map((size) => [size, `${size} empty squares`]);

/** @type {[Difficulty, string][]} */
const DIFFICULTIES = [
  ["easier", "Easier"],
  ["middling", "Middling"],
  ["harder", "Harder"],
];

/** How the task in hand is going. */
function freshTry() {
  return {
    /** @type {Square | null} The move that is being judged. */
    pending: null,
    /** @type {Attempt | null} */
    judged: null,
    /** How many moves of a wrong move's refutation are on the board. */
    refuted: 0,
    isAnswerShown: false,
    /** @type {QueuedDrill | null} The drill that was just solved, and has left its place. */
    solved: null,
    replyTimer: 0,
    seed: randomSeed(),
  };
}
let attempt = freshTry();

/** @param {Partial<Practice>} changes */
function begin(changes) {
  clearTimeout(attempt.replyTimer);
  attempt = freshTry();
  Object.assign(work.practice, changes);
  showPanelTop();
  redraw();
}

/**
 * Puts mistakes at the front of the drills, and shows the first.
 * @param {Drill[]} drills
 */
export function practiseMistakes(drills) {
  addDrills(drills);
  begin({ kind: "drills" });
  navigate("practise");
}

/** @returns {Scene | undefined} */
export function practiseScene() {
  const [{ kind }, queue] = [work.practice, drillQueue()];
  if (!queue) return undefined;
  const scene = kind === "puzzles" ? puzzleScene() : drillScene(queue);
  /** @type {[Practice["kind"], string][]} */
  const kinds = [
    ["puzzles", "Endgame puzzles"],
    ["drills", `My mistakes (${queue.length})`],
  ];
  const tabs = h(
    "div.subtabs",
    null,
    choice("What to practise", kind, kinds, (kind) => begin({ kind })),
  );
  return scene && { ...scene, panel: [tabs, scene.panel] };
}

/**
 * The board while there is no task on it.
 * @param {Child} panel
 * @returns {Scene | undefined}
 */
function idleScene(panel) {
  const frame = frameOf({ moves: [] });
  return frame && { frame, game: { moves: [] }, ply: 0, controls: null, panel };
}

/**
 * @typedef {object} Question A position in which the user must find a move.
 * @property {Game} game
 * @property {Frame} frame
 * @property {Goal} goal
 * @property {Square | undefined} answer
 * @property {() => void} onMissed Called at a wrong move, and when the answer is shown.
 * @property {(square: Square) => void} onPassed
 * @property {() => void} next
 */

/**
 * Lets the user try moves, each of which the engine judges, and step through the refutation of a
 * wrong one.
 * @param {Question} question
 * @returns {Omit<Scene, "panel"> | undefined}
 */
function questionScene({ game, frame, goal, answer, onMissed, onPassed, next }) {
  const { pending, judged, refuted } = attempt;
  if (pending) {
    const onResult = (/** @type {Attempt} */ judged) => {
      Object.assign(attempt, { pending: null, judged, refuted: 0 });
      if (judged.passed) onPassed(pending);
      else onMissed();
    };
    const isPaused = status === "loading" && goal !== "win";
    job("attempt", { game, square: pending, goal }, { onResult, isPaused });
  }
  const ply = game.moves.length;
  const whole = { ...game, moves: [...game.moves, ...refutation()] };
  const goTo = (/** @type {number} */ to) => showRefutation(Math.max(0, to - ply));
  if (refuted > 0) {
    const later = frameOf(whole, ply + refuted);
    const controls = [
      stepButtons(refuted, refutation().length, showRefutation),
      button("Try again", () => showRefutation(0), { class: "primary" }),
    ];
    return later && { frame: later, game: whole, ply: ply + refuted, goTo, controls };
  }

  /** @type {Record<Square, Sign>} */
  const signs = {};
  if (judged && !judged.passed) signs[judged.verdict.move] = { kind: "wrong", label: "wrong" };
  if (attempt.isAnswerShown && answer) signs[answer] = { kind: "best", label: "the answer" };
  const onSquare = ifLegal(frame, (square) => {
    attempt.pending = square;
    redraw();
  });
  const reveal = () => {
    attempt.isAnswerShown = true;
    onMissed();
    redraw();
  };
  const controls = taskControls(!attempt.isAnswerShown && reveal, next);
  const highlights = highlightsOf(
    attempt.isAnswerShown && judged && !judged.passed ? judged.verdict.reasons : [],
  );
  return { frame, game: whole, ply, goTo, signs, highlights, guide: "dots", onSquare, controls };
}

/** The wrong move that was last tried, and the best play after it. */
function refutation() {
  const { judged } = attempt;
  return judged && !judged.passed ? judged.refutation.filter((move) => move !== "pass") : [];
}

/** @param {number} moves */
function showRefutation(moves) {
  attempt.refuted = moves;
  redraw();
}

function refutationLine() {
  const moves = refutation().map((move, index) =>
    button(move, () => showRefutation(index + 1), {
      "aria-current": index + 1 === attempt.refuted,
    }),
  );
  return h("div.moves.refutation", { role: "group", "aria-label": "Refutation" }, moves);
}

/**
 * @param {import("./widgets.js").Action} reveal
 * @param {() => void} next
 */
function taskControls(reveal, next) {
  return [
    button([icon("hint"), "Show answer"], reveal),
    button(["Next", icon("forward")], next, { class: attempt.judged?.passed && "primary" }),
  ];
}

/** @returns {Scene | undefined} */
function puzzleScene() {
  const { practice } = work;
  const { puzzle, moves, empties, fromLoaded, difficulty = "middling" } = practice;
  if (!puzzle) {
    const onResult = (/** @type {Puzzle} */ { game: { start, moves }, difficulty }) =>
      begin({ puzzle: { start, moves }, puzzleNote: difficulty, moves: [], wasMissed: false });
    const fields = {
      empties,
      difficulty,
      seed: attempt.seed,
      loaded: fromLoaded && loaded.size > 0,
    };
    const { error } = job("puzzle", fields, { onResult });
    const news = error
      ? h("p.fault", null, error)
      : [h("h2.headline", null, "Finding a puzzle"), progress("Finding a puzzle")];
    return idleScene([h("section.lead", null, news), puzzleOptions()]);
  }
  const game = { start: puzzle.start, moves: [...puzzle.moves, ...moves] };
  const [frame, side] = [frameOf(game), frameOf(game, puzzle.moves.length)?.side];
  if (!frame || !side) return undefined;

  const isOver = frame.final !== null;
  const isOwnTurn = !isOver && frame.side === side;
  if (!isOver && !isOwnTurn && !attempt.replyTimer) {
    const onResult = (/** @type {Square} */ square) => {
      attempt.replyTimer = setTimeout(() => {
        moves.push(square);
        attempt.replyTimer = 0;
        redraw();
      }, REPLY_MILLISECONDS);
    };
    job("choose", { game, level: PERFECT_LEVEL }, { onResult });
  }
  const answer =
    isOwnTurn && attempt.isAnswerShown ? job("solve", { game }).result?.moves[0]?.move : undefined;
  const onMissed = () => {
    const verdict = attempt.judged?.verdict;
    if (moves.length === 0 && !practice.wasMissed) noteAnswer(puzzle, false);
    // A missed puzzle comes back among the mistakes.
    if (moves.length === 0 && verdict)
      addDrills([{ before: puzzle, played: verdict.move, best: verdict.best }]);
    practice.wasMissed = true;
  };
  const onPassed = (/** @type {Square} */ square) => {
    if (moves.length === 0 && !practice.wasMissed) solvedPuzzles.set(positionKey(puzzle), 1);
    attempt.isAnswerShown = false;
    moves.push(square);
  };
  const next = () => begin({ puzzle: null });
  const scene = isOwnTurn
    ? questionScene({ game, frame, goal: "win", answer, onMissed, onPassed, next })
    : {
        frame,
        game,
        ply: game.moves.length,
        thinking: frame.side,
        controls: taskControls(null, next),
      };

  const { judged } = attempt;
  let [title, text] = [`${sideName(side)} to play and win`, "Exactly one move wins. Find it."];
  if (moves.length > 0)
    [title, text] = [
      "Right",
      "Now play it out against a perfect defence, or go to the next puzzle.",
    ];
  if (isOver) [title, text] = ["Solved", `You win by ${Math.abs(frame.final ?? 0)}.`];
  if (judged && !judged.passed) {
    title = `Not ${judged.verdict.move}`;
    text = `${outlook(side, judged.verdict.score, true)} after it. Step through the line to see how, or try another move.`;
  }
  const content = [
    h("p.two-lines", null, text),
    refutation().length > 0 && refutationLine(),
    h("p.note", null, practice.puzzleNote),
  ];
  return scene && { ...scene, panel: [task(side, title, content, game), puzzleOptions()] };
}

/**
 * @param {Side} side
 * @param {string} title
 * @param {Child} content
 * @param {Game} game
 */
function task(side, title, content, game) {
  return h(
    "section.lead",
    null,
    h("div", { "aria-live": "polite" }, h("h2.headline", null, chip(side), title), content),
    h(
      "div.actions",
      null,
      button("Analyse this position", () => navigate("analyse", studyOf(game))),
    ),
  );
}

function puzzleOptions() {
  const { empties, fromLoaded, difficulty = "middling" } = work.practice;
  const solved = [...(solvedPuzzles.read()?.values() ?? [])].reduce((a, b) => a + b, 0);
  /** @type {[string, string][]} */
  const sources = [
    ["", "New games"],
    ["loaded", "My loaded games"],
  ];
  return section(
    "Puzzles",
    h(
      "div.form",
      null,
      select("Size", empties, SIZES, (size) => begin({ empties: Number(size), puzzle: null })),
      select("Difficulty", difficulty, DIFFICULTIES, (chosen) =>
        begin({ difficulty: /** @type {Difficulty} */ (chosen), puzzle: null }),
      ),
      loaded.size > 0 &&
        select("From", fromLoaded ? "loaded" : "", sources, (source) =>
          begin({ fromLoaded: Boolean(source), puzzle: null }),
        ),
    ),
    solved > 0 && h("p.note", null, `${count(solved, "puzzle")} solved at the first try.`),
  );
}

function noDrills() {
  return h(
    "section.lead",
    null,
    h("h2.headline", null, "No mistakes to practise"),
    h(
      "p",
      null,
      "Review a game, and choose the mistakes that you want to try again. Each comes back until you get it right at the first try, and then ever more rarely.",
    ),
    h(
      "div.actions",
      null,
      button("Go to Review", () => navigate("review")),
    ),
  );
}

/** The drill that the last drawing showed. Another tab may have moved on from it. */
let shownDrill = "";

/**
 * @param {QueuedDrill[]} queue
 * @returns {Scene | undefined}
 */
function drillScene(queue) {
  const drill = attempt.solved ?? queue[0];
  if (!drill) return idleScene(noDrills());
  const { before, played, best } = drill;
  if (shownDrill !== positionKey(before)) [shownDrill, attempt] = [positionKey(before), freshTry()];
  const { judged, solved } = attempt;
  const game = {
    ...before,
    moves: [...before.moves, ...(solved && judged ? [judged.verdict.move] : [])],
  };
  const [frame, side] = [frameOf(game), frameOf(before)?.side];
  if (!frame || !side) return undefined;

  const onMissed = () => {
    if (!drill.wasMissed) noteAnswer(before, false);
    updateDrill(drill, { wasMissed: true });
  };
  const onPassed = () => {
    attempt.solved = drill;
    if (drill.wasMissed) postponeDrill(drill);
    else restDrill(drill);
  };
  const next = () => {
    if (!solved) postponeDrill(drill);
    begin({});
  };
  const remove = () => {
    updateDrill(drill, null);
    begin({});
    tell("The drill was removed.", { label: "Undo", action: () => updateDrill(drill, {}) });
  };
  const goal = { correct: { mistake: played, best } };
  const scene = solved
    ? { frame, game, ply: game.moves.length, controls: taskControls(null, next) }
    : questionScene({ game, frame, goal, answer: best, onMissed, onPassed, next });
  const others = queue.filter((it) => positionKey(it.before) !== shownDrill).length;
  const [title, content] = drillNews(drill, side);
  const panel = [
    task(side, title, content, game),
    section(
      "Drills",
      h(
        "p.note",
        null,
        others > 0 ? `${count(others, "more drill")} after this one.` : "This is the last one.",
      ),
      h("div.actions", null, button("Remove this drill", remove)),
    ),
  ];
  return scene && { ...scene, panel };
}

/**
 * @param {QueuedDrill} drill
 * @param {Side} side
 * @returns {[title: string, content: Child]}
 */
function drillNews({ played, wasMissed }, side) {
  const { judged, isAnswerShown } = attempt;
  const say = (/** @type {string} */ text) => h("p.two-lines", null, text);
  if (!judged)
    return [
      "Find a better move",
      say(`${sideName(side)} played ${played} here, which was a mistake.`),
    ];
  const { move, best, loss, exact, reasons, line } = judged.verdict;
  if (judged.passed) {
    return [
      move === best ? `Right: ${move} is best` : `${move} will do, and ${best} is best`,
      say(
        wasMissed
          ? "It will come back once more."
          : "You got it at the first try, so it leaves your list until it is due again.",
      ),
    ];
  }
  const why = judged.isRepeat
    ? "That is the mistake from the game."
    : `It loses ${exact ? "" : "about "}${discs(loss, exact)} discs.`;
  const content = [
    say(`${why} Try another move.`),
    refutationLine(),
    isAnswerShown && explanation(reasons, line),
  ];
  return [`Not ${move}`, content];
}
