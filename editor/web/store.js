// @ts-check
// Keeps the editor's files in IndexedDB, and tells the other tabs what has changed.

const FILES = "files";
/** Copies of unsaved work. Each belongs to one tab, which holds a lock of the same name. */
const COPIES = "/data/";
const RETRY_MS = 3000;
/** How long a reloaded tab waits for its earlier self to let go of its copy. */
const HANDOVER_MS = 1500;

/** @typedef {(path: string, bytes: Uint8Array | undefined) => void} Put */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Takes a lock for as long as the tab lives, and says whether it got it.
 * @param {string} name @param {LockOptions} options @returns {Promise<boolean>} */
const hold = (name, options) =>
  new Promise((resolve) => {
    navigator.locks
      .request(name, options, (lock) => (resolve(lock !== null), lock && new Promise(() => {})))
      .catch(() => resolve(false));
  });

export class Store {
  /** What has not been committed yet. With no bytes, a file is to be removed.
   * @type {Map<string, Uint8Array | undefined>} */
  #pending = new Map();
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {IDBDatabase | undefined} */
  #database;
  #channel = new BroadcastChannel("triptych");
  #isDue = false;
  #retrying = 0;
  /** Whether the browser has refused what is pending. */
  isFailing = false;
  #put;
  #fail;

  /** @param {Put} put @param {(words: string) => void} fail */
  constructor(put, fail) {
    this.#put = put;
    this.#fail = fail;
  }

  /** Hands over all that is kept, but for other tabs' unsaved work.
   * @param {string} bookmark What this tab had open, if it has been reloaded. */
  async open(bookmark) {
    const opening = indexedDB.open("triptych", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    this.#database = await answer(opening);
    this.#channel.onmessage = ({ data }) => this.#read(data);
    const paths = /** @type {string[]} */ (await answer(this.#files("readonly").getAllKeys()));
    const claims = await Promise.all(paths.map((path) => !path.startsWith(COPIES) || this.#claim(path, bookmark)));
    await this.#read(paths.filter((_, index) => claims[index]));
  }

  /** @param {string} path @param {string} bookmark */
  async #claim(path, bookmark) {
    const isOurs = bookmark.includes(path);
    this.#held.add(path);
    if (navigator.locks) {
      return hold(path, isOurs ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true });
    }
    if (isOurs) return true;
    // A page that is not served securely has no locks. What may be a living tab's copy is then
    // moved to another name, so that two tabs never write to one.
    const bytes = await answer(this.#files("readonly").get(path));
    const moved = path.replace(/[^/]*$/, `${crypto.getRandomValues(new Uint32Array(1))}.zip`);
    this.#put(moved, bytes);
    this.keep(moved, bytes);
    this.keep(path, undefined);
    return false;
  }

  /** @param {IDBTransactionMode} mode */
  #files(mode) {
    return /** @type {IDBDatabase} */ (this.#database).transaction(FILES, mode).objectStore(FILES);
  }

  /** In one transaction, so that half of a save is never seen. @param {string[]} paths */
  async #read(paths) {
    const files = this.#files("readonly");
    const contents = await Promise.all(paths.map((path) => answer(files.get(path))));
    paths.forEach((path, index) => this.#pending.has(path) || this.#put(path, contents[index]));
  }

  /** All that is kept in one frame is committed together. @type {Put} */
  keep = (path, bytes) => {
    if (path.startsWith(COPIES) && !this.#held.has(path)) {
      this.#held.add(path);
      if (navigator.locks) hold(path, {});
    }
    this.#pending.set(path, bytes);
    if (!this.#isDue) queueMicrotask(() => this.#commit());
    this.#isDue = true;
  };

  #retry = () => {
    if (!this.isFailing) {
      this.#fail("This browser will not keep your work: its storage is full, or switched off. Save a copy as a zip, from the File menu.");
    }
    this.isFailing = true;
    clearTimeout(this.#retrying);
    this.#retrying = setTimeout(() => this.#commit(), RETRY_MS);
  };

  #commit() {
    const batch = new Map(this.#pending);
    this.#isDue = false;
    try {
      const files = this.#files("readwrite");
      batch.forEach((bytes, path) => (bytes ? files.put(bytes, path) : files.delete(path)));
      files.transaction.onabort = this.#retry;
      files.transaction.oncomplete = () => {
        this.isFailing = false;
        batch.forEach((bytes, path) => this.#pending.get(path) === bytes && this.#pending.delete(path));
        const saved = [...batch.keys()].filter((path) => !path.startsWith(COPIES));
        if (saved.length > 0) {
          this.#channel.postMessage(saved);
          // Otherwise a browser that is short of room may clear it.
          navigator.storage?.persist?.();
        }
      };
      files.transaction.commit();
    } catch (error) {
      console.warn(error);
      this.#retry();
    }
  }
}
