// The built page, in real Chromium. Set CHROMIUM if it is not on the PATH, and SCREENSHOTS to a folder to keep pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import axe from "axe-core";
import { chromium } from "playwright-core";
import { preview } from "vite";

let server, browser, home;

before(async () => {
  server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
  [home] = server.resolvedUrls.local;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(() => Promise.all([browser.close(), server.close()]));

/** Opens the page, and fails the test if it throws or asks anything of another host. */
async function open(t, hash, options = {}) {
  const context = await browser.newContext(options);
  // This fixes the seeds, so every run plays the same rounds.
  await context.addInitScript(() => (Math.random = () => 0.5));
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  context.on("request", (request) => request.url().startsWith(home) || problems.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(home + hash);
  return page;
}

const sees = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true }).first();

test("solves tapped cards, lists every way, and follows the map", async (t) => {
  const page = await open(t, "");
  await page.getByRole("combobox", { name: "Game" }).selectOption("24");
  for (const name of ["Clear", "2", "4", "8", "10"]) await button(page, name).click();
  await sees(page, "11 distinct solutions");
  await button(page, "67: impossible").click();
  await sees(page, "67 cannot be made");
  await sees(await open(t, new URL(page.url()).hash), "67 cannot be made");
});

test("keeps numbers exact that JavaScript cannot hold", async (t) => {
  const page = await open(t, "#solve?numbers=999999999999999998+1&target=999999999999999999");
  await sees(page, "= 999999999999999999");
});

test("a damaged address gets a message beside its field, and stays text", async (t) => {
  for (const [query, field] of [
    ["numbers=<img/src=x>&target=1", "numbers"],
    ["game=<img/src=x>", "game"],
    ["numbers=1&target=%E0%A4%A", "target"],
    ["ops=%5E", "ops"],
  ]) {
    const page = await open(t, `#solve?${query}`);
    await page.locator(`#solve [name=${field}][aria-invalid]`).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
  }
});

test("a long search shows progress and can be cancelled", async (t) => {
  const numbers = Array.from({ length: 14 }, (_, k) => 100_000_007 * (k + 1) + k ** 3).join("+");
  const page = await open(t, `#solve?numbers=${numbers}&target=999999999999999989`);
  await page.locator("progress[value]").waitFor();
  await button(page, "Cancel").click();
  await sees(page, "The search was cancelled");
  await page.getByRole("textbox", { name: "Numbers" }).fill("5");
  await sees(page, "The nearest is 5");
});

test("a round is won by keyboard, by following the hints", async (t) => {
  const page = await open(t, "#play");
  await sees(page, "Pick a number");
  const feedback = page.locator("#feedback");
  const tile = (value, pressed) =>
    page.locator("#hand").getByRole("button", { name: value, exact: true, pressed }).first();
  for (let steps = 1; !(await feedback.textContent()).includes("You score"); steps++) {
    await button(page, "Hint").press("Enter");
    await sees(page, /^Try /);
    const [, left, op, right] = (await feedback.textContent()).split(" ");
    if (!(await tile(left, true).count())) await tile(left, false).press("Enter");
    await tile(left, true).press({ "−": "-", "×": "*", "÷": "/" }[op] ?? op);
    await page.locator("#operations [aria-pressed=true]").waitFor();
    await tile(right, false).press("Enter");
    await page
      .locator("#working li")
      .nth(steps - 1)
      .waitFor();
  }
  await sees(page, "Score: 10 after 1 round");
});

test("an illegal step is explained, a typed answer is judged, and the clock runs out", async (t) => {
  const page = await open(t, "#play");
  await sees(page, "Pick a number");
  const [least, next] = (await page.locator("#hand button").allTextContents())
    .map((value, place) => [Number(value), place])
    .sort((a, b) => a[0] - b[0]);
  const join = async (name) => {
    for (const key of [
      page.locator("#hand button").nth(least[1]),
      button(page, name),
      page.locator("#hand button").nth(next[1]),
    ])
      await key.click();
  };
  await join("Minus");
  await sees(page, /is (below )?0, and/);
  await join("Plus");
  await page.locator("#working li").waitFor();
  await button(page, "Undo").click();
  await page.locator("#hand button").nth(5).waitFor();
  await page.getByLabel("Or type an answer").fill("1234 + 1");
  await button(page, "Check").click();
  await sees(page, "1234 is not one of your numbers");
  await page.clock.install();
  await page.getByLabel("30-second clock").check();
  await sees(page, /^(30|29) s$/);
  await page.clock.fastForward(31_000);
  await sees(page, "Time is up");
});

test("a worksheet is the same for a seed, with its key on a second page", async (t) => {
  const page = await open(t, "#print?seed=1&count=12");
  await sees(page, "Answers: Countdown");
  // The library's tests pin the same puzzle.
  assert.equal((await page.locator(".questions li").first().textContent()).trim(), "Make 9596 5 4 2 1 50");
  assert.equal(await page.getByText("Seed 1", { exact: true }).count(), 2);
  const pdf = await page.pdf({ path: process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/sheet.pdf` });
  assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2);
  for (const name of ["Multiplication", "Division"]) await page.getByRole("checkbox", { name }).uncheck();
  await sees(page, /\+ −$/);
  assert.doesNotMatch(await page.locator(".key").textContent(), /[×÷]/);
});

test("works offline after the first visit", async (t) => {
  const page = await open(t, "");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.reload();
  await sees(page, "Solved with 6 numbers");
});

for (const [colorScheme, width] of [
  ["light", 1200],
  ["dark", 375],
]) {
  test(`is accessible and fits, ${colorScheme} and ${width} wide`, async (t) => {
    const page = await open(t, "", { colorScheme, viewport: { width, height: 800 } });
    for (const [name, sign] of [
      ["Solve", "distinct solution"],
      ["Play", "Pick a number"],
      ["Print", "Answers:"],
    ]) {
      await page.getByRole("link", { name }).click();
      await sees(page, sign);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}.png`, fullPage: true });
    }
  });
}

test("the download is under 300 KB compressed", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const bytes = files.reduce(
    (sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
    0,
  );
  assert.ok(bytes < 300_000, `${bytes} bytes`);
});
