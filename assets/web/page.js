// @ts-check
// Fetches the player and the game behind a loading bar, and lends the player the page.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const words = /** @type {HTMLElement} */ (document.querySelector("p"));

const page = {
  canvas: () => canvas,
  /** @param {string} name */
  read: (name) => localStorage.getItem(`triptych/${name}`),
  /** @param {string} name @param {string} text */
  write: (name, text) => localStorage.setItem(`triptych/${name}`, text),
  /** @param {string} message */
  alert(message) {
    words.textContent = message;
    bar.hidden = true;
    cover.hidden = false;
  },
  /** @param {string} name @param {Uint8Array<ArrayBuffer>} png */
  download(name, png) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    link.download = name;
    link.click();
  },
};

/** @param {string} file */
async function load(file) {
  // A copy from an earlier visit may be of an earlier version of the game.
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok || !response.body) {
    throw new Error(`${file} could not be fetched (status ${response.status})`);
  }
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

Object.assign(globalThis, { triptychPage: page });
words.textContent = "Loading…";
canvas.addEventListener("webglcontextlost", (event) => {
  event.preventDefault();
  // Losing focus pauses the game, and saves what can be saved.
  canvas.blur();
  page.alert("The browser has taken the graphics away. The game will start again when they are back.");
});
canvas.addEventListener("webglcontextrestored", () => location.reload());

try {
  const glue = "./player.js";
  const [player, wasm, pack] = await Promise.all([import(glue), load("player.wasm"), load("game.pack")]);
  await player.default({ module_or_path: wasm });
  cover.hidden = true;
  player.play(pack, crypto.getRandomValues(new Uint32Array(1))[0]);
  canvas.focus();
} catch (error) {
  page.alert(`The game cannot start: ${error instanceof Error ? error.message : error}`);
}
