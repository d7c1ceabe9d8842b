import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";

import { button, field, follow, menu, sees, useChromium } from "./harness.js";

const open = useChromium({ before, after });

async function ready(page) {
  await page.locator(".print-bar > button:enabled").waitFor();
}

/** Each puzzle on the sheet, as in `1 2 3 > 6`. */
async function puzzles(page) {
  await ready(page);
  return page.locator(".questions li").evaluateAll((all) =>
    all.map((each) => {
      const numbers = [...each.querySelectorAll(".tiles span")].map((tile) => tile.textContent);
      return `${numbers.join(" ")} > ${each.querySelector("h3").textContent.split(" ").at(-1)}`;
    }),
  );
}

/** The text of each printed page. */
async function printed(page, format = "A4") {
  await ready(page);
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], {
    input: await page.pdf({ format }),
    encoding: "utf8",
  });
  return text.split("\f").slice(0, -1);
}

test("addresses of the first version give the puzzles that they gave", async (t) => {
  const page = await open(t, "");
  const sheets = {
    "game=countdown&level=&ops=%2B-*%2F&count=3&seed=1080": [
      "5 75 10 100 4 8 > 100",
      "100 9 75 7 6 8 > 640",
      "4 6 7 75 5 6 > 181",
    ],
    "game=krypto&level=&ops=%2B-*%2F&count=3&seed=7": [
      "6 4 6 1 3 > 13",
      "3 7 12 4 4 > 13",
      "5 15 13 14 6 > 7",
    ],
    "game=24&level=hard&ops=%2B-*%2F&count=3&seed=5": ["4 4 2 9 > 24", "2 7 3 5 > 24", "9 13 5 1 > 24"],
    "game=make10&level=&ops=%2B-*&count=3&seed=2": ["3 2 0 2 > 10", "8 5 2 3 > 10", "7 4 5 6 > 10"],
    "game=tinyzero&level=easy&ops=%2B-*%2F&count=3&seed=3": [
      "11 11 40 > 40",
      "40 44 88 51 > 41",
      "99 14 1 > 85",
    ],
  };
  for (const [address, expected] of Object.entries(sheets)) {
    await follow(page, `#print?${address}`);
    assert.deepEqual(await puzzles(page), expected);
    await field(page, "Title").fill("Monday");
    assert.deepEqual(await puzzles(page), expected);
  }
  await follow(page, `#print?${Object.keys(sheets)[0]}&v=2`);
  assert.ok((await puzzles(page)).every((puzzle) => !puzzle.endsWith("> 100")));
});

test("sums within 20 stay within 20, under a plain instruction", async (t) => {
  const page = await open(t, "#print");
  await button(page, "Sums within 20").click();
  await sees(
    page,
    "Use every number once. You may use + and −. Every step must give a whole number above 0. Never go above 20.",
  );
  await field(page, "Numbers to draw from, to").fill("6");
  await menu(page, "How many numbers").selectOption("4");
  const dealt = await puzzles(page);
  assert.equal(dealt.length, 10);
  for (const puzzle of dealt) assert.match(puzzle, /^([1-6] ){4}> (1?\d|20)$/);
  assert.doesNotMatch(await page.locator(".list").textContent(), /[×÷]/);
  await page.reload();
  assert.deepEqual(await puzzles(page), dealt);
});

test("every preset prints the pages that it shows, each with its title and number", async (t) => {
  for (const [locale, format] of [
    ["en", "A4"],
    ["fr", "Letter"],
  ]) {
    const page = await open(t, "#print", { locale });
    for (const preset of await page.locator(".presets button").all()) {
      await preset.click();
      for (const count of await page.locator(".row:has(select) > label > input[inputmode=numeric]").all())
        await count.fill("50");
      const [title, pages] = [await preset.textContent(), await printed(page, format)];
      const numbers = await page.locator(".page footer :last-child").allTextContents();
      assert.equal(pages.length, numbers.length, title);
      pages.forEach((text, place) => assert.ok(text.includes(title) && text.includes(numbers[place]), text));
    }
  }
});

test("the key is left out or printed alone, and a table is blank or filled", async (t) => {
  const page = await open(t, "#print?seed=1&count=6&pages=questions&v=2");
  const [sheet, ...more] = await printed(page);
  assert.deepEqual([/Make 959/.test(sheet), /=/.test(sheet), more], [true, false, []]);
  await menu(page, "Pages").selectOption("key");
  assert.match((await printed(page)).join("\f"), /^\s*Answers: Countdown[^\f]*=\s959[^\f]*$/);

  await follow(page, "#print?sheet=table&game=year&numbers=2027&pages=key");
  await ready(page);
  assert.match(await page.locator(".page li").first().textContent(), /^1 .*7/);
  await menu(page, "Pages").selectOption("questions");
  assert.equal(
    (await page.locator(".page li").allTextContents()).join("").trim(),
    Array.from({ length: 100 }, (_, k) => k + 1).join(" "),
  );
});

test("a damaged address leaves a message and nothing to print", async (t) => {
  const page = await open(t, "");
  for (const [damage, message] of [
    ["level=impossible", "is not a choice"],
    ["count=501", "from 1 to 500"],
    ["pages=some", "is damaged"],
    ["tiles=9..2", "is empty"],
  ]) {
    await follow(page, "#print?seed=1&title=<img/src=x>");
    await sees(page, "Answers: <img/src=x>");
    await follow(page, `#print?seed=1&${damage}`);
    await sees(page, message);
    assert.equal(await page.locator(".page, .print-bar > button:enabled").count(), 0);
  }
});

test("a long deal can be cancelled, and Print deals nothing again", async (t) => {
  const page = await open(
    t,
    "#print?seed=1&count=500&size=12&tiles=100000..300000&range=100000000000000000..900000000000000000&v=2",
  );
  await page.locator("progress").waitFor();
  await button(page, "Cancel").click();
  await button(page, "Go on").waitFor();
  await follow(page, "#print?seed=1");
  await ready(page);
  await page.evaluate(() => {
    window.calls = [];
    window.print = () => window.calls.push("print");
    Worker.prototype.postMessage = () => window.calls.push("deal");
  });
  await button(page, "Print").click();
  assert.deepEqual(await page.evaluate(() => window.calls), ["print"]);
});
