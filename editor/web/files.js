// @ts-check
// Files that the user chooses or drops, and folders that the editor writes.

/** As for a game. */
const MOST_BYTES = 2 ** 30;
const MOST_FILES = 20_000;

/** Files, each with its path from where they were chosen. @typedef {[string, File][]} Given */

/** @param {string} path */
const isHidden = (path) => /(^|\/)\./.test(path);

/** @param {string} accept @param {boolean} isFolder @returns {Promise<Given>} */
export function choose(accept, isFolder) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true, webkitdirectory: isFolder });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    input.click();
  });
}

/** @param {DataTransfer} transfer @returns {Promise<Given>} */
export async function dropped(transfer) {
  /** @type {Given} */
  const given = [];
  /** @param {any} entry */
  async function walk(entry) {
    if (isHidden(entry.name) || given.length > MOST_FILES) return;
    if (entry.isFile) {
      given.push([entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]);
      return;
    }
    const reader = entry.createReader();
    for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
      for (const child of batch) await walk(child);
    }
  }
  // The items are gone as soon as anything is waited for.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) given.push([file.name, file]);
  }
  return given;
}

/** Reads them all, unless they are past a limit.
 * @param {Given} all @returns {Promise<[string, Uint8Array][]>} */
export async function read(all) {
  const given = all.filter(([path]) => !isHidden(path));
  if (given.length > MOST_FILES) throw new RangeError("That is past the limit of 20,000 files at once.");
  if (given.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) throw new RangeError("That is past the limit of 1 GB a game.");
  return Promise.all(given.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())]));
}

/** Makes a new folder in one that the user chooses, and says what it is called.
 * @param {string} wanted @param {string[]} paths @param {Uint8Array<ArrayBuffer>[]} contents */
export async function writeFolder(wanted, paths, contents) {
  const { showDirectoryPicker } = /** @type {any} */ (globalThis);
  if (!showDirectoryPicker) throw new RangeError("This browser cannot write folders. Save a copy as a zip instead.");
  /** @type {FileSystemDirectoryHandle & { keys(): AsyncIterable<string> }} */
  const parent = await showDirectoryPicker({ mode: "readwrite" });
  const taken = new Set();
  for await (const name of parent.keys()) taken.add(name.toLowerCase());
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  for (const [index, path] of paths.entries()) {
    const parts = [name, ...path.split("/")];
    /** @type {FileSystemDirectoryHandle} */
    let folder = parent;
    for (const part of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(part, { create: true });
    const file = await (await folder.getFileHandle(parts[parts.length - 1], { create: true })).createWritable();
    await file.write(contents[index]);
    await file.close();
  }
  return `${parent.name}/${name}`;
}
