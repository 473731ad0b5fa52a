// The page's end of the kernel, which runs in a worker. It also loads the parts of the shared folder.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { connect, deferred } from "./channel.js";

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
  /** By script element. @type {WeakMap<object, string>} */
  const arrived = new WeakMap();
  globalThis.takeawayPart = (text) => arrived.set(document.currentScript ?? {}, text);
  /** @type {Set<string>} */
  const loaded = new Set();
  /** @param {string[]} parts */
  const sizeOf = (parts) => parts.reduce((sum, part) => sum + data.parts[part], 0);
  // The page's policy admits the folder's address, so it can only object to where that leads.
  let redirected = false;
  document.addEventListener("securitypolicyviolation", (event) => (redirected ||= event.blockedURI.includes(`/${data.folder}/`)));

  /**
   * Returns the text of a part. A page on disk may not fetch its neighbours, but it may run them.
   * @param {string} name
   */
  async function part(name) {
    const script = make("script", { src: `${data.folder}/${name}` });
    await new Promise((done) => {
      script.onload = done;
      script.onerror = () => setTimeout(done, 100); // word of the policy may come after this
      document.head.append(script);
    });
    const text = arrived.get(script);
    arrived.delete(script);
    script.remove();
    if (text === undefined) {
      const cause = redirected
        ? `this site sends the files of the folder “${data.folder}” from another address, as learning platforms do, and the page takes no code from elsewhere. ` +
          "Download the page and that folder, and open the page from your own device."
        : `the folder “${data.folder}” is not beside it, or is incomplete. Copy the page and that folder together, and unpack a zip file before you open it.`;
      throw new Error(`This page cannot run Go, because ${cause}`);
    }
    listener.loading(sizeOf([...loaded.add(name)]) / sizeOf(Object.keys(data.parts)));
    return text;
  }

  async function boot() {
    // The workers' script is the one part that is not gzipped.
    const address = URL.createObjectURL(new Blob([await part(data.worker)], { type: "text/javascript" }));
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
      part: (name) => part(name).catch((error) => (death.reject(error), deferred().promise)),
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
