// @ts-check
// What the tests in a browser share: a plain static server on the loopback, and Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContext} Profile */

const [built, results, chromiumPath] = process.argv.slice(2);
/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(import.meta.url)("playwright-core");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml" };

export const programs = built;
/** It is served, and holds the screenshots. */
export const out = join(results, basename(process.argv[1], ".mjs"));
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

/** @param {string} program @param {string[]} words */
export const run = (program, ...words) =>
  execFileSync(join(programs, program), words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
/** Every path that has been asked for. @type {string[]} */
export const served = [];
const server = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname;
  const file = join(out, path, path.endsWith("/") ? "index.html" : "");
  const found = existsSync(file);
  served.push(path);
  // As careless a host as any: all may be cached for a day.
  response.writeHead(found ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream", "cache-control": "max-age=86400" });
  response.end(found ? readFileSync(file) : "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
export const site = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
export const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--enable-unsafe-swiftshader"] });

/** What has been logged as an error, or asked of another host. @type {string[]} */
export const faults = [];

/** @param {import("playwright-core").BrowserContextOptions} options */
export async function newProfile(options) {
  const profile = await browser.newContext(options);
  profile.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("request", (request) => request.url().includes(site) || faults.push(request.url()));
  await profile.addInitScript(() => {
    const made = /** @type {AudioContext[]} */ ([]);
    const Watched = class extends AudioContext {
      /** @param {AudioContextOptions} [options] */
      constructor(options) {
        super(options);
        made.push(this);
      }
    };
    Object.assign(globalThis, { AudioContext: Watched, sound: () => made.map((own) => own.state) });
  });
  return profile;
}

/** @param {Profile} profile @param {string} url */
export async function open(profile, url) {
  const page = await profile.newPage();
  await page.goto(url);
  await settle(page);
  return page;
}

/** Waits for the page to be up, and to have drawn some frames. @param {Page} page */
export async function settle(page, milliseconds = 1000) {
  await page.locator("#cover").waitFor({ state: "hidden", timeout: 60_000 });
  await page.evaluate(async (milliseconds) => {
    for (const began = performance.now(), frames = []; frames.length < milliseconds / 100 || performance.now() - began < milliseconds; ) {
      frames.push(await new Promise(requestAnimationFrame));
    }
  }, milliseconds);
}

/** @param {Page} page */
export const isSounding = async (page) => /** @type {string[]} */ (await page.evaluate("sound()")).includes("running");

/** @param {Page} page @param {string} name */
export const shoot = (page, name) => page.screenshot({ path: join(out, `${name}.png`) });

/** Fingers, through the browser's own touch events. @param {Page} page */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {number[][]} points */
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return {
    /** @param {number[][]} points */
    hold: (...points) => send("touchStart", points),
    /** @param {number[][]} points */
    move: (...points) => send("touchMove", points),
    lift: () => send("touchEnd", []),
    /** @param {number} x @param {number} y */
    async tap(x, y) {
      await send("touchStart", [[x, y]]);
      await send("touchEnd", []);
      await settle(page);
    },
  };
}

export async function finish() {
  assert.deepEqual(faults, []);
  await browser.close();
  server.close();
  server.closeAllConnections();
  console.log(`The screenshots are in ${out}`);
}
