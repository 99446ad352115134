// The layout that the study board and the one-file review share: players, board, controls, panel.

import { board } from "./board.js";
import { h } from "./dom.js";
import { sheet } from "./layout.js";
import { iconButton } from "./widgets.js";
import { announcement, clockText, other, sideName, winner } from "./words.js";

/**
 * @param {Scene} scene
 * @param {object} frame What surrounds the scene.
 * @param {number} frame.turns
 * @param {() => void} frame.onTurn
 * @param {string} frame.title The panel's name.
 * @param {Child} [frame.banner]
 * @param {boolean} [frame.isStale] Whether the scene only stays until the next is complete.
 */
export function stage(scene, { turns, onTurn, title, banner, isStale = false }) {
  const { frame, ply } = scene;
  const last = frame.last
    ? [h("span", null, `Move ${ply}`), h("b", null, frame.last)]
    : h("span", null, "Start");
  return h(
    "main",
    { "aria-busy": isStale },
    h(
      "div.stage",
      null,
      h("div.players", null, player(scene, "X"), h("div.ply", null, last), player(scene, "O")),
      board(scene, turns),
      h("div.controls", null, scene.controls, iconButton("turn", "Turn the board", onTurn)),
      h("p.unseen", { role: "status" }, announcement(scene)),
    ),
    sheet(scene, title, banner),
  );
}

/**
 * @param {Scene} scene
 * @param {Side} side
 */
function player(scene, side) {
  const { frame, game, clocks } = scene;
  const won = winner(scene);
  const isToMove = won === undefined && frame.side === side && !scene.isIdle;
  const hasPassed = won === undefined && frame.passed && side === other(frame.side);
  let state = "";
  if (won !== undefined) state = won === side ? "Won" : won === null ? "Draw" : "";
  const reason = won === other(side) && scene.ply === game.moves.length && game.result?.reason;
  if (reason) state = reason === "timeout" ? "Out of time" : "Resigned";
  if (isToMove) state = scene.thinking === side ? "Thinking" : "To move";
  if (hasPassed) state = "Had to pass";
  const name = (side === "X" ? game.black : game.white) ?? sideName(side);
  return h(
    "div.player",
    { class: `side-${side} ${isToMove || won === side ? "active" : ""}` },
    h("div.count", { class: side }, side === "X" ? frame.black : frame.white),
    h(
      "div.who",
      null,
      h("bdi.name", { title: name }, name),
      h(
        "div.state",
        null,
        clocks && h("span.clock", { role: "timer" }, clockText(clocks[side])),
        state && h("span", { class: hasPassed && "passed" }, state),
      ),
    ),
  );
}

/**
 * The buttons that step through a game.
 * @param {number} ply
 * @param {number} length
 * @param {(ply: number) => void} goTo
 */
export function stepButtons(ply, length, goTo) {
  return [
    iconButton("first", "Start of the game", ply > 0 && (() => goTo(0))),
    iconButton("back", "Previous move", ply > 0 && (() => goTo(ply - 1))),
    iconButton("forward", "Next move", ply < length && (() => goTo(ply + 1))),
    iconButton("last", "End of the game", ply < length && (() => goTo(length))),
  ];
}

/** @type {Record<string, number>} How far each key steps through a game. */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * Lets the arrow keys step through a game, a typed square such as f5 play it, and the scene's own
 * keys act.
 * @param {(input: (scene: Scene) => void) => void} withScene
 * @param {() => Scene} shown
 */
export function listenToKeys(withScene, shown) {
  let previous = "";
  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest(
      "input, select, textarea, dialog",
    );
    if (isTyping || event.defaultPrevented || event.altKey) return;
    const hasControl = event.ctrlKey || event.metaKey;
    const name = hasControl
      ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`
      : event.key;
    const [step, square] = [STEPS[name], previous + name];
    previous = name.toLowerCase();
    if (/^[a-h][1-8]$/.test(square)) {
      withScene(({ onSquare }) => onSquare?.(square));
    } else if (step) {
      withScene(({ game, ply, goTo }) =>
        goTo?.(Math.max(0, Math.min(game.moves.length, ply + step))),
      );
      event.preventDefault();
    } else if (shown().keys?.[name]) {
      withScene(({ keys }) => keys?.[name]?.());
      event.preventDefault();
    }
  });
}
