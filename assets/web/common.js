// @ts-check
// What a shipped game's page and the editor's both need of a browser.

/** Fetches a file, and moves a bar on as it comes.
 * @param {string} url @param {HTMLProgressElement} [bar] */
export async function load(url, bar) {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`${url} could not be fetched (status ${response.status})`);
  }
  const counter = new TransformStream({
    transform(chunk, next) {
      if (bar) bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** A browser lets sound start only during some kinds of input, so it is tried again on each. */
export function resumeSoundOnInput() {
  /** @type {Set<AudioContext>} */
  const contexts = new Set();
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.add(this);
    }
  };
  const resume = () => contexts.forEach((it) => (it.state === "closed" ? contexts.delete(it) : it.resume()));
  for (const input of ["keydown", "pointerup", "touchend"]) {
    addEventListener(input, resume, { capture: true });
  }
}

/** Each key's position with what is printed on it, in a browser that tells.
 * @returns {Promise<[string, string][]>} */
export async function keyboardLayout() {
  try {
    return [...(await /** @type {any} */ (navigator).keyboard.getLayoutMap())];
  } catch {
    return [];
  }
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function hasWebGl2() {
  return document.createElement("canvas").getContext("webgl2") !== null;
}

export const isTouched = () => matchMedia("(pointer: coarse)").matches;
