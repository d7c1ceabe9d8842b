// The main flows in Firefox. Set FIREFOX if it is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";

import puppeteer from "puppeteer-core";

import { PATIENCE_MS, findProgram, startHost } from "./harness.js";

/** Besides what Puppeteer turns off: more of the requests that Firefox makes of its own accord. */
const QUIET = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

let host, browser, page;
const problems = [];

before(async () => {
  host = await startHost();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    extraPrefsFirefox: { ...QUIET, "intl.accept_languages": "en" },
    timeout: PATIENCE_MS,
  });
  page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => problems.push(error));
});

after(async () => {
  host.close();
  await browser?.close();
  assert.deepEqual(problems, []);
});

const sees = (text) =>
  page.waitForFunction(
    (text) => document.body.innerText.replace(/\s/g, " ").includes(text),
    { polling: 100 },
    text,
  );

async function click(...names) {
  for (const name of names)
    await page.locator(`::-p-xpath(//*[self::a or self::button][normalize-space()="${name}"])`).click();
}

test("Firefox solves tapped tiles", async () => {
  await page.goto(host.home);
  await click("3", "6", "25", "50", "75", "100");
  await sees("832 of 900 can be made");
  await page.locator('[aria-label^="952:"]').click();
  await sees("Solved with 6 numbers");
  await click("Solutions");
  await sees("2 distinct solutions");
});

test("Firefox plays a round across a reload", async () => {
  await page.goto(`${host.home}?play#play?seed=1`);
  await click("50", "−", "2", "×", "4");
  await page.goto(`${host.home}?again#play`);
  await click("Hint");
  await sees("Try ");
  await page.locator(".typed textarea").fill("192 x 5 - 1");
  await click("Enter");
  await sees("959 is the target: 10 points");
});

test("Firefox prints the pages that it shows", async () => {
  await page.goto(`${host.home}?print#print?seed=1&count=12`);
  await sees("Answers: Countdown");
  const pdf = Buffer.from(await page.pdf({ format: "A4" }));
  assert.match(execFileSync("pdfinfo", ["-"], { input: pdf, encoding: "utf8" }), /^Pages:\s+3$/m);
});

test("Firefox works offline", async () => {
  await page.goto(host.home);
  // Firefox reports an error if a page is left while the service worker is still handing it the engine.
  await page.waitForSelector("main");
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null, { polling: 100 });
  host.isDown = true;
  await page.goto(`${host.home}index.html#solve?game=24&numbers=8+3+8+3`);
  await sees("8 ÷ (3 − 8 ÷ 3) = 24");
});
