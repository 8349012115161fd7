// @ts-check
// Uses the editor in Chromium by mouse and keys, and loads it in Firefox. `./dev browser` runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { PHONE, fingers, finish, isSounding, newProfile, open, out, run, served, settle, shoot, site } from "../../../player/tests/browser/site.mjs";
import { AT, DESK, EDITOR, click, command, download, drop, press, until } from "./driver.mjs";

/** @typedef {import("playwright-core").Page} Page */

const MOST_GZIPPED = 12e6;

const profile = await newProfile(DESK);
let page = await open(profile, EDITOR);
await shoot(page, "start");
const fetched = [...new Set(served)].map((path) => readFileSync(join(out, path.replace(/\/$/, "/index.html"))));
const gzipped = fetched.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
assert.ok(gzipped < MOST_GZIPPED, `${gzipped} bytes`);
console.log(`the editor is ${(gzipped / 1e6).toFixed(2)} MB gzipped`);

// With its hump rubbed out, the first level is won by running right.
await click(page, AT.platformer);
await press(page, "e");
await page.mouse.move(675, 530);
await page.mouse.down();
for (const x of [660, 640, 615]) await page.mouse.move(x, 530).then(() => settle(page, 200));
await page.mouse.up();
await until(page, /: proven, unsaved/);
assert.ok(page.workers().length > 0, "it was solved in a worker");
await press(page, "F5");
await until(page, /^Playing/);
await page.keyboard.down("ArrowRight");
await until(page, /Won\. That run/);
assert.ok(await isSounding(page));
await page.keyboard.up("ArrowRight");
await until(page, /^Editing/);
await press(page, "F9");
await until(page, /^Editing/);
await settle(page);
await shoot(page, "reviewed");
console.log("a level is made, solved, played with sound and reviewed");

await page.reload();
await until(page, /^Editing level-1.ron of Untitled: proven, unsaved/);
const second = await open(profile, EDITOR);
await until(second, /^The start screen$/);
await second.close();
await command(page, "New level");
await sleep(5000);
const crashed = page.waitForEvent("crash");
(await profile.newCDPSession(page)).send("Page.crash").catch(() => {});
await crashed;
await page.close();
page = await open(profile, EDITOR);
await until(page, /with unsaved work to recover/);
await shoot(page, "after-crash");
await click(page, AT.recover);
await press(page, "Control+s");
await page.keyboard.type("Flat out\n", { delay: 30 });
await until(page, /of Flat out: proven, saved/);
console.log("unsaved work survives a reload, a second tab and a crash");

const other = await open(profile, EDITOR);
await shoot(other, "saved");
await click(other, AT.firstGame);
await command(other, "New level");
await press(other, "Control+s");
await other.close();
await until(page, /Reloaded 2 files/);
const zip = await download(page, () => command(page, "as a zip"));
execFileSync("unzip", ["-q", zip, "-d", out]);
assert.equal(JSON.parse(run("triptych", "info", join(out, "flat-out"), "--json")).levels.length, 3);
console.log("another tab's save is taken in, and the zip is a game to the desktop editor");

// A test cannot work the browser's own folder dialog, so that is given a real folder's handle.
await page.evaluate(() => Object.assign(globalThis, { showDirectoryPicker: () => navigator.storage.getDirectory() }));
await command(page, "in a folder");
await until(page, /Saved a copy in \/flat-out/);
const written = await page.evaluate(async () => {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("flat-out");
  return (await (await folder.getFileHandle("level-1.ron")).getFile()).text();
});
assert.equal(written, readFileSync(join(out, "flat-out", "level-1.ron"), "utf8"));

const gif = await download(page, () => command(page, "Make a GIF"));
assert.ok(execFileSync("identify", [gif], { encoding: "utf8" }).split("\n").length > 60);

/** @param {number[]} target */
async function ship(target) {
  await press(page, "Control+e");
  await click(page, target);
  await settle(page, 3000);
  await shoot(page, "ship");
  const file = await download(page, () => click(page, AT.download));
  execFileSync("unzip", ["-q", file, "-d", file.replace(".zip", "")]);
  return file.replace(".zip", "");
}
await ship([800, 268]);
const shipped = await open(profile, `${site}/flat-out-web/`);
await shoot(shipped, "shipped");
assert.equal(await shipped.title(), "Flat out");
await shipped.close();
if (process.platform === "linux") {
  const program = join(await ship([490, 268]), "flat-out-linux");
  assert.match(execFileSync(program, ["--licences"], { encoding: "utf8" }), /Apache/);
}
console.log("a folder, a GIF, a page and a program come out");

await click(page, AT.share);
await shoot(page, "share");
const link = await page.evaluate(() => navigator.clipboard.readText());
await press(page, "Escape");
await page.goto(link);
await until(page, /^Race the ghost/);
await click(page, [1380, 20]);
await until(page, /^Editing level-1.ron of Flat out/);

