// Nothing that a user makes is lost or misstated, on either back end.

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
  startServer,
  startSite,
  visit,
} from "./support.js";

const LOST_ON_TIME = `(;GM[Othello]PB[Ada]PW[Bea]TY[8]RE[-64:t]${SHORT_GAME.match(/../g)
  .map((square, ply) => `${"BW"[ply % 2]}[${square}]`)
  .join("")};)`;
/** White to move has one move, after which Black must pass. */
const BEFORE_A_PASS = `XO------${"-".repeat(16)}OXX-----${"-".repeat(8)}OX------${"-".repeat(16)} X`;

const tree = (page) => page.locator(".tree");
const comment = (page) => page.getByLabel("Comment", { exact: true });
const rows = (page) => page.locator(".library li");
const plainAddress = (host) => host.address.split("#")[0];

async function shareLink({ page, go, press }) {
  await go("Share");
  await page.locator("button:not([aria-disabled])").getByText("Copy link").waitFor();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await press("Close");
  return link;
}

async function download({ page, press }, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(button)]);
  return readFile(await file.path(), "utf8");
}

/** Ada and Bea's game, with a variation that has a comment and a mark. */
async function annotateGame({ page, go, give, press, see, atMove }) {
  await give(pgn("Ada", "Bea", "f5d6c3"));
  await see("The game in brief");
  await go("Analyse");
  await page.keyboard.type("f5f6e6");
  await atMove(3);
  await comment(page).pressSequentially("Sharp ] play");
  await press("Interesting");
  await tree(page).getByText("e6!?").waitFor();
}

async function makeDrill({ give, press, see }) {
  await give(pgn("Al", "Bea", SHORT_GAME));
  await see("The game in brief");
  await press("Next mistake");
  await press("Try again");
  await see("Find a better move");
}

