// Tests the package as scripts/check/npm.sh installs it in $PROJECT, against the binary $OUTFLANK.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../../../web/checks/support.js";

const { PROJECT, OUTFLANK } = process.env;
const ENDGAME = "--X-OOO-O-XXXOO-OOXXXOOOOOXOXXOOOXOOOXO-OOXXXX--O--X-X---------- X";
const BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1";
const WIPE_OUT = "e6f4e3f6g5d6e7f5c5";

const run = (program, ...words) => String(execFileSync(program, words, { cwd: PROJECT }));
const native = (...words) =>
  JSON.parse(run(OUTFLANK, ...words, "--threads", "1", "--hash", "64", "--json"));
const manual = readFileSync(join(PROJECT, "node_modules/outflank/README.md"), "utf8");
const [, printed] = manual.match(/^```text\n(.*?)^```/ms);

const entry = pathToFileURL(join(PROJECT, "node_modules/outflank/node.js"));
const { createEngine } = await import(entry);
const engine = await createEngine();
after(() => engine.close());

/** Runs under Node and in the browser. It aborts an endless solve, and then searches. */
async function searchAfterAbort({ engine, endgame }) {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  const endless = engine.solve("f5", options).catch((error) => error.name);
  const results = [engine.search("f5d6c3", { level: 8 }), engine.solve(endgame)];
  const facts = ({ move, score, exact, nodes }) => ({ move, score, exact, nodes });
  return [await endless, ...(await Promise.all(results)).map(facts)];
}

const nativeSearches = [native("search", "f5d6c3", "--level", "8"), native("solve", ENDGAME)].map(
  ({ move, score, exact, nodes }) => ({ move, score, exact, nodes }),
);

test("the package has the binary's version", () => {
  const { version } = JSON.parse(readFileSync(new URL("package.json", entry)));
  assert.equal(run(OUTFLANK, "--version").split(/\s/)[1], version);
});

test("the manual's example prints what it says under Node", () => {
  assert.equal(run(process.execPath, "example.js"), printed);
});

test("Node has the native scores and node counts, also after an abort", async () => {
  const results = await searchAfterAbort({ engine, endgame: ENDGAME });
  assert.deepEqual(results, ["AbortError", ...nativeSearches]);
});

test("Chromium runs the example, and has the native scores and node counts", async (context) => {
  const [, page] = manual.match(/^```html\n(.*?)^```/ms);
  const server = createServer(async ({ url }, response) => {
    const body = url === "/" ? page : await readFile(join(PROJECT, url)).catch(() => null);
    const type = extname(url) === ".js" ? "text/javascript" : "text/html";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
  });
  context.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const tab = await browser.newPage();
  let output = "";
  tab.on("console", (message) => {
    if (message.type() === "log") output += `${message.text()}\n`;
  });
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  // The page is running this module already, so importing it waits for its end.
  await tab.evaluate("import('/example.js').then(() => {})");
  assert.equal(output, printed);

  const results = await tab.evaluate(`import("outflank").then(async ({ createEngine }) =>
    (${searchAfterAbort})({ engine: await createEngine(), endgame: "${ENDGAME}" }))`);
  assert.deepEqual(results, ["AbortError", ...nativeSearches]);
});

test("a review is the command line's", async () => {
  const shares = [];
  const onProgress = ({ share }) => shares.push(share);
  const game = "f5f6d3e3f2g5h5e2f7c4d2e1";
  const nodes = game.match(/../g).map((move, ply) => `;${"BW"[ply % 2]}[${move}]`);
  const review = await engine.review(`(;FF[4]GM[2]${nodes.join("")})`, { level: 4, onProgress });
  assert.deepEqual(review.moves, native("analyze", game, "--level", "4").moves);
  assert(shares.length > 0 && shares.every((share) => share >= 0 && share <= 1));
});

test("a forced pass is a move, and is valued for the side that passes", async () => {
  assert.deepEqual(engine.position(BLACK_MUST_PASS).legal, ["pass"]);
  assert.equal(engine.play(BLACK_MUST_PASS, "pass").side, "O");
  assert.equal(await engine.choose(BLACK_MUST_PASS), "pass");
  const { move, score } = await engine.search(BLACK_MUST_PASS, { depth: 4 });
  assert.deepEqual([move, score], ["pass", native("search", BLACK_MUST_PASS, "--depth=4").score]);
});

test("two skills play a game to its end, which can be reviewed", async () => {
  const moves = [];
  while (engine.position(moves).final === null) {
    moves.push(await engine.choose(moves, { skill: 1 + (moves.length % 2), secondsLeft: 60 }));
  }
  const review = await engine.review(moves, { level: 1 });
  assert.deepEqual(
    review.moves.map(({ move }) => move),
    moves,
  );
});

test("an abort leaves the calls before and after it alone", async () => {
  const controller = new AbortController();
  const before = engine.search("f5", { depth: 2, allMoves: true });
  const aborted = engine.solve("f5", { signal: controller.signal });
  const next = engine.search("f5", { seconds: 0 });
  controller.abort(new Error("enough"));
  await assert.rejects(aborted, /enough/);
  assert.equal((await before).moves.length, 3);
  assert(engine.position("f5").legal.includes((await next).move));
  await assert.rejects(engine.solve("f5", { signal: controller.signal }), /enough/);
});

test("bad input names its cause", async () => {
  assert.throws(() => engine.position("f5 a1"), /a1 flips no disc/);
  assert.throws(() => engine.position("f5d6\nf5f6"), /more than one/);
  assert.throws(() => engine.play("f5", "pass"), /pass/);
  assert.throws(() => engine.book(7), /expected a position/);
  await assert.rejects(engine.search("f5", { time: 1 }), /"time" is not one of the options/);
  await assert.rejects(engine.search("f5", { level: Number.NaN }), /level must be a whole/);
  await assert.rejects(engine.solve(WIPE_OUT), /the game is over/);
  await assert.rejects(engine.choose(WIPE_OUT), /the game is over/);
  await assert.rejects(engine.solve("f5", { onProgress: () => assert.fail("mine") }), /mine/);
});

test("closing rejects the calls that wait, and later ones", async () => {
  const other = await createEngine();
  const endless = other.solve("f5");
  other.close();
  await assert.rejects(endless, /closed/);
  await assert.rejects(other.search("f5"), /closed/);
});

test("an idle engine lets the process end", () => {
  const program = `import { createEngine } from "outflank";
    console.log((await (await createEngine()).search("f5", { depth: 1 })).depth);`;
  assert.equal(run(process.execPath, "--input-type=module", "--eval", program), "1\n");
});
