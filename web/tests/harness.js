// Serves the built page on this machine, and opens it in Chromium. Set CHROMIUM if that is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1200, height: 800 } };
/** Only a test that fails waits this long, so it can be generous to a busy machine. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function findProgram(setting, ...names) {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return process.env[setting] ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

/** A static host with the page in a folder. Like many, it redirects `index.html` to the folder. */
export async function startHost() {
  const host = { root: join(import.meta.dirname, "../dist"), isDown: false, sent: new Map() };
  const server = createServer(async (request, response) => {
    if (host.isDown) return response.destroy();
    const { pathname } = new URL(request.url, host.home);
    if (pathname === "/sums/index.html") return response.writeHead(308, { location: "/sums/" }).end();
    const name = pathname.slice("/sums/".length) || "index.html";
    const body = await readFile(join(host.root, name)).catch(() => undefined);
    if (body) host.sent.set(name, body);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.home = `http://127.0.0.1:${server.address().port}/sums/`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

export function launch() {
  const executablePath = findProgram("CHROMIUM", "chromium");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Gives a file's tests a way to open the page as a new visitor. A test fails if the page throws, or asks anything of
 * another host.
 */
export function useChromium({ before, after }) {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  return async (t, hash, options = DESKTOP) => {
    const host = await startHost();
    const context = await browser.newContext({ locale: "en-GB", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const problems = [];
    context.on("weberror", (error) => problems.push(error.error()));
    context.on(
      "request",
      (request) => request.url().includes(new URL(host.home).origin) || problems.push(request.url()),
    );
    t.after(async () => {
      await context.close();
      host.close();
      assert.deepEqual(problems, []);
    });
    const page = Object.assign(await context.newPage(), { host });
    await page.goto(host.home + hash);
    await page.locator("main").waitFor();
    return page;
  };
}

export const sees = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true }).first();
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });

/** Changes the address of a tab that is already open, as following a link does. */
export async function follow(page, hash) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => setTimeout(resolve), { once: true });
        location.hash = hash;
      }),
    hash,
  );
}

/** Taps one spot of the screen twice, whatever is there the second time. */
export async function tapTwice(page, locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x + width / 2, y + height / 2);
}