const CASES = {
  async "a new game keeps the old one, and a stray key starts none"(user) {
    const { page, go, press, play, see, atMove } = user;
    await play("f5");
    await atMove(2);
    await press("New game");
    await atMove(0);
    await play("e6");
    await atMove(2);
    await press("Resign");
    await see("Black resigned. Take back to play on.");
    await press("Take back");
    for (const key of ["Space", "Enter"]) await page.keyboard.press(key);
    await see("Your move");
    await atMove(2);

    await go("Review");
    await page.getByRole("button", { name: /^1 Black e6/ }).waitFor();
    await go("Library");
    await see("2 entries");
    await rows(page).last().getByRole("button").first().click();
    await page.locator('[data-square="f5"] .disc').waitFor();
    await see("Your move");
  },

  async "a file and a link hold the whole tree, and the game as it was played"(user, host) {
    const { page, go, press, give, atMove } = user;
    await annotateGame(user);
    await go("Share");
    await page.locator("button:not([aria-disabled])").getByText("Save file").waitFor();
    const file = await download(user, "Save file");
    assert.match(
      file,
      /PB\[Ada\].*;B\[f5\]\(;W\[d6\];B\[c3\]\)\(;W\[f6\];B\[e6\].*Sharp \\] play/s,
    );
    await page.getByLabel("Format").selectOption("ggf");
    await page
      .locator("dialog .news")
      .getByText(/variation/)
      .waitFor();
    await press("Close");
    assert.equal(await page.locator(".side-X .name").textContent(), "Black");
    const link = await shareLink(user);

    await press("New board");
    await atMove(0);
    await give(`Look at this: ${link}.`);
    await atMove(3);
    await tree(page).getByText("Sharp ] play").waitFor();

    const friend = await visit(browser, host.address);
    await friend.see("Your move");
    await friend.page.goto(link);
    await tree(friend.page).getByText("e6!?").waitFor();
    await friend.page.goto(link.slice(0, -20));
    await friend.see(/cut short or damaged/);
    await friend.leave();
  },

  async "pasting, a new board, setting up and a link in a new tab replace nothing"(user, host) {
    const { page, go, press, give, see, square, atMove } = user;
    await annotateGame(user);
    await give("e6f4");
    await atMove(2);
    await press("New board");
    await page.keyboard.type("c4");
    await atMove(1);
    await press("Set up");
    await square("a1").click();
    await page.reload();
    await square("a1").locator(".disc").waitFor();
    await page.getByRole("button", { name: "Done" }).press("Enter");
    await page.locator(".panel:focus").waitFor();
    const second = await user.newTab(`${plainAddress(host)}#v=1&view=analyse&moves=d3c5&black=Cy`);
    await second.atMove(2);

    await go("Library");
    await see("5 entries");
    await rows(page).getByText("Ada – Bea").click();
    await tree(page).getByText("Sharp ] play").waitFor();
  },

  async "every edit can be undone, and no variation becomes the players' game"(user) {
    const { page, press, see, atMove } = user;
    await annotateGame(user);
    await page.keyboard.press("ArrowUp");
    await page.locator(".tree [aria-current=true]").getByText("d6").waitFor();
    await press("Delete move");
    await tree(page).getByText("d6").waitFor({ state: "detached" });
    await page.locator(".tree > .variation").getByText("f6").waitFor();
    await page.keyboard.press("Control+z");
    await tree(page).getByText("c3").waitFor();
    for (const _ of ["mark", "comment"]) await page.keyboard.press("Control+z");
    await tree(page).getByText("Sharp").waitFor({ state: "detached" });
    await press("Redo");
    await tree(page).getByText("Sharp ] play").waitFor();

    await page.keyboard.press("ArrowDown");
    await atMove(2);
    await press("Make main line");
    await see("Analysis of Ada – Bea");
    await page.goBack();
    await page.locator(".tree > .variation").getByText("f6").waitFor();
  },

  async "a move tried after a pasted game is a variation"({ page, give, play, atMove }) {
    await give("f5d6c3");
    await atMove(3);
    await play("d3");
    await page.locator(".variation").getByText("d3").waitFor();
  },

  async "two tabs share an entry, and an undo in one leaves the other's work"(user, host) {
    await annotateGame(user);
    const second = await user.newTab(plainAddress(host));
    await second.atMove(3);
    await second.page.keyboard.type("f4");
    await tree(user.page).getByText("f4").waitFor();
    await user.press("Undo");
    await tree(second.page).getByText("e6!?").waitFor({ state: "detached" });
    await tree(second.page).getByText("f4").waitFor();
  },

  async "one tab runs the clock, and a take-back earns no time"(user, host) {
    const { page, play, press, see, atMove } = user;
    await page.getByLabel("Opponent").selectOption("skill 1");
    await page.getByLabel("Clock").selectOption("15+10");
    await play("f5");
    await atMove(2);
    await see(/^Skill 1 .* 15 min/);
    assert.equal(await page.getByLabel("Opponent").count(), 0);
    const second = await user.newTab(plainAddress(host));
    await second.atMove(2);
    await see("Another tab is running this game.");
    await press("Take back");
    await second.see("Another tab is running this game.");
    await second.atMove(0);
    assert.equal(await second.page.locator(".side-O .clock").textContent(), "15:00");
    await second.page.locator(".side-X .clock").getByText(/^14:5/).waitFor();
  },

  async "the result is the record's, also in its link"(user) {
    const { page, give, press, see } = user;
    const seeResult = async () => {
      await page.locator(".side-X").getByText("Out of time").waitFor();
      await page.locator(".side-O").getByText("Won").waitFor();
    };
    await give(LOST_ON_TIME);
    await see("The game in brief");
    await press("End of the game");
    await seeResult();
    const link = await shareLink(user);
    await give("(;GM[2]PB[Cy]RE[W+R];B[f5];W[d6])");
    await page.locator(".name").getByText("Cy").waitFor();
    await press("End of the game");
    await page.locator(".side-X").getByText("Resigned").waitFor();
    await give(link);
    await seeResult();
  },

  async "a drill's outcome survives a reload, and its own mistake never passes"(user) {
    const { page, go, press, play, see } = user;
    await makeDrill(user);
    const [, mistake] = /played (..) here/.exec(await page.locator(".two-lines").textContent());
    await play(mistake);
    await see(/^That is the mistake from the game/);
    await press("Show answer");
    const best = await page.locator(".square:has(.sign.best)").getAttribute("data-square");
    await page.reload();
    await play(best);
    await see("It will come back once more.");
    await press("Next");
    await see("Find a better move");
    await play(best);
    await see(/so it leaves your list/);
    await page.reload();
    await see("No mistakes to practise");

    await go("Review");
    await press("Start of the game");
    await page.locator(".judgement button.link").first().click();
    await see(/is a (blunder|mistake)/);
  },

  async "a missed puzzle shows its refutation"({ page, go, press, see }) {
    await go("Practise");
    await see("Exactly one move wins. Find it.");
    await press("Show answer");
    await page.locator(".sign.best").waitFor();
    await page.locator(".legal:not(:has(.sign))").first().click();
    await page.getByRole("group", { name: "Refutation" }).getByRole("button").last().click();
    await page
      .locator(".state")
      .getByText(/Won|Draw/)
      .first()
      .waitFor();
    await press("Try again");
    await page.locator(".sign.wrong").waitFor();
  },

  async "a forced pass stays on the screen"({ page, give, press, play, see, atMove }) {
    await give(BEFORE_A_PASS);
    await press("Play from here");
    await see("Your move");
    await play("c1");
    await atMove(3);
    await page
      .locator(".news")
      .getByText(/^You had no legal move/)
      .waitFor();
  },

  async "a solve outlasts stepping, keeps the other values, and Stop holds for one position"(user) {
    const { page, go, press, see, atMove } = user;
    const values = page.locator(".square .value");
    await go("Analyse");
    await page.keyboard.type("f5d6c3");
    await atMove(3);
    await values.nth(3).waitFor();
    await press("Solve");
    await see(/^Solving 57 empty squares/);
    await press("Previous move");
    await press("Back to the solve");
    await atMove(3);
    await see(/^Solving 57 empty squares/);
    page.on("dialog", (dialog) => dialog.accept());
    await press("Stop");
    await see("Go on");
    assert.equal(await values.count(), await page.locator(".legal").count());
    await page.keyboard.type("d3");
    await atMove(4);
    await values.first().waitFor();
  },

  async "entries are named, filed, searched and deleted into a bin"(user) {
    const { page, go, give, press, see, audit } = user;
    await annotateGame(user);
    await press("Name and collection");
    await page.getByLabel("Name", { exact: true }).fill(HOSTILE_NAME);
    await page.getByLabel("Collection", { exact: true }).fill("Club");
    await press("Save");
    await give(pgn("Zoë", "Cy", "f5d6c3d3c4"));
    await see("The game in brief");
    await press("End of the game");
    await go("Library");
    await see("2 entries");
    await audit();
    const only = async (title) => {
      await see("1 entry");
      await rows(page).getByText(title, { exact: true }).waitFor();
    };
    for (const [search, title] of [
      ["zoe", "Zoë – Cy"],
      ["ad be", HOSTILE_NAME],
      ["tige", "Zoë – Cy"],
    ]) {
      await page.getByLabel("Search").fill(search);
      await only(title);
    }
    await page.getByLabel("Search").fill("");
    await press("With this position");
    await only("Zoë – Cy");
    await press("With this position");
    await page.getByLabel("Show").selectOption("Club");
    await only(HOSTILE_NAME);

    const discard = async () => {
      await rows(page).getByLabel(`delete ${HOSTILE_NAME}`).click();
      await press("Move to the bin");
      await page.getByLabel("Show").selectOption("Bin (1)");
      await only(HOSTILE_NAME);
    };
    await discard();
    await rows(page).getByLabel("Restore").click();
    await see("0 entries");
    await page.getByLabel("Show").selectOption("Club");
    await discard();
    page.on("dialog", (dialog) => dialog.accept());
    await press("Empty the bin");
    await see("0 entries");
    assert(await page.evaluate(() => !window.hacked));
  },

  async "a game keeps its review"({ page, give, see }) {
    await give(pgn("Al", "Bea", SHORT_GAME));
    await see("The game in brief");
    await page.locator(".progress").waitFor({ state: "detached" });
    await page.addInitScript(() => {
      const watch = () => {
        window.hasReviewed ||= document.querySelector(".progress") !== null;
      };
      new MutationObserver(watch).observe(document, { subtree: true, childList: true });
    });
    await page.reload();
    await see("The game in brief");
    assert.equal(await page.evaluate(() => window.hasReviewed), false);
  },
};

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

