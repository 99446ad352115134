// Learn: the course for beginners, and endgames to count.

import { navigate } from "./address.js";
import { frameOf, job, query } from "./answers.js";
import { fieldValue, h } from "./dom.js";
import { icon } from "./icons.js";
import { showPanelTop } from "./layout.js";
import { storedMap } from "./library/documents.js";
import { highlighted } from "./reasons.js";
import { redraw } from "./redraw.js";
import { withTerms } from "./terms.js";
import { button, progress, section, select } from "./widgets.js";
import { count } from "./words.js";
import { randomSeed } from "./work.js";

/** @type {[number, string][]} */
const SIZES = [1, 2, 3, 4, 5, 6, 8, 10, 12].map((size) => [size, count(size, "empty square")]);

/** @type {import("./library/documents.js").StoredMap<number>} How many of a lesson's problems are solved. */
const solved = storedMap("lessons", 1);

/**
 * @typedef {{kind: "contents"}
 *   | {kind: "text", lesson: Lesson}
 *   | {kind: "problem", lesson: Lesson, index: number}
 *   | {kind: "counting", empties: number, seed: number}} Place
 */

/** @type {Place} */
let place = { kind: "contents" };

function freshTry() {
  return {
    /** @type {string | null} The last answer that was given. */
    answer: null,
    /** @type {string | null} What stands in the field of a count. */
    draft: null,
    /** 0, or 1 after the hint, or 2 once the answer is shown. */
    help: 0,
    isNextFocused: false,
  };
}
let attempt = freshTry();

/** @param {Place} next */
function goTo(next) {
  [place, attempt] = [next, freshTry()];
  showPanelTop();
  redraw();
}

/** @param {Lesson} lesson */
const solvedIn = (lesson) => solved.read()?.get(lesson.name) ?? 0;
/** @param {Lesson} lesson */
const isDone = (lesson) => solvedIn(lesson) >= lesson.problems.length;
/** @param {number} empties */
const startCounting = (empties) => goTo({ kind: "counting", empties, seed: randomSeed() });
const contentsButton = () => button("All lessons", () => goTo({ kind: "contents" }));

/** @returns {Scene | undefined} */
export function learnScene() {
  const course = query("course", {}).result;
  if (!solved.read() || !course) return undefined;
  switch (place.kind) {
    case "contents":
      return contentsScene(course);
    case "text":
      return textScene(place.lesson);
    case "problem":
      return lessonScene(course, place.lesson, place.index);
    case "counting":
      return countingScene(place.empties, place.seed);
  }
}

/**
 * A board that only stands beside the panel.
 * @param {Child} panel
 * @param {Child} [controls]
 * @returns {Scene | undefined}
 */
function readingScene(panel, controls) {
  const game = { moves: [] };
  const frame = frameOf(game);
  return frame && { frame, game, ply: 0, controls, panel, isList: true, isIdle: true };
}

/** @param {Lesson[]} course */
function contentsScene(course) {
  const due = course.find((lesson) => !isDone(lesson));
  const isBegun = course.some((lesson) => solvedIn(lesson) > 0);
  const row = (/** @type {Lesson} */ lesson, /** @type {number} */ index) => {
    const state = isDone(lesson) ? "Done" : `${solvedIn(lesson)} of ${lesson.problems.length}`;
    const label = [h("span.names", null, `${index + 1}. ${lesson.title}`), h("b", null, state)];
    return h(
      "li",
      null,
      button(label, () => goTo({ kind: "text", lesson })),
    );
  };
  const start = due
    ? button(isBegun ? "Continue" : "Begin", () => goTo({ kind: "text", lesson: due }), {
        class: "primary",
      })
    : button("Play a game", () => navigate("play"), { class: "primary" });
  return readingScene([
    h(
      "section.lead",
      null,
      h("h2.headline", null, due ? "Learn Othello" : "You have finished the course"),
      h("p", null, "From the rules to counting an endgame, with positions to solve."),
      h(
        "div.actions",
        null,
        start,
        button("Practise counting", () => startCounting(4)),
      ),
    ),
    section("Lessons", h("ul.rows", null, course.map(row))),
  ]);
}

/** @param {Lesson} lesson */
const paragraphs = (lesson) => lesson.text.map((paragraph) => h("p", null, withTerms(paragraph)));

/** @param {Lesson} lesson */
function textScene(lesson) {
  const index = isDone(lesson) ? 0 : solvedIn(lesson);
  const begin = button("Try it", () => goTo({ kind: "problem", lesson, index }), {
    class: "primary",
  });
  return readingScene(
    h(
      "section.lead",
      null,
      h("h2.headline", null, lesson.title),
      paragraphs(lesson),
      h("div.actions", null, begin, contentsButton()),
    ),
  );
}

/**
 * @param {Lesson[]} course
 * @param {Lesson} lesson
 * @param {number} index
 */
