// A finished review, as the study board and the one-file page both show it.

import { h } from "./dom.js";
import { graph } from "./graph.js";
import { showPanelTop } from "./layout.js";
import { explanation, highlightsOf } from "./reasons.js";
import { stepButtons } from "./stage.js";
import { withTerms } from "./terms.js";
import { button, chip, section, table } from "./widgets.js";
import { discs, outlook, sideName, signed } from "./words.js";

/** @type {Side[]} */
const SIDES = ["X", "O"];

/**
 * The verdicts on the discs played, without the passes.
 * @param {Review | null} review
 */
export function verdictsOf(review) {
  return review?.moves.filter(({ number }) => number !== null) ?? [];
}

/**
 * @param {object} place
 * @param {Game} place.game
 * @param {Frame} place.frame
 * @param {number} place.ply
 * @param {(ply: number) => void} place.goTo
 * @param {Review | null} review
 * @param {(verdict: Verdict) => Child} [actions] What can be done about a marked move.
 * @returns {Scene}
 */
export function reviewScene({ game, frame, ply, goTo }, review, actions) {
  const verdicts = verdictsOf(review);
  const verdict = verdicts[ply - 1];
  /** @type {Record<Square, Sign>} */
  const signs = {};
  if (verdict?.mark) {
    const kind = verdict.mark === "??" ? "blunder" : "mistake";
    signs[verdict.move] = { kind, label: kind };
    signs[verdict.best] = { kind: "best", label: "the better move" };
  }
  const next = verdicts.findIndex(({ mark }, index) => mark && index >= ply);
  const controls = [
    stepButtons(ply, game.moves.length, goTo),
    button("Next mistake", next >= 0 && (() => goTo(next + 1))),
  ];
  const panel = review && [
    h("section.lead", null, graph(verdicts, ply, goTo), judgement(review, verdict, goTo, actions)),
    keyMoves(game, review, goTo),
    totals(game, review),
    moveTable(verdicts, ply, goTo),
  ];
  return {
    frame,
    game,
    ply,
    goTo,
    signs,
    highlights: highlightsOf(verdict?.reasons ?? []),
    controls,
    panel,
  };
}

/** @param {Verdict["mark"]} mark */
function markBadge(mark) {
  return mark && h("span.mark", { class: mark === "??" ? "blunder" : "mistake" }, mark);
}

/**
 * Makes each "move 12" in a sentence a button that goes there.
 * @param {string} sentence
 * @param {(ply: number) => void} goTo
 */
function withLinks(sentence, goTo) {
  return sentence
    .split(/\b(move \d+)/i)
    .map((part, index) =>
      index % 2
        ? button(part, () => goTo(Number(part.slice(5))), { class: "link" })
        : withTerms(part),
    );
}

/**
 * @param {Review} review
 * @param {Verdict | undefined} verdict
 * @param {(ply: number) => void} goTo
 * @param {(verdict: Verdict) => Child} [actions]
 */
function judgement(review, verdict, goTo, actions) {
  const props = { "aria-live": "polite" };
  if (!verdict) {
    const summary = review.summary.map((sentence) => h("p", null, withLinks(sentence, goTo)));
    return h("div.judgement", props, h("h2.headline", null, "The game in brief"), summary);
  }
  const { number, side, move, best, mark, loss, score, exact } = verdict;
  let title = move === best ? "is the best move" : "is a fair move";
  if (verdict.book && move === best) title = "is a book move";
  if (verdict.imposed) title = "was imposed";
  if (mark) title = mark === "??" ? "is a blunder" : "is a mistake";
  const cost = `${exact ? "" : "about "}${discs(loss, exact)} discs`;
  return h(
    "div.judgement",
    props,
    h(
      "h2.headline",
      null,
      chip(side),
      h("span", null, withTerms(`${number}. ${move} ${title}`)),
      markBadge(mark),
    ),
    h(
      "p",
      null,
      loss >= 0.05 && [h("b", null, best), ` was better by ${cost}. `],
      withTerms(
        `${outlook(side, score, exact)}${exact && score !== 0 ? " with perfect play" : ""}.`,
      ),
    ),
    mark && explanation(verdict.reasons, verdict.line),
    verdict.people && h("p.note", null, verdict.people),
    mark && actions && h("div.actions", null, actions(verdict)),
  );
}

/**
 * Each side's three mistakes that matter most.
 * @param {Game} game
 * @param {Review} review
 * @param {(ply: number) => void} goTo
 */
function keyMoves(game, review, goTo) {
  const row = (/** @type {Verdict} */ { number, move, mark, best, reasons }) => {
    const title = h("span.names", null, `Move ${number}: ${best}, not ${move}`);
    const show = () => {
      goTo(number ?? 0);
      showPanelTop();
    };
    const note = reasons[0] && h("span.note", null, reasons[0].text);
    return h("li", null, button([title, note, h("b", null, mark)], show));
  };
  return SIDES.map((side) => {
    const indices = (side === "X" ? review.black : review.white).key_moves;
    const rows = review.moves.filter((_, index) => indices.includes(index)).map(row);
    const name = (side === "X" ? game.black : game.white) ?? sideName(side);
    const title = ["What matters most: ", h("bdi", null, name)];
    return rows.length > 0 && section(title, h("ul.rows.key-moves", null, rows));
  });
}

/**
 * @param {Game} game
 * @param {Review} review
 */
function totals(game, review) {
  const row = (/** @type {Side} */ side) => {
    const marked = (/** @type {string} */ mark) =>
      review.moves.filter((verdict) => verdict.side === side && verdict.mark === mark).length;
    const name = (side === "X" ? game.black : game.white) ?? sideName(side);
    const figures = [
      discs((side === "X" ? review.black : review.white).loss),
      marked("?"),
      marked("??"),
    ];
    const cells = figures.map((figure) => h("td", null, figure));
    return h("tr", null, h("th", { scope: "row" }, chip(side), h("bdi", null, name)), cells);
  };
  const about = [game.result?.text, review.opening, game.event, game.date]
    .filter(Boolean)
    .join(" · ");
  return section(
    "Totals",
    table(["Player", "Discs lost", "Mistakes", "Blunders"].map(withTerms), SIDES.map(row)),
    about && h("p.note", null, about),
  );
}

/**
 * @param {Verdict[]} verdicts
 * @param {number} ply
 * @param {(ply: number) => void} goTo
 */
function moveTable(verdicts, ply, goTo) {
  const rows = verdicts.map(({ number, side, move, best, mark, loss, score, exact }, index) => {
    const label = [h("span.number", null, number), chip(side), move, markBadge(mark)];
    const isCurrent = index + 1 === ply;
    return h(
      "tr.link",
      { class: isCurrent && "current" },
      h(
        "td",
        null,
        button(label, () => goTo(index + 1), { "aria-current": isCurrent }),
      ),
      h("td", null, signed(score, exact)),
      h("td", null, loss >= 0.05 && best),
      h("td", null, loss >= 0.05 && discs(loss, exact)),
    );
  });
  return section("Moves", table(["Move", "Value", "Better", "Loss"].map(withTerms), rows));
}
