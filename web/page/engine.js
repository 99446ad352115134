// The connection to the engine: a WebSocket to `outflank ui`, or a worker in the static site.

import { redraw } from "./redraw.js";
import { download, startWorker } from "./worker-client.js";

/** The same as MAX_MESSAGE_BYTES in protocol/src/board, less room for the request itself. */
export const MAX_FILE_BYTES = (64 << 20) - 4096;
export const isStaticSite = document.documentElement.dataset.engine === "worker";

/** @type {EngineStatus} */
export let status = "connecting";

/** @type {(message: Uint8Array<ArrayBuffer>) => void} */
let post = () => {};
/** @type {Uint8Array<ArrayBuffer>[]} */
const unsent = [];
/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
let lastId = 0;

let settle = () => {};
/** Resolves once the engine has all that it will get. */
export const settled = new Promise((resolve) => {
  settle = () => resolve(undefined);
});

/** @param {string | null} token */
export function connect(token) {
  if (isStaticSite) {
    loadWorker().catch(() => setStatus("gone"));
  } else if (token) {
    const socket = new WebSocket(`ws://${location.host}/engine?token=${encodeURIComponent(token)}`);
    socket.onopen = () => setStatus("ready");
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    // The page has just come from this server, so a refusal means that the token is wrong.
    socket.onclose = () => setStatus(status === "connecting" ? "locked" : "gone");
    post = (message) => socket.send(message);
  } else {
    setStatus("locked");
  }
}

/** Starts with a small engine, and replaces it when the rest of the files have arrived. */
async function loadWorker() {
  const onReply = (/** @type {string} */ reply) => receive(JSON.parse(reply));
  const worker = startWorker(onReply, () => setStatus("gone"));
  const compile = async (/** @type {string} */ name) => WebAssembly.compile(await download(name));
  post = worker.post;
  worker.load({ code: await compile("starter.bin") });
  setStatus("loading");
  const files = [compile("engine.bin"), ...["book.bin", "people.bin", "weights.bin"].map(download)];
  const [code, book, people, weights] = await Promise.all(files).catch(() => []);
  // The old engine's job is lost. The page asks again when the status changes.
  if (code) worker.load({ code, book, people, weights });
  setStatus(code ? "ready" : "rough");
}

export function isAbsent() {
  return status === "gone" || status === "locked";
}

/** @param {EngineStatus} next */
function setStatus(next) {
  if (status === "gone" && isStaticSite) return;
  status = next;
  if (status !== "loading") settle();
  if (isAbsent())
    for (const id of listeners.keys()) receive({ id, error: "The engine has gone away" });
  else for (const message of unsent.splice(0)) post(message);
  // By now the browser has every file at hand, so keeping them costs no second download.
  if (isStaticSite && status === "ready")
    navigator.serviceWorker?.register("offline.js").catch(() => {});
  redraw();
}

/** @param {Reply} reply */
function receive(reply) {
  const id = reply.id ?? 0;
  const listener = listeners.get(id);
  if (!("progress" in reply)) listeners.delete(id);
  listener?.(reply);
}

/**
 * Sends a request, and returns a function that ignores all further replies to it.
 * @param {object} request
 * @param {((reply: Reply) => void) | null} listener
 * @param {Uint8Array} [file]
 * @returns {() => void}
 */
export function send(request, listener, file = new Uint8Array()) {
  const id = ++lastId;
  const line = new TextEncoder().encode(`${JSON.stringify({ id, ...request })}\n`);
  const message = new Uint8Array(line.length + file.length);
  message.set(line);
  message.set(file, line.length);
  if (listener) listeners.set(id, listener);
  if (isAbsent()) queueMicrotask(() => receive({ id, error: "The engine has gone away" }));
  else if (status === "connecting") unsent.push(message);
  else post(message);
  return () => listeners.delete(id);
}

/**
 * @template {keyof Queries} Name
 * @param {Name} name
 * @param {Queries[Name]["fields"]} fields
 * @param {Uint8Array} [file]
 * @returns {Promise<Queries[Name]["result"]>}
 */
export function ask(name, fields, file) {
  return new Promise((resolve, reject) => {
    const listener = (/** @type {Reply} */ { result, error }) =>
      error ? reject(new Error(error)) : resolve(/** @type {Queries[Name]["result"]} */ (result));
    send({ ask: name, ...fields }, listener, file);
  });
}