async function open(context, host, screen) {
  context.after(host.stop);
  const user = await visit(browser, host.address, screen);
  context.after(user.leave);
  await user.page.locator(".lead").waitFor();
  await user.page.locator(".banner").waitFor({ state: "detached" });
  return user;
}

for (const [backEnd, start] of Object.entries(BACK_ENDS)) {
  describe(backEnd, () => {
    for (const [name, run] of Object.entries(CASES)) {
      test(`${name} (${backEnd})`, async (context) => {
        const host = await start();
        const user = await open(context, host);
        await run(user, host);
        await user.audit();
      });
    }

    test(`all that release 51ce4a0 stored moves into the library (${backEnd})`, async (context) => {
      const host = await start();
      const stored = JSON.parse(
        await readFile(new URL("data/storage-51ce4a0.json", import.meta.url)),
      );
      const origins = [{ ...stored, origin: new URL(host.address).origin }];
      const screen = { ...SCREENS.desk, storageState: { cookies: [], origins } };
      const { page, go, press, see, atMove, audit } = await open(context, host, screen);
      await atMove(4);
      await page.reload();
      await atMove(4);
      const moves = await tree(page).getByRole("button").allTextContents();
      assert.equal(moves.join(" "), "1e6 2f4 2f6 3f5 4d6 4f4 3e3 4f6 5g5 6d6 7e7 8f5 9c5");
      assert.equal(await page.locator(".square").first().getAttribute("data-square"), "a8");
      await go("Share");
      await page.locator("button:not([aria-disabled])").getByText("Save file").waitFor();
      assert.match(await page.getByLabel("The game as text").inputValue(), /BR\[1850\]/);
      await press("Close");
      await go("Review");
      await page.getByRole("row", { name: /Al 36\.3/ }).waitFor();
      await press("Next mistake");
      await see(/is a (blunder|mistake)/);
      await see("3 games");
      await go("Practise");
      await see("Find a better move");
      await go("Play");
      await atMove(2);
      await see(/^Skill 5 .* 15 min/);
      assert.equal(await page.locator(".side-O .clock").textContent(), "15:10");
      await go("Library");
      await see("2 entries");
      await audit();
    });
  });
}

