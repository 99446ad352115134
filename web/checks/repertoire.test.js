// A repertoire from its building to its drills, on a phone.

import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { BACK_ENDS, launchBrowser, SCREENS, visit } from "./support.js";

const DAY = 24 * 60 * 60 * 1000;
const GAMES = `black,white,moves\n${"Bo,Ann Lee,f5f4e3f6\n".repeat(4)}`;

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

for (const [backEnd, start] of Object.entries(BACK_ENDS)) {
  const open = async (context, screen) => {
    const host = await start();
    const user = await visit(browser, host.address, screen);
    context.after(() => user.page.context().close().then(host.stop));
    await user.go("Repertoire");
    await user.see("Build a repertoire");
    return user;
  };

  test(`one is built against a player, changed and checked (${backEnd})`, async (context) => {
    const { page, go, press, play, see, atMove, audit } = await open(context, SCREENS.desk);
    const file = { name: "club.csv", mimeType: "text/csv", buffer: Buffer.from(GAMES) };
    await page.locator(".panel input[type=file]").setInputFiles(file);
    await page.getByRole("combobox", { name: "Player" }).fill("ann");
    await page.getByRole("option", { name: /Ann Lee/ }).click();
    await page.getByLabel("I can learn").selectOption("10");
    await press("Build");
    await see(/^10 positions to learn/);
    await see("The likeliest holes");
    await audit();
    for (const [ply, square] of ["f5", "f4", "g3"].entries()) {
      await play(square);
      await atMove(ply + 1);
    }
    await press("Make it my move");
    await see("Unsound moves");

    await press("Check");
    await page.locator(".panel textarea").fill("f5f4e3f6");
    await press("Check these games");
    await see(/^You \(Black\) left the repertoire at move 3 with e3.* Your move is g3\.$/);
    await audit();
    await go("Explore");
    await see("Traps for Black");
  });

  test(`a file with a repertoire opens as one (${backEnd})`, async (context) => {
    const { page, go, give, play, see, atMove } = await open(context, SCREENS.phone);
    await go("Analyse");
    await give({ "black.sgf": "(;GM[2]XT[Repertoire:black];B[f5];W[d6];B[c3])" });
    await see("0 learned, 0 due, 2 new.");
    await play("f5");
    await atMove(1);
    await page.reload();
    await atMove(1);
  });

  test(`a build shows its progress, and can be stopped (${backEnd})`, async (context) => {
    const { page, press, see } = await open(context, SCREENS.phone);
    await page.getByLabel("I can learn").selectOption("600");
    await press("Build");
    await page.locator('[aria-label="Building"][aria-valuenow]').waitFor();
    await press("Stop");
    await page.getByLabel("I can learn").selectOption("10");
    await press("Build");
    await see(/^10 positions to learn/);
  });

  test(`a drill's history survives a reload and a backup, and time brings it back (${backEnd})`, async (context) => {
    const { page, go, press, play, see, atMove, audit } = await open(context, SCREENS.phone);
    await press("Enter them on the board");
    await see(/^Play another move/);
    await play("f5");
    await atMove(1);
    await press("Add this line");
    await see("0 learned, 0 due, 1 new.");
    await press("Drill");
    await press("Show answer");
    await see("0 learned, 1 due, 0 new.");
    await play("d3");
    await press("Next line");
    await audit();
    await play("f5");
    await see(/^1 learned, 0 due/);
    await page.reload();
    await see("Nothing is due");

    await go("Library");
    const [backup] = await Promise.all([page.waitForEvent("download"), press("Save a backup")]);
    const elsewhere = await open(context, SCREENS.phone);
    await elsewhere.give({ "backup.json": await readFile(await backup.path(), "utf8") });
    await elsewhere.see(/^The backup was merged/);
    await elsewhere.go("Repertoire");
    await elsewhere.see(/^1 learned, 0 due/);

    await go("Repertoire");
    await see("Nothing is due");
    await page.clock.setFixedTime(Date.now() + 2 * DAY);
    await page.reload();
    await see("0 learned, 1 due, 0 new.");
  });
}
