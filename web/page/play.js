// Play: a game against the engine. It becomes an entry of the library with the user's first move.

import { navigate } from "./address.js";
import { frameOf, job, query } from "./answers.js";
import {
  clocksOf,
  isRunHere,
  pressClock,
  rewindClocks,
  runClock,
  runHere,
  stopClock,
  timeControl,
} from "./clocks.js";
import { h } from "./dom.js";
import { gameForm, setupText } from "./game-form.js";
import { icon } from "./icons.js";
import { showPanelTop } from "./layout.js";
import { edit, entryOf, isInBin, isKept, matchDocument } from "./library/entries.js";
import { randomId } from "./library/ids.js";
import { loaded } from "./loaded.js";
import { explanation, highlightsOf } from "./reasons.js";
import { redraw, tell } from "./redraw.js";
import { ifLegal, rules } from "./rules.js";
import { studiedPosition, studyOfEntry } from "./study.js";
import { button, chip, progress } from "./widgets.js";
import { other, outlook, sideName } from "./words.js";
import { randomSeed, recall, work } from "./work.js";

/** The engine's move waits until the discs of the last one have turned. Its clock does not run. */
const REPLY_MILLISECONDS = 550;

const isFirstVisit = recall("match") === null;
let seed = randomSeed();
/** The moves of the position for which the user has asked for a hint. */
let hintWantedAt = "none";
let lastMoveTime = 0;
/** The timer of the engine's move while it waits, or 0. */
let replyTimer = 0;
/** Whether the user has come to this tab or view, which then takes the game over from other tabs. */
let hasArrived = true;

addEventListener("focus", () => {
  hasArrived = true;
});
addEventListener("pagehide", stopClock);

/**
 * A game with the names that it has in the library.
 * @param {Game} game
 * @param {GameSetup} setup
 * @returns {Game}
 */
export function withPlayers(game, setup) {
  const name = (/** @type {Side} */ side) =>
    side === setup.side ? "You" : `Outflank, ${setup.opponent}`;
  return { ...game, black: name("X"), white: name("O") };
}

/**
 * @param {Match} match
 * @returns {EntryReference}
 */
function referenceOf({ id, setup, opening }) {
  // Swedish dates are written as 2024-03-09.
  const date = new Date().toLocaleDateString("sv");
  return { id, seed: withPlayers({ moves: [], ...opening, date }, setup) };
}

/** Stops all that runs by itself. */
export function pausePlay() {
  stopClock();
  clearTimeout(replyTimer);
  [replyTimer, hasArrived] = [0, true];
}

/** @param {Match} match */
export function showMatch(match) {
  pausePlay();
  [work.match, seed, hintWantedAt] = [match, randomSeed(), "none"];
  navigate("play");
  showPanelTop();
  redraw();
}

/**
 * @param {GameSetup} setup
 * @param {Game} [position] Where the opening "board" begins.
 */
export function newGame(setup, position = studiedPosition()) {
  const earlier = work.match;
  const start = setup.opening === "board" ? position : startOf(setup);
  const opening = setup.opening === "random" ? null : { ...start, imposed: start.moves.length };
  work.preferences.setup = setup.opening === "board" ? { ...setup, opening: "standard" } : setup;
  if (isKept(earlier.id))
    tell("The earlier game is in the Library.", {
      label: "Go back to it",
      action: () => showMatch(earlier),
    });
  showMatch({ id: randomId(), setup, opening });
}

/**
 * The named opening or the handicap that a game begins with, if it has one.
 * @param {GameSetup} setup
 * @returns {Game}
 */
function startOf({ opening, side }) {
  const hello = query("hello", {}).result;
  const handicap = hello?.handicaps.find((_, index) => opening === `handicap ${index + 1}`);
  if (handicap) return { start: handicap[side === "X" ? 0 : 1], moves: [] };
  return { moves: hello?.openings.find(({ name }) => name === opening)?.moves ?? [] };
}

/**
 * Sets the next game's skill from this game's result, if the user wants that, and says so.
 * @param {GameResult} result
 */
function adaptSkill({ winner }) {
  const { opponent, side, isAdaptive } = work.match.setup;
  const [kind, strength] = opponent.split(" ");
  if (!isAdaptive || kind !== "skill") return null;
  const next = query("adapt", { skill: Number(strength), side, winner }).result;
  if (!next) return null;
  work.preferences.setup = { ...work.preferences.setup, opponent: `skill ${next}` };
  return h("p.note", null, `Your next game is against skill ${next}.`);
}

/**
 * Makes `outflank ui --skill` the opponent of the next game. A game in progress keeps its own.
 * @param {string} opponent
 */
export function presetOpponent(opponent) {
  work.preferences.setup = { ...work.preferences.setup, opponent };
  if (!isKept(work.match.id))
    work.match = { ...work.match, id: randomId(), setup: { ...work.match.setup, opponent } };
}

