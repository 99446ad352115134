// The form for a game against the engine. Each change applies at once.

import { job, query } from "./answers.js";
import { h } from "./dom.js";
import { nameField } from "./filters.js";
import { loaded } from "./loaded.js";
import { redraw } from "./redraw.js";
import { button, choice, progress, section, select } from "./widgets.js";
import { count, sideName } from "./words.js";

/** @type {[string, string][]} */
const OPPONENTS = [
  ...[
    "First game",
    "Beginner",
    "Casual",
    "Keen",
    "Improving",
    "Club player",
    "Strong",
    "Expert",
    "Master",
    "Champion",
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

/** @type {[string, string][]} */
const NEXT_GAME = [
  ["same", "Keep this skill"],
  ["adapt", "Adapt to my results"],
];

/** The player whose strength is being measured, or empty. */
let measuring = "";

/**
 * The opponent and the clock in words.
 * @param {GameSetup} setup
 */
export function setupText({ opponent, like, clock }) {
  const label = (/** @type {[string, string][]} */ options, /** @type {string} */ chosen) =>
    options.find(([value]) => value === chosen)?.[1];
  const parts = [like && `Like ${like}`, label(OPPONENTS, opponent), clock && label(CLOCKS, clock)];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {GameSetup} setup
 * @param {(changes: Partial<GameSetup>) => void} onChange
 */
export function gameForm(setup, onChange) {
  const change = (/** @type {keyof GameSetup} */ field) => (/** @type {string} */ value) =>
    onChange({ [field]: value });
  const hello = query("hello", {}).result;
  const names = hello?.openings.map(({ name }) => name) ?? [];
  /** @type {[string, string][]} */
  const handicaps = (hello?.handicaps ?? []).map((_, index) => [
    `handicap ${index + 1}`,
    `Handicap: you get ${count(index + 1, "corner")}`,
  ]);
  const setOpponent = (/** @type {string} */ opponent) => onChange({ opponent, like: undefined });
  const setNextGame = (/** @type {string} */ next) => onChange({ isAdaptive: next === "adapt" });
  /** @type {[string, string][]} */
  const openings = [
    ["standard", "Standard start"],
    ["random", "Random and even"],
    ["board", "Position in Analyse"],
    ...handicaps,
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
      select("Opponent", setup.opponent, OPPONENTS, setOpponent),
      setup.opponent.startsWith("skill") &&
        select("Next game", setup.isAdaptive ? "adapt" : "same", NEXT_GAME, setNextGame),
      select("Clock", setup.clock, CLOCKS, change("clock")),
      select("Opening", setup.opening, openings, change("opening")),
    ),
    h(
      "p.note",
      null,
      "These hold as soon as you choose them. The game begins with your first move.",
    ),
    likenessForm(setup, onChange),
  );
}

/**
 * Makes the opponent play a loaded player's openings, at their strength.
 * @param {GameSetup} setup
 * @param {(changes: Partial<GameSetup>) => void} onChange
 */
function likenessForm(setup, onChange) {
  if (loaded.size === 0)
    return h(
      "p.note",
      null,
      "Open a file of games, and Outflank can play like one of its players.",
    );
  const { player } = loaded.filter;
  const onResult = (/** @type {number} */ skill) => {
    const like = measuring;
    measuring = "";
    onChange({ opponent: `skill ${skill}`, like });
  };
  const measure = () => {
    measuring = player ?? "";
    redraw();
  };
  const asked = player && player === measuring ? job("like", { player }, { onResult }) : null;
  return h(
    "div.form",
    null,
    h("div.field", null, h("span", null, "Play like"), nameField("player")),
    player && player !== setup.like && !asked && button(`Play like ${player}`, measure),
    asked && (asked.error ? h("p.fault", null, asked.error) : progress("Studying their games")),
  );
}
