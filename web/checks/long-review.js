// Times one review with long solves on the site, beside the same module in one piece:
//
//   SITE=... node web/checks/long-review.js
//
// The two times are processor times, of the whole browser, as the means of several rounds.

import { launchBrowser, startSite, visit } from "./support.js";

const MOVES =
  "f5d6c4g5d7e3f3c7d3c2f4d2c3e2g4f2g3h2h3b4h1h4g1e1e6c5g2h5c6e7b6a5d1c1h6b5d8c8g6f6b8h7h8b7a8a7g7f7a3b3g8f8e8a6a4a2f1b2b1";
const REVIEW = { job: "review", game: { moves: MOVES.match(/../g), imposed: 8 }, level: 10 };
const ROUNDS = 4;

/** In the page: the share done at each report of a job. */
async function sharesOf(request) {
  const { send } = await import("./engine.js");
  const reports = [{ share: 0, time: performance.now() }];
  await new Promise((resolve) =>
    send(request, ({ progress }) => {
      reports.push({ share: progress?.share ?? 1, time: performance.now() });
      if (!progress) resolve();
    }),
  );
  return reports;
}

/** In the page: the time from leaving a review, once it is so far, until the engine answers. */
async function timeToStop([request, share]) {
  const { ask, send } = await import("./engine.js");
  await new Promise((resolve) => send(request, (it) => !(it.progress?.share < share) && resolve()));
  await new Promise((resolve) => setTimeout(resolve, 100 * Math.random()));
  const began = performance.now();
  send({ job: "stop" }, null);
  await ask("line", { game: { moves: [] } });
  return performance.now() - began;
}

/** In the page: runs a job with nothing to pause it. */
async function runInOnePiece(request) {
  const [{ instantiate }, { download }] = await Promise.all(
    ["./module.js", "./worker-client.js"].map((name) => import(name)),
  );
  const [code, book, weights] = await Promise.all(
    ["engine.bin", "book.bin", "weights.bin"].map(download),
  );
  const files = { code: await WebAssembly.compile(code), book, weights };
  const engine = instantiate(files, { send: () => {} });
  engine.receive(new TextEncoder().encode(JSON.stringify(request)));
  engine.run();
}

const [browser, host] = [await launchBrowser(), await startSite()];
const session = await browser.newBrowserCDPSession();

/** The processor seconds that all the browser's processes spend on `work`, and its result. */
async function timed(work) {
  const seconds = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce(
      (sum, it) => sum + it.cpuTime,
      0,
    );
  const before = await seconds();
  const result = await work();
  return [(await seconds()) - before, result];
}

const { page } = await visit(browser, host.address);
let [onSite, whole, reports] = [0, 0, []];
for (let round = 0; round < ROUNDS; round++) {
  // An engine keeps its last review, so each round needs a new one.
  await page.reload();
  await page.evaluate(async () => (await import("./engine.js")).settled);
  await page.evaluate(sharesOf, { ...REVIEW, level: 2 });
  const [seconds, shares] = await timed(() => page.evaluate(sharesOf, REVIEW));
  [onSite, reports] = [onSite + seconds / ROUNDS, shares];
  whole += (await timed(() => page.evaluate(runInOnePiece, REVIEW)))[0] / ROUNDS;
}
console.log(`On the site ${onSite.toFixed(1)} s, in one piece ${whole.toFixed(1)} s`);

const moved = reports.filter((it, index) => index === 0 || it.share > reports[index - 1].share);
const longest = Math.max(...moved.slice(1).map((it, index) => it.time - moved[index].time));
const stillness = (100 * longest) / (reports.at(-1).time - reports[0].time);
console.log(`The bar moved ${moved.length} times, and stood for ${stillness.toFixed(0)}% at most`);

const stops = [];
for (let step = 1; step < 10; step++)
  stops.push(Math.round(await page.evaluate(timeToStop, [{ ...REVIEW, level: 11 }, step / 40])));
console.log(`Stops took ${stops.toSorted((a, b) => a - b).join(", ")} ms`);

host.stop();
await browser.close();
