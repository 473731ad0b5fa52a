// The page's end of the kernel, which runs in a worker.

import { connect, deferred } from "./channel.js";
import { openFolder } from "./folder.js";

/**
 * @typedef {object} MachineCell A code cell as it now stands. It is Cell in worker/notebook.go.
 * @property {string} key
 * @property {number} number by which errors name it; 0 if the reader does not see it
 * @property {string} source
 * @property {string} [original] its text in the report, unless the reader has added it
 * @property {boolean} [ignored] the export skipped it, or could not build it
 * @property {string[]} [env] the values of its controls
 * @property {string} [stamp] of the run whose outputs are on show, unless those are the report's own
 */

/** @typedef {"ok" | "failed" | "stopped"} Result */

/**
 * @typedef {object} Listener It hears also of the cells that are run first, for the one that was asked for.
 * @property {(fraction: number) => void} loading
 * @property {(key: string, phase: string) => void} phase says what a cell waits for
 * @property {(key: string, index: number, html: string) => void} draw replaces or adds an output of the present run
 * @property {(key: string, description: any) => void} control comes in place of a control's output
 * @property {(key: string, result: Result, stamp: string) => void} ended
 */

/**
 * Nothing is loaded before the first request. A request fails with words for the reader, and the next one starts afresh.
 * @param {MachineData} data
 * @param {Listener} listener
 */
export function newMachine(data, listener) {
  const read = openFolder(data, listener.loading);

  async function boot() {
    // The workers' script is the one part that is not gzipped.
    const address = URL.createObjectURL(new Blob([await read(data.worker)], { type: "text/javascript" }));
    /** @type {Map<number, Worker>} */
    const workers = new Map();
    const death = deferred();
    death.promise.catch(() => workers.forEach((worker) => worker.terminate()));
    const died = () => death.reject(new Error("Go stopped working in this page, perhaps for want of memory. Run the cell again."));
    /** @param {number} id */
    const start = (id) => void workers.set(id, Object.assign(new Worker(address), { onerror: died }));
    start(0);
    const kernel = /** @type {Worker} */ (workers.get(0));
    kernel.postMessage({ engine: data.engine });
    const call = connect(kernel, {
      ...listener,
      died,
      start,
      begin: (id, port, module) => workers.get(id)?.postMessage({ port, module }, [port]),
      end: (id) => (workers.get(id)?.terminate(), workers.delete(id)),
      part: (name) => read(name).catch((error) => (death.reject(error), deferred().promise)),
      shared: () => [...document.querySelectorAll("[data-takeaway-once]:not(:empty)")].map((each) => each.getAttribute("data-takeaway-once")),
    });
    /** @type {(method: string, request: object) => Promise<any>} */
    const ask = async (method, request) => {
      const { answer, error } = JSON.parse(await Promise.race([death.promise, call("ask", method, JSON.stringify(request))]));
      if (!error) return answer;
      death.reject(new Error(error));
      return death.promise;
    };
    await ask("open", { part: data.contents });
    return ask;
  }

  /** @type {ReturnType<typeof boot> | undefined} */
  let booted;
  /** Stops the present run. */
  let stop = () => {};

  /** Calls a method of worker/main.go. @type {(method: string, request?: object, wanted?: () => boolean) => Promise<any>} */
  async function request(method, body = {}, wanted = () => true) {
    const attempt = (booted ??= boot());
    try {
      const ask = await attempt;
      return wanted() ? await ask(method, body) : undefined;
    } catch (error) {
      if (booted === attempt) booted = undefined;
      throw error;
    }
  }

  return {
    /** Gets the tools ready before they are needed. @type {() => Promise<void>} */
    load: () => request("load"),
    /** Returns the keys of the cells that might no longer give their outputs. @type {(cells: MachineCell[]) => Promise<string[]>} */
    outdated: (cells) => request("outdated", { cells }),
    /** Runs a cell, after those above it that it needs. One run must end before the next. @type {(cells: MachineCell[], key: string) => Promise<Result>} */
    run(cells, key) {
      const early = deferred();
      let wanted = true;
      stop = () => ((wanted = false), early.resolve("stopped"));
      const begin = () => wanted && Boolean((stop = () => void request("stop").catch(() => {})));
      return Promise.race([early.promise, request("run", { cells, key }, begin)]);
    },
    stop: () => stop(),
    /** Offsets count UTF-16 units. @type {(cells: MachineCell[], key: string, cursor: number) => Promise<{start: number, matches: {text: string, kind: string}[]}>} */
    complete: (cells, key, cursor) => request("complete", { cells, key, cursor }),
    /** Reads what is typed into a control. @type {(description: object, typed: string) => Promise<{value?: string, problem?: string}>} */
    read: (description, typed) => request("read", { description, typed }),
  };
}
