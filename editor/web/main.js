// @ts-check
// Starts the editor, and lends it the page: storage, files, workers and the address bar.

/** `./dev web` fills this in. It changes when any file does. */
const VERSION = "?{version}";
/** The editor's keys that a browser has a use for too. Ctrl+R still reloads, and F11 and F12 work. */
const FUNCTION_KEYS = /^F[125-9]$/;
const WITH_CTRL = /^[adegijyz0=+-]$/;
const WITH_CTRL_AND_SHIFT = /^[GZ+]$/;

/** @type {[typeof import("../../assets/web/common.js"), typeof import("./files.js"), typeof import("./store.js"), typeof import("./workers.js")]} */
const [common, files, { Store }, { Workers }] = /** @type {any} */ (
  await Promise.all(["common", "files", "store", "workers"].map((name) => import(`./${name}.js${VERSION}`)))
);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const words = /** @type {HTMLElement} */ (document.querySelector("p"));
const summary = /** @type {HTMLElement} */ (document.querySelector("#summary"));

/** The cause is for whoever opens the console. @param {string} advice @param {unknown} cause */
function stop(advice, cause) {
  console.error(cause);
  words.textContent = advice;
  bar.hidden = true;
  cover.hidden = false;
}

/** A browser can be set to refuse even this. @template T @param {(storage: Storage) => T} use */
function withTabStorage(use) {
  try {
    return use(sessionStorage);
  } catch (error) {
    console.warn(error);
  }
}

/** @param {any} editor @param {WebAssembly.Module} module */
async function run(editor, module) {
  const store = new Store(editor.put, (words) => editor.say(words, true));
  const workers = new Workers(module, VERSION, editor.receive);
  /** Whether each has come, or failed to. @type {Map<string, boolean>} */
  const programs = new Map();
  let givings = 0;

  /** A `RangeError` is one of our own refusals. @param {string} otherwise */
  const tellFailure = (otherwise) => (/** @type {Error} */ error) => {
    if (error.name !== "AbortError") editor.say(error instanceof RangeError ? error.message : otherwise, true);
  };
  /** @param {Promise<import("./files.js").Given>} given @param {boolean} wereAskedFor */
  const give = (given, wereAskedFor) =>
    given
      .then(files.read)
      .then((read) => {
        const folder = `/given/${++givings}`;
        read.forEach(([path, bytes]) => editor.put(`${folder}/${path}`, bytes));
        editor.given([...new Set(read.map(([path]) => `${folder}/${path.split("/")[0]}`))], wereAskedFor);
      })
      .catch(tellFailure("The browser could not read what it was given."));

  const host = {
    keep: store.keep,
    startWork: workers.start,
    stopWork: workers.stop,
    download: common.download,
    isTouched: common.isTouched,
    address: () => location.href.split("#")[0],
    forgetLink: () => history.replaceState(null, "", location.href.split("#")[0]),
    /** @param {string} place */
    bookmark: (place) => withTabStorage((storage) => storage.setItem("triptych", place)),
    /** @param {string} cause */
    panicked: (cause) => stop("The editor has stopped, by a fault of its own. Your work is kept: reload the page to go on.", cause),
    /** @param {string} accept @param {boolean} isFolder */
    askForFiles: (accept, isFolder) => give(files.choose(accept, isFolder), true),
    /** @type {(...folder: Parameters<typeof files.writeFolder>) => void} */
    writeFolder: (...folder) =>
      files.writeFolder(...folder).then((path) => editor.say(`Saved a copy in ${path}`, false), tellFailure("The folder could not be written in full.")),
    /** @param {string} file */
    fetchProgram(file) {
      if (!programs.has(file)) {
        programs.set(file, false);
        common
          .load(`${file}${VERSION}`)
          .then((bytes) => editor.put(`/programs/${file}`, bytes))
          // It is tried again later, in case it was the connection that failed.
          .catch(() => setTimeout(() => programs.delete(file), 10_000))
          .finally(() => programs.set(file, true));
      }
      return programs.get(file);
    },
  };
  Object.assign(globalThis, { triptychHost: host });
  await editor.default({ module_or_path: module });

  const bookmark = withTabStorage((storage) => storage.getItem("triptych")) ?? "";
  // If it cannot be opened, the first thing that is kept says so.
  await store.open(bookmark).catch(console.warn);
  (await common.keyboardLayout()).forEach(([key, printed]) => editor.learnKey(key, printed));
  const followLink = () => location.hash.startsWith("#level=") && editor.visit(location.hash);
  followLink();
  await editor.start(canvas, bookmark);

  addEventListener("hashchange", followLink);
  document.addEventListener("visibilitychange", editor.copyUnsavedWork);
  addEventListener("beforeunload", (event) => {
    editor.copyUnsavedWork();
    if (store.isFailing) event.preventDefault();
  });
  // eframe would take a drop's files, but not its folders.
  const onDrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    canvas.dispatchEvent(new DragEvent("dragleave"));
    if (event.dataTransfer) give(files.dropped(event.dataTransfer), false);
  };
  addEventListener("drop", onDrop, { capture: true });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && (event.shiftKey ? WITH_CTRL_AND_SHIFT : WITH_CTRL).test(event.key);
    if (isShortcut || FUNCTION_KEYS.test(event.key)) event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    editor.copyUnsavedWork();
    stop("The browser has taken the graphics away. Your work is kept, and the editor starts again when they are back.", event.type);
  });
  canvas.addEventListener("webglcontextrestored", () => location.reload());
  setInterval(() => {
    const now = cover.hidden ? editor.summary() : undefined;
    if (now && now !== summary.textContent) summary.textContent = now;
  }, 250);
  cover.hidden = true;
  canvas.focus();
}

words.textContent = "Loading…";
common.resumeSoundOnInput();
let advice = "The editor could not be fetched. Check your connection, and reload the page.";
try {
  const [editor, wasm] = await Promise.all([import(`./editor.js${VERSION}`), common.load(`editor.wasm${VERSION}`, bar)]);
  advice = "The editor could not start. Reload the page, or try a newer browser.";
  await run(editor, await WebAssembly.compile(wasm));
} catch (error) {
  stop(common.hasWebGl2() ? advice : "The editor needs WebGL2. Turn on your browser's graphics acceleration, and reload the page.", error);
}

export {};