test("a backup restores on the other back end, by merging", async (context) => {
  const [site, native] = [
    await open(context, await startSite()),
    await open(context, await startServer()),
  ];
  await annotateGame(site);
  await makeDrill(site);
  await site.go("Library");
  await native.give({ "backup.json": await download(site, "Save a backup") });
  await native.see(/^The backup was merged/);
  await native.go("Practise");
  await native.see("My mistakes (1)");

  for (const [user, move] of [
    [site, "c4"],
    [native, "d3"],
  ]) {
    await user.go("Library");
    await rows(user.page).getByText("Ada – Bea").click();
    await user.atMove(3);
    await user.press("Start of the game");
    await user.play(move);
    await user.atMove(1);
    await user.go("Library");
  }
  const buffer = Buffer.from(await download(native, "Save a backup"));
  const file = { name: "backup.json", mimeType: "application/json", buffer };
  await site.page
    .locator("input[type=file]")
    .setInputFiles({ ...file, buffer: buffer.subarray(0, 200) });
  await site.see(/cut short or damaged/);
  await site.page.locator("input[type=file]").setInputFiles(file);
  await site.see(/^The backup was merged/);
  await site.see("2 entries");
  await site.go("Analyse");
  for (const text of ["c4", "d3", "Sharp ] play"]) await tree(site.page).getByText(text).waitFor();
});

