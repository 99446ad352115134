// Solves endgames natively and in WebAssembly, and fails unless scores and node counts agree:
//
//   node web/checks/native-scores.js OUTFLANK SITE_FOLDER [POSITIONS.obf [COUNT]]
//
// It also prints the processor time of each.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { instantiate } from "../site/module.js";

const ENDGAME = "--X-OOO-O-XXXOO-OOXXXOOOOOXOXXOOOXOOOXO-OOXXXX--O--X-X---------- X";

const [outflank, site, file, count = Infinity] = process.argv.slice(2);
const positions = file ? readFileSync(file, "utf8").match(/^[-XO]{64} [XO]/gm) : [ENDGAME];
const unpack = (name) => gunzipSync(readFileSync(join(site, name)));
const files = {
  code: await WebAssembly.compile(unpack("engine.bin")),
  weights: unpack("weights.bin"),
};

function solveInModule(start) {
  let reply;
  const send = (text) => {
    reply = JSON.parse(text);
  };
  const engine = instantiate(files, { send });
  engine.receive(Buffer.from(JSON.stringify({ job: "solve", game: { start } })));
  const before = process.cpuUsage();
  engine.run();
  const { user, system } = process.cpuUsage(before);
  const { moves, nodes, proven } = reply.result;
  assert(proven, start);
  return { score: moves[0].score, nodes, seconds: (user + system) / 1e6 };
}

function solveNatively(start) {
  const timed = ['TIMEFORMAT="%U %S"; { time "$@"; } 2>&1', "bash", outflank];
  const options = ["solve", start, "--threads", "1", "--hash", "64", "--json"];
  const [row, times] = String(execFileSync("bash", ["-c", ...timed, ...options])).split("\n");
  const [user, system] = times.split(" ").map(Number);
  return { ...JSON.parse(row), seconds: user + system };
}

// Node compiles a function well only once it has run for a while.
solveInModule(ENDGAME);
const seconds = { native: 0, wasm: 0 };
const chosen = positions.slice(0, Number(count));
for (const start of chosen) {
  const native = solveNatively(start);
  const wasm = solveInModule(start);
  assert.deepEqual([wasm.score, wasm.nodes], [native.score, native.nodes], start);
  for (const [name, run] of Object.entries({ native, wasm })) seconds[name] += run.seconds;
}
console.log(`Positions with the native score and node count: ${chosen.length}`);
for (const [name, time] of Object.entries(seconds)) {
  console.log(
    `${name}: ${time.toFixed(2)} s, ${(seconds.native / time).toFixed(2)} of native speed`,
  );
}
