// The package under Node.

import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { gunzip } from "node:zlib";
import { startEngine } from "./engine.js";

/** @type {typeof import("./index.js").createEngine} */
export const createEngine = () => startEngine(unpack, startThread);

/** @param {URL} address */
async function unpack(address) {
  return new Uint8Array(await promisify(gunzip)(await readFile(address)));
}

/** @type {import("./queue.js").StartThread} */
function startThread(onReply, onFailure) {
  const unread = new Int32Array(new SharedArrayBuffer(4));
  // Some of the process's own flags, such as --input-type, would keep a thread from starting.
  const options = { workerData: unread, execArgv: [] };
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), options);
  worker.on("message", onReply).on("error", onFailure);
  const post = (/** @type {object} */ message) => {
    Atomics.add(unread, 0, 1);
    worker.postMessage(message);
  };
  return {
    load: (files) => post({ files }),
    post: (request) => post({ request }),
    close: () => void worker.terminate(),
    // An idle engine should not keep a finished program alive.
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
}
