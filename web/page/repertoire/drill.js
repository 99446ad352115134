// Drilling a repertoire: the engine leads to each position that is due, and the user finds the move.

import { navigate } from "../address.js";
import { frameOf, job } from "../answers.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { newGame } from "../play.js";
import { redraw } from "../redraw.js";
import { ifLegal } from "../rules.js";
import { drillHistory, noteAnswer } from "../schedule.js";
import { button, chip } from "../widgets.js";
import { randomSeed, work } from "../work.js";
import { lookUp } from "./state.js";

/** How long the user's move stays on the board before the reply. */
const REPLY_MILLISECONDS = 450;

/**
 * @param {string} sgf
 * @param {boolean} asksAll
 */
function freshLine(sgf, asksAll) {
  return {
    sgf,
    asksAll,
    seed: randomSeed(),
    /** @type {Square[]} */
    moves: [],
    /** @type {"leading" | "asking" | "saving" | "ended"} */
    step: "leading",
    /** @type {Square | null} The move that is being judged. */
    pending: null,
    /** Whether the user has been told the move that is asked. Only the first answer counts. */
    wasTold: false,
    news: "",
  };
}
let line = freshLine("", false);

/** Begins anew, since something may have come due. */
export function restartDrill() {
  line = freshLine("", false);
}

/** @param {Partial<typeof line>} changes */
function change(changes) {
  Object.assign(line, changes);
  redraw();
}

/**
 * @param {import("./state.js").Opened} opened
 * @returns {Scene | undefined}
 */
export function drillScene(opened) {
  const { entry, side, start } = opened;
  const { sgf } = entry;
  if (line.sgf !== sgf) line = freshLine(sgf, false);
  const game = { start, moves: line.moves };
  const [frame, known, history] = [frameOf(game), lookUp(opened, game), drillHistory()];
  if (line.step === "leading" && history) {
    const onResult = (/** @type {Question} */ { moves, isAsking }) =>
      change({ moves, step: isAsking ? "asking" : "ended", seed: randomSeed() });
    const fields = { sgf, game, history: line.asksAll ? null : history, seed: line.seed };
    const { error } = job("question", fields, { onResult });
    if (error) line.news = error;
  }
  if (line.pending) judge(sgf, game, line.pending);
  if (!frame || !known) return undefined;

  const [own] = known.moves;
  const isAsking = line.step === "asking" && !line.pending;
  const begin = (/** @type {boolean} */ asksAll) => change(freshLine(sgf, asksAll));
  const playOut = () => {
    newGame({ ...work.preferences.setup, side, opening: "board" }, game);
    navigate("play");
  };
  let title = known.name ?? "Your repertoire";
  /** @type {Child} */
  let actions = null;
  if (line.step === "ended" && line.moves.length === 0) {
    title = "Nothing is due";
    actions = button("Practise anyway", () => begin(true));
  } else if (line.step === "ended") {
    actions = [
      button("Next line", () => begin(line.asksAll), { class: "primary" }),
      button("Play it out", playOut),
    ];
  }
  const text = line.news || (line.step === "ended" ? "" : "Find your move.");
  const reveal = () => {
    noteAnswer(game, false);
    change({ wasTold: true, news: `Your move is ${own}.` });
  };
  const onSquare = ifLegal(frame, (pending) => change({ pending }));
  return {
    frame,
    game,
    ply: game.moves.length,
    signs: line.wasTold && own ? { [own]: { kind: "best", label: "your move" } } : {},
    ...(isAsking && { guide: "dots", onSquare }),
    controls: button([icon("hint"), "Show answer"], isAsking && !line.wasTold && reveal),
    panel: h(
      "section.lead",
      null,
      h("h2.headline", null, chip(side), title),
      h("p", { "aria-live": "polite" }, text),
      h("div.actions", null, actions),
      h("p.note", null, known.progress),
    ),
  };
}

/**
 * @param {string} sgf
 * @param {Game} game
 * @param {Square} square
 */
function judge(sgf, game, square) {
  const onResult = async (/** @type {Judged} */ { passed, text }) => {
    const { seed, wasTold } = line;
    const noted = passed !== null && !wasTold && noteAnswer(game, passed);
    change({ pending: null, news: text, wasTold: !passed && (wasTold || passed === false) });
    if (!passed) return;
    change({ moves: [...game.moves, square], step: "saving" });
    await Promise.all([noted, new Promise((done) => setTimeout(done, REPLY_MILLISECONDS))]);
    if (line.seed === seed) change({ step: "leading" });
  };
  job("recall", { sgf, game, square }, { onResult });
}
