// Where people go wrong: Explore's traps, and the losing moves that one player repeats.

import { navigate } from "./address.js";
import { job } from "./answers.js";
import { h } from "./dom.js";
import { status } from "./engine.js";
import { addEntry } from "./library/entries.js";
import { loaded } from "./loaded.js";
import { complain } from "./redraw.js";
import { playMoves, studyOf, studyOfEntry } from "./study.js";
import { button, progress, section } from "./widgets.js";
import { sideName } from "./words.js";

/**
 * @param {Finding[]} findings
 * @param {(finding: Finding) => unknown} onPick
 */
export function findingList(findings, onPick) {
  const row = (/** @type {Finding} */ finding) => {
    const label = [
      h("span.names", null, finding.line.join(" ")),
      h("span.note", null, finding.text),
    ];
    return h(
      "li",
      null,
      button(label, () => onPick(finding)),
    );
  };
  return h("ul.rows.findings", null, findings.map(row));
}

/**
 * Runs a job about the loaded games, which must run again when more are loaded.
 * @template {"survey" | "traps" | "habits"} Name
 * @param {Name} name
 * @param {Jobs[Name]["fields"]} fields
 */
export function gamesJob(name, fields) {
  const key = `${loaded.size} ${JSON.stringify(fields)}`;
  return job(name, fields, { key, isPaused: status === "loading" });
}

/**
 * Explore's sections. Only one job runs at a time, so call this after asking for the values of the
 * moves: these short jobs then come first, one after the other.
 * @param {Game} game
 * @param {Side} side The side to move.
 */
export function trapSections(game, side) {
  const { player, color } = loaded.filter;
  const habits = player && color && habitSection(player, color);
  const against = (color && color !== side && player) || null;
  const { result, error } = gamesJob("traps", { game, against });
  const list = result?.length
    ? findingList(result, ({ line }) => playMoves(...line))
    : h("p.note", null, error ?? (result ? "No sound move invites a likely mistake." : "Looking…"));
  return [
    section(`Traps for ${sideName(side)}${against ? ` against ${against}` : ""}`, list),
    habits,
  ];
}

/**
 * @param {string} player
 * @param {Side} side
 */
function habitSection(player, side) {
  const { result, error } = gamesJob("habits", { player, side });
  const title = `Losing moves that ${player} repeats`;
  if (!result) return section(title, error ? h("p.note", null, error) : progress(title));
  const show = (/** @type {Finding} */ { line }) => navigate("explore", studyOf({ moves: line }));
  const keep = async () => {
    const text = `${player} as ${sideName(side)}`;
    const { id, entry } = await addEntry(result.sgf, [{ edit: "name", text }]);
    navigate("analyse", studyOfEntry(id, entry.game, 0));
  };
  return section(
    title,
    result.leaks.length > 0 ? findingList(result.leaks, show) : h("p.note", null, "None."),
    h(
      "div.actions",
      null,
      button("Open their openings as a tree", () => keep().catch(complain)),
    ),
  );
}
