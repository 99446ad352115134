// Translates the interface of index.d.ts into the messages of protocol/src/board.

import { instantiate } from "./module.js";
import { checkOptions } from "./options.js";
import { encode, Queue } from "./queue.js";

/** @import { Engine, PositionLike, ScoredMove, SearchOptions, SearchResult } from "./index.js" */

const SEARCH_SECONDS = 1;
const REVIEW_LEVEL = 12;

/**
 * @param {(address: URL) => Promise<Uint8Array<ArrayBuffer>>} unpack Reads a compressed file.
 * @param {import("./queue.js").StartThread} startThread
 * @returns {Promise<Engine>}
 */
export async function startEngine(unpack, startThread) {
  // A bundler copies a file only if its address is written out in this form.
  const [code, book, people, weights] = await Promise.all([
    unpack(new URL("./engine.bin", import.meta.url)).then((bytes) => WebAssembly.compile(bytes)),
    unpack(new URL("./book.bin", import.meta.url)),
    unpack(new URL("./people.bin", import.meta.url)),
    unpack(new URL("./weights.bin", import.meta.url)),
  ]);
  const ask = answerOnThisThread({ code, book });
  const queue = new Queue(startThread, { code, book, people, weights });
  // A thread that cannot start should fail this call, and not the first search.
  await queue.run({ ask: "hello" });

  /** @type {Engine["position"]} */
  const position = (from = "") => ask({ ask: "position", text: toText(from), move: null });

  /**
   * @param {PositionLike} from
   * @param {SearchOptions} options
   */
  async function search(from, { level, depth, seconds, allMoves = false, signal, onProgress }) {
    const limits = { level, depth, milliseconds: toMilliseconds(seconds), allMoves };
    const report = (/** @type {Values} */ values) =>
      onProgress?.({ ...toResult(values), share: values.share, secondsLeft: values.secondsLeft });
    const text = toText(position(from));
    return toResult(await queue.run({ job: "search", position: text, limits }, signal, report));
  }

  return {
    position,
    play: (from, move) => ask({ ask: "position", text: toText(from), move: String(move) }),
    book: (from) => ask({ ask: "book", text: toText(from) }).map(toScoredMove),

    async search(from, options = {}) {
      checkOptions(options, ["level", "depth", "seconds", "allMoves", "onProgress", "signal"]);
      const hasLimit = (options.level ?? options.depth ?? options.seconds) !== undefined;
      return search(from, hasLimit ? options : { ...options, seconds: SEARCH_SECONDS });
    },

    async solve(from, options = {}) {
      checkOptions(options, ["allMoves", "onProgress", "signal"]);
      return search(from, options);
    },

    async choose(from, options = {}) {
      checkOptions(options, ["skill", "level", "secondsLeft", "increment", "signal"]);
      const { skill, level, secondsLeft, increment, signal } = options;
      const left = toMilliseconds(secondsLeft);
      const clock =
        left === undefined ? undefined : { left, increment: toMilliseconds(increment) ?? 0 };
      const start = position(from);
      signal?.throwIfAborted();
      if (start.final !== null) throw new Error("the game is over");
      // The job would play a forced pass itself, and then choose for the other side.
      if (start.legal.includes("pass")) return "pass";
      const game = { start: toText(start), moves: [] };
      return queue.run({ job: "choose", game, skill, level, clock }, signal);
    },

    async review(text, options = {}) {
      checkOptions(options, ["level", "onProgress", "signal"]);
      const { level = REVIEW_LEVEL, signal, onProgress } = options;
      const game = ask({ ask: "read", text: toText(text) });
      return queue.run({ job: "review", game, level }, signal, onProgress);
    },

    close: () => queue.close(new Error("the engine is closed")),
  };
}

/**
 * A second instance of the module, without weights. It lets the rules answer at once, and without
 * pausing a search.
 * @param {import("./module.js").EngineFiles} files
 * @returns {<Name extends Query["ask"]>(query: Query & { ask: Name }) =>
 *   Extract<Answer, { ask: Name }>["result"]}
 */
function answerOnThisThread(files) {
  let reply = "";
  const instance = instantiate(files, {
    send(text) {
      reply = text;
    },
  });
  return (query) => {
    instance.receive(encode(query));
    const { result, error } = JSON.parse(reply);
    if (error !== undefined) throw new Error(error);
    return result;
  };
}

/** @param {PositionLike} from */
function toText(from) {
  if (typeof from === "string") return from;
  if (Array.isArray(from)) return from.join(" ");
  if (from && typeof from === "object" && "board" in from) return `${from.board} ${from.side}`;
  throw new TypeError(`expected a position, a text or a list of moves, not ${from}`);
}

/** @param {number} [seconds] */
function toMilliseconds(seconds) {
  return seconds === undefined ? undefined : Math.round(1000 * seconds);
}

/** @type {(value: MoveValue) => ScoredMove} */
const toScoredMove = ({ move, score, kind }) => ({ move, score, exact: kind === "exact" });

/** @type {(values: Values) => SearchResult} */
function toResult({ moves, line, proven, depth, confidence, nodes, seconds }) {
  const { move, score } = /** @type {MoveValue} */ (moves[0]);
  const scored = moves.map(toScoredMove);
  return { move, score, exact: proven, line, moves: scored, depth, confidence, nodes, seconds };
}
