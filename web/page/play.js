// Play: a game against the engine.

import { navigate } from "./address.js";
import { frameOf, job, query } from "./answers.js";
import { h } from "./dom.js";
import { isAbsent } from "./engine.js";
import { icon } from "./icons.js";
import { showPanelTop } from "./layout.js";
import { loaded } from "./loaded.js";
import { redraw } from "./redraw.js";
import { ifLegal, rules } from "./rules.js";
import { studiedPosition, studyOf } from "./study.js";
import { button, chip, choice, progress, reasonList, section, select } from "./widgets.js";
import { other, outlook, sideName, winner } from "./words.js";
import { randomSeed, readStored, work } from "./work.js";

/** The engine's move waits until the discs of the last one have turned. Its clock does not run. */
const REPLY_MILLISECONDS = 550;
const TICK_MILLISECONDS = 100;

/** @type {[string, string][]} */
const OPPONENTS = [
  ...[
    "First game",
    "Beginner",
    "Casual",
    "Keen",
    "Improving",
    "Club novice",
    "Club player",
    "Strong",
    "Expert",
    "Club champion",
  ].map(
    (name, index) =>
      /** @type {[string, string]} */ ([`skill ${index + 1}`, `Skill ${index + 1} · ${name}`]),
  ),
  ...Array.from(
    { length: 30 },
    (_, index) =>
      /** @type {[string, string]} */ ([`level ${index + 1}`, `Engine level ${index + 1}`]),
  ),
];
/** @type {[string, string][]} */
const CLOCKS = [
  ["", "No clock"],
  ["1+0", "1 minute"],
  ["3+2", "3 min + 2 s a move"],
  ["5+0", "5 minutes"],
  ["10+0", "10 minutes"],
  ["15+10", "15 min + 10 s a move"],
  ["30+0", "30 minutes"],
];

const isFirstVisit = readStored("match") === null;
/** @type {GameSetup | null} The form for the next game, once it differs from this game's. */
let draft = null;
let seed = randomSeed();
let isHintWanted = false;
let lastMoveTime = 0;
/** The timer of the engine's move while it waits, or 0. */
let replyTimer = 0;
/** @type {Side | null} The side whose clock runs. */
let onClock = null;
let lastTick = performance.now();

/** @param {GameSetup} setup */
function timeControl({ clock }) {
  const [minutes = 0, seconds = 0] = clock.split("+").map(Number);
  return { main: 60_000 * minutes, increment: 1000 * seconds };
}

/**
 * The game in Play, with its players' names.
 * @returns {Game}
 */
export function playedGame() {
  const { setup, game } = work.match;
  const name = (/** @type {Side} */ side) =>
    side === setup.side ? "You" : `Outflank, ${setup.opponent}`;
  return { moves: [], ...game, black: name("X"), white: name("O") };
}

/** @param {Square[]} moves */
function setMoves(moves) {
  if (work.match.game) Object.assign(work.match.game, { moves, timeout: null });
  clearTimeout(replyTimer);
  [replyTimer, isHintWanted, lastMoveTime] = [0, false, performance.now()];
  redraw();
}

/** @param {GameSetup} setup */
export function newGame(setup) {
  const named = query("hello", {}).result?.openings.find(({ name }) => name === setup.opening);
  const opening = setup.opening === "board" ? studiedPosition() : { moves: named?.moves ?? [] };
  const { main } = timeControl(setup);
  work.match = {
    setup,
    game: setup.opening === "random" ? null : { ...opening, imposed: opening.moves.length },
    clocks: main > 0 ? { X: main, O: main } : null,
  };
  [draft, seed] = [null, randomSeed()];
  setMoves(opening.moves);
  navigate("play");
  showPanelTop();
}

/**
 * @param {Game} game
 * @param {Side} side
 * @param {Square} square
 */
function makeMove(game, side, square) {
  const { clocks, setup } = work.match;
  if (clocks) clocks[side] += timeControl(setup).increment;
  setMoves([...game.moves, square]);
}

/** Runs the clock of the side to move. It stands still while another view is shown. */
function tick() {
  const [{ clocks, game }, now] = [work.match, performance.now()];
  const passed = now - lastTick;
  lastTick = now;
  if (!clocks || !game || !onClock || work.preferences.view !== "play" || isAbsent()) return;
  const before = clocks[onClock];
  clocks[onClock] = Math.max(0, before - passed);
  if (clocks[onClock] === 0) game.timeout = onClock;
  if (Math.ceil(before / 1000) !== Math.ceil(clocks[onClock] / 1000)) redraw();
}
setInterval(tick, TICK_MILLISECONDS);

/**
 * @param {Game} game
 * @param {Side} side
 */
function askForMove(game, side) {
  const { setup, clocks } = work.match;
  const [kind = "", strength] = setup.opponent.split(" ");
  const clock = clocks
    ? { left: Math.floor(clocks[side]), increment: timeControl(setup).increment }
    : undefined;
  const onResult = (/** @type {Square} */ square) => {
    const wait = lastMoveTime + REPLY_MILLISECONDS - performance.now();
    replyTimer = setTimeout(() => makeMove(game, side, square), wait);
  };
  const key = `${seed} ${game.moves.join("")}`;
  return job("choose", { game, clock, [kind]: Number(strength) }, { key, onResult }).error;
}

/**
 * The moves before the user's last one, if there is one to take back.
 * @param {Game} game
 */
function beforeOwnMove(game) {
  const isOwn = (/** @type {Square} */ _, /** @type {number} */ ply) =>
    ply >= (game.imposed ?? 0) && frameOf(game, ply)?.side === work.match.setup.side;
  const ply = game.moves.findLastIndex(isOwn);
  return ply < 0 || game.timeout ? null : game.moves.slice(0, ply);
}

