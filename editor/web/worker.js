// @ts-check
// A worker: it is sent the compiled editor, and then one piece of work at a time.

/** @param {string | undefined} text @param {boolean} isLast */
const post = (text, isLast) => postMessage({ text, isLast });
/** @param {unknown} cause */
const panicked = (cause) => (console.error(cause), post(undefined, true));

Object.assign(globalThis, { triptychHost: { post, panicked } });

/** @type {Promise<any>} */
let started;
onmessage = ({ data: { module, name, request } }) => {
  if (module) {
    started = import(`./editor.js${location.search}`).then(async (editor) => (await editor.default({ module_or_path: module }), editor));
  } else {
    started.then((editor) => editor.serve(name, request)).catch(panicked);
  }
};

export {};
