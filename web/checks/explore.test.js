// Choosing among the loaded games, and installing the site.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { BACK_ENDS, launchBrowser, pgn, SCREENS, startSite, visit } from "./support.js";

const game = (black, white, event, year, moves) =>
  `[Event "${event}"]\n[Date "${year}"]\n${pgn(black, white, moves)}`;
const LEEDS =
  game("Osei Kofi", "Vale Ines", "Leeds", 2020, "f5d6") +
  game("Vale Ines", "Osei Kofi", "Leeds", 2021, "f5f6");
const YORK =
  game("Vale Ines", "Osei Kofi", "York", 2022, "f5f4") +
  game("Vale Ines", "Osei Ama", "York", 2022, "f5d6");

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

for (const [name, start] of Object.entries(BACK_ENDS)) {
  test(`files add up, and Explore shows what one opponent plays (${name})`, async (context) => {
    const host = await start();
    context.after(host.stop);
    const user = await visit(browser, host.address, SCREENS.phone);
    const { page, go, press, play, see, use, audit } = user;
    const choose = async (label, text) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(label)]);
      assert(await chooser.element().evaluate((input) => input.isConnected));
      await chooser.setFiles({ name: "club.pgn", mimeType: "", buffer: Buffer.from(text) });
    };
    await go("Explore");
    await page.getByRole("link", { name: "WTHOR" }).waitFor();
    await choose("Open games", LEEDS);
    await see("2 games opened.");
    await choose("Add files", LEEDS + YORK);
    await see("4 games opened, of which 2 were new.");
    await page.reload();
    await play("f5");
    await see("4 of your 4 games reached this position.");

    await press("Filter");
    await page.getByRole("combobox", { name: "Player" }).fill("os");
    await page.getByRole("option", { name: "Osei Ama 1 game" }).waitFor();
    await audit();
    await use(page.getByRole("option", { name: "Osei Kofi 3 games" }));
    await press("White");
    await see("2 games here: Osei Kofi as White. Their own moves:");
    // All this happens before the engine can answer for the new years.
    const event = await page.getByRole("combobox", { name: "Event" }).elementHandle();
    await page.getByRole("combobox", { name: "To", exact: true }).evaluate((to, event) => {
      Object.assign(to, { value: "2021" }).dispatchEvent(new Event("change"));
      Object.assign(event, { value: "lee" }).dispatchEvent(new Event("input"));
      event.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    }, event);
    await see("1 game here: Osei Kofi as White · 2020-2021 · lee. Their own moves:");
    await page.getByRole("row", { name: /^f6 Diagonal .* 1 / }).waitFor();

    // A half-typed name is not in force, so it does not stay in its field.
    await page.getByRole("combobox", { name: "Player" }).fill("Vale");
    await page.keyboard.press("Tab");
    assert.equal(await page.getByRole("combobox", { name: "Player" }).inputValue(), "Osei Kofi");

    page.once("dialog", (question) => question.accept());
    await press("Unload all");
    await see("No games are loaded.");
    await page.reload();
    await choose("Open games", YORK);
    await see("2 of your 2 games reached this position.");
    await user.leave();
  });
}

test("the site says that it is loading, and can be installed as an app", async (context) => {
  const release = {};
  const hold = (name) => [
    name,
    new Promise((resolve) => Object.assign(release, { [name]: resolve })),
  ];
  const held = new Map(["main.js", "starter.bin"].map(hold));
  const host = await startSite((name) => held.get(name));
  // Chromium installs nothing from a private window, so this needs a profile.
  const profile = await mkdtemp(join(tmpdir(), "outflank-"));
  const session = await launchBrowser(profile);
  context.after(async () => {
    host.stop();
    await session.close();
    await rm(profile, { recursive: true });
  });
  const page = await session.newPage();
  await page.goto(host.address, { waitUntil: "commit" });
  await page.getByText("Loading Outflank").waitFor();
  release["main.js"]();
  await page.locator(".banner").waitFor();
  release["starter.bin"]();

  const tools = await session.newCDPSession(page);
  assert.deepEqual((await tools.send("Page.getAppManifest")).errors, []);
  assert.deepEqual((await tools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
});