test("the folder outlives the browser and the server, and --skill spares a game", async (context) => {
  const host = await startServer();
  const user = await open(context, host);
  await user.play("f5");
  await user.atMove(2);
  await host.restart("--skill", "2");
  const { page, press, see, atMove } = await user.newTab(host.address);
  await atMove(2);
  await see(/^Skill 3/);
  await user.see(/^Skill 3/);
  await press("New game");
  await see(/^Skill 2/);

  const link = `${plainAddress(host)}#v=1&view=analyse&moves=e6f4c3`;
  const elsewhere = await visit(browser, link);
  context.after(elsewhere.leave);
  await elsewhere.see(/no key to the engine/);
  await elsewhere.page.goto(host.address);
  await elsewhere.atMove(3);
  await elsewhere.go("Library");
  await rows(elsewhere.page).getByText("You – Outflank, skill 3").waitFor();
  await page.close();
});

test("the site says at once when its storage is full, and saves when it can", async (context) => {
  const { page, play, see, atMove } = await open(context, await startSite());
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      const { transaction } = this;
      const value = new DOMException("", "QuotaExceededError");
      Object.defineProperty(transaction, "error", { value }).abort();
    };
  });
  await play("f5");
  await see(/^Your work is not being saved. The browser’s storage is full/);
  await atMove(2);
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await atMove(2);
  await page.locator(".banner").waitFor({ state: "detached" });
});

test("a slow site says that its engine is loading", async (context) => {
  const host = await startSite((name) => name === "starter.bin" && new Promise(() => {}));
  context.after(host.stop);
  const { see, leave } = await visit(browser, host.address);
  context.after(leave);
  await see("The engine is loading…");
});

test("a comment survives a reload that comes before the engine has it", async (context) => {
  const { page, give, atMove } = await open(context, await startSite());
  await give("f5d6c3");
  await atMove(3);
  await comment(page).waitFor();
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await comment(page).pressSequentially("Too quick");
  await page.reload();
  await tree(page).getByText("Too quick").waitFor();

  await comment(page).fill("Later");
  await tree(page).getByText("Later").waitFor();
  await page.reload();
  await tree(page).getByText("Later").waitFor();
});

test("Share offers nothing until there is a position", async (context) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const host = await startSite((name) => name.endsWith(".bin") && released);
  context.after(host.stop);
  const { page, go, see, leave } = await visit(
    browser,
    `${host.address}#v=1&view=analyse&moves=f5d6`,
  );
  context.after(leave);
  await go("Share");
  await see("There is nothing on the board yet.");
  release();
  await page.locator("button:not([aria-disabled])").getByText("Copy link").waitFor();
  assert.match(await page.getByLabel("Link", { exact: true }).inputValue(), /moves=f5d6/);
});

test("a select shows its value when that option arrives late", async (context) => {
  const { page } = await open(context, await startServer());
  const shown = await page.evaluate(async () => {
    const { draw, h } = await import("./dom.js");
    const parent = document.createElement("div");
    const option = (value) => h("option", { value }, value);
    for (const values of [["a"], ["a", "b"]])
      draw(parent, h("select", { value: "b" }, values.map(option)));
    return parent.firstChild.value;
  });
  assert.equal(shown, "b");
});