const stranger = await newProfile(DESK);
const visit = await open(stranger, link);
await until(visit, /^Race the ghost/);
await shoot(visit, "link");
await visit.keyboard.down("ArrowRight");
await until(visit, /^Won in .* the ghost/);
await visit.keyboard.up("ArrowRight");
await shoot(visit, "link-won");
await click(visit, AT.remix);
await until(visit, /^Editing level-1.ron of Flat out: proven, unsaved/);
assert.equal(visit.url(), EDITOR);
await stranger.close();

const phone = await newProfile(PHONE);
const raced = await open(phone, link);
const hand = await fingers(raced);
await hand.hold([400, 200]).then(hand.lift);
await sleep(300);
await hand.hold([135, 290]);
await sleep(1000);
await shoot(raced, "link-phone");
await until(raced, /^Won in/);
await phone.close();
console.log(`a link of ${link.length} characters is won in a fresh profile, by keys and by touch, and remixed`);

await drop(page, [zip]);
await until(page, /a copy of your own/);
await drop(page, [join(out, "flat-out")]);
await shoot(page, "asked");
await press(page, "Escape");
mkdirSync(join(out, "map"));
run("triptych", "export", "levels/platformer/first-steps.ron", "-o", join(out, "map", "map.tmx"));
await drop(page, readdirSync(join(out, "map")).map((file) => join(out, "map", file)));
await settle(page, 2000);
await shoot(page, "import");
await click(page, AT.addMap);
await until(page, /^Editing level-map\.ron of Flat out/);
await profile.close();

/** Writes the saved games into a folder, forgets unsaved work, and returns the first game's folder.
 * @param {import("playwright-core").BrowserContext} context @param {string} folder */
async function takeSaved(context, folder) {
  const blank = await context.newPage();
  await blank.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await blank.goto(`${EDITOR}blank`);
  /** @type {[string, number[]][]} */
  const saved = await blank.evaluate(async () => {
    /** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const files = (await answer(indexedDB.open("triptych"))).transaction("files", "readwrite").objectStore("files");
    await answer(files.delete(IDBKeyRange.bound("/data/", "/data0")));
    const [paths, contents] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
    return paths.map((path, index) => [String(path), [...contents[index]]]);
  });
  await blank.close();
  for (const [path, bytes] of saved) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), Buffer.from(bytes));
  }
  return dirname(join(folder, saved.find(([path]) => path.endsWith("game.ron"))?.[0] ?? ""));
}

const KILLS = 10;
const unlucky = await newProfile(DESK);
page = await open(unlucky, EDITOR);
await click(page, AT.platformer);
await press(page, "Control+s");
await page.keyboard.type("Killed\n", { delay: 30 });
await until(page, /of Killed: .*, saved/);
let levels = 1;
for (let kill = 0; kill < KILLS; kill++) {
  await command(page, "New level");
  const session = await unlucky.newCDPSession(page);
  const died = page.waitForEvent("crash");
  page.keyboard.press("Control+s").catch(() => {});
  await sleep(kill * kill * 8);
  session.send("Page.crash").catch(() => {});
  await died;
  await page.close();
  const game = await takeSaved(unlucky, join(out, `killed-${kill}`));
  const listed = JSON.parse(run("triptych", "info", game, "--json")).levels.length;
  const files = readdirSync(game).filter((name) => name.startsWith("level-")).length;
  assert.ok(listed === files && [levels, levels + 1].includes(listed), `${listed} levels, ${files} files`);
  run("triptych", "check", game);
  levels = listed;
  page = await open(unlucky, EDITOR);
  await click(page, AT.firstGame);
  await until(page, /of Killed/);
}
await unlucky.close();
console.log(`a tab is killed ${KILLS} times as it saves: ${levels - 1} saves are whole, and the rest absent`);

const sweeper = await newProfile(DESK);
page = await open(sweeper, EDITOR);
await click(page, AT.stars);
await press(page, "F6");
await until(page, /Solved, by a run/);
await shoot(page, "stars");
await sweeper.close();
console.log("a zip, a folder and a map are taken by a drop, and a moon is solved");

// The page around it asks for a file once the editor says that it is up.
writeFileSync(
  join(out, "firefox.html"),
  `<body style="margin:0"><iframe src="editor/" style="border:0;width:100vw;height:99vh"></iframe><script>
  setInterval(() => frames[0].document.querySelector("#summary")?.textContent === "The start screen" && fetch("is-up"), 500)</script>`,
);
mkdirSync(join(out, "firefox"));
const prefs = { "browser.aboutwelcome.enabled": false, "datareporting.policy.dataSubmissionEnabled": false, "termsofuse.bypassNotification": true, "webgl.force-enabled": true };
writeFileSync(join(out, "firefox", "user.js"), Object.entries(prefs).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
const firefox = spawn("firefox-esr", ["--no-remote", "--profile", join(out, "firefox"), `${site}/firefox.html`], { stdio: "ignore" });
for (let seconds = 0; seconds < 120 && !served.includes("/is-up"); seconds++) await sleep(1000);
await sleep(3000);
execFileSync("import", ["-window", "root", join(out, "firefox.png")]);
firefox.kill();
assert.ok(served.includes("/is-up"), "the editor did not start in Firefox");
console.log("the editor starts in Firefox");

await finish();
