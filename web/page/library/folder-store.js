// The store of `outflank ui`, which is a folder. src/ui/library.rs is the other end.

/**
 * @param {string | null} token
 * @returns {Store}
 */
export function folderStore(token) {
  /** @type {((reply: StoreReply) => void)[]} One for each request, in order. */
  const listeners = [];
  /** @type {Promise<WebSocket | null>} */
  let connected = new Promise((resolve) => {
    if (!token) return resolve(null);
    const socket = new WebSocket(
      `ws://${location.host}/library?token=${encodeURIComponent(token)}`,
    );
    socket.onopen = () => resolve(socket);
    socket.onmessage = (event) => listeners.shift()?.(JSON.parse(event.data));
    socket.onclose = () => {
      resolve(null);
      connected = Promise.resolve(null);
      for (const listener of listeners.splice(0)) listener(CLOSED);
    };
  });

  /**
   * @template {StoreRequest} Request
   * @param {Request} request
   */
  async function ask(request) {
    const socket = await connected;
    /** @type {StoreReply} */
    const reply = await new Promise((resolve) => {
      if (!socket) return resolve(CLOSED);
      listeners.push(resolve);
      socket.send(JSON.stringify(request));
    });
    if (reply.ask === "error") throw new Error(reply.result);
    return /** @type {Extract<StoreReply, {ask: Request["ask"]}>["result"]} */ (reply.result);
  }

  return {
    location: () => ask({ ask: "location" }),
    list: (shelf) => ask({ ask: "list", shelf }),
    swap: (swap) => ask({ ask: "swap", ...swap }),
  };
}

/** @type {StoreReply} */
const CLOSED = { ask: "error", result: "The library’s folder is out of reach" };
