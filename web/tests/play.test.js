import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { PHONE, button, field, follow, menu, sees, tapTwice, useChromium } from "./harness.js";

const open = useChromium({ before, after });
/** Make 959 from 6 5 4 2 1 50. */
const ROUND = "#play?game=countdown&seed=1";
const NEAR = ["50 − 2", "48 × 4", "192 × 5"];

const tile = (page, name) => page.locator(".hand").getByRole("button", { name, exact: true });
const working = (page) => page.getByRole("list", { name: "Your working" }).locator("li").allTextContents();
const tally = (page) => page.locator(".tally dd").allTextContents();
const declare = (page) => page.getByRole("button", { name: /^Declare/ });
const confirm = (page, name) => page.getByRole("dialog").getByRole("button", { name }).click();

/** Taps out steps such as `50 − 2`. */
async function tap(page, ...steps) {
  for (const [left, sign, right] of steps.map((step) => step.replace(/[()]/g, "").split(" "))) {
    await tile(page, left).first().click();
    await button(page, sign).click();
    await tile(page, right).and(page.locator("[aria-pressed=false]")).first().click();
  }
}

async function followHints(page) {
  await page.locator(".hand").waitFor();
  while (!(await page.locator(".message.won").count())) {
    await button(page, "Hint").click();
    await sees(page, /^Try /);
    await tap(page, (await page.locator(".message").textContent()).slice("Try ".length));
  }
}

test("the best value made is scored when the clock runs out, and the clock keeps the round", async (t) => {
  const page = await open(t, ROUND, PHONE);
  await tap(page, ...NEAR, "6 + 1");
  await page.clock.setFixedTime("2027-03-01T12:00:00");
  await page.getByLabel("30-second clock").check();
  await sees(page, "30 s");
  assert.equal((await working(page)).length, 4);
  await page.clock.setFixedTime("2027-03-01T12:00:31");
  await sees(page, "Time is up. 960 is 1 away: 7 points.");
  await page.getByLabel("30-second clock").uncheck();
  await page.reload();
  await sees(page, "Time is up");
  assert.deepEqual(await tally(page), ["7 / 10", "1", "0"]);
});

test("a picked tile is declared, and a second tap or key does not skip the result", async (t) => {
  const page = await open(t, ROUND, PHONE);
  await tap(page, ...NEAR, "6 + 1");
  await tile(page, "7").tap();
  await declare(page).tap();
  await sees(page, "End the round with 7, for 0 points?");
  await confirm(page, "Keep playing");
  await tile(page, "960").tap();
  await tapTwice(page, declare(page));
  await button(page, "Next puzzle").waitFor();
  await page.keyboard.press("Enter");
  await sees(page, "960 is 1 away: 7 points");
  await sees(page, "The easiest way");
  assert.match(page.url(), /seed=1$/);
});

test("nothing on the board moves, and a refusal is in sight", async (t) => {
  const page = await open(t, ROUND, PHONE);
  const places = () =>
    page
      .locator(".board button")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  await tile(page, "50").waitFor();
  const start = await places();
  assert.ok(start.every(({ bottom }) => bottom <= PHONE.viewport.height));
  await tap(page, ...NEAR, "1 − 6");
  await page.locator(".message.refused").getByText("1 − 6").waitFor();
  assert.deepEqual(await places(), start);
  await tapTwice(page, button(page, "Undo"));
  assert.deepEqual(await working(page), ["50 − 2 = 48"]);
  assert.deepEqual(await places(), start);
});

test("typed working goes on from the tiles, and pasted lines stay lines", async (t) => {
  const page = await open(t, ROUND);
  await tap(page, "50 − 2");
  await tile(page, "48").click();
  assert.equal(await tile(page, "48").getAttribute("aria-pressed"), "true");
  await field(page, "Or type your working").fill("1234 + 1");
  await page.keyboard.press("Enter");
  await sees(page, "1234 is not one of your numbers");
  await field(page, "Or type your working").fill("48x4 = 192\n192 x 5 - 1");
  await button(page, "Enter").click();
  await sees(page, "959 is the target: 10 points");
});

test("a reload, another game and another section all keep the round", async (t) => {
  const page = await open(t, ROUND);
  await tap(page, NEAR[0]);
  await field(page, "Or type your working").fill("48 x");
  await page.goto(page.host.home);
  await page.getByRole("link", { name: "Play" }).click();
  await tile(page, "48").waitFor();
  await menu(page, "Game").selectOption("24");
  await page.locator(".cards [data-corner]").nth(3).waitFor();
  await menu(page, "Game").selectOption("countdown");
  await tile(page, "48").waitFor();
  await page.reload();
  await tile(page, "48").waitFor();
  assert.equal(await field(page, "Or type your working").inputValue(), "48 x");
});

test("a round under way is not dealt over or given up without asking", async (t) => {
  const page = await open(t, ROUND, PHONE);
  await tap(page, NEAR[0]);
  await tapTwice(page, button(page, "Give up"));
  await confirm(page, "Keep playing");
  await menu(page, "Large numbers").selectOption("4");
  await confirm(page, "Keep playing");
  assert.equal(await menu(page, "Large numbers").inputValue(), "");
  assert.deepEqual(await working(page), ["50 − 2 = 48"]);
  await menu(page, "Large numbers").selectOption("4");
  await confirm(page, "New puzzle");
  for (const large of ["25", "50", "75", "100"]) await tile(page, large).waitFor();
});

test("the puzzle of the day takes no options, is scored once, and builds a streak", async (t) => {
  const page = await open(t, "#play?game=24&level=hard", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  for (const [day, streak] of [
    ["2027-02-28", 1],
    ["2027-03-01", 2],
    ["2027-03-03", 1],
  ]) {
    await page.clock.setFixedTime(`${day}T12:00:00`);
    await page.reload();
    await page.getByRole("link", { name: "Today" }).click();
    await page
      .locator(".occasion", { hasText: new RegExp(`Puzzle of the day \\w+ ${Number(day.slice(8))},`) })
      .waitFor();
    await followHints(page);
    await button(page, "Copy result").click();
    await sees(page, "Copied");
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      `Sumsmith · The 24 game · ${day}\n1 / 1 · Daily streak: ${streak}\n${page.host.home}#play?game=24&day=${day}`,
    );
  }
  await follow(page, "#play?game=24&day=2027-03-03&level=easy&ops=%2B");
  await page.reload();
  await sees(page, "24 is the target");
  assert.deepEqual(await tally(page), ["3 / 3", "3", "1"]);
  await follow(page, "#play?day=2027-02-31");
  await sees(page, "not a date");
});

test("digits are joined, pointed and rooted by tapping", async (t) => {
  const page = await open(t, "#play?game=fours&seed=1", PHONE);
  await tap(page, "4 + 4");
  await button(page, "Undo").tap();
  for (const key of [tile(page, "4").first(), button(page, "ab"), tile(page, "4").nth(1)]) await key.tap();
  for (const name of ["√a", ".a"]) {
    await tile(page, "4").first().tap();
    await button(page, name).tap();
  }
  assert.deepEqual(await working(page), ["44", "√4 = 2", ".4"]);
});

test("signs can be typed, and damaged storage is no obstacle", async (t) => {
  const page = await open(t, "");
  await page.evaluate(() => localStorage.setItem("sumsmith.play.1", "{"));
  await page.goto(page.host.home + "?again" + ROUND);
  await tile(page, "50").press("Enter");
  await page.keyboard.press("*");
  await tile(page, "6").press("Enter");
  assert.deepEqual(await working(page), ["50 × 6 = 300"]);
});
