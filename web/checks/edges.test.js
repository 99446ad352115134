// What is special to one back end or to the one-file page, and what can go wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  HOSTILE_NAME,
  launchBrowser,
  pgn,
  SCREENS,
  SHORT_GAME,
  startServer,
  startSite,
  visit,
} from "./support.js";

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

async function open(context, host, address = host.address) {
  context.after(host.stop);
  const user = await visit(browser, address);
  context.after(user.leave);
  return user;
}

test("the site plays within 500 KB, and works offline once all has arrived", async (context) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const isLate = (name) => ["engine.bin", "book.bin", "people.bin", "weights.bin"].includes(name);
  const host = await startSite((name) => isLate(name) && released);
  const { page, play, atMove, see, go, audit } = await open(context, host);
  await play("f5");
  await atMove(2);
  await go("Analyse");
  await page.locator(".square .value.estimate").first().waitFor();
  await see(/still arriving/);
  context.diagnostic(`${host.bytesSent} bytes`);
  assert(host.bytesSent < 500_000);

  release();
  await page.locator(".square .value.book").first().waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  host.stop();
  await page.reload();
  await page.locator(".square .value.book").first().waitFor();
  await audit();
});

test("an endless solve in the site pauses for a query, goes on, and ends for the next job", async (context) => {
  const { page, see } = await open(context, await startSite());
  await see("Your move");
  const move = await page.evaluate(async () => {
    const { ask, send, settled } = await import("./engine.js");
    await settled;
    const game = { moves: [] };
    let onReply = () => {};
    const reach = (depth) =>
      new Promise((resolve) => {
        onReply = ({ progress }) => progress.depth >= depth && resolve();
      });
    send({ job: "solve", game }, (reply) => onReply(reply));
    await reach(12);
    await ask("line", { game });
    await reach(15);
    return new Promise((resolve) => send({ job: "choose", game, skill: 1 }, resolve));
  });
  assert.match(move.result, /^(c4|d3|e6|f5)$/);
});

test("the page says so when its engine has gone, or when it has no token", async (context) => {
  const host = await startServer();
  const { page, see } = await open(context, host, host.address.split("#")[0]);
  await see(/no key to the engine/);
  await page.goto(host.address);
  await see("Your move");
  assert(!page.url().includes("token"));
  await host.kill();
  await see(/^The engine has gone away/);
  assert.equal(await page.getByText(/Your move|To move|Thinking/).count(), 0);
});

test("a game on the command line opens in Review", async (context) => {
  const { see } = await open(context, await startServer(pgn("Al", "Bea", SHORT_GAME)));
  await see("The game in brief");
});

test("the keyboard alone plays, steps and shows a pass", async (context) => {
  const { page, see, atMove } = await open(context, await startServer());
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert(presses < 30);
      await page.keyboard.press("Tab");
    }
  };
  await see("Your move");
  await tabTo('a[href*="analyse"]');
  await page.keyboard.press("Enter");
  await page.keyboard.type("d3c3b3b2f5a3a1c1");
  await see("Had to pass");
  await see(/Black passes\. White to move\.$/);
  await page.keyboard.press("Home");
  await atMove(0);
  await tabTo(".square");
  for (const key of ["ArrowLeft", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await see("Move 1: c4. Black 4, White 1. White to move.");
});

test("values are only ever those of the position on the board", async (context) => {
  const { page, go, atMove } = await open(context, await startServer());
  await go("Analyse");
  await page.evaluate(() => {
    window.strays = 0;
    const count = () => {
      window.strays += document.querySelectorAll(".square:not(.legal) .value").length;
    };
    new MutationObserver(count).observe(document.body, { subtree: true, childList: true });
  });
  await page.keyboard.type("f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6", { delay: 10 });
  await atMove(16);
  await page.locator(".square .value").first().waitFor();
  assert.equal(await page.evaluate(() => window.strays), 0);
});

test("a whole game ends with its result, and a puzzle can be played out", async (context) => {
  const { page, go, press, see } = await open(context, await startServer());
  const playUntil = async (ending, nextMove) => {
    const [end, legal] = [page.getByText(ending), page.locator(".legal")];
    for (;;) {
      await end.or(legal).first().waitFor();
      if (await end.count()) return;
      const shown = await page.locator(".ply").textContent();
      await nextMove(legal);
      await page.locator(".ply").filter({ hasNotText: shown }).waitFor();
    }
  };
  await playUntil(/^Neither side can move/, (legal) => legal.first().click());
  await see(/^(You won|Outflank won|A draw)$/);
  await go("Practise");
  await see("Exactly one move wins. Find it.");
  await playUntil(/^You win by/, async () => {
    await press("Show answer");
    await page.locator(".square:has(.sign.best)").click();
  });
});

test("a clock that runs out loses the game", async (context) => {
  const { page, play, see, atMove } = await open(context, await startServer());
  await page.clock.install();
  await page.reload();
  await page.getByLabel("Clock").selectOption("1+0");
  await play("f5");
  await atMove(2);
  await page.clock.fastForward("01:01");
  await see("Black ran out of time.");
});

test("bad input and damaged storage get a message, and the board goes on", async (context) => {
  const { page, give, go, see, play, atMove, audit } = await open(context, await startServer());
  await see("Your move");
  await give("f5f5");
  await see(/move 2 \(f5\) is illegal/);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "large.wtb"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await see("That is over the limit of 64 MiB.");
  await page.evaluate(() =>
    sessionStorage.setItem("outflank.2.match", '{"opening":{"moves":["a1"]}}'),
  );
  await page.reload();
  await see(/^The saved board could not be restored/);
  await go("Play");
  await play("f5");
  await atMove(2);
  await audit();
});

for (const [size, screen] of Object.entries(SCREENS)) {
  test(`the one-file page shows a review, and keeps its place (${size})`, async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "outflank-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const file = join(folder, "review.html");
    const input = pgn("Al", "Bea", "f5d6") + pgn(HOSTILE_NAME, "Bea", SHORT_GAME);
    execFileSync(process.env.OUTFLANK, ["analyze", "-", "--level", "4", "--html", file], { input });

    const { page, press, see, atMove, audit, leave } = await visit(
      browser,
      pathToFileURL(file).href,
      screen,
    );
    context.after(leave);
    await page.getByLabel("Game", { exact: false }).first().selectOption("1");
    await press("Next mistake");
    await see(/is a (blunder|mistake)/);
    await audit();
    await press("End of the game");
    await page.waitForURL(/game=2&at=9$/);
    await page.reload();
    await atMove(9);
    assert.deepEqual(await page.locator(".count").allTextContents(), ["13", "0"]);
    assert.equal(await page.locator(".side-X .name").textContent(), HOSTILE_NAME);
    assert(await page.evaluate(() => !window.hacked && !document.querySelector("img")));
  });
}
