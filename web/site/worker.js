// The engine's thread in the static site.
//
// A plain file host cannot allow shared memory, so nothing can interrupt a search. Jobs therefore
// run in short slices, and the page's messages are read between them.

import { instantiate } from "./module.js";

const SLICE_MILLISECONDS = 25;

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

/** @param {string} name */
async function start(name) {
  return instantiate(await download(name), (reply) => postMessage(reply));
}

async function fullEngine() {
  const [engine, book, weights] = await Promise.all([
    start("engine.bin"),
    download("book.bin"),
    download("weights.bin"),
  ]);
  if (!engine.loadBook(book) || !engine.loadWeights(weights)) throw new Error("a file is damaged");
  return engine;
}

async function run() {
  let engine = await start("starter.bin");

  // Unlike a timer, a message to oneself is never delayed.
  const turns = new MessageChannel();
  let isWorking = false;
  turns.port1.onmessage = () => {
    isWorking = engine.step(SLICE_MILLISECONDS);
    if (isWorking) turns.port2.postMessage(null);
  };
  self.onmessage = (/** @type {MessageEvent<Uint8Array>} */ event) => {
    engine.receive(event.data);
    if (!isWorking) turns.port2.postMessage(null);
    isWorking = true;
  };
  report("loading");

  // The starter's job is lost with it, and the page asks again when it hears the new status.
  try {
    engine = await fullEngine();
    report("ready");
  } catch {
    report("rough");
  }
}

run().catch(() => report("gone"));
