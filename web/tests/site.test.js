// The page as a whole: its languages, its fit on screens, and its life on a host.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import axe from "axe-core";
import { build } from "vite";

import { DESKTOP, PHONE, button, field, follow, menu, sees, useChromium } from "./harness.js";

const open = useChromium({ before, after });
const WEB = join(import.meta.dirname, "..");
const PUZZLE = "#solve?numbers=3+6+25+50+75+100&target=952";
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("speaks the browser's language or the one picked, in the judge's reasons too", async (t) => {
  const page = await open(t, "#play?seed=1", { locale: "fr-CA" });
  await field(page, "Ou tapez vos calculs").fill("1234 + 1");
  await button(page, "Valider").click();
  await sees(page, /^1234 n.*nombres/);
  await menu(page, "Langue").selectOption("zh");
  await page.reload();
  await button(page, "确定").click();
  await page.locator(".refused", { hasText: /^1234\s?\p{Script=Han}/u }).waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-Hans");
});

for (const [name, options] of Object.entries({
  "a desktop, in English": DESKTOP,
  "a phone, in French and in the dark": { ...PHONE, locale: "fr", colorScheme: "dark" },
  "a narrow phone, in Chinese": { ...PHONE, locale: "zh-CN", viewport: { width: 320, height: 568 } },
})) {
  test(`is accessible, fits and can be tapped on ${name}`, async (t) => {
    const page = await open(t, "", options);
    await page.evaluate(axe.source);
    for (const [hash, sign] of [
      [PUZZLE, ".ways"],
      ["#solve?game=24&numbers=1+2+3+4&view=targets", ".map button"],
      ["#play?game=24&seed=1", ".cards .hand"],
      ["#play?game=ticket&seed=1", ".digits .hand"],
      ["#print?seed=1&count=2", ".page"],
    ]) {
      await follow(page, hash);
      await page.locator(sign).first().waitFor();
      await page.locator("details").evaluate((details) => (details.open = true));
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <= options.viewport.width,
        hash,
      );
      // The map has ten cells to a row, so only those are narrower.
      const small = await page
        .locator("a, button, select, textarea, summary, .chip, input:not(.chip *)")
        .evaluateAll((all) =>
          all
            .filter((each) => each.offsetHeight < 44 || each.offsetWidth < (each.closest(".map") ? 24 : 44))
            .map((each) => each.outerHTML),
        );
      assert.deepEqual(small, []);
    }
  });
}

test("works offline, and at index.html on a host that redirects it", async (t) => {
  const page = await open(t, "");
  await installed(page);
  for (const isDown of [false, true]) {
    page.host.isDown = isDown;
    await page.goto(`${page.host.home}index.html?${isDown}${PUZZLE}`);
    await sees(page, "Solved with 6 numbers");
  }
});

test("offers a second deploy, while an open tab works on", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "sumsmith-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const reworded = {
    name: "reworded",
    transform: (code) => code.replace("Step by step", "One step at a time"),
  };
  await build({
    root: WEB,
    plugins: [reworded],
    logLevel: "error",
    build: { outDir: folder, emptyOutDir: true },
  });

  const page = await open(t, PUZZLE);
  await installed(page);
  const idle = await page.context().newPage();
  await idle.goto(page.host.home);
  await idle.locator("main").waitFor();
  page.host.root = folder;
  await page.reload();
  await button(page, "Reload").click();
  await sees(page, "One step at a time");
  await follow(idle, PUZZLE);
  await sees(idle, "Step by step");
});

test("can be installed", async (t) => {
  const page = await open(t, "");
  const session = await page.context().newCDPSession(page);
  const { url, data, errors } = await session.send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  assert.deepEqual(
    [errors, display, icons.map(({ sizes }) => sizes)],
    [[], "standalone", ["192x192", "512x512"]],
  );
  for (const { src, sizes } of icons) {
    const size = await page.evaluate(async (src) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    }, new URL(src, url).href);
    assert.equal(size, sizes);
  }
});

test("shows that it is loading, and says so if it cannot", async (t) => {
  const page = await open(t, "", { serviceWorkers: "block" });
  const held = new Promise((resolve) => page.route("**/*.wasm", resolve));
  await page.reload();
  await page.getByRole("progressbar").waitFor();
  await (await held).abort();
  await sees(page, "could not be loaded");
});

test("a first visit downloads at most 450 KB with gzip", async (t) => {
  const page = await open(t, PUZZLE);
  await installed(page);
  await sees(page, "Solved with 6 numbers");
  const bytes = [...page.host.sent.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 450_000, `${bytes} bytes`);
});
