// The six activities, on both back ends and at both sizes.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, describe, test } from "node:test";
import {
  BACK_ENDS,
  HOSTILE_NAME,
  launchBrowser,
  pgn,
  SCREENS,
  SHORT_GAME,
  visit,
} from "./support.js";

const ENDGAME = "--X-OOO-O-XXXOO-OOXXXOOOOOXOXXOOOXOOOXO-OOXXXX--O--X-X---------- X";
const CLUB =
  pgn(HOSTILE_NAME, "Bea", SHORT_GAME) +
  pgn("Bea", "Cy", "f5d6c3d3c4") +
  pgn("Cy", "Di", "f5f6e6").repeat(300);

const ACTIVITIES = {
  async play({ page, press, play, see, atMove, square, use, audit }) {
    await see("Your move");
    await use(square("a1"));
    await see(/^a1 flips nothing/);
    await play("f5");
    await atMove(2);
    await press("Hint");
    await see(/^Try [a-h][1-8]$/);
    const hinted = (await page.getByText(/^Try [a-h][1-8]$/).textContent()).slice(-2);
    await see(new RegExp(`^Best line: ${hinted} `));
    await audit();
    await press("Take back");
    await atMove(0);

    await press("New game");
    await press("White");
    await page.getByLabel("Opponent").selectOption("level 8");
    await page.getByLabel("Clock").selectOption("5+0");
    await page.getByLabel("Opening").selectOption("random");
    await atMove(9);
    await use(page.locator(".legal").first());
    await atMove(11);
    await page.locator(".side-O .clock").getByText(/^4:/).waitFor();
    await press("Resign");
    await press("Review this game");
    await see("The game in brief");
  },

  async analyse({ page, go, press, play, see, atMove, square, use, give, audit }) {
    await go("Analyse");
    for (const move of ["f5", "d6", "c3"]) await play(move);
    await page.locator('[data-square="d3"] .value.book').waitFor();
    await press("Previous move");
    await play("c5");
    await page.locator(".variation").getByText("c5").waitFor();
    await press("Solve");
    await see(/^Solving 57 empty squares/);
    await audit();
    await press("Stop");
    await page.locator(".progress").waitFor({ state: "detached" });
    await press("Turn the board");
    assert.equal(await page.locator(".square").first().getAttribute("data-square"), "a8");

    await give(ENDGAME);
    await atMove(0);
    await press("Solve");
    await see(/^(Black|White) wins by \d+/);
    await page.locator(".square .value.exact.best").first().waitFor();

    await press("Set up");
    await press("Clear the board");
    await use(square("a1"));
    await press("White");
    await use(square("b1"));
    await press("Done");
    await see(/^Black wins by 64/);
    await play("c1");
    await see("The game is over");
  },

  async review({ page, press, see, give, use, audit }) {
    await give({ "club.pgn": CLUB });
    await page.locator(".games").getByText(HOSTILE_NAME).waitFor();
    assert((await page.locator(".games li").count()) < 50);
    await audit();
    await page.getByRole("combobox", { name: "Player" }).fill("be");
    await use(page.getByRole("option", { name: "Bea" }));
    await see("2 games · Bea");
    await use(page.locator(".games button").first());
    await see("The game in brief");
    await page.locator(".progress").waitFor({ state: "detached" });
    await press("Next mistake");
    await see(/is a (blunder|mistake)/);
    await page.locator(".sign.best").waitFor();
    assert.equal(await page.locator(".side-X .name").textContent(), HOSTILE_NAME);
    assert(await page.evaluate(() => !window.hacked && !document.querySelector("img")));
    await audit();
    await press("A player");
    await press("Review games");
    await see(/^2 of 2 games reviewed: 0 won, 0 drawn, 1 lost/);
  },

  async explore({ page, go, press, play, see, give, audit }) {
    await go("Explore");
    await give({ "club.pgn": CLUB });
    await see("302 of your 302 games reached this position.");
    await play("f5");
    await page.getByRole("row", { name: /^f6 Diagonal .* 300/ }).waitFor();
    await audit();
    await page.getByLabel("Go to an opening").selectOption("Tiger");
    await see("1 of your 302 games reached this position.");
    await press("List these games");
    await see(/^1 game · from Explore/);
  },

  async practise({ page, go, press, see, give, use, audit }) {
    const playAnswer = async () => {
      await press("Show answer");
      await use(page.locator(".square:has(.sign.best)"));
    };
    await go("Practise");
    await see("Exactly one move wins. Find it.");
    await press("Show answer");
    await page.locator(".sign.best").waitFor();
    await use(page.locator(".legal:not(:has(.sign))").first());
    await see(/^Not [a-h][1-8]$/);
    await audit();
    await use(page.locator(".square:has(.sign.best)"));
    await see("Right");

    await give(pgn("Al", "Bea", SHORT_GAME));
    await press("Practise White’s mistakes");
    await see("Find a better move");
    await playAnswer();
    await see("It will come back once more.");
  },

  async "keep and share"({ page, go, press, play, see, atMove, give, audit }) {
    await play("f5");
    await atMove(2);
    await give({ "club.pgn": CLUB });
    await see("302 games opened.");
    await give("f5d6c3");
    await atMove(3);
    await play("d3");
    await atMove(4);
    await page.reload();
    await atMove(4);
    await go("Explore");
    await see("1 of your 302 games reached this position.");
    await page.goBack();
    await page.goBack();
    await page.locator(".name").getByText("Bea").waitFor();
    await page.goForward();
    await atMove(4);

    await go("Share");
    await page.locator("button:not([aria-disabled])").getByText("Copy link").waitFor();
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    assert.match(link, /#v=1&view=analyse&moves=f5d6c3d3&tree=[\w-]+$/);
    await page.getByLabel("Format").selectOption("sgf");
    await audit();
    const saved = async (name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
      return readFile(await download.path(), "latin1");
    };
    assert.match(await saved("Save file"), /;B\[f5\];W\[d6\];B\[c3\]\(.*;W\[d3\]\)/);
    assert.match(await saved("Save picture"), /^.PNG/);
    await press("Close");

    await go("Play");
    await atMove(2);
    await page.goto("about:blank");
    await page.goto(link.replace("d3&", "d3c4&"));
    await atMove(5);
    await page.goto(link.replace("v=1", "v=2"));
    await see(/another version of Outflank/);
  },
};

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

for (const [backEnd, start] of Object.entries(BACK_ENDS)) {
  for (const [size, screen] of Object.entries(SCREENS)) {
    describe(`${backEnd}, ${size}`, () => {
      for (const [name, activity] of Object.entries(ACTIVITIES)) {
        test(`${name} (${backEnd}, ${size})`, async (context) => {
          const host = await start();
          context.after(host.stop);
          const user = await visit(browser, host.address, screen);
          context.after(user.leave);
          await user.see("Your move");
          await user.page.locator(".banner").waitFor({ state: "detached" });
          await activity(user);
          await user.audit();
        });
      }
    });
  }
}
