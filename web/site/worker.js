// The engine's thread in the static site.
//
// A plain file host cannot allow shared memory, so nothing can interrupt a search. Jobs therefore
// run in short slices, and the page's messages are read between them. Slices waste more and more of
// a long search, so that is begun again in one piece, in a worker that can be terminated.

import { instantiate } from "./module.js";

const SLICE_MILLISECONDS = 25;
const LONG_SEARCH_MILLISECONDS = 500;

/** @typedef {import("./module.js").EngineFiles} EngineFiles */

/** @type {EngineFiles} */
let files;
/** @type {import("./module.js").EngineModule} */
let engine;
/** @type {{message: Uint8Array, due: number} | null} The job in hand, if it may move to a worker. */
let search = null;
/** @type {Worker | null} */
let searchWorker = null;
/** @type {Pick<Values, "depth" | "confidence"> | undefined} The last iteration that was sent. */
let reached;
let isWorking = false;
/** Unlike a timer, a message to oneself is never delayed. */
const turns = new MessageChannel();

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** @param {EngineStatus} status */
function report(status) {
  postMessage(JSON.stringify({ status }));
}

/**
 * A job of the engine that is replaced is lost. The page asks again when it hears the new status.
 * @param {EngineFiles} next
 */
async function startEngine(next) {
  engine = await instantiate(next, (reply) => {
    if (search) reached = JSON.parse(reply).progress ?? reached;
    postMessage(reply);
  });
  files = next;
  forgetSearch();
}

function forgetSearch() {
  searchWorker?.terminate();
  [search, searchWorker, reached] = [null, null, undefined];
}

/** @param {Uint8Array} message */
function moveToWorker(message) {
  engine.receive(new TextEncoder().encode('{"job":"stop"}'));
  search = null;
  searchWorker = new Worker("search.js", { type: "module" });
  searchWorker.onerror = () => report("gone");
  searchWorker.onmessage = ({ data }) => {
    /** @type {Values | undefined} */
    const values = JSON.parse(data).progress;
    const isRepeat =
      values &&
      reached &&
      (values.depth - reached.depth || values.confidence - reached.confidence) <= 0;
    if (!isRepeat) postMessage(data);
    if (!values) forgetSearch();
  };
  searchWorker.postMessage({ files, message });
}

/** @param {MessageEvent<Uint8Array>} event */
function receive({ data: message }) {
  const { job, clock } = JSON.parse(
    new TextDecoder().decode(message.subarray(0, message.indexOf(10))),
  );
  if (job) forgetSearch();
  // These need none of the loaded games. A move on the clock has no time to begin again.
  if (["analyze", "solve", "choose"].includes(job) && !clock) {
    search = { message, due: performance.now() + LONG_SEARCH_MILLISECONDS };
  }
  engine.receive(message);
  if (!isWorking) turns.port2.postMessage(null);
  isWorking = true;
}

turns.port1.onmessage = () => {
  isWorking = engine.step(SLICE_MILLISECONDS);
  if (!isWorking) return;
  if (search && performance.now() > search.due) moveToWorker(search.message);
  turns.port2.postMessage(null);
};

async function run() {
  const compile = async (/** @type {string} */ name) => WebAssembly.compile(await download(name));
  await startEngine({ code: await compile("starter.bin") });
  self.onmessage = receive;
  report("loading");
  try {
    const [code, book, weights] = await Promise.all([
      compile("engine.bin"),
      download("book.bin"),
      download("weights.bin"),
    ]);
    await startEngine({ code, book, weights });
    report("ready");
  } catch {
    report("rough");
  }
}

run().catch(() => report("gone"));