/** @returns {Scene | undefined} */
export function playScene() {
  const { setup, game: played, clocks } = work.match;
  tick();
  onClock = null;
  if (!played) {
    const onResult = (/** @type {Game} */ { moves }) => {
      work.match.game = { moves, imposed: moves.length };
    };
    job("opening", { seed }, { onResult });
    return undefined;
  }
  const frame = frameOf(played);
  if (!frame) return undefined;

  const [game, ply] = [playedGame(), played.moves.length];
  const won = winner({ frame, game, ply });
  const isOwnTurn = won === undefined && frame.side === setup.side;
  const isEngineTurn = won === undefined && !isOwnTurn;
  if (won === undefined && ply > (game.imposed ?? 0) && !replyTimer) onClock = frame.side;
  const error = isEngineTurn && !replyTimer && askForMove(played, frame.side);
  const hint = isOwnTurn && isHintWanted ? job("hint", { game: played }).result : undefined;

  const onSquare = ifLegal(frame, (square) => makeMove(played, frame.side, square));
  const showHint = () => {
    isHintWanted = true;
    showPanelTop();
    redraw();
  };
  const earlier = beforeOwnMove(played);
  return {
    frame,
    game,
    ply,
    clocks,
    thinking: isEngineTurn ? frame.side : null,
    guide: isOwnTurn ? "flips" : undefined,
    signs: hint && { [hint.move]: { kind: "best", label: "hint" } },
    onSquare: isOwnTurn ? onSquare : undefined,
    controls: [
      button([icon("undo"), "Take back"], earlier && (() => setMoves(earlier))),
      button([icon("hint"), "Hint"], isOwnTurn && showHint),
    ],
    panel: [
      h(
        "section.lead",
        null,
        h(
          "div",
          { "aria-live": "polite" },
          won === undefined ? advice(frame, hint) : result(frame, game, won),
        ),
        isOwnTurn && isHintWanted && !hint && progress("Looking for a hint"),
        error && h("p.fault", null, error),
        ply > 0 && afterwards(game, won !== undefined),
      ),
      newGameForm(draft ?? setup),
      h(
        "section",
        null,
        h("details", { open: isFirstVisit }, h("summary", null, "How to play Othello"), rules()),
      ),
    ],
  };
}

/**
 * @param {Frame} frame
 * @param {Hint | undefined} hint
 */
function advice(frame, hint) {
  const { side } = work.match.setup;
  if (hint) {
    return [
      h("h2.headline", null, `Try ${hint.move}`),
      h("p", null, `${outlook(side, hint.score, hint.kind === "exact")} after it.`),
      reasonList(hint.reasons),
    ];
  }
  const isOwnTurn = frame.side === side;
  let text = isOwnTurn
    ? "Choose a dotted square. The discs that you trap turn to your colour."
    : "Outflank is choosing its move.";
  if (frame.passed)
    text = `${isOwnTurn ? "Outflank has" : "You have"} no legal move, so ${isOwnTurn ? "you move" : "Outflank moves"} again.`;
  return [
    h(
      "h2.headline",
      null,
      chip(frame.side),
      isOwnTurn ? "Your move" : `${sideName(other(side))}’s move`,
    ),
    h("p.two-lines", null, text),
    h("p.note", null, frame.opening ? `Opening: ${frame.opening}` : `You play ${sideName(side)}.`),
  ];
}

/**
 * @param {Frame} frame
 * @param {Game} game
 * @param {Side | null} won
 */
function result(frame, game, won) {
  const title =
    won === null ? "A draw" : won === work.match.setup.side ? "You won" : "Outflank won";
  const discs = `Neither side can move. Black has ${frame.black} discs and White has ${frame.white}.`;
  return [
    h("h2.headline", null, title),
    h("p", null, game.timeout ? `${sideName(game.timeout)} ran out of time.` : discs),
  ];
}

/**
 * @param {Game} game
 * @param {boolean} isOver
 */
function afterwards(game, isOver) {
  const review = () => {
    loaded.tab = "game";
    navigate("review", studyOf(game, 0));
  };
  return h(
    "div.actions",
    null,
    button("Review this game", review, { class: isOver && "primary" }),
    button("Analyse this position", () => navigate("analyse", studyOf(game))),
  );
}

/** @param {GameSetup} setup */
function newGameForm(setup) {
  const change = (/** @type {keyof GameSetup} */ field) => (/** @type {string} */ value) => {
    draft = { ...setup, [field]: value };
    redraw();
  };
  const names = query("hello", {}).result?.openings.map(({ name }) => name) ?? [];
  /** @type {[string, string][]} */
  const openings = [
    ["standard", "Standard start"],
    ["random", "Random and even"],
    ["board", "Position in Analyse"],
    ...names.sort().map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  const colour = (/** @type {Side} */ side) => [h("span.chip", { class: side }), sideName(side)];
  return section(
    "New game",
    h(
      "div.form",
      null,
      h(
        "div.field",
        null,
        h("span", null, "Your colour"),
        choice(
          "Your colour",
          setup.side,
          [
            ["X", colour("X")],
            ["O", colour("O")],
          ],
          change("side"),
        ),
      ),
      select("Opponent", setup.opponent, OPPONENTS, change("opponent")),
      select("Clock", setup.clock, CLOCKS, change("clock")),
      select("Opening", setup.opening, openings, change("opening")),
    ),
    h(
      "div.actions",
      null,
      button("Start a new game", () => newGame(setup), { class: "primary" }),
    ),
  );
}
