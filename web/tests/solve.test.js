import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { PHONE, button, field, follow, menu, sees, tapTwice, useChromium } from "./harness.js";

const open = useChromium({ before, after });
const cell = (page, target) => page.getByRole("button", { name: new RegExp(`^${target}:`) });
/** No search settles this within a test's lifetime. */
const ENDLESS = `numbers=${Array.from({ length: 14 }, (_, k) => 100_000_007 * (k + 1) + k ** 3).join("+")}`;

test("a first visit solves just the tiles that are tapped, and no key moves", async (t) => {
  const page = await open(t, "", PHONE);
  const place = await button(page, "Clear").boundingBox();
  for (const name of ["25", "7", "7", "3", "2", "1"]) await button(page, name).tap();
  await field(page, "Target").fill("178");
  await sees(page, /^(25 × 7|7 × 25) \+ 3 =\s178/);
  assert.equal(await field(page, "Numbers").inputValue(), "25 7 7 3 2 1");
  await sees(page, /harder than \d+%/i);
  await sees(page, /\d+ distinct solutions/);

  await field(page, "Numbers").fill("1000000 ".repeat(12));
  assert.ok(await field(page, "Numbers").evaluate((box) => box.scrollHeight <= box.clientHeight + 1));
  await page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(await button(page, "Clear").boundingBox(), place);
});

test("a target picked in the 24 game goes with the hand, and a typed one may be negative", async (t) => {
  const page = await open(t, "", PHONE);
  await menu(page, "Game").selectOption("24");
  for (const name of ["2", "4", "8", "10"]) await button(page, name).tap();
  await sees(page, "11 distinct solutions");
  await button(page, "Every target").tap();
  await cell(page, 67).tap();
  await sees(page, "67 cannot be made");
  await button(page, "Solutions").tap();
  await sees(page, "ways to make 64");
  await sees(page, "ways to make 68");
  await field(page, "Numbers").fill("8 3 8 3");
  await sees(page, "8 ÷ (3 − 8 ÷ 3) = 24");
  assert.equal(await field(page, "Target").getAttribute("inputmode"), "text");
});

test("two taps on the map solve that target, in sight", async (t) => {
  const page = await open(t, "#solve?numbers=3+6+25+50+75+100", PHONE);
  await sees(page, "832 of 900 can be made");
  await cell(page, 952).evaluate((target) => target.scrollIntoView({ block: "center" }));
  const place = await cell(page, 952).boundingBox();
  await tapTwice(page, cell(page, 952));
  await sees(page, "= 952");
  assert.deepEqual(await cell(page, 952).boundingBox(), place);
  const { y, height } = await page.locator(".sum").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);

  await cell(page, 952).press("ArrowUp");
  await page.keyboard.press("Enter");
  await sees(page, "= 942");
});

test("a cancelled search keeps its best so far, and can go on", async (t) => {
  const page = await open(t, `#solve?${ENDLESS}&target=999999999999999989`);
  await sees(page, "The best so far");
  await button(page, "Cancel").click();
  await sees(page, "Stopped before the end");
  await sees(page, "The best so far");
  await button(page, "Go on").click();
  await page.locator("progress").waitFor();
  await field(page, "Numbers").fill("5");
  await sees(page, "cannot be made");
});

test("a map that is stopped says how much is not settled", async (t) => {
  const page = await open(t, `#solve?${ENDLESS}&use=all`);
  await sees(page, /\d+ made, \d+ not settled/);
  await button(page, "Cancel").click();
  await button(page, "Go on").waitFor();
  assert.equal(await page.getByText("can be made").count(), 0);
});

test("the address alone decides what a used tab shows", async (t) => {
  const page = await open(t, "#solve?game=24&numbers=1+2+3+4&ops=*&view=targets");
  await cell(page, 24).waitFor();
  for (const damaged of [
    "numbers=<img/src=x>&target=1",
    "game=<img/src=x>&numbers=1",
    "numbers=1&target=%E0%A4%A",
    "numbers=1&ops=%5E",
  ]) {
    await follow(page, `#solve?${damaged}`);
    await page.locator("[aria-invalid=true]").waitFor({ state: "attached" });
    await page.getByRole("alert").waitFor();
    assert.equal(await page.locator("main img, .map button, .sum").count(), 0);
  }
  await follow(page, "#solve?game=compte&numbers=7+5+3&target=9&ops=+-");
  await sees(page, "Solved with 3 numbers");
  await sees(page, /^Countdown with other rules.*\+ −$/);
  await follow(page, "#nowhere");
  await sees(page, "names no section");
});

test("an address survives Markdown, and keeps numbers that JavaScript cannot hold", async (t) => {
  const page = await open(t, "#solve?numbers=999999999999999998+1&target=999999999999999999");
  await page.getByText("Change the rules").click();
  await page.getByRole("checkbox", { name: "÷" }).uncheck();
  assert.match(page.url(), /ops=.*%2A$/);
  await page.reload();
  await sees(page, "= 999999999999999999");
});

test("the other games and rules are solved, and a table has an expression for each target", async (t) => {
  const page = await open(t, "#solve?game=fours");
  await sees(page, "101 of 101 can be made");
  assert.match(await cell(page, 73).textContent(), /^73.*4.*4.*4.*4/);
  await follow(page, "#solve?game=ticket&numbers=123456");
  await sees(page, "= 100");
  await follow(page, "#solve?game=24&numbers=1+1+2+5");
  await sees(page, "24 cannot be made");
  await page.getByText("Change the rules").click();
  await page.getByRole("checkbox", { name: "powers" }).check();
  await sees(page, /\^.*=\s24/);
  await page.getByRole("checkbox", { name: "repeating decimals" }).check();
  await sees(page, /needs “Also allowed: decimals”/);
});
