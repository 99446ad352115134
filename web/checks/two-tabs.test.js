// Two tabs do random things, and all that either of them showed must be in the library afterwards.
//
// $SEED and $STEPS choose another run.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { BACK_ENDS, launchBrowser, pgn, visit } from "./support.js";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 200);

/** Whole numbers below a limit, from the Park-Miller generator. */
function generator(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** The tab's place in a view: `study` or `match`. */
function place({ page }, part) {
  return page.evaluate((part) => JSON.parse(sessionStorage[`outflank.2.${part}`]), part);
}

async function goToView({ page, go }, view, content) {
  await go(view);
  await page.getByRole("region", { name: view }).locator(content).first().waitFor();
}

const analyse = (tab) => goToView(tab, "Analyse", ".notation");

/** Plays a random legal move, and gives its square once the board shows it. */
async function playAnyMove({ page, square }, random) {
  // A busy board still shows the last view's position, and its move might come out of turn.
  const clicked = await page.waitForFunction((choice) => {
    if (document.querySelector("main").ariaBusy === "true") return null;
    const legal = document.querySelectorAll(".legal");
    legal[choice % legal.length]?.click();
    return { name: legal[choice % legal.length]?.dataset.square };
  }, random(60));
  const { name } = await clicked.jsonValue();
  if (!name) return undefined;
  // A move from the other tab may have arrived first, and made this one illegal.
  const disc = square(name).locator(".disc");
  await disc.or(page.locator(".toast").getByText(name)).first().waitFor();
  return (await disc.count()) > 0 ? name : undefined;
}

/** Each action may return what it made: an entry's `id`, with a `line`, a `move` or a `text` in it. */
const ACTIONS = {
  async play({ tab, random }) {
    await goToView(tab, "Play", ".lead");
    const handOver = tab.page.getByRole("button", { name: "Play here" });
    await tab.page.locator(".legal").or(handOver).first().waitFor();
    const move = await playAnyMove(tab, random);
    return move && { id: (await place(tab, "match")).id, move };
  },

  async newGame({ tab }) {
    await goToView(tab, "Play", ".lead");
    if (await tab.page.getByRole("button", { name: "New game" }).count())
      await tab.press("New game");
  },

  async addMove({ tab, random }) {
    await analyse(tab);
    if (!(await playAnyMove(tab, random))) return undefined;
    const { id, line, ply } = await place(tab, "study");
    return { id, line: line.slice(0, ply) };
  },

  async branch(situation) {
    const { tab } = situation;
    await analyse(tab);
    const { ply } = await place(tab, "study");
    if (ply > 0) await tab.press("Previous move");
    await tab.atMove(Math.max(0, ply - 1));
    return ACTIONS.addMove(situation);
  },

  async comment({ tab, text }) {
    await analyse(tab);
    await tab.page.getByLabel("Comment", { exact: true }).evaluate((field, text) => {
      field.value += ` ${text}`;
      field.dispatchEvent(new Event("input"));
    }, text);
    await tab.page.locator(".tree").getByText(text).waitFor();
    return { id: (await place(tab, "study")).id, text };
  },

  async deleteAndUndo({ tab }) {
    await analyse(tab);
    const { ply } = await place(tab, "study");
    if (ply === 0) return;
    await tab.press("Delete move");
    await tab.page.locator(".toast").getByText("Undo").click();
    await tab.atMove(ply);
  },

  async newBoard({ tab }) {
    await analyse(tab);
    await tab.press("New board");
    await tab.atMove(0);
  },

  async paste({ tab, text }) {
    await tab.give(pgn(text, "Bea", "f5d6c3"));
    await tab.page.locator(".name").getByText(text).waitFor();
    return { id: (await place(tab, "study")).id, text };
  },

  async openLink({ tab, text, address }) {
    await tab.page.goto(`${address}#v=1&view=analyse&moves=e6f4&black=${text}`);
    await tab.page.locator(".name").getByText(text).waitFor();
    return { id: (await place(tab, "study")).id, text };
  },

  async openRecentEntry({ tab, random }) {
    await goToView(tab, "Library", "text=/^\\d+ entr/");
    const rows = tab.page.locator(".library li > button:first-child");
    const count = Math.min(2, await rows.count());
    if (count === 0) return;
    await rows.nth(random(count)).click();
    await tab.page.locator(".library").waitFor({ state: "detached" });
  },

  async reload({ tab }) {
    await tab.page.reload();
  },

  async close({ tab, tabs, address }) {
    await tab.page.close();
    tabs[tabs.indexOf(tab)] = await tab.newTab(address);
  },

  async killServer({ tab, tabs, host }) {
    if (!host.restart) return;
    await host.restart();
    await tab.page.close();
    const other = tabs.find((it) => it !== tab);
    await other.see(/^The engine has gone away/);
    const reloaded = other.page.waitForEvent("load");
    tabs[tabs.indexOf(tab)] = await tab.newTab(host.address);
    await reloaded;
  },
};
/** Making things is commoner than the rest. */
const CHOICES = [
  ...Object.keys(ACTIONS),
  ...Array(3).fill(["play", "addMove", "branch", "comment"]).flat(),
];

/** The line to each node of a tree. */
function lines({ square, children }, before = "") {
  return [before + square, ...children.flatMap((child) => lines(child, before + square))];
}

for (const [backEnd, start] of Object.entries(BACK_ENDS)) {
  test(`nothing is lost in ${STEPS} random actions in two tabs (${backEnd})`, async (context) => {
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const host = await (backEnd === "native" ? start("--level", "2") : start());
    context.after(host.stop);
    const address = host.address.split("#")[0];
    const tabs = [await visit(browser, host.address)];
    await tabs[0].see("Your move");
    tabs.push(await tabs[0].newTab(address));

    const [random, made, counts] = [generator(SEED), [], {}];
    for (let step = 0; step < STEPS; step++) {
      const [tab, name] = [tabs[random(2)], CHOICES[random(CHOICES.length)]];
      counts[name] = (counts[name] ?? 0) + 1;
      const situation = { tab, tabs, host, address, random, text: `T${step}x` };
      try {
        // Chromium draws a tab in the background only once a second, and each click waits for that.
        await tab.page.bringToFront();
        await tab.page.locator(".lead").first().waitFor();
        made.push(await ACTIONS[name](situation));
      } catch (cause) {
        throw new Error(`step ${step}, ${name}: ${await tab.page.locator("main").innerText()}`, {
          cause,
        });
      }
    }

    for (const { page } of tabs) await page.close();
    const { page, go, press, see } = await tabs[0].newTab(address);
    await go("Library");
    await see(/^\d+ entries$/);
    const [file] = await Promise.all([page.waitForEvent("download"), press("Save a backup")]);
    const { entries } = JSON.parse(await readFile(await file.path(), "utf8"));
    const trees = await page.evaluate(async (entries) => {
      const { ask } = await import("./engine.js");
      return Promise.all(entries.map(({ text }) => ask("entry", { source: text, edits: [] })));
    }, entries);
    const isKept = ({ id, line = [], move = "", text = "" }) => {
      const tree = trees[entries.findIndex((entry) => entry.id === id)];
      if (!tree) return false;
      const all = lines(tree.root);
      return (
        tree.sgf.includes(text) &&
        all.includes(line.join("")) &&
        all.some((it) => it.endsWith(move))
      );
    };
    const things = made.filter(Boolean);
    context.diagnostic(
      `${things.length} things in ${entries.length} entries: ${JSON.stringify(counts)}`,
    );
    assert(things.length > STEPS / 2);
    assert.deepEqual(
      things.filter((thing) => !isKept(thing)),
      [],
    );
  });
}
