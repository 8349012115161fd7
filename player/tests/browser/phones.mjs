// @ts-check
// Plays each kind of game by touch alone, on a phone's screen. `./dev browser` runs it.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PHONE, fingers, finish, isSounding, newProfile, open, out, run, settle, shoot, site } from "./site.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Awaited<ReturnType<typeof fingers>>} Fingers */

const [PLAY, SHEETS_BUTTON, RIGHT, FIRST_BUTTON, PAUSE] = [[422, 138], [422, 318], [135, 290], [790, 312], [808, 36]];

/** @param {string} name @param {string} game @param {(page: Page, hand: Fingers) => Promise<void>} play */
async function visit(name, game, play) {
  run("triptych", "ship", game, "--target", "web", "-o", join(out, name));
  const profile = await newProfile(PHONE);
  const page = await open(profile, `${site}/${name}/`);
  await shoot(page, `${name}-title`);
  await play(page, await fingers(page));
  assert.ok(await isSounding(page));
  await profile.close();
}

/** All that the game has saved. @param {Page} page */
const saved = (page) => page.evaluate(() => Object.values(localStorage).join());

/** A game of one level. @param {string} name @param {string} game @param {string} level */
function write(name, game, level) {
  const folder = join(out, `${name}-game`);
  mkdirSync(folder);
  writeFileSync(join(folder, "game.ron"), `(format: 1, levels: ["a.ron"], ${game})`);
  writeFileSync(join(folder, "a.ron"), `(format: 1, ${level})`);
  return folder;
}

await visit("platformer", "levels/platformer", async (page, hand) => {
  for (const [x, y] of [PLAY, SHEETS_BUTTON]) await hand.tap(x, y);
  await hand.hold(RIGHT, FIRST_BUTTON);
  await settle(page, 300);
  await shoot(page, "platformer");
  await hand.lift();
  await hand.tap(PAUSE[0], PAUSE[1]);
  await shoot(page, "paused");
  assert.match(await saved(page), /\bRJ\b|RJ\d|\dRJ/, "the run that Pause has saved has Right with Jump");
  await hand.tap(345, 216);
  await shoot(page, "options");
  console.log("the platformer runs, jumps and pauses");
});

await visit("shooter", "levels/shooter", async (page, hand) => {
  for (const [x, y] of [PLAY, SHEETS_BUTTON]) await hand.tap(x, y);
  await hand.hold(RIGHT, FIRST_BUTTON);
  await settle(page, 500);
  await shoot(page, "shooter");
  await hand.lift();
  await page.setViewportSize({ width: 390, height: 844 });
  await settle(page);
  await shoot(page, "upright");
});

// Its one enemy can be hit only from the right wall.
const corner = write("corner", "about: (after_last: Ending), tuning: Shooter()", `settings: Shooter(speed: 0.0, fire_one_in: 0), objects: {"a": Formation(at: (770.0, 400.0), columns: 1, rows: 1)}`);
await visit("corner", corner, async (page, hand) => {
  await hand.tap(PLAY[0], PLAY[1]);
  await hand.hold(RIGHT, FIRST_BUTTON);
  for (let seconds = 0; seconds < 12; seconds++) await settle(page);
  await hand.lift();
  await settle(page);
  // Continue, and then A, D and A.
  for (const [x, y] of [SHEETS_BUTTON, [200, 264], [298, 264], [200, 264]]) await hand.tap(x, y);
  await shoot(page, "name");
  await hand.tap(422, 359);
  assert.match(await saved(page), /"ADA", 10/);
  console.log("the shooter is won, and a name is typed");
});

await visit("stars", "levels/stars", async (page, hand) => {
  for (const [x, y] of [PLAY, SHEETS_BUTTON, [246, 100], [640, 294]]) await hand.tap(x, y);
  await shoot(page, "prepare");
  await hand.tap(300, 294);
  for (let seconds = 0; seconds < 3; seconds++) await settle(page);
  const edge = { clip: { x: 240, y: 170, width: 60, height: 50 } };
  const gold = async () => {
    const picture = `data:image/png;base64,${(await page.screenshot(edge)).toString("base64")}`;
    return page.evaluate(async (picture) => {
      const image = new Image();
      image.src = picture;
      await image.decode();
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(60, 50).getContext("2d"));
      pen.drawImage(image, 0, 0);
      return pen.getImageData(0, 0, 60, 50).data.filter((red, at) => at % 4 === 0 && red > 170).length;
    }, picture);
  };
  const before = await gold();
  await hand.hold([236, 195]);
  for (let step = 1; step <= 14; step++) {
    await hand.move([236 + 11 * step, 195]);
    await settle(page, 100);
  }
  await shoot(page, "stars");
  await hand.lift();
  assert.ok((await gold()) < 0.7 * before, "a stroke clears a lane through the stars");
  console.log("the stars are swept");
});

await finish();
