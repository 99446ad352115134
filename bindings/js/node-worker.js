// The engine's thread under Node. A job pauses as soon as node.js counts a message as unread.

import { parentPort, workerData } from "node:worker_threads";
import { instantiate } from "./module.js";

/** @type {Int32Array} */
const unread = workerData;
const host = {
  send: (/** @type {string} */ reply) => parentPort?.postMessage(reply),
  mustPause: () => Atomics.load(unread, 0) > 0,
};
/** @type {import("./module.js").EngineModule} */
let engine;

parentPort?.on("message", ({ files, request }) => {
  Atomics.sub(unread, 0, 1);
  if (files) engine = instantiate(files, host);
  else engine.receive(request);
  if (!host.mustPause()) engine.run();
});
