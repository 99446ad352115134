// Practise: endgame puzzles, and one's own mistakes as drills.

import { navigate } from "./address.js";
import { frameOf, job } from "./answers.js";
import { h } from "./dom.js";
import { status } from "./engine.js";
import { icon } from "./icons.js";
import { showPanelTop } from "./layout.js";
import { loaded } from "./loaded.js";
import { redraw, tell } from "./redraw.js";
import { ifLegal } from "./rules.js";
import { studyOf } from "./study.js";
import { button, chip, choice, progress, reasonList, section, select } from "./widgets.js";
import { count, discs, outlook, sideName } from "./words.js";
import { randomSeed, work } from "./work.js";

const MOST_DRILLS = 500;
const REPLY_MILLISECONDS = 550;
/** At this level the engine defends any puzzle perfectly. */
const PERFECT_LEVEL = 24;
/** @type {[number, string][]} */
const SIZES = [4, 6, 8, 10, 12, 14, 16, 18, 20].map((size) => [size, `${size} empty squares`]);

/** How the task in hand is going. */
function freshTry() {
  return {
    /** @type {Square | null} The move that is being judged. */
    pending: null,
    /** @type {Jobs["attempt"]["result"] | null} */
    judged: null,
    isAnswerShown: false,
    /** Whether there has been no wrong move and no look at the answer. */
    isClean: true,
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
  const key = (/** @type {Drill} */ { before }) => `${before.start ?? ""} ${before.moves.join("")}`;
  const added = new Set(drills.map(key));
  const older = work.practice.drills.filter((drill) => !added.has(key(drill)));
  if (drills.length + older.length > MOST_DRILLS)
    tell(`Only the newest ${MOST_DRILLS} drills are kept.`);
  begin({ kind: "drills", drills: [...drills, ...older].slice(0, MOST_DRILLS) });
  navigate("practise");
}

/** @returns {Scene | undefined} */
export function practiseScene() {
  const scene = work.practice.kind === "puzzles" ? puzzleScene() : drillScene();
  const { kind, drills } = work.practice;
  /** @type {[Practice["kind"], string][]} */
  const kinds = [
    ["puzzles", "Endgame puzzles"],
    ["drills", `My mistakes (${drills.length})`],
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
 * Lets the user try moves, each of which the engine judges.
 * @param {Game} game
 * @param {Frame} frame
 * @param {"win" | "sound"} goal
 * @param {Square | undefined} answer
 * @param {(square: Square) => void} onPassed
 * @returns {Pick<Scene, "onSquare" | "signs" | "guide">}
 */
function tryMoves(game, frame, goal, answer, onPassed) {
  const { pending, judged } = attempt;
  if (pending) {
    const onResult = (/** @type {Jobs["attempt"]["result"]} */ judged) => {
      Object.assign(attempt, { pending: null, judged, isClean: attempt.isClean && judged.passed });
      if (judged.passed) onPassed(pending);
    };
    job(
      "attempt",
      { game, square: pending, goal },
      { onResult, isPaused: status === "loading" && goal === "sound" },
    );
  }
  /** @type {Record<Square, Sign>} */
  const signs = {};
  if (judged && !judged.passed) signs[judged.verdict.move] = { kind: "wrong", label: "wrong" };
  if (attempt.isAnswerShown && answer) signs[answer] = { kind: "best", label: "the answer" };
  const onSquare = (/** @type {Square} */ square) => {
    attempt.pending = square;
    redraw();
  };
  return { onSquare: ifLegal(frame, onSquare), signs, guide: "dots" };
}

/**
 * @param {boolean} isOpen Whether the user is still to find a move.
 * @param {() => void} next
 */
function controls(isOpen, next) {
  const reveal = () => {
    Object.assign(attempt, { isAnswerShown: true, isClean: false });
    redraw();
  };
  return [
    button([icon("hint"), "Show answer"], isOpen && !attempt.isAnswerShown && reveal),
    button(["Next", icon("forward")], next, { class: attempt.judged?.passed && "primary" }),
  ];
}

/** @returns {Scene | undefined} */
function puzzleScene() {
  const { puzzle, moves, empties, fromLoaded } = work.practice;
  if (!puzzle) {
    const onResult = (/** @type {Game} */ puzzle) => begin({ puzzle, moves: [] });
    const { error } = job(
      "puzzle",
      { empties, seed: attempt.seed, loaded: fromLoaded && loaded.size > 0 },
      { onResult },
    );
    const news = error
      ? h("p.fault", null, error)
      : [h("h2.headline", null, "Finding a puzzle"), progress("Finding a puzzle")];
    return idleScene([h("section.lead", null, news), puzzleOptions()]);
  }
  const game = { ...puzzle, source: null, moves: [...puzzle.moves, ...moves] };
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
  const onPassed = (/** @type {Square} */ square) => {
    if (moves.length === 0 && attempt.isClean) work.practice.solved += 1;
    attempt.isAnswerShown = false;
    moves.push(square);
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
    [title, text] = [
      `Not ${judged.verdict.move}`,
      `${outlook(side, judged.verdict.score, true)} after it. Try another move.`,
    ];
  }
  return {
    frame,
    game,
    ply: game.moves.length,
    thinking: isOwnTurn ? null : frame.side,
    ...(isOwnTurn ? tryMoves(game, frame, "win", answer, onPassed) : {}),
    controls: controls(isOwnTurn, () => begin({ puzzle: null })),
    panel: [task(side, title, [h("p.two-lines", null, text)], game), puzzleOptions()],
  };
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
  const { empties, fromLoaded, solved } = work.practice;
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
      loaded.size > 0 &&
        select("From", fromLoaded ? "loaded" : "", sources, (source) =>
          begin({ fromLoaded: Boolean(source), puzzle: null }),
        ),
    ),
    h("p.note", null, `${count(solved, "puzzle")} solved at the first try.`),
  );
}

/** @returns {Scene | undefined} */
function drillScene() {
  const [drill, ...rest] = work.practice.drills;
  if (!drill) {
    return idleScene(
      h(
        "section.lead",
        null,
        h("h2.headline", null, "No mistakes to practise"),
        h(
          "p",
          null,
          "Review a game, and choose the mistakes that you want to try again. Each comes back until you get it right at the first try.",
        ),
        h(
          "div.actions",
          null,
          button("Go to Review", () => navigate("review")),
        ),
      ),
    );
  }
  const { judged } = attempt;
  const solution = judged?.passed ? [judged.verdict.move] : [];
  const game = { ...drill.before, moves: [...drill.before.moves, ...solution] };
  const [frame, side] = [frameOf(game), frameOf(drill.before)?.side];
  if (!frame || !side) return undefined;

  const isLearned = Boolean(judged?.passed) && attempt.isClean;
  let title = "Find a better move";
  /** @type {Child} */
  let content = h(
    "p.two-lines",
    null,
    `${sideName(side)} played ${drill.played} here, which was a mistake.`,
  );
  if (judged?.passed) {
    const { move, best } = judged.verdict;
    title = move === best ? `Right: ${move} is best` : `${move} will do, and ${best} is best`;
    content = h(
      "p.two-lines",
      null,
      isLearned
        ? "You got it at the first try, so it leaves your list."
        : "It will come back once more.",
    );
  } else if (judged) {
    const { move, loss, exact, reasons } = judged.verdict;
    title = `Not ${move}`;
    content = [
      h(
        "p",
        null,
        `It loses ${exact ? "" : "about "}${discs(loss, exact)} discs. Try another move.`,
      ),
      attempt.isAnswerShown && reasonList(reasons),
    ];
  }
  const remove = button("Remove this drill", () => begin({ drills: rest }));
  return {
    frame,
    game,
    ply: game.moves.length,
    ...(judged?.passed ? {} : tryMoves(game, frame, "sound", drill.best, () => {})),
    controls: controls(!judged?.passed, () =>
      begin({ drills: isLearned ? rest : [...rest, drill] }),
    ),
    panel: [
      task(side, title, content, game),
      section(
        "Drills",
        h(
          "p.note",
          null,
          rest.length > 0
            ? `${count(rest.length, "more drill")} after this one.`
            : "This is the last one.",
        ),
        h("div.actions", null, remove),
      ),
    ],
  };
}
