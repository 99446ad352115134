// Numbers and positions in words.

/** @param {Side} side */
export function sideName(side) {
  return side === "X" ? "Black" : "White";
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "X" ? "O" : "X";
}

/**
 * A proven score is a whole number, and any other has one decimal.
 * @param {number} score
 * @param {boolean} isExact
 */
export function signed(score, isExact) {
  const digits = discs(Math.abs(score), isExact);
  return Number(digits) === 0 ? digits : `${score < 0 ? "−" : "+"}${digits}`;
}

/**
 * @param {number} amount
 * @param {boolean} [isExact]
 */
export function discs(amount, isExact) {
  return amount.toFixed(isExact ? 0 : 1);
}

/** @param {MoveValue} value */
export function valueText({ score, kind }) {
  return signed(score, kind === "exact");
}

/**
 * @param {number} amount
 * @param {string} noun
 * @param {string} [plural]
 */
export function count(amount, noun, plural = `${noun}s`) {
  return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}

/** @param {Summary} summary */
export function entryTitle({ name, black, white, isAnalysis, openings }) {
  const players = (black || white) && `${black ?? "Black"} – ${white ?? "White"}`;
  const [kind, opening] = [isAnalysis ? "Analysis" : "Game", openings.at(-1)];
  return name ?? players ?? (opening ? `${opening} ${kind.toLowerCase()}` : kind);
}

/**
 * A local time, as in "2025-03-04 18:30". Records write their dates in that order too.
 * @param {number} time In milliseconds since 1970.
 */
export function timeText(time) {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A rough length of time, in its largest unit.
 * @param {number} seconds
 */
export function durationText(seconds) {
  const units = Object.entries({ year: 31_557_600, day: 86_400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, length]) => seconds >= 1.5 * length) ?? ["second", 1];
  return count(Math.ceil(seconds / length), unit);
}

/**
 * What a score for `side` means.
 * @param {Side} side
 * @param {number} score
 * @param {boolean} isExact
 */
export function outlook(side, score, isExact) {
  const [leader, lead] = [sideName(score > 0 ? side : other(side)), Math.abs(score)];
  if (isExact) return score === 0 ? "Perfect play draws" : `${leader} wins by ${lead}`;
  return lead < 1 ? "The game is even" : `${leader} leads by about ${Math.round(lead)}`;
}

/**
 * The winner, null for a draw, or undefined while the game goes on.
 * @param {Pick<Scene, "frame" | "game" | "ply">} scene
 * @returns {Side | null | undefined}
 */
export function winner({ frame, game, ply }) {
  if (game.result && ply === game.moves.length) return game.result.winner;
  if (frame.final === null) return undefined;
  return frame.final === 0 ? null : frame.final > 0 ? "X" : "O";
}

/**
 * The state of the game, for a screen reader.
 * @param {Scene} scene
 */
export function announcement(scene) {
  const { frame } = scene;
  if (scene.isIdle) return "";
  const won = winner(scene);
  const turn = `${frame.passed ? `${sideName(other(frame.side))} passes. ` : ""}${sideName(frame.side)} to move.`;
  const end = won ? `${sideName(won)} wins.` : "The game is drawn.";
  const last = frame.last ? `Move ${scene.ply}: ${frame.last}. ` : "";
  return `${last}Black ${frame.black}, White ${frame.white}. ${won === undefined ? turn : end}`;
}
