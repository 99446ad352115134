// The host's half of the WebAssembly module in web/wasm. It runs in a worker, and under Node.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(seed: number) => number} load_weights
 * @property {() => number} load_book
 * @property {() => number} load_people
 * @property {() => void} receive
 * @property {() => number} run
 */

/**
 * @typedef {object} EngineFiles
 * @property {WebAssembly.Module} code
 * @property {Uint8Array} [book]
 * @property {Uint8Array} [people] Without it, a skill knows only that people prefer better moves.
 * @property {Uint8Array} [weights] Without them, the engine has its classic evaluator.
 */

/**
 * @typedef {object} EngineModule
 * @property {(message: Uint8Array) => void} receive
 * @property {() => boolean} run Works on the last job until `mustPause`. Says whether it is done.
 */

/**
 * @typedef {object} Host
 * @property {(reply: string) => void} send
 * @property {() => boolean} [mustPause] A job calls it every few thousand nodes.
 */

/**
 * @param {EngineFiles} files
 * @param {Host} host
 * @returns {EngineModule}
 */
export function instantiate({ code, book, people, weights }, { send, mustPause = () => false }) {
  const decoder = new TextDecoder();
  const host = {
    now: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    send: (address, length) => send(decoder.decode(memoryAt(address, length))),
    must_pause: mustPause,
  };
  const instance = new WebAssembly.Instance(code, { host });
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  /**
   * Addresses arrive as signed numbers.
   * @param {number} address
   * @param {number} length
   */
  function memoryAt(address, length) {
    return new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  }

  /**
   * @template T
   * @param {Uint8Array} bytes
   * @param {() => T} read
   */
  function hand(bytes, read) {
    memoryAt(wasm.inbox(bytes.length), bytes.length).set(bytes);
    return read();
  }

  if (people && !hand(people, wasm.load_people)) throw new Error("the model of people is damaged");
  if (book && !hand(book, wasm.load_book)) throw new Error("the book is damaged");
  if (weights && !hand(weights, () => wasm.load_weights(Math.random() * 2 ** 31))) {
    throw new Error("the weights are damaged");
  }
  return {
    receive: (message) => hand(message, wasm.receive),
    run: () => wasm.run() !== 0,
  };
}
