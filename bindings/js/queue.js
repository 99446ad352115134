// Gives the engine's thread one request at a time, because a new job would end the one before it.

/** @import { EngineWorker } from "./worker-client.js" */

/**
 * @typedef {object} Waiting
 * @property {number} id
 * @property {object} request
 * @property {(progress: never) => void} [onProgress]
 * @property {(result: never) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** @typedef {EngineWorker & { setBusy?: (isBusy: boolean) => void }} Thread */

/**
 * @callback StartThread
 * @param {(reply: string) => void} onReply
 * @param {(cause: unknown) => void} onFailure
 * @returns {Thread}
 */

/** @param {object} request */
export function encode(request) {
  return new TextEncoder().encode(JSON.stringify(request));
}

export class Queue {
  #thread;
  /** @type {Map<number, Waiting>} In order. The first is running. */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Error | null} */
  #closedBy = null;

  /**
   * @param {StartThread} startThread
   * @param {import("./module.js").EngineFiles} files
   */
  constructor(startThread, files) {
    this.#thread = startThread(
      (reply) => this.#receive(JSON.parse(reply)),
      (cause) => this.close(new Error("the engine's thread has failed", { cause })),
    );
    this.#thread.load(files);
  }

  /**
   * @template Result
   * @param {Task | Query} request
   * @param {AbortSignal} [signal]
   * @param {(progress: never) => void} [onProgress]
   * @returns {Promise<Result>}
   */
  async run(request, signal, onProgress) {
    if (this.#closedBy) throw this.#closedBy;
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const abort = () => this.#remove(id)?.reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { id, request, onProgress, resolve, reject });
        if (this.#waiting.size === 1) this.#startFirst();
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /** @param {Error} reason */
  close(reason) {
    this.#closedBy ??= reason;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#thread.close();
  }

  /** @param {{ id: number, progress: never, result: never, error?: string }} reply */
  #receive({ id, progress, result, error }) {
    if (error !== undefined) this.#remove(id)?.reject(new Error(error));
    else if (progress === undefined) this.#remove(id)?.resolve(result);
    else {
      try {
        this.#waiting.get(id)?.onProgress?.(progress);
      } catch (error) {
        this.#remove(id)?.reject(error);
      }
    }
  }

  /** @param {number} id */
  #remove(id) {
    const [first] = this.#waiting.keys();
    const removed = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (id === first) this.#startFirst();
    return removed;
  }

  /** Either message ends the job that the thread may still be running. */
  #startFirst() {
    const [first] = this.#waiting.values();
    this.#thread.post(encode(first ? { id: first.id, ...first.request } : { job: "stop" }));
    this.#thread.setBusy?.(first !== undefined);
  }
}
