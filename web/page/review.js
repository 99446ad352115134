// Review: one game judged, the list of loaded games, and one player's record across them.

import { navigate } from "./address.js";
import { frameOf, job } from "./answers.js";
import { showDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { status } from "./engine.js";
import { gameList, playerRecord } from "./games.js";
import { loaded } from "./loaded.js";
import { playedGame } from "./play.js";
import { practiseMistakes } from "./practise.js";
import { redraw } from "./redraw.js";
import { goTo, playMoves, returnToMainLine, studiedGame, studyOf } from "./study.js";
import { reviewScene, verdictsOf } from "./verdicts.js";
import { button, choice, progress, section, select } from "./widgets.js";
import { count, sideName } from "./words.js";
import { work } from "./work.js";

/** @type {[number, string][]} */
const LEVELS = [
  [6, "Quick · level 6"],
  [10, "Normal · level 10"],
  [14, "Deep · level 14"],
  [18, "Very deep · level 18"],
];

/**
 * The review as far as it has come. It waits for the network, so that its verdicts can be kept.
 * @param {Game} game
 * @returns {{review: Review | null, share: number, error?: string}}
 */
function reviewOf(game) {
  const fields = { game, level: work.preferences.reviewLevel };
  const key = JSON.stringify(fields);
  if (work.review?.key === key) return { review: work.review.review, share: 1 };
  const isPaused = loaded.tab !== "game" || status === "loading" || game.moves.length === 0;
  const { result, progress, error } = job("review", fields, { isPaused });
  if (result && status === "ready") work.review = { key, review: result };
  return {
    review: result ?? progress?.review ?? null,
    share: result ? 1 : (progress?.share ?? 0),
    error,
  };
}

/** @returns {Scene | undefined} */
export function reviewGameScene() {
  returnToMainLine();
  if (loaded.size < 2) loaded.tab = "game";
  const [game, { ply }] = [studiedGame(), work.study];
  const frame = frameOf(game, ply);
  if (!frame) return undefined;
  const { review, share, error } = reviewOf(game);

  const analyse = (/** @type {number} */ from, /** @type {string[]} */ line) => {
    navigate("analyse");
    goTo(from);
    playMoves(...line.filter((move) => move !== "pass"));
    goTo(from + 1);
  };
  const actions = (/** @type {Verdict} */ verdict) => [
    button("Try again", () => practiseMistakes([drill(game, verdict)])),
    button("Analyse the best line", () => analyse(ply - 1, verdict.line)),
  ];
  const scene = reviewScene({ game, frame, ply, goTo }, review, actions);
  scene.onSquare = (square) => frame.legal[square] && analyse(ply, [square]);

  const panels = {
    game: () =>
      game.moves.length === 0
        ? invitation()
        : [reviewProgress(share, review, error), scene.panel, options(game, review)],
    games: gameList,
    player: playerRecord,
  };
  scene.panel = [loaded.size > 1 && tabs(), panels[loaded.tab]()];
  scene.isList = loaded.tab !== "game";
  return scene;
}

/**
 * @param {Game} game
 * @param {Verdict} verdict
 * @returns {Drill}
 */
function drill({ start, moves }, { number, move, best }) {
  return { before: { start, moves: moves.slice(0, (number ?? 1) - 1) }, played: move, best };
}

function tabs() {
  const show = (/** @type {typeof loaded.tab} */ tab) => {
    loaded.tab = tab;
    redraw();
  };
  /** @type {[typeof loaded.tab, string][]} */
  const options = [
    ["game", "This game"],
    ["games", count(loaded.size, "game")],
    ["player", "A player"],
  ];
  return h("div.subtabs", null, choice("What to review", loaded.tab, options, show));
}

function invitation() {
  const played = playedGame();
  return h(
    "section.lead",
    null,
    h("h2.headline", null, "Where was the game won and lost?"),
    h(
      "p",
      null,
      "Paste a game anywhere on this page, or drop a file on it. Each move is judged, and each mistake explained.",
    ),
    h("p.note", null, "Move lists, GGF, SGF, PGN and WTHOR all work."),
    h(
      "div.actions",
      null,
      button("Open a game", () => showDialog("open"), { class: "primary" }),
      played.moves.length > 0 &&
        button("Review my game", () => navigate("review", studyOf(played, 0))),
    ),
  );
}

/**
 * @param {number} share
 * @param {Review | null} review
 * @param {string | undefined} error
 */
function reviewProgress(share, review, error) {
  if (error) return h("section", null, h("p.fault", null, error));
  if (review) return h("div.refining", null, share < 1 && progress("Refining the review", share));
  return h(
    "section.lead",
    null,
    h("h2.headline", null, "Judging each move"),
    progress("Reviewing", share),
  );
}

/**
 * @param {Game} game
 * @param {Review | null} review
 */
function options(game, review) {
  const practise = (/** @type {Side} */ side) => {
    const marked = verdictsOf(review).filter((verdict) => verdict.mark && verdict.side === side);
    const begin = () => practiseMistakes(marked.map((verdict) => drill(game, verdict)));
    return button(`Practise ${sideName(side)}’s mistakes`, marked.length > 0 && begin);
  };
  const setLevel = (/** @type {string} */ level) => {
    work.preferences.reviewLevel = Number(level);
    redraw();
  };
  return section(
    "More",
    select("Depth of the review", work.preferences.reviewLevel, LEVELS, setLevel),
    h("div.actions", null, practise("X"), practise("O")),
  );
}
