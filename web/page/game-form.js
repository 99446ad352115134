// The form for a game against the engine. Each change applies at once.

import { query } from "./answers.js";
import { h } from "./dom.js";
import { choice, section, select } from "./widgets.js";
import { sideName } from "./words.js";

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

/**
 * The opponent and the clock in words.
 * @param {GameSetup} setup
 */
export function setupText({ opponent, clock }) {
  const label = (/** @type {[string, string][]} */ options, /** @type {string} */ chosen) =>
    options.find(([value]) => value === chosen)?.[1];
  return [label(OPPONENTS, opponent), clock && label(CLOCKS, clock)].filter(Boolean).join(" · ");
}

/**
 * @param {GameSetup} setup
 * @param {(changes: Partial<GameSetup>) => void} onChange
 */
export function gameForm(setup, onChange) {
  const change = (/** @type {keyof GameSetup} */ field) => (/** @type {string} */ value) =>
    onChange({ [field]: value });
  const names = query("hello", {}).result?.openings.map(({ name }) => name) ?? [];
  /** @type {[string, string][]} */
  const openings = [
    ["standard", "Standard start"],
    ["random", "Random and even"],
    ["board", "Position in Analyse"],
    ...names.sort().map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  /** @type {[Side, Child][]} */
  const colours = /** @type {Side[]} */ (["X", "O"]).map((side) => [
    side,
    [h("span.chip", { class: side }), sideName(side)],
  ]);
  return section(
    "This game",
    h(
      "div.form",
      null,
      h(
        "div.field",
        null,
        h("span", null, "Your colour"),
        choice("Your colour", setup.side, colours, change("side")),
      ),
      select("Opponent", setup.opponent, OPPONENTS, change("opponent")),
      select("Clock", setup.clock, CLOCKS, change("clock")),
      select("Opening", setup.opening, openings, change("opening")),
    ),
    h(
      "p.note",
      null,
      "These hold as soon as you choose them. The game begins with your first move.",
    ),
  );
}
