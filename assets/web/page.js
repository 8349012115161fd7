// @ts-check
// Fetches the player and the game behind a loading bar, and lends the player the page.

/** Shipping fills this in. It changes when any file does. */
const VERSION = "?{version}";
/** The keys that would scroll a page that the game is framed in. All others are the browser's. */
const SCROLLING = /^(Arrow|Space|Backspace)/;

/** @type {typeof import("./common.js")} */
const { download, hasWebGl2, isTouched, keyboardLayout, load, resumeSoundOnInput } = await import(`./common.js${VERSION}`);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const words = /** @type {HTMLElement} */ (document.querySelector("p"));
const layout = await keyboardLayout();
/** @type {string | undefined} */
let pasted;

/** @param {string} message */
function say(message) {
  words.textContent = message;
  bar.hidden = true;
  cover.hidden = false;
}

/** The cause is for whoever opens the console. @param {string} advice @param {unknown} cause */
function stop(advice, cause) {
  console.error(cause);
  say(hasWebGl2() ? advice : "This game needs WebGL2. Turn on your browser's graphics acceleration, and reload the page.");
}

const page = {
  canvas: () => canvas,
  /** @param {string} name */
  read: (name) => localStorage.getItem(`triptych/${name}`),
  /** @param {string} name @param {string} text */
  write: (name, text) => localStorage.setItem(`triptych/${name}`, text),
  /** @param {string} cause */
  alert: (cause) => stop("The game has stopped. Reload the page to go on.", cause),
  download,
  isTouched,
  keyboardLayout: () => layout.flat().join(" "),
  pastedText() {
    const text = pasted;
    pasted = undefined;
    return text;
  },
};

Object.assign(globalThis, { triptychPage: page });
words.textContent = "Loading…";
resumeSoundOnInput();
addEventListener("paste", (event) => (pasted = event.clipboardData?.getData("text")));
canvas.addEventListener("keydown", (event) => {
  if (SCROLLING.test(event.code) && !(event.ctrlKey || event.metaKey || event.altKey)) event.preventDefault();
});
canvas.addEventListener("wheel", (event) => event.ctrlKey || event.preventDefault(), { passive: false });
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("pointerdown", () => canvas.focus());
canvas.addEventListener("webglcontextlost", (event) => {
  event.preventDefault();
  // Losing focus pauses the game, and saves what can be saved.
  canvas.blur();
  say("The browser has taken the graphics away. The game will start again when they are back.");
});
canvas.addEventListener("webglcontextrestored", () => location.reload());

let advice = "The game could not be fetched. Check your connection, and reload the page.";
try {
  const [player, wasm, pack, library] = await Promise.all([
    import(`./player.js${VERSION}`),
    load(`player.wasm${VERSION}`, bar),
    load(`game.pack${VERSION}`, bar),
    load(`library.pack${VERSION}`, bar),
  ]);
  advice = "The game could not start. Reload the page, or try a newer browser.";
  await player.default({ module_or_path: wasm });
  cover.hidden = true;
  player.play(pack, library, crypto.getRandomValues(new Uint32Array(1))[0]);
  canvas.focus();
} catch (error) {
  stop(advice, error);
}

export {};
