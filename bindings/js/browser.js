// The package in a browser, where it uses the study board's worker.

import { startEngine } from "./engine.js";
import { download, startWorker } from "./worker-client.js";

/** @type {typeof import("./index.js").createEngine} */
export const createEngine = () => startEngine(download, startWorker);
