// Loads the shared folder, and serves the engine with workers.

import { connect, deferred, messageOf } from "./channel.js";
/** @import { Call } from "./channel.js" */

/**
 * @typedef {object} Listener
 * @property {(fraction: number) => void} loading
 * @property {(phase: string) => void} phase says what the running cell is waiting for
 * @property {(index: number, html: string) => void} draw replaces or adds an output of the running cell
 */

/**
 * Nothing is loaded before the first request. After a failure the next one starts afresh.
 * @param {PageData} data
 * @param {Listener} listener
 */
export function newMachine(data, listener) {
  /** By script element. @type {WeakMap<object, string>} */
  const arrived = new WeakMap();
  globalThis.takeawayPart = (text) => arrived.set(document.currentScript ?? {}, text);
  const total = Object.values(data.parts).reduce((sum, size) => sum + size);
  /** @type {Set<string>} */
  const loaded = new Set();

  /**
   * Returns the text of a part. A page on disk may not fetch its neighbours, but it may run them.
   * @param {string} name
   */
  async function part(name) {
    const script = Object.assign(document.createElement("script"), { src: `${data.folder}/${name}` });
    const text = await new Promise((done) => {
      script.onload = script.onerror = () => done(arrived.get(script));
      document.head.append(script);
    });
    script.remove();
    if (text === undefined) {
      throw new Error(
        `This page cannot run Go, because the folder “${data.folder}” is not beside it, or is incomplete. ` +
          "Copy the page and that folder together, and unpack a zip file before you open it.",
      );
    }
    loaded.add(name);
    listener.loading([...loaded].reduce((sum, each) => sum + data.parts[each], 0) / total);
    return text;
  }

  async function boot() {
    // The workers' script is the one part that is not gzipped.
    const address = URL.createObjectURL(new Blob([await part(data.worker)], { type: "text/javascript" }));
    const death = deferred();
    const died = () => death.reject(new Error("Go stopped working in this page, perhaps for want of memory. Run the cell again."));
    /** @type {(methods: Parameters<typeof connect>[1]) => {call: Call, worker: Worker}} */
    const spawn = (methods) => {
      const worker = new Worker(address);
      return { worker, call: connect(worker, methods) };
    };

    /** @type {ReturnType<typeof startProgram> | undefined} */
    let program;

    // Apart, the linker and its archives load while the first cell compiles.
    const tools = { [data.compiler]: spawn({ part }), [data.linker]: spawn({ part }) };
    const engine = spawn({
      part,
      died,
      phase: listener.phase,
      draw: listener.draw,
      tool: (command, input) => tools[command.program].call("tool", command, input),
      start: (command, blob) => void (program = startProgram(spawn, command, blob)),
      reply: (bytes) => program?.reply(bytes),
      take: () => program?.take(),
      stop: () => program?.stop(),
    });
    const lasting = [engine, ...Object.values(tools)].map(({ worker }) => Object.assign(worker, { onerror: died }));
    /** @type {(method: string, request: object) => Promise<any>} */
    const ask = async (method, request) => {
      const { answer, error } = JSON.parse(await engine.call("ask", method, JSON.stringify(request)));
      if (error) throw new Error(error);
      return answer;
    };
    const ready = engine.call("serve", data.engine).then(() => ask("open", { part: data.contents }));
    const loadTools = () =>
      Promise.all([
        tools[data.compiler].call("load", data.compiler, []),
        ready.then(() => tools[data.linker].call("load", data.linker, data.archives)),
      ]);
    return {
      /** Ends every request with the error. @param {unknown} error */
      close(error) {
        death.reject(error);
        program?.stop();
        for (const worker of lasting) worker.terminate();
      },
      /** @type {(method: string, request: object) => Promise<any>} */
      ask: (method, request) => Promise.race([death.promise, method === "load" ? loadTools() : ready.then(() => ask(method, request))]),
    };
  }

  /** @type {ReturnType<typeof boot> | undefined} */
  let booted;

  /**
   * Calls a method of worker/main.go, or with "load" loads the tools before they are needed.
   * @type {(method: string, request?: object) => Promise<any>}
   */
  const request = async (method, body = {}) => {
    const attempt = (booted ??= boot());
    try {
      return await (await attempt).ask(method, body);
    } catch (error) {
      if (booted === attempt) booted = undefined;
      attempt.then(({ close }) => close(error)).catch(() => {});
      throw error;
    }
  };
  return request;
}

/**
 * Starts a program in a worker of its own. Its writes wait here until the engine takes them, so
 * that a flood reaches the engine in few pieces.
 * @param {(methods: Parameters<typeof connect>[1]) => {call: Call, worker: Worker}} spawn
 * @param {object} command
 * @param {Blob} blob
 */
function startProgram(spawn, command, blob) {
  /** @type {{stream?: string, pieces: Uint8Array<ArrayBuffer>[], exit?: object}[]} */
  const events = [];
  let wake = () => {};
  /** @param {{stream?: string, bytes?: Uint8Array<ArrayBuffer>, exit?: object}} event */
  function happened({ stream, bytes = new Uint8Array(), exit }) {
    if (exit) worker.terminate();
    if (exit || events.at(-1)?.stream !== stream) events.push({ stream, pieces: [], exit });
    events.at(-1)?.pieces.push(bytes);
    wake();
  }
  const { call, worker } = spawn({ happened });
  const stop = () => happened({ exit: { status: 2 } });
  // No answer comes while the program computes, or once it has ended.
  call("start", command, blob).catch((error) => {
    happened({ stream: "stderr", bytes: new TextEncoder().encode(`${messageOf(error)}\n`) });
    stop();
  });
  return {
    stop,
    /** @param {Uint8Array} bytes */
    reply: (bytes) => void call("reply", bytes),
    async take() {
      if (events.length === 0) await new Promise((woken) => (wake = () => woken(null)));
      return events.splice(0).map(({ pieces, ...event }) => {
        const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
        pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
        return { ...event, bytes };
      });
    },
  };
}
