// Review: one game judged, the list of loaded games, and one player's record across them.

import { navigate } from "./address.js";
import { frameOf, job } from "./answers.js";
import { h } from "./dom.js";
import { status } from "./engine.js";
import { gameList, playerRecord } from "./games.js";
import { showDetails } from "./library/details.js";
import { isKept, reviewDocument } from "./library/entries.js";
import { loaded } from "./loaded.js";
import { showOpen } from "./opening.js";
import { practiseMistakes } from "./practise.js";
import { redraw } from "./redraw.js";
import { goTo, playMoves, returnToMainLine, studiedEntry } from "./study.js";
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
 * What a review depends on. Notes and variations are not part of it.
 * @param {Game} game
 */
export function reviewKey({ start, moves, imposed, black, white, result }) {
  return JSON.stringify([start, moves.join(""), imposed, black, white, result?.text]);
}

/** @type {{key: string, level: number} | null} A level that was chosen for the game on the board. */
let chosen = null;

/**
 * The entry's kept review, or else a new one as far as it has come. That waits for the network, so
 * that its verdicts are worth keeping.
 * @param {Entry} entry
 * @returns {{review: Review | null, share: number, level: number, error?: string} | undefined}
 */
function reviewOf({ game, sgf }) {
  const { id } = work.study;
  const document = reviewDocument(isKept(id) ? id : "unkept");
  const stored = document.read();
  if (!stored) return undefined;
  const key = reviewKey(game);
  const kept = stored.get("review")?.key === key ? stored.get("review") : undefined;
  const level = chosen?.key === key ? chosen.level : (kept?.level ?? work.preferences.reviewLevel);
  if (kept?.level === level) return { review: kept.review, share: 1, level };

  const isPaused = loaded.tab !== "game" || status === "loading" || game.moves.length === 0;
  const fields = { game: { ...game, source: sgf }, level };
  const { result, progress, error } = job("review", fields, { isPaused, key: `${level} ${key}` });
  // Two tabs that showed one entry at two levels would otherwise write in turn for ever.
  if (result && status === "ready" && !written.has(result)) {
    written.add(result);
    document.set("review", { key, level, review: result });
  }
  const review = result ?? progress?.review ?? null;
  return { review, share: result ? 1 : (progress?.share ?? 0), level, error };
}

/** @type {WeakSet<Review>} */
const written = new WeakSet();

/** @returns {Scene | undefined} */
export function reviewGameScene() {
  const entry = studiedEntry();
  if (!entry) return undefined;
  returnToMainLine(entry);
  if (loaded.size < 2) loaded.tab = "game";
  const [{ game }, { ply }] = [entry, work.study];
  const [frame, reviewed] = [frameOf(game, ply), reviewOf(entry)];
  if (!frame || !reviewed) return undefined;
  const { review, share, level, error } = reviewed;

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
  scene.entry = entry;
  scene.onSquare = (square) => frame.legal[square] && analyse(ply, [square]);

  const panels = {
    game: () =>
      game.moves.length === 0
        ? invitation()
        : [reviewProgress(share, review, error), scene.panel, options(game, review, level)],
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
      button("Open a game", showOpen, { class: "primary" }),
      button("Choose from the Library", () => navigate("library")),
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
 * @param {number} level
 */
function options(game, review, level) {
  const practise = (/** @type {Side} */ side) => {
    const marked = verdictsOf(review).filter((verdict) => verdict.mark && verdict.side === side);
    const begin = () => practiseMistakes(marked.map((verdict) => drill(game, verdict)));
    return button(`Practise ${sideName(side)}’s mistakes`, marked.length > 0 && begin);
  };
  const setLevel = (/** @type {string} */ level) => {
    work.preferences.reviewLevel = Number(level);
    chosen = { key: reviewKey(game), level: Number(level) };
    redraw();
  };
  return section(
    "More",
    select("Depth of the review", level, LEVELS, setLevel),
    h(
      "div.actions",
      null,
      practise("X"),
      practise("O"),
      button("Name and collection", () => showDetails(work.study)),
    ),
  );
}
