// Every view at every size: nothing overlaps or is cut off, and on a usual phone the view's main
// job needs no scrolling. With $SCREENSHOTS set to a folder, each is also saved there as a picture.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, pgn, SCREENS, startServer, visit } from "./support.js";

const USUAL_PHONE = "390x720";
const SIZES = ["320x568", USUAL_PHONE, "568x320", "844x390", "820x1180", "1024x680", "1440x900"];

const LONG_NAME = "Wolfeschlegelsteinhausen Hubert";
const GAME = "f5d6c4g5d7e3f3c7d3c2f4d2c3e2g4f2g3h2h3b4h1h4g1e1e6c5g2h5c6e7";
const CLUB =
  pgn(LONG_NAME, "Featherstonehaugh Marguerite", GAME) +
  `[Date "2020"]\n[Result "40-24"]\n${pgn("Osei Kofi", LONG_NAME, "f5d6c3d3c4")}`.repeat(1200) +
  pgn("Osei Ama", "Vale Ines", "f5f6e6").repeat(30);

/** Each brings the page to a state, and returns the selectors of what the user needs there. */
const STATES = {
  async start({ see }) {
    await see("Your move");
    return [".headline", ".form select"];
  },

  async play({ page, play, atMove, press, see }) {
    await page.getByLabel("Clock").selectOption("15+10");
    await play("f5");
    await atMove(2);
    await press("Hint");
    await see(/^Try [a-h][1-8]$/);
    return [".headline", ".lead .actions"];
  },

  async repertoire({ go, press, see }) {
    await go("Repertoire");
    await press("Enter them on the board");
    await see(/^Play another move/);
    return [".headline", ".two-lines"];
  },

  async analyse({ go, give, press, use, atMove, page }) {
    await give("f5d6c3d3c4f4c5b3c2e6c6b4b5d2");
    await go("Analyse");
    await atMove(14);
    await press("Previous move");
    await use(page.locator(".legal:not([data-square=d2])").first());
    await page
      .getByLabel("Comment", { exact: true })
      .fill("A quieter way, which keeps the centre.");
    await page.locator(".comment").waitFor();
    await page.locator(".best-line button").nth(5).waitFor();
    return [".headline", ".best-line", ".lead .actions"];
  },

  async lopsided({ go, give, atMove, page }) {
    await give("e6f4e3f6g5d6e7");
    await go("Analyse");
    await atMove(7);
    await page.locator(".board .best", { hasText: /^\+\d\d\.\d/ }).waitFor();
    return [".headline"];
  },

  async review({ give, press, see }) {
    await give(pgn(LONG_NAME, "Featherstonehaugh Marguerite", GAME));
    await see("The game in brief");
    await press("Next mistake");
    await see(/ is a (mistake|blunder)/);
    return [".headline", ".graph", ".judgement p", ".judgement .actions"];
  },

  async games({ give, page }) {
    await give({ "club.pgn": CLUB });
    await page.locator(".games li").nth(4).waitFor();
    return [".filter", ".games li:nth-child(4)"];
  },

  async explore({ go, give, play, see }) {
    await go("Explore");
    await give({ "club.pgn": CLUB });
    await play("f5");
    await see(/1,231 games/);
    return [".headline", "tbody tr:nth-child(3)"];
  },

  async filters(user) {
    const { page, press } = user;
    await STATES.explore(user);
    await press("Filter");
    await page.getByRole("combobox", { name: "Player" }).fill("wol");
    await user.use(page.getByRole("option", { name: LONG_NAME }));
    await page.getByRole("combobox", { name: "Player" }).fill("os");
    await page.getByRole("option", { name: "Osei Ama" }).waitFor();
    return ["[role=listbox]", "tbody tr:nth-child(3)"];
  },

  async practise({ go, see, press, page, use }) {
    await go("Practise");
    await see(/ to play and win$/);
    await press("Show answer");
    await page.locator(".sign.best").waitFor();
    await use(page.locator(".legal:not(:has(.sign))").first());
    await page.locator(".refutation").waitFor();
    return [".headline", ".lead p", ".refutation"];
  },

  async library({ go, give, atMove, see, page }) {
    for (const moves of ["f5d6", "f5f6e6", "f5f4e3f6"]) {
      await give(moves);
      await atMove(moves.length / 2);
    }
    await give(pgn(LONG_NAME, "Vale Ines", GAME));
    await see("Vale Ines");
    await go("Library");
    await page.locator(".rows li").nth(3).waitFor();
    return [".filter", ".rows li:nth-child(4)"];
  },

  async lesson({ go, press, see }) {
    await go("Learn");
    await press("Begin");
    await press("Try it");
    await press("Hint");
    await see(/^Problem 1 of/);
    return [".headline", ".news"];
  },

  async counting({ go, press, page }) {
    await go("Learn");
    await press("Practise counting");
    await page.getByLabel("Discs", { exact: true }).fill("64");
    await press("Check");
    await page.locator(".news").waitFor();
    return [".headline", ".news", ".counter"];
  },

  async share({ go, page }) {
    await go("Share");
    await page.getByRole("dialog").waitFor();
    return ["dialog .actions"];
  },
};

