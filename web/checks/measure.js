// Times the board as a user meets it, on both back ends, with 5,000 entries in the library:
//
//   OUTFLANK=... SITE=... node web/checks/measure.js [WTHOR_FILE...]

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BACK_ENDS, launchBrowser, visit } from "./support.js";

const MOVES = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b6f3f6f7e1e2f1e7g3c7g4g5d8".match(/../g);

const GAME =
  "f5d6c4g5d7e3f3c7d3c2f4d2c3e2g4f2g3h2h3b4h1h4g1e1e6c5g2h5c6e7b6a5d1c1h6b5d8c8g6f6b8h7h8b7a8a7g7f7a3b3g8f8e8a6a4a2f1b2b1";

/** Gives the library 5,000 copies of a whole game, each with another player. */
async function fillLibrary(page, host) {
  const sgf = await page.evaluate(async (moves) => {
    const { ask } = await import("./engine.js");
    return (await ask("entry", { source: { moves, black: "NAME" }, edits: [] })).sgf;
  }, GAME.match(/../g));
  const entries = Array.from({ length: 5000 }, (_, index) => ({
    id: index.toString(16).padStart(16, "0"),
    text: sgf.replace("NAME", `Player ${index}`),
    changed: index,
  }));
  if (host.library) {
    for (const { id, text } of entries) writeFileSync(join(host.library, `${id}.sgf`), text);
    return;
  }
  await page.evaluate(async (entries) => {
    const opening = indexedDB.open("outflank.library");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("entries", "readwrite");
    for (const entry of entries) transaction.objectStore("entries").put(entry);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, entries);
}

async function timeOf(action) {
  const began = performance.now();
  await action();
  return [performance.now() - began];
}

/** The times from a reload to the first frame that asks for a move, by the page's own clock. */
async function loadingTimes(page) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    await page.waitForTimeout(1500);
    await page.reload({ waitUntil: "commit" });
    const shownAt = () => document.body?.textContent.includes("Your move") && performance.now();
    times.push(await (await page.waitForFunction(shownAt)).jsonValue());
  }
  return times;
}

/** In the page: the time from a click on a square until the next values are in the page, and in a frame. */
async function timeToValues(square) {
  const began = performance.now();
  document.querySelector(`[data-square="${square}"]`).click();
  const isShown = () =>
    document.querySelector(`[data-square="${square}"] .last`) &&
    document.querySelector(".square .value");
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => isShown() && resolve(observer.disconnect()));
    observer.observe(document.body, { subtree: true, childList: true });
  });
  const written = performance.now() - began;
  await new Promise(requestAnimationFrame);
  return { written, framed: performance.now() - began };
}

/** In the page: the time from a click on Stop until the engine has done the next job. */
async function timeToStop() {
  const { send } = await import("./engine.js");
  const began = performance.now();
  [...document.querySelectorAll("button")].find((it) => it.textContent === "Stop").click();
  await Promise.resolve();
  await new Promise((resolve) => send({ job: "choose", game: { moves: [] }, skill: 1 }, resolve));
  return performance.now() - began;
}

/** In the page: the time of each frame while the list scrolls by three rows a frame. */
async function scrollFrames() {
  const times = [await new Promise(requestAnimationFrame)];
  while (times.length <= 120) {
    document.querySelector(".games").scrollTop += 168;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

function print(name, times) {
  const [median, most] = [0.5, 1].map(
    (share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))],
  );
  console.log(
    `${name}: median ${median.toFixed(0)} ms, most ${most.toFixed(0)} ms, of ${times.length}`,
  );
}

const browser = await launchBrowser();
for (const [name, start] of Object.entries(BACK_ENDS)) {
  if (name === "WebAssembly" && !process.env.SITE) continue;
  const host = await start();
  const { page, go, press, see, leave } = await visit(browser, host.address);
  await see("Your move");
  print(`${name}, loading with an empty library`, await loadingTimes(page));
  await fillLibrary(page, host);
  print(`${name}, loading`, await loadingTimes(page));
  const openLibrary = () => go("Library").then(() => page.locator(".library li").first().waitFor());
  print(`${name}, the library's first rows`, await timeOf(openLibrary));
  print(`${name}, its other rows`, await timeOf(() => see("5,000 entries")));
  const search = () =>
    page
      .getByLabel("Search")
      .fill("4321")
      .then(() => see("1 entry"));
  print(`${name}, a search`, await timeOf(search));

  await go("Analyse");
  await page.locator(".square .value.book").first().waitFor();
  const [values, stops] = [[], []];
  for (const square of MOVES) {
    values.push(await page.evaluate(timeToValues, square));
    await page.waitForTimeout(200);
  }
  for (let round = 0; round < 8; round++) {
    await press("Previous move");
    await press("Solve");
    await page.waitForTimeout(500);
    stops.push(await page.evaluate(timeToStop));
  }
  for (const until of ["written", "framed"])
    print(
      `${name}, values ${until}`,
      values.map((times) => times[until]),
    );
  print(`${name}, stop`, stops);

  await go("Repertoire");
  await page.getByLabel("I can learn").selectOption("150");
  const build = () => press("Build").then(() => see(/^150 positions to learn/));
  print(`${name}, building a repertoire of 150 positions`, await timeOf(build));

  if (process.argv.length > 2) {
    await go("Open");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Choose files…")]);
    const began = performance.now();
    await chooser.setFiles(process.argv.slice(2));
    await page.locator(".games button").first().waitFor();
    print(`${name}, opening ${await page.locator(".filter .note").textContent()}`, [
      performance.now() - began,
    ]);
    print(`${name}, a frame of scrolling`, await page.evaluate(scrollFrames));
  }
  await leave();
  await host.stop();
}
await browser.close();
