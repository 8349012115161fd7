// @ts-check
// Times shipped pages and the editor in Chromium. `./dev bench browser` runs it.

import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { finish, newProfile, out, run, settle, shoot, site } from "../../player/tests/browser/site.mjs";
import { DESK, EDITOR, command, download, drop, press, until } from "../tests/browser/driver.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{cpu: number, wall: number, frames: number}} Cost In milliseconds. */

/** @param {string} what @param {string} measured */
const row = (what, measured) => console.log(`| ${what} | ${measured} |`);
/** @param {number[]} values @param {number} digits */
const range = (values, digits) => `${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)}`;

/** A blank page in a fresh profile, and a function that gives what some work costs its thread. */
async function metered() {
  const profile = await newProfile(DESK);
  await profile.addInitScript(() => {
    // `settle` asks for frames too, with a promise's own function.
    const [ask, counts] = [requestAnimationFrame, Object.assign(globalThis, { drawn: 0 })];
    globalThis.requestAnimationFrame = (draw) => ask((time) => (draw(time), (counts.drawn += Number(!String(draw).includes("[native code]")))));
  });
  const page = await profile.newPage();
  await page.goto(`${site}/blank.html`);
  const session = await profile.newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const now = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const cpu = 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
    return { cpu, wall: performance.now(), frames: Number(await page.evaluate("drawn")) };
  };
  /** @param {() => Promise<unknown>} work @returns {Promise<Cost>} */
  const cost = async (work) => {
    const before = await now();
    await work();
    const after = await now();
    return { cpu: after.cpu - before.cpu, wall: after.wall - before.wall, frames: after.frames - before.frames };
  };
  /** Up to its first frame. @param {string} url */
  const load = (url) => cost(() => page.goto(url).then(() => page.waitForFunction("drawn > 0 && cover.hidden")));
  return { page, cost, load };
}

writeFileSync(join(out, "blank.html"), "<link rel=icon href=data:,>");
console.log("| in Chromium | measured |\n|---|---|");

const [titles, frames] = /** @type {number[][]} */ ([[], []]);
for (const game of readdirSync("levels")) {
  run("triptych", "ship", join("levels", game), "--web", "-o", join(out, game));
  const { page, cost, load } = await metered();
  titles.push((await load(`${site}/${game}/`)).cpu);
  for (let screen = 0; screen < 4; screen++) await press(page, "Enter");
  await settle(page, 3000);
  const played = await cost(() => settle(page, 4000));
  frames.push(played.cpu / played.frames);
  await shoot(page, game);
  await page.context().close();
}
row("Each bundled game as a page, from its address to its title", `${range(titles, 0)} ms`);
row("A frame of its first level", `${range(frames, 1)} ms`);

/** Opens a game's folder in a fresh editor. @param {string} game */
async function edit(game) {
  const { page, cost, load } = await metered();
  const loaded = await load(EDITOR);
  const opened = await cost(() => drop(page, [game]).then(() => until(page, /^Editing/)));
  return { page, cost, loaded, opened };
}

const pip = join(out, "pip");
cpSync("levels/platformer", pip, { recursive: true });
const { page, cost, loaded, opened } = await edit(pip);
row("The editor, from its address to the start screen", `${loaded.cpu.toFixed(0)} ms`);
row("Opening Pip Rolls Out, with the second that follows", `${opened.cpu.toFixed(0)} ms`);
await until(page, /: proven/);
await press(page, "b");
await page.mouse.move(500, 300);
await page.mouse.down();
const painted = await cost(async () => {
  for (let step = 0; step < 40; step++) await page.mouse.move(500 + 10 * step, 300).then(() => settle(page, 100));
});
await page.mouse.up();
await press(page, "Control+z");
row("A frame of painting", `${(painted.cpu / painted.frames).toFixed(1)} ms`);
const zipped = await cost(() => download(page, () => command(page, "as a zip")));
row("Saving it as a zip, through the command palette", `${zipped.cpu.toFixed(0)} ms`);
await page.context().close();

run("triptych", "new", "platformer", join(out, "unproven"));
cpSync("levels/platformer/first-steps.ron", join(out, "unproven", "level-1.ron"));
const unproven = await edit(join(out, "unproven"));
const solved = await unproven.cost(() => unproven.page.keyboard.press("F6").then(() => until(unproven.page, /: proven/)));
row("Solving its first mission in a worker, by the clock", `${(solved.wall / 1000).toFixed(1)} s`);
await finish();