/** Runs in the page. Describes each control or line of text that is cut off or overlaps another. */
function layoutFaults() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const CONTROLS = "button:not(.grip), a, input, select, textarea, .board, .graph, .count";
  const parts = [...root.querySelectorAll(CONTROLS)].map((element) => ({
    element,
    holder: element.parentElement,
    name: element.ariaLabel ?? element.textContent.slice(0, 30),
    box: element.getBoundingClientRect(),
  }));
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [element, name] = [texts.currentNode.parentElement, texts.currentNode.data.trim()];
    if (!name || element.closest(".board, .graph, .unseen, select, textarea")) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A font's box is taller than its letters, so those of close lines touch.
      const box = new DOMRect(x, y + height / 6, width, (height * 2) / 3);
      parts.push({ element, holder: element, name, box });
    }
  }

  const faults = [];
  const AXES = [
    ["left", "right", "overflowX"],
    ["top", "bottom", "overflowY"],
  ];
  const shown = parts.filter(({ element, box }) => box.width > 0 && element.checkVisibility());
  for (const part of shown) {
    part.box = part.box.toJSON();
    for (const [low, high, overflow] of AXES) {
      for (let holder = part.holder; holder; holder = holder.parentElement) {
        const style = getComputedStyle(holder);
        const isScreen = holder === document.documentElement;
        if (style[overflow] === "visible" && !isScreen) continue;
        const limit = isScreen
          ? new DOMRect(0, 0, innerWidth, innerHeight)
          : holder.getBoundingClientRect();
        const isOutside = part.box[low] < limit[low] - 1 || part.box[high] > limit[high] + 1;
        const isSignalled = style[overflow] === "auto" || style.textOverflow === "ellipsis";
        if (isOutside && !isSignalled) faults.push(`"${part.name}" is cut off`);
        for (const edge of [low, high])
          part.box[edge] = Math.max(limit[low], Math.min(limit[high], part.box[edge]));
      }
    }
  }
  const shared = (a, b, [low, high]) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  // Messages and suggestions float above the page on purpose.
  const layer = ({ element }) => element.closest(".toasts, [role=listbox]");
  shown.forEach((a, index) => {
    for (const b of shown.slice(0, index)) {
      const isSame = b.element.matches(CONTROLS)
        ? b.element.contains(a.element)
        : a.name === b.name;
      const isApart = AXES.some((axis) => shared(a.box, b.box, axis) <= 1);
      if (!isSame && !isApart && layer(a) === layer(b))
        faults.push(`"${a.name}" overlaps "${b.name}"`);
    }
  });
  for (const tile of root.querySelectorAll(".board .value")) {
    const range = new Range();
    range.selectNode(tile.firstChild);
    if (range.getBoundingClientRect().width > tile.getBoundingClientRect().width + 1)
      faults.push(`"${tile.textContent}" is wider than its tile`);
  }
  const panel = document.querySelector(".panel");
  if (panel.clientHeight < 150) faults.push(`the panel is only ${panel.clientHeight} px high`);
  return faults;
}

/** Runs in the page. The selectors whose first match is not whole in view without scrolling. */
function outOfView(selectors) {
  const holder = document.querySelector("dialog[open]") ?? document.querySelector(".panel");
  holder.scrollTo(0, 0);
  const { bottom } = holder.getBoundingClientRect();
  return selectors.filter((it) => holder.querySelector(it).getBoundingClientRect().bottom > bottom);
}

let browser;
let server;
before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer("--level", "8")]);
});
after(async () => {
  server.stop();
  await browser.close();
});

for (const [name, reach] of Object.entries(STATES)) {
  test(`the layout of ${name}`, async () => {
    const user = await visit(browser, server.address, SCREENS.phone);
    const { page } = user;
    const needed = await reach(user);
    const faults = [];
    const inspect = async (label) => {
      faults.push(...(await page.evaluate(layoutFaults)).map((fault) => `${label}: ${fault}`));
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${name}-${label}.png`) });
    };
    for (const [index, size] of SIZES.entries()) {
      const [width, height] = size.split("x").map(Number);
      await page.setViewportSize({ width, height });
      await page.emulateMedia({ colorScheme: index % 2 ? "light" : "dark" });
      const hidden = await page.evaluate(outOfView, needed);
      if (size === USUAL_PHONE) faults.push(...hidden.map((it) => `${it} needs scrolling`));
      await inspect(size);
      if (width > 390) continue;
      await page.locator(".grip").dispatchEvent("click");
      await inspect(`${size}-toggled`);
      await page.locator(".grip").dispatchEvent("click");
    }
    await user.leave();
    assert.deepEqual(faults, []);
  });
}

test("dragging the grip draws the sheet up and shrinks the board, and a tap undoes it", async () => {
  const { page, use, see, leave } = await visit(browser, server.address, SCREENS.phone);
  await see("Your move");
  const box = (selector) => page.locator(selector).boundingBox();
  const [board, panel, grip] = await Promise.all([".board", ".panel", ".grip"].map(box));
  await page.mouse.move(grip.x + 100, grip.y + 8);
  await page.mouse.down();
  await page.mouse.move(grip.x + 100, grip.y - 60, { steps: 4 });
  await page.mouse.up();
  assert((await box(".board")).width < 0.6 * board.width);
  assert((await box(".panel")).height > 1.5 * panel.height);
  await use(page.locator(".grip"));
  assert.deepEqual(await box(".board"), board);
  await leave();
});
