// The engine in a web worker, as its owner sees it. The npm package uses this module too, so it
// imports nothing of the page.

/**
 * @typedef {object} EngineWorker
 * @property {(files: object) => void} load Replaces the engine, and drops its job. The files are
 *   the `EngineFiles` of module.js.
 * @property {(request: Uint8Array<ArrayBuffer>) => void} post
 * @property {() => void} close
 */

/**
 * Starts worker.js, which explains `signal`.
 * @param {(reply: string) => void} onReply
 * @param {(cause: unknown) => void} onFailure
 * @returns {EngineWorker}
 */
export function startWorker(onReply, onFailure) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onReply(event.data);
  worker.onerror = onFailure;
  let signal = "";
  const post = (/** @type {object} */ message, /** @type {ArrayBuffer[]} */ transfer) => {
    const last = signal;
    signal = URL.createObjectURL(new Blob());
    worker.postMessage({ ...message, signal }, transfer);
    URL.revokeObjectURL(last);
  };
  return {
    load: (files) => post({ files }, []),
    post: (request) => post({ request }, [request.buffer]),
    close() {
      // A terminated worker may run on for seconds, unless its job is paused too.
      URL.revokeObjectURL(signal);
      worker.terminate();
    },
  };
}

/**
 * Fetches and unpacks one of the files that web/build.sh compresses.
 * @param {string | URL} address
 */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: status ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
