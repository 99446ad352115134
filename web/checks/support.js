// Starts the two back ends and a browser. $OUTFLANK is the binary, and $SITE the static site.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const SCREENS = {
  desk: { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  phone: {
    viewport: { width: 390, height: 780 },
    colorScheme: "dark",
    hasTouch: true,
    isMobile: true,
  },
};
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** With a folder for its profile, the result is one lasting context. */
export function launchBrowser(profile) {
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  const options = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
  return profile ? chromium.launchPersistentContext(profile, options) : chromium.launch(options);
}

/** `outflank ui` with a new library. `restart` kills it, and starts it again on the same port. */
export async function startServer(...inputs) {
  const library = mkdtempSync(join(tmpdir(), "outflank-"));
  let server;
  const launch = async (port, inputs) => {
    const options = ["ui", "--no-open", "--port", port, "--threads", "1", "--library", library];
    const stdio = ["ignore", "pipe", "ignore"];
    server = spawn(process.env.OUTFLANK, [...options, ...inputs], { stdio });
    host.address = String((await once(server.stdout, "data"))[0]).trim();
  };
  const kill = async () => server.kill("SIGKILL") && (await once(server, "exit"));
  const host = {
    library,
    kill,
    async restart(...inputs) {
      await kill();
      await launch(new URL(host.address).port, inputs);
    },
    async stop() {
      await kill();
      rmSync(library, { recursive: true, force: true });
    },
  };
  await launch("0", inputs);
  return host;
}

/** A plain file host, with the site under a path. `hold` may delay a file by returning a promise. */
export async function startSite(hold = () => {}) {
  const host = { bytesSent: 0 };
  const server = createServer(async ({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : url.replace("/some/path/", "");
    const body = await readFile(join(process.env.SITE, name)).catch(() => null);
    if (!body || !url.startsWith("/some/path/")) return response.writeHead(404).end();
    await hold(name);
    host.bytesSent += body.length;
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(host, {
    address: `http://127.0.0.1:${server.address().port}/some/path/`,
    stop,
  });
}

export const BACK_ENDS = { native: startServer, WebAssembly: startSite };

/** A user at a new browser profile. */
export async function visit(browser, address, screen = SCREENS.desk) {
  const context = await browser.newContext({ ...screen, reducedMotion: "reduce" });
  return openTab(context, address, screen);
}

async function openTab(context, address, screen) {
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    const { protocol, host } = new URL(request.url());
    if (protocol.startsWith("http") && host !== new URL(address).host) faults.push(request.url());
  });
  await page.goto(address);

  const use = (target) => (screen.hasTouch ? target.tap() : target.click());
  const square = (name) => page.locator(`[data-square="${name}"]`);
  return {
    page,
    square,
    use,
    press: (name) => use(page.getByRole("button", { name, exact: true }).first()),
    /** Goes to a view, or uses a tool such as Share. A small screen has some of them in a menu. */
    async go(name) {
      const tab = (name) => page.locator(".tab:visible").getByText(name, { exact: true });
      await tab("Play").waitFor();
      if (!(await tab(name).isVisible())) await use(tab("More"));
      await use(tab(name));
    },
    see: (text) => page.getByText(text, { exact: true }).first().waitFor(),
    /** Waits until the board shows the position after so many moves. */
    atMove: (number) =>
      page
        .locator(".ply")
        .getByText(number ? `Move ${number}` : "Start", { exact: true })
        .waitFor(),
    play: (name) => use(square(name).and(page.locator(".legal"))),

    /** Pastes text, or drops files, on the page. */
    give: (content) =>
      page.evaluate((content) => {
        const data = new DataTransfer();
        if (typeof content === "string") {
          data.setData("text/plain", content);
          return document.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data }));
        }
        for (const [name, text] of Object.entries(content)) data.items.add(new File([text], name));
        return document.dispatchEvent(new DragEvent("drop", { dataTransfer: data }));
      }, content),

    /** The whole board is in view, axe finds nothing serious, and nothing has gone wrong. */
    async audit() {
      const { x, y, width, height } = await page.locator(".board").boundingBox();
      const { viewport } = screen;
      assert(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
      const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      const findings = serious.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
      );
      assert.deepEqual([...findings, ...faults], []);
    },
    /** The user at another tab of the same browser. */
    newTab: (address) => openTab(context, address, screen),
    leave: () => context.close(),
  };
}

/** White blunders, and has no disc left after the ninth move. */
export const SHORT_GAME = "e6f4e3f6g5d6e7f5c5";
export const HOSTILE_NAME = "<script>window.hacked=1</script><img src=x>";

export function pgn(black, white, moves) {
  return `[Black "${black}"]\n[White "${white}"]\n${moves.match(/../g).join(" ")}\n\n`;
}
