// The dialog with the rules and the keys.

import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { rules } from "./rules.js";

const KEYS = [
  ["f5", "Type a square to play it"],
  ["← →", "Step through the game"],
  ["↑ ↓", "Change variation"],
  ["Home End", "Go to the start or the end"],
  ["Delete", "Delete the move, with all that follows it"],
  ["Ctrl+Z Ctrl+Y", "Undo and redo"],
  ["Tab", "Reach the board, where arrows move and Enter plays"],
  ["Ctrl+V", "Paste a game, a position or a link"],
];

export function showHelp() {
  const keys = KEYS.map(([key, effect]) => [
    h("dt", null, h("kbd", null, key)),
    h("dd", null, effect),
  ]);
  showDialog("Help", () => [
    h("h3", null, "The rules"),
    rules(),
    h("h3", null, "Keys"),
    h("dl.keys", null, keys),
  ]);
}
