// @ts-check
// Runs the editor's long work in workers. One that has finished is kept for the next, and one
// whose work is cancelled is ended, since it looks at no messages meanwhile.

const MOST_IDLE = 2;

/** @typedef {(number: number, text: string | undefined, isLast: boolean) => void} Receive */

export class Workers {
  /** @type {Worker[]} */
  #idle = [];
  /** @type {Map<number, Worker>} */
  #busy = new Map();
  #create;
  #receive;

  /** @param {WebAssembly.Module} module @param {string} version @param {Receive} receive */
  constructor(module, version, receive) {
    this.#receive = receive;
    this.#create = () => {
      const worker = new Worker(`worker.js${version}`, { type: "module" });
      worker.postMessage({ module });
      return worker;
    };
  }

  /** @param {number} number @param {string} name @param {string} request */
  start = (number, name, request) => {
    const worker = this.#idle.pop() ?? this.#create();
    /** @param {string | undefined} text @param {boolean} isLast */
    const pass = (text, isLast) => {
      if (isLast && this.#busy.delete(number)) {
        if (text !== undefined && this.#idle.length < MOST_IDLE) this.#idle.push(worker);
        else worker.terminate();
      }
      this.#receive(number, text, isLast);
    };
    worker.onmessage = ({ data }) => pass(data.text, data.isLast);
    worker.onerror = () => pass(undefined, true);
    worker.postMessage({ name, request });
    this.#busy.set(number, worker);
  };

  /** @param {number} number */
  stop = (number) => {
    this.#busy.get(number)?.terminate();
    this.#busy.delete(number);
  };
}