function lessonScene(course, lesson, index) {
  const { problems, name, title } = lesson;
  const following = course[course.findIndex((other) => other.name === name) + 1];
  const next = () => {
    if (index + 1 < problems.length) goTo({ kind: "problem", lesson, index: index + 1 });
    else goTo(following ? { kind: "text", lesson: following } : { kind: "contents" });
  };
  const onSolved = () => {
    if (solvedIn(lesson) <= index) solved.set(name, index + 1);
  };
  const problem = /** @type {Problem} */ (problems[index]);
  const about = section(title, paragraphs(lesson), h("div.actions", null, contentsButton()));
  return problemScene(problem, `Problem ${index + 1} of ${problems.length}`, about, {
    next,
    onSolved,
  });
}

/**
 * @param {number} empties
 * @param {number} seed
 */
function countingScene(empties, seed) {
  const { result: problem, error } = job("count", { empties, seed });
  const options = section(
    "Counting",
    h(
      "div.form",
      null,
      select("Size", empties, SIZES, (size) => startCounting(Number(size))),
    ),
    h("div.actions", null, contentsButton()),
  );
  if (problem) {
    return problemScene(problem, "Count the endgame", options, {
      next: () => startCounting(empties),
    });
  }
  const news = error ? h("p.fault", null, error) : progress("Finding an endgame");
  const scene = readingScene([h("section.lead", null, news), options]);
  return scene && { ...scene, isList: false };
}

/**
 * After a right answer, Enter goes on.
 * @param {HTMLElement} element
 */
function focusOnce(element) {
  if (!attempt.isNextFocused) element.focus();
  attempt.isNextFocused = true;
}

/** @param {string} answer */
function give(answer) {
  attempt.answer = answer;
  redraw();
}

/**
 * @param {Problem} problem
 * @param {string} title
 * @param {Child} below The rest of the panel.
 * @param {{next: () => void, onSolved?: () => void}} actions
 * @returns {Scene | undefined}
 */
function problemScene(problem, title, below, { next, onSolved }) {
  const { answer, help } = attempt;
  const feedback =
    answer === null ? null : query("judge", { problem: problem.text, answer }).result;
  if (feedback === undefined) return undefined;
  const game = { ...problem.game, moves: feedback?.moves ?? [] };
  const shown = frameOf(game);
  if (!shown) return undefined;
  const isSolved = feedback?.passed ?? false;
  if (isSolved) onSolved?.();
  // A frame makes a forced pass by itself, but here the pass is the learner's to find.
  const awaitsPass = problem.kind === "moveOrPass" && shown.passed && !isSolved;
  /** @type {Frame} */
  const frame = awaitsPass ? { ...shown, side: "X", passed: false, legal: {} } : shown;

  const helpTexts = [null, problem.hint, `The answer is ${problem.answer}.`];
  const askForHelp = () => {
    Object.assign(attempt, { help: help + 1, answer: null });
    redraw();
  };
  const news = feedback ? feedback.text : helpTexts[help];
  const lead = h(
    "section.lead",
    null,
    h(
      "div",
      { "aria-live": "polite" },
      h("h2.headline", null, isSolved ? "Right" : title),
      !isSolved && h("p", null, withTerms(problem.question)),
      news && h("p.news", null, withTerms(news)),
    ),
    !isSolved && answerControls(problem, frame),
  );
  const isOnBoard = !isSolved && problem.kind !== "count";
  return {
    frame,
    game,
    ply: game.moves.length,
    ...(isOnBoard && { onSquare: give }),
    ...(isOnBoard && problem.showsLegalMoves && { guide: "dots" }),
    signs: isOnBoard && answer ? { [answer]: { kind: "wrong", label: "wrong" } } : {},
    highlights: highlighted(feedback?.squares ?? [], {
      tone: isSolved ? "good" : "bad",
      label: "marked",
    }),
    controls: [
      button(
        [icon("hint"), help === 0 ? "Hint" : "Show answer"],
        !isSolved && help < 2 && askForHelp,
      ),
      button(["Next", icon("forward")], (isSolved || !onSolved) && next, {
        class: isSolved && "primary",
        after: (element) => isSolved && focusOnce(element),
      }),
    ],
    panel: [lead, below],
  };
}

/**
 * What answers a problem besides the board: a button to pass, or a field for a count.
 * @param {Problem} problem
 * @param {Frame} frame
 */
function answerControls({ kind }, frame) {
  if (kind === "move") return null;
  if (kind === "moveOrPass")
    return h(
      "div.actions",
      null,
      button("Pass", () => give("pass")),
    );
  const draft = attempt.draft ?? String(frame.side === "X" ? frame.black : frame.white);
  const write = (/** @type {string | number} */ text) => {
    attempt.draft = String(text);
    redraw();
  };
  const step = (
    /** @type {string} */ sign,
    /** @type {string} */ label,
    /** @type {number} */ by,
  ) =>
    button(
      sign,
      () => write(Math.max(0, Math.min(64, (Number(attempt.draft ?? draft) || 0) + by))),
      { "aria-label": label },
    );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    give(attempt.draft ?? draft);
  };
  const oninput = (/** @type {Event} */ event) => write(fieldValue(event));
  return h(
    "form.actions.counter",
    { onsubmit },
    step("−", "One fewer", -1),
    h("input", { value: draft, inputmode: "numeric", size: 3, "aria-label": "Discs", oninput }),
    step("+", "One more", 1),
    h("button.primary", { type: "submit" }, "Check"),
  );
}
