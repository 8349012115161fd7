// @ts-check
// Serves the editor, and works it by mouse and keys.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { faults, out, programs, settle, shoot, site } from "../../../player/tests/browser/site.mjs";

/** @typedef {import("playwright-core").Page} Page */

export const EDITOR = `${site}/editor/`;
export const DESK = { viewport: { width: 1400, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] };
/** Where things are in a window of that size. */
export const AT = { platformer: [700, 260], stars: [970, 260], recover: [1050, 122], share: [1308, 18], remix: [1315, 20], download: [930, 556], firstGame: [500, 645], addMap: [1300, 728] };

cpSync(join(programs, "web-editor"), join(out, "editor"), { recursive: true });

/** Waits until the editor says this of itself. @param {Page} page @param {RegExp} words */
export async function until(page, words) {
  const summary = page.locator("#summary");
  await summary.filter({ hasText: words }).waitFor({ state: "attached", timeout: 60_000 }).catch(async () => {
    await shoot(page, "failure");
    assert.fail(`${words} never came: ${await summary.textContent()} ${faults}`);
  });
}

/** @param {Page} page @param {number[]} at */
export async function click(page, [x, y]) {
  await page.mouse.move(x, y);
  await settle(page, 200);
  await page.mouse.click(x, y, { delay: 60 });
  await settle(page, 400);
}

/** @param {Page} page @param {string} keys */
export async function press(page, keys) {
  await page.keyboard.press(keys);
  await settle(page, 400);
}

/** @param {Page} page @param {string} label */
export async function command(page, label) {
  await press(page, "Control+Shift+P");
  await page.keyboard.type(label);
  await settle(page, 200);
  await press(page, "Enter");
}

/** Returns where the download is. @param {Page} page @param {() => Promise<void>} act */
export async function download(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), act()]);
  await file.saveAs(join(out, file.suggestedFilename()));
  return join(out, file.suggestedFilename());
}

/** As the desktop's file manager would. @param {Page} page @param {string[]} files */
export async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  }
  await settle(page);
}
