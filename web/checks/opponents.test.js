// Opponents for people: a handicap, a skill that adapts, and playing like a loaded player.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BACK_ENDS, launchBrowser, pgn, visit } from "./support.js";

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

for (const [name, start] of Object.entries(BACK_ENDS)) {
  test(`${name}: a handicap, an adapting skill and a player's likeness`, async (context) => {
    const host = await start();
    context.after(() => host.stop());
    const user = await visit(browser, host.address);
    const { page, press, play, see, atMove, square, give, go, audit } = user;
    const label = (name) => square(name).getAttribute("aria-label");

    await page.getByLabel("Next game").selectOption("adapt");
    await page.getByLabel("Opening").selectOption("handicap 2");
    await square("a1").and(page.getByLabel(/black/i)).waitFor();
    await play("f5");
    await atMove(2);
    for (const corner of ["a1", "h8"]) assert.match(await label(corner), /black/i);
    assert.doesNotMatch(await label("h1"), /black/i);
    await press("Resign");
    await see("Your next game is against skill 2.");
    await press("New game");
    assert.equal(await page.getByLabel("Opponent").inputValue(), "skill 2");

    await page.getByLabel("Opening").selectOption("standard");
    await give({ "club.pgn": pgn("Bea", "Cy", "f5f4e3") + pgn("Di", "Cy", "f5f4e3f6") });
    await page.locator(".games button").first().waitFor();
    await go("Play");
    await page.getByRole("combobox", { name: "Player" }).fill("c");
    await page.getByRole("option", { name: /^Cy/ }).click();
    await press("Play like Cy");
    await see(/^Like Cy · Skill/);
    await audit();
    await play("f5");
    await atMove(2);
    assert.match(await label("f4"), /white/i);
    await user.leave();
  });
}
