// The engine's thread in a browser. `worker-client.js` is the other end.
//
// A job runs in one piece, so this thread reads no message meanwhile, and a plain file host cannot
// allow the shared memory that would hold a flag. Terminating the worker is no answer either:
// Chromium lets it run on for two seconds. So each message comes with the URL of an empty blob, which
// the client revokes when it sends the next. The job polls that URL, and pauses once it is gone.

import { instantiate } from "./module.js";

/** A poll is a round trip to the browser. The job then works this many times as long as it took. */
const WORK_PER_POLL = 25;
const [LEAST_MILLISECONDS, MOST_MILLISECONDS] = [10, 50];

/** @type {import("./module.js").EngineModule} */
let engine;
let signal = "";
let nextPoll = 0;
let isRunDue = false;
/** A job begins behind the messages that are already waiting. Unlike a timer, this has no delay. */
const later = new MessageChannel();

function mustPause() {
  const began = performance.now();
  if (began < nextPoll) return false;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", signal, false);
    request.send();
  } catch {
    return true;
  }
  const now = performance.now();
  const wait = WORK_PER_POLL * (now - began);
  nextPoll = now + Math.min(Math.max(wait, LEAST_MILLISECONDS), MOST_MILLISECONDS);
  return false;
}

later.port1.onmessage = () => {
  [isRunDue, nextPoll] = [false, performance.now() + LEAST_MILLISECONDS];
  if (!engine.run()) runLater();
};

function runLater() {
  if (!isRunDue) later.port2.postMessage(null);
  isRunDue = true;
}

self.onmessage = ({ data }) => {
  signal = data.signal;
  if (data.files) engine = instantiate(data.files, { send: (it) => postMessage(it), mustPause });
  else engine.receive(data.request);
  runLater();
};
