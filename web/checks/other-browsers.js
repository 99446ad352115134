// The main flow of each view in Firefox and in WebKit, on both back ends.
//
//   OUTFLANK=BINARY SITE=FOLDER xvfb-run node checks/other-browsers.js [firefox|webkit]...
//
// It drives the system's browsers through WebDriver, so it needs geckodriver with Firefox, and
// WebKitWebDriver (Debian's webkit2gtk-driver). $SCREENSHOTS names a folder for a picture of each view.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { BACK_ENDS, pgn, SHORT_GAME } from "./support.js";

const DRIVERS = { firefox: "geckodriver", webkit: "WebKitWebDriver" };
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 60) * 1000;
const POLL_MILLISECONDS = 200;

const FLOWS = {
  async Play({ play, press, see }) {
    await see("Your move");
    await play("f5");
    await see("Move 2");
    await press("Hint");
    await see("Try ");
    await press("Take back");
    await see("Choose a dotted square");
  },

  async Analyse({ give, play, press, type, find, reload }) {
    await give("f5d6");
    await play("c3");
    await find('[data-square="d3"] .value.book');
    await press("Previous move");
    await play("c5");
    await find(".variation", "c5");
    await type('[aria-label="Comment"]', "Sharp");
    await find(".comment", "Sharp");
    await reload();
    await find(".comment", "Sharp");
  },

  async Review({ give, press, see, find }) {
    await give(pgn("Ada", "Bea", SHORT_GAME));
    await see("The game in brief");
    await press("Next mistake");
    await find(".sign.best");
    await find(".graph .blunder");
  },

  async Explore({ give, see, press, type, click, find }) {
    await give(pgn("Ada", "Bea", "f5d6c3") + pgn("Cy", "Ada", "f5f6e6"));
    await see("of your 2 games");
    await press("Filter");
    await type('[aria-label="Player"]', "be");
    await click('[role="option"]', "Bea");
    await find(".lead", " here: Bea");
  },

  async Practise({ press, see, click }) {
    await see(" to play and win");
    await press("Show answer");
    await click(".square:has(.sign.best)");
    await see("Right");
  },

  async Learn({ press, see, click }) {
    await press("Begin");
    await press("Try it");
    await see("Problem 1 of");
    await click('[data-square="d3"]');
    await see("Right");
  },

  async Repertoire({ press, see, play }) {
    await press("Enter them on the board");
    await see("Play another move");
    await play("f5");
    await press("Add this line");
    await see("0 learned, 0 due, 1 new.");
    await press("Drill");
    await press("Show answer");
    await see("0 learned, 1 due, 0 new.");
  },

  async Library({ type, click, find, see, reload }) {
    await reload();
    await type('[aria-label="Search"]', "bea");
    await see("1 entry");
    await click(".rows button", "Ada");
    await find(".name", "Bea");
  },
};

/** Tries until `attempt` does not throw, since WebDriver has no events to wait for. */
async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(POLL_MILLISECONDS);
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Opens a browser with a new profile. `command` sends it one WebDriver command. */
async function openBrowser(name) {
  const port = await freePort();
  const driver = spawn(DRIVERS[name], [`--port=${port}`], { stdio: "ignore" });
  await once(driver, "spawn");
  const request = async (method, path, fields) => {
    const body = JSON.stringify(fields);
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body });
    const { value } = await response.json();
    assert(response.ok, `${value?.error}: ${value?.message}`);
    return value;
  };
  await eventually(() => request("GET", "/status"));
  const { sessionId, capabilities } = await request("POST", "/session", { capabilities: {} }).catch(
    (error) => {
      driver.kill();
      throw error;
    },
  );
  return {
    version: capabilities.browserVersion,
    command: (path, fields) =>
      request(fields ? "POST" : "GET", `/session/${sessionId}/${path}`, fields),
    close: () => request("DELETE", `/session/${sessionId}`).finally(() => driver.kill()),
  };
}

function userOf({ command }) {
  const run = (script, ...args) =>
    command("execute/sync", { script: `return (${script})(...arguments)`, args });
  /** The id of the first element in view that matches, and has the text in it or in its label. */
  const locate = async (selector, text = "") => {
    const search = (selector, text) =>
      [...document.querySelectorAll(selector)].find(
        (it) =>
          it.getClientRects().length > 0 &&
          `${it.getAttribute("aria-label")} ${it.textContent}`.includes(text),
      );
    const element = await run(search, selector, text);
    assert(element, `there is no ${selector} with "${text}"`);
    return Object.values(element)[0];
  };
  const find = (selector, text) => eventually(() => locate(selector, text));
  const click = (selector, text) =>
    eventually(async () => command(`element/${await locate(selector, text)}/click`, {}));
  return {
    run,
    find,
    click,
    see: (text) => find("main", text),
    press: (label) => click("button:not([aria-disabled])", label),
    play: (square) => click(`.legal[data-square="${square}"]`),
    type: async (selector, text) => command(`element/${await find(selector)}/value`, { text }),
    reload: () => command("refresh", {}),
    /** Drops text on the page. Firefox lets no script make a paste event with data. */
    give: (text) =>
      run((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.setData("text/plain", text);
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      }, text),
  };
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRIVERS);
for (const name of wanted) {
  for (const [backEnd, start] of Object.entries(BACK_ENDS)) {
    test(`${name}, ${backEnd}`, async (context) => {
      const host = await start();
      context.after(host.stop);
      const browser = await openBrowser(name);
      context.after(browser.close);
      context.diagnostic(`version ${browser.version}`);
      const user = userOf(browser);
      await browser.command("window/rect", { width: 1200, height: 900 });
      await browser.command("url", { url: host.address });
      for (const [view, flow] of Object.entries(FLOWS)) {
        await context.test(view, async () => {
          await user.click("nav > a", view);
          try {
            await flow(user);
          } finally {
            const [folder, file] = [process.env.SCREENSHOTS, `${name}-${backEnd}-${view}.png`];
            if (folder)
              await writeFile(join(folder, file), await browser.command("screenshot"), "base64");
          }
        });
      }
    });
  }
}
