// The course is finished by touch and by keyboard, and terms and reasons show on the board.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { BACK_ENDS, launchBrowser, SCREENS, startServer, startSite, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** The answers of each lesson, as the terminal gives them. */
function answersOfTheCourse() {
  const input = "answer\nnext\n".repeat(99);
  const output = String(execFileSync(process.env.OUTFLANK, ["play", "--lesson"], { input }));
  const answers = (lesson) => [...lesson.matchAll(/The answer is (\w+)\./g)].map((it) => it[1]);
  return output
    .split(/Lesson \d+ of/)
    .slice(1)
    .map(answers);
}

function byTouch({ page, press, use, square }) {
  const count = async (answer) => {
    const difference = answer - (await page.getByLabel("Discs", { exact: true }).inputValue());
    for (let step = 0; step < Math.abs(difference); step++)
      await press(difference > 0 ? "One more" : "One fewer");
    await press("Check");
  };
  return { press, count, play: (name) => use(square(name)) };
}

function byKeyboard({ page }) {
  const tabTo = async (target) => {
    await target.waitFor();
    for (let tabs = 0; !(await target.evaluate((it) => it === document.activeElement)); tabs++) {
      assert(tabs < 60, "the keyboard cannot reach it");
      await page.keyboard.press("Tab");
    }
  };
  const press = async (name) => {
    await tabTo(page.getByRole("button", { name, exact: true }).first());
    await page.keyboard.press("Enter");
  };
  const count = async (answer) => {
    await tabTo(page.getByLabel("Discs", { exact: true }));
    await page.keyboard.type(`${answer}\n`);
  };
  return { press, count, play: (name) => page.keyboard.type(name) };
}

for (const [means, hands, screen, backEnd] of [
  ["touch", byTouch, SCREENS.phone, "WebAssembly"],
  ["keyboard", byKeyboard, SCREENS.desk, "native"],
]) {
  test(`the course can be finished by ${means}, and stays finished`, async (t) => {
    const host = await BACK_ENDS[backEnd]();
    const user = await visit(browser, host.address, screen);
    t.after(() => user.leave().then(host.stop));
    const { press, play, count } = hands(user);
    await user.go("Learn");
    await press("Begin");
    for (const answers of answersOfTheCourse()) {
      await press("Try it");
      for (const [index, answer] of answers.entries()) {
        await user.see(`Problem ${index + 1} of ${answers.length}`);
        if (answer === "pass") await press("Pass");
        else await (/^\d/.test(answer) ? count : play)(answer);
        await user.see("Right");
        await press("Next");
      }
    }
    await user.see("You have finished the course");
    await user.audit();
    await user.page.reload();
    await user.see("You have finished the course");
  });
}

test("a count says when it is wrong, and shows its sum when it is right", async (t) => {
  const host = await startServer();
  const user = await visit(browser, host.address, SCREENS.phone);
  t.after(() => user.leave().then(host.stop));
  const [{ page }, field] = [user, user.page.getByLabel("Discs", { exact: true })];
  await user.go("Learn");
  await user.press("Practise counting");
  await field.fill("64");
  await user.press("Check");
  await page.getByText("Not 64.").waitFor();
  await user.audit();
  await user.press("Hint");
  await user.press("Show answer");
  const [answer] = (await page.getByText("The answer is").textContent()).match(/\d+/);
  await field.fill(answer);
  await user.press("Check");
  await page.getByText(`= ${answer}, and`).waitFor();
});

test("a reason marks its squares, and its terms are one tap away", async (t) => {
  const host = await startServer();
  const user = await visit(browser, host.address, SCREENS.phone);
  t.after(() => user.leave().then(host.stop));
  const { page } = user;
  await user.see("Your move");
  await user.give("f5f6e6f4g7");
  await user.atMove(5);
  await user.go("Review");
  await user.use(page.locator(".key-moves").getByRole("button", { name: "not g7" }));
  await user.square("h8").and(page.locator('[data-tone="bad"]')).waitFor();
  await user.press("X-square");
  await page.getByRole("dialog", { name: "X-square" }).getByText("diagonally next").waitFor();
  await user.audit();
});

test("the contents never show a begun lesson as untouched", async (t) => {
  const host = await startSite();
  const { page, go, press, play, see, leave } = await visit(browser, host.address, SCREENS.phone);
  t.after(() => leave().then(host.stop));
  await go("Learn");
  await press("Begin");
  await press("Try it");
  await play("d3");
  await see("Right");
  await page.addInitScript(() => {
    new MutationObserver(() => {
      window.firstCount ??= document.querySelector(".rows b")?.textContent;
    }).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await see("1 of 5");
  assert.equal(await page.evaluate(() => window.firstCount), "1 of 5");
});
