// @ts-check
// Ships the bundled games for the web, and plays each in Chromium. `./dev browser` runs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

/** @typedef {import("playwright-core").Page} Page */

const [programs, out, chromiumPath] = process.argv.slice(2);
/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(import.meta.url)("playwright-core");

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
const SIZE = { width: 800, height: 600 };
const MOST_GZIPPED = 5e6;

/** @param {string} program @param {string[]} words */
const run = (program, ...words) =>
  execFileSync(join(programs, program), words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const server = createServer((request, response) => {
  const file = join(out, new URL(request.url ?? "", "http://localhost").pathname);
  const found = existsSync(file);
  response.writeHead(found ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
  response.end(found ? readFileSync(file) : "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
const site = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--enable-unsafe-swiftshader"] });

/** Ships a game, opens it, and fails if anything is logged as an error before `play` ends.
 * @param {string} name @param {string} game @param {(page: Page) => Promise<void>} play */
async function visit(name, game, play) {
  run("triptych", "ship", game, "--web", "-o", join(out, name));
  const page = await browser.newPage({ viewport: SIZE, hasTouch: true });
  /** @type {string[]} */
  const errors = [];
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.addInitScript(() => {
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
  await page.goto(`${site}/${name}/index.html`);
  await settle(page);
  await play(page);
  assert.ok(await page.locator("#cover").isHidden(), (await page.locator("p").textContent()) ?? "");
  assert.deepEqual(errors, []);
  await page.close();
}

/** Waits for the game to be up and to have drawn a second's worth of frames. @param {Page} page */
async function settle(page) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await page.evaluate(async () => {
    for (const began = performance.now(), frames = []; frames.length < 10 || performance.now() - began < 1000; ) {
      frames.push(await new Promise(requestAnimationFrame));
    }
  });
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

/** Drags a finger across the moon, through the browser's own touch events. @param {Page} page */
async function sweep(page) {
  const touch = await page.context().newCDPSession(page);
  for (let step = 0; step <= 12; step++) {
    const touchPoints = [{ x: 190 + 16 * step, y: 340 }];
    await touch.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    await page.waitForTimeout(100);
  }
  await page.screenshot({ path: join(out, "stars-touched.png") });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Where each game's title has Play, and how many screens lie between that and the first level. */
const WAYS_IN = { shooter: [400, 196, 1], platformer: [400, 222, 1], stars: [400, 196, 3] };

for (const [kind, [x, y, screens]] of Object.entries(WAYS_IN)) {
  const game = join("levels", kind);
  /** @type {string[]} */
  const levels = JSON.parse(run("triptych", "info", game, "--json")).levels;
  await visit(kind, game, async (page) => {
    await page.screenshot({ path: join(out, `${kind}-title.png`) });
    assert.deepEqual(await page.evaluate("sound()"), [], "nothing sounds before the first click");
    await page.mouse.click(x, y);
    for (let screen = 0; screen < screens; screen++) {
      await settle(page);
      await page.keyboard.press("Enter");
    }
    await settle(page);
    await settle(page);
    await page.screenshot({ path: join(out, `${kind}-level.png`) });
    assert.ok(/** @type {string[]} */ (await page.evaluate("sound()")).includes("running"));

    // How far play has come depends on the machine, so several moments are tried.
    let [level, title] = [Infinity, Infinity];
    for (let ticks = 140; ticks <= 380 && level >= 10; ticks += 30) {
      run("triptych-player", levels[0], "--screenshot", join(out, `${kind}-${ticks}.png`), "--ticks", `${ticks}`);
      const from = (/** @type {string} */ shot) => difference(page, [`/${kind}-${shot}.png`, `/${kind}-${ticks}.png`]);
      [level, title] = [await from("level"), await from("title")];
    }
    assert.ok(level < 10 && level < title / 2, `${kind} differs from the native level by ${level}, and its title by ${title}`);
    if (kind === "stars") {
      await sweep(page);
    }

    /** @type {string[]} */
    const hashes = await page.evaluate(async (glue) => {
      const pack = new Uint8Array(await (await fetch("game.pack")).arrayBuffer());
      return (await import(glue)).proof_hashes(pack);
    }, `${site}/${kind}/player.js`);
    const native = readdirSync(join(game, "proofs")).map((file) => {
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

await browser.close();
server.close();
console.log(`The screenshots are in ${out}`);
