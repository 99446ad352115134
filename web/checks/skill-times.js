// Times each skill's moves in WebAssembly, and fails if one takes 50 ms of processor time:
//
//   node web/checks/skill-times.js SITE_FOLDER [GAMES]

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { instantiate } from "../site/module.js";

const [site, games = 3] = process.argv.slice(2);
const unpack = (name) => gunzipSync(readFileSync(join(site, name)));
const files = {
  code: await WebAssembly.compile(unpack("engine.bin")),
  weights: unpack("weights.bin"),
  people: unpack("people.bin"),
};
let reply;
const engine = instantiate(files, {
  send: (text) => {
    reply = JSON.parse(text);
  },
});

function ask(request) {
  engine.receive(Buffer.from(JSON.stringify(request)));
  engine.run();
  return reply.result;
}

/** The milliseconds of each move of a game. */
function timeGame(skill) {
  const [game, times] = [{ moves: [] }, []];
  while (ask({ ask: "line", game }).at(-1).final === null) {
    const before = process.cpuUsage();
    game.moves.push(ask({ job: "choose", game, skill }));
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return times;
}

// Node compiles a function well only once it has run for a while.
for (const skill of [10, 10, 1]) timeGame(skill);
for (let skill = 1; skill <= 10; skill++) {
  const times = Array.from({ length: Number(games) }, () => timeGame(skill)).flat();
  const [mean, longest] = [times.reduce((a, b) => a + b) / times.length, Math.max(...times)];
  console.log(`skill ${skill}: ${mean.toFixed(1)} ms a move, and ${longest.toFixed(1)} at most`);
  assert(longest < 50);
}