/** @param {Edit} change */
function editGame(change) {
  const { match } = work;
  if (!isKept(match.id)) matchDocument(match.id).set("setup", match.setup);
  pausePlay();
  runHere(match);
  [hintWantedAt, lastMoveTime, match.isUnreviewed] = ["none", performance.now(), true];
  edit(referenceOf(match), [change], { isUndoable: false });
}

/**
 * @param {Game} game
 * @param {Side} side
 * @param {Square} square
 */
function makeMove(game, side, square) {
  const { match } = work;
  const line = [...game.moves, square];
  if (side !== match.setup.side && !isKept(match.id)) {
    match.opening = { ...match.opening, moves: line };
    redraw();
  } else if (pressClock(match, side, game.moves.length)) {
    editGame({ edit: "play", line });
  }
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function askForMove({ start, moves }, side) {
  const { match } = work;
  const [kind = "", strength] = match.setup.opponent.split(" ");
  const left = Math.floor(clocksOf(match)?.[side] ?? 0);
  const clock = left ? { left, increment: timeControl(match.setup).increment } : undefined;
  const game = { start, moves };
  const reply = (/** @type {Square} */ square) => {
    replyTimer = 0;
    if (isRunHere(match) || !isKept(match.id)) makeMove(game, side, square);
  };
  const onResult = (/** @type {Square} */ square) => {
    replyTimer = setTimeout(reply, lastMoveTime + REPLY_MILLISECONDS - performance.now(), square);
  };
  const key = `${seed} ${match.id} ${moves.join("")}`;
  const fields = { game, clock, like: match.setup.like, [kind]: Number(strength) };
  return job("choose", fields, { key, onResult }).error;
}

/**
 * How many moves came before the user's last one, or -1 if they have made none.
 * @param {Game} game
 */
function lastOwnMove(game) {
  const isOwn = (/** @type {Square} */ _, /** @type {number} */ ply) =>
    ply >= (game.imposed ?? 0) && frameOf(game, ply)?.side === work.match.setup.side;
  return game.moves.findLastIndex(isOwn);
}

/**
 * Lets the clock of the side to move run, and the engine think, if this tab runs the game. Gives
 * the engine's error, if it has one.
 * @param {Game} game
 * @param {Side} side
 */
function runGame(game, side) {
  const { match } = work;
  const hasBegun = isKept(match.id);
  if (hasBegun && !game.result && hasArrived && !document.hidden) runHere(match);
  hasArrived &&= document.hidden;
  if (game.result || replyTimer || (hasBegun && !isRunHere(match))) {
    stopClock();
  } else if (clocksOf(match)?.[side] === 0) {
    editGame({ edit: "runOutOfTime", side });
  } else {
    if (hasBegun) runClock(match, side);
    if (side !== match.setup.side) return askForMove(game, side);
  }
  return undefined;
}

/** @returns {Scene | undefined} */
export function playScene() {
  const { match } = work;
  const { id, setup } = match;
  const entry = entryOf(referenceOf(match));
  if (!entry || !matchDocument(id).read()) return undefined;
  if (isInBin(id)) return void newGame(work.preferences.setup);
  const hasBegun = isKept(id);
  if (!match.opening && !hasBegun) {
    const onResult = (/** @type {Game} */ { moves }) => {
      match.opening = { moves, imposed: moves.length };
    };
    return void job("opening", { seed }, { onResult });
  }
  const { game } = entry;
  const frame = frameOf(game);
  if (!frame) return undefined;

  const error = runGame(game, frame.side);
  const isOwnTurn = !game.result && frame.side === setup.side;
  const isElsewhere = !game.result && hasBegun && !isRunHere(match);
  const isHintWanted = isOwnTurn && hintWantedAt === game.moves.join("");
  const position = { start: game.start, moves: game.moves };
  const hint = isHintWanted ? job("hint", { game: position }).result : undefined;
  const showHint = () => {
    hintWantedAt = game.moves.join("");
    showPanelTop();
    redraw();
  };
  const pass = passNews(game, frame);
  return {
    frame,
    game,
    entry,
    ply: game.moves.length,
    clocks: clocksOf(match),
    thinking: isOwnTurn || isElsewhere ? null : frame.side,
    guide: isOwnTurn ? "flips" : undefined,
    signs: hint && { [hint.move]: { kind: "best", label: "hint" } },
    highlights: hint && highlightsOf(hint.reasons),
    onSquare: isOwnTurn
      ? ifLegal(frame, (square) => makeMove(game, frame.side, square))
      : undefined,
    controls: [takeBackButton(game), button([icon("hint"), "Hint"], isOwnTurn && showHint)],
    panel: [
      h(
        "section.lead",
        null,
        h(
          "div",
          { "aria-live": "polite" },
          game.result ? result(frame, game.result) : advice(frame, hint, pass),
          game.result && pass && h("p.news", null, pass),
          game.result && adaptSkill(game.result),
        ),
        isHintWanted && !hint && progress("Looking for a hint"),
        error && h("p.fault", null, error),
        isElsewhere && [
          h("p.news", null, "Another tab is running this game."),
          button("Play here", () => runHere(match)),
        ],
        hasBegun && actions(game),
      ),
      !hasBegun && gameForm(setup, changeSetup),
      h(
        "section",
        null,
        h(
          "details",
          { open: isFirstVisit },
          h("summary", null, "How to play Othello"),
          rules(),
          h(
            "div.actions",
            null,
            button("Learn it step by step", () => navigate("learn")),
          ),
        ),
      ),
    ],
  };
}

/** @param {Partial<GameSetup>} changes */
function changeSetup(changes) {
  const { setup, opening } = work.match;
  const changed = { ...setup, ...changes };
  const isSameBoard = opening && changed.opening === "board" && setup.opening === "board";
  const position = isSameBoard && {
    ...opening,
    moves: opening.moves.slice(0, opening.imposed ?? 0),
  };
  newGame(changed, position || undefined);
}

/** @param {Game} game */
function takeBackButton(game) {
  const hasResigned = game.result?.reason === "resignation";
  const moves = hasResigned ? game.moves.length : lastOwnMove(game);
  const takeBack = () => {
    rewindClocks(work.match, hasResigned ? -1 : moves);
    editGame({ edit: "takeBack", moves });
  };
  const isAllowed = moves >= 0 && game.result?.reason !== "timeout";
  return button([icon("undo"), "Take back"], isAllowed && takeBack);
}

/**
 * A forced pass since the user's last move. It stays on the screen until they move again.
 * @param {Game} game
 * @param {Frame} frame
 */
function passNews(game, frame) {
  const own = lastOwnMove(game);
  const replies = own < 0 ? [] : game.moves.slice(own + 1);
  if (replies.length > 1)
    return `You had no legal move, so you passed. Outflank played ${replies.join(", then ")}.`;
  if (!frame.passed) return "";
  return frame.side === work.match.setup.side
    ? "Outflank has no legal move, so you move again."
    : "You have no legal move, so Outflank moves again.";
}

/**
 * @param {Frame} frame
 * @param {Hint | undefined} hint
 * @param {string} pass
 */
function advice(frame, hint, pass) {
  const { setup } = work.match;
  if (hint) {
    return [
      h("h2.headline", null, `Try ${hint.move}`),
      h("p", null, `${outlook(setup.side, hint.score, hint.kind === "exact")} after it.`),
      explanation(hint.reasons, hint.line),
    ];
  }
  const isOwnTurn = frame.side === setup.side;
  const title = isOwnTurn ? "Your move" : `${sideName(other(setup.side))}’s move`;
  const text = isOwnTurn
    ? "Choose a dotted square. The discs that you trap turn to your colour."
    : "Outflank is choosing its move.";
  return [
    h("h2.headline", null, chip(frame.side), title),
    h("p.two-lines", { class: pass && "news" }, pass || text),
    h("p.note", null, [setupText(setup), frame.opening].filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {Frame} frame
 * @param {GameResult} result
 */
function result({ black, white }, { winner, reason }) {
  if (!winner) return [h("h2.headline", null, "A draw"), finalCount(black, white)];
  const loser = sideName(other(winner));
  return [
    h("h2.headline", null, winner === work.match.setup.side ? "You won" : "Outflank won"),
    reason === "timeout" && h("p", null, `${loser} ran out of time.`),
    reason === "resignation" && h("p", null, `${loser} resigned. Take back to play on.`),
    !reason && finalCount(black, white),
  ];
}

/**
 * @param {number} black
 * @param {number} white
 */
function finalCount(black, white) {
  return h("p", null, `Neither side can move. Black has ${black} discs and White has ${white}.`);
}

/** The study of the game in Play, if the user has moved in it since they last studied anything. */
export function takeUnreviewedGame() {
  const { match } = work;
  if (!match.isUnreviewed) return undefined;
  match.isUnreviewed = false;
  loaded.tab = "game";
  return studyOfEntry(match.id, { start: match.opening?.start, moves: [] });
}

/** @param {Game} game */
function actions(game) {
  const { id, setup } = work.match;
  const review = () => navigate("review", takeUnreviewedGame() ?? studyOfEntry(id, game, 0));
  return h(
    "div.actions",
    null,
    game.result
      ? button("Review this game", review, { class: "primary" })
      : button("Resign", () => editGame({ edit: "resign", side: setup.side })),
    button("New game", () => newGame(work.preferences.setup)),
    button("Analyse", () => navigate("analyse", studyOfEntry(id, game))),
  );
}
