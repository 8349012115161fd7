// @ts-check
// Ships the bundled games for the web, and plays each in Chromium. `./dev browser` runs it.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { faults, finish, isSounding, newProfile, open, out, run, settle, site } from "./site.mjs";

/** @typedef {import("playwright-core").Page} Page */

const MOST_GZIPPED = 5e6;

/** Ships a game, opens it, and fails if it has stopped by the time that `play` ends.
 * @param {string} name @param {string} game @param {(page: Page) => Promise<void>} play */
async function visit(name, game, play) {
  run("triptych", "ship", game, "--web", "-o", join(out, name));
  const profile = await newProfile({ viewport: { width: 800, height: 600 } });
  await play(await open(profile, `${site}/${name}/`));
  assert.deepEqual(faults, []);
  await profile.close();
}

/** The mean difference of two pictures, from 0 to 255, over a band that no bars reach.
 * @param {Page} page @param {string[]} files */
function difference(page, files) {
  return page.evaluate(async (files) => {
    const [a, b] = await Promise.all(
      files.map(async (file) => {
        const image = await createImageBitmap(await (await fetch(file)).blob());
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(80, 40).getContext("2d"));
        const tall = (80 * image.height) / image.width;
        pen.drawImage(image, 0, 20 - tall / 2, 80, tall);
        return pen.getImageData(0, 0, 80, 40).data;
      }),
    );
    return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
  }, files);
}

/** Where each game's title has Play, and how many screens lie between that and the first level. */
const WAYS_IN = { shooter: [400, 196, 1], platformer: [400, 222, 1], stars: [400, 196, 3] };

for (const [kind, [x, y, screens]] of Object.entries(WAYS_IN)) {
  const game = join("levels", kind);
  /** @type {string[]} */
  const levels = JSON.parse(run("triptych", "info", game, "--json")).levels;
  await visit(kind, game, async (page) => {
    await page.screenshot({ path: join(out, `${kind}-title.png`) });
    assert.deepEqual(await page.evaluate("sound()"), [], "nothing sounds before the first input");
    await page.keyboard.press("ArrowLeft");
    await settle(page);
    assert.ok(await isSounding(page), "any key starts the sound");
    await page.mouse.click(x, y);
    for (let screen = 0; screen < screens; screen++) {
      await settle(page);
      await page.keyboard.press("Enter");
    }
    await settle(page);
    await settle(page);
    await page.screenshot({ path: join(out, `${kind}-level.png`) });
    assert.ok(await isSounding(page));

    // How far play has come depends on the machine, so several moments are tried.
    let [level, title] = [Infinity, Infinity];
    for (let ticks = 140; ticks <= 380 && level >= 10; ticks += 30) {
      run("triptych-player", levels[0], "--screenshot", join(out, `${kind}-${ticks}.png`), "--ticks", `${ticks}`);
      const from = (/** @type {string} */ shot) => difference(page, [`/${kind}-${shot}.png`, `/${kind}-${ticks}.png`]);
      [level, title] = [await from("level"), await from("title")];
    }
    assert.ok(level < 10 && level < title / 2, `${kind} differs from the native level by ${level}, and its title by ${title}`);

    /** @type {string[]} */
    const hashes = await page.evaluate(async () => {
      const glue = performance.getEntriesByType("resource").find(({ name }) => name.includes("player.js"))?.name ?? "";
      const pack = new Uint8Array(await (await fetch("game.pack")).arrayBuffer());
      return (await import(glue)).proof_hashes(pack);
    });
    const native = readdirSync(join(game, "proofs")).filter((file) => file !== "game.ron").map((file) => {
      const played = run("triptych-player", join(game, file), "--headless", "--replay", join(game, "proofs", file));
      return `${file} ${JSON.parse(played).hash}`;
    });
    assert.deepEqual(hashes.toSorted(), native.toSorted());

    const files = readdirSync(join(out, kind)).map((file) => readFileSync(join(out, kind, file)));
    const gzipped = files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
    assert.ok(gzipped <= MOST_GZIPPED, `${kind} is ${gzipped} bytes gzipped`);
    console.log(`${kind}: ${(gzipped / 1e6).toFixed(2)} MB gzipped; ${native.length} proofs hash alike; the level differs by ${level.toFixed(1)} of 255`);
  });
}

const doomed = join(out, "doomed");
const TITLE = "</title><script>throw 1</script> & {bytes}";
mkdirSync(doomed);
writeFileSync(join(doomed, "game.ron"), `(format: 1, about: (title: "${TITLE}"), levels: ["a.ron"], tuning: Shooter())`);
writeFileSync(join(doomed, "a.ron"), `(format: 1, settings: Shooter(speed: 12.0), objects: {"a": Formation(at: (760.0, 490.0), size: (48.0, 48.0), rows: 1, columns: 1)})`);
await visit("scores", doomed, async (page) => {
  const scores = () => page.evaluate(() => Object.entries(localStorage).find(([key]) => key.endsWith("scores.ron"))?.[1] ?? "");
  for (const name of ["Ada", "Grace"]) {
    await page.keyboard.press("Enter");
    // Until the name is asked for, neither typing nor Enter does anything.
    for (let tries = 0; !(await scores()).includes(name); tries++) {
      assert.ok(tries < 20, `${name} never got into ${await scores()}`);
      for (let wait = 0; wait < 8; wait++) await settle(page);
      await page.keyboard.type(`${name}\n`, { delay: 30 });
      await settle(page);
    }
    await page.screenshot({ path: join(out, "scores.png") });
    await page.reload();
    await settle(page);
  }
  assert.match(await scores(), /Ada[^]*Grace/);
  assert.equal(await page.title(), TITLE);

  for (const key of ["ArrowDown", "ArrowDown", "Enter", "Enter"]) {
    await settle(page);
    await page.keyboard.press(key);
  }
  await page.waitForFunction(() => document.fullscreenElement !== null);
  console.log("a score survives a reload, the title stays text, and fullscreen works");
});

await visit("cached", doomed, async (page) => {
  const taken = await page.evaluate(() =>
    [{ code: "F5" }, { code: "KeyR", ctrlKey: true }, { code: "Tab" }, { code: "F12" }, { code: "Space" }, { code: "ArrowDown" }]
      .filter((key) => !document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })))
      .map((key) => key.code),
  );
  assert.deepEqual(taken, ["Space", "ArrowDown"]);

  // The host lets all be cached for a day, and a visitor comes back after the game is shipped again.
  const scripts = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).filter((name) => /player|pack/.test(name)));
  const before = await scripts();
  run("triptych", "ship", join("levels", "shooter"), "--web", "-o", join(out, "cached"));
  await page.goto("about:blank");
  await page.goto(`${site}/cached/`);
  await settle(page);
  const after = await scripts();
  assert.ok(after.length === 4 && after.every((name) => !before.includes(name)), `${after}`);

  run("triptych", "ship", join("levels", "stars"), "--web", "-o", join(out, "cached"));
  rmSync(join(out, "cached", "game.pack"));
  await page.reload();
  await page.getByText("The game could not be fetched. Check your connection, and reload the page.").waitFor();
  assert.ok(faults.splice(0).join().includes("game.pack"), "the cause is in the console");
  console.log("the browser keeps its keys, a new version is fetched whole, and an error is in plain words");
});

await finish();
