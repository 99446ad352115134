// A worker for one long search, which runs in one piece. To stop it, worker.js terminates it.

import { instantiate } from "./module.js";

self.onmessage = async ({ data: { files, message } }) => {
  try {
    const engine = await instantiate(files, (reply) => postMessage(reply));
    engine.receive(message);
    while (engine.step(0));
  } catch (error) {
    // A rejected promise would not reach the owner's `onerror`.
    reportError(error);
  }
};
