// A worker that runs Go programs. A page has one each for the engine, the compiler and the
// linker, and a new one for each run of a cell, so that it can be stopped.

import { connect } from "./channel.js";
import { fileSystem, memoryFile } from "./files.js";
/** @import { Device } from "./files.js" */

/**
 * @typedef {object} Command As in engine/browser.go.
 * @property {string[]} args
 * @property {Record<string, string>} env
 * @property {number} maxMemory
 * @property {number} reserve
 */

/** @typedef {{status: number, limit?: "memory" | "stack" | "text" | "input"}} Exit */

const host = connect(self, { load, serve, ask, tool, start, reply });

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const unpacked = new Map();
/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** Returns the content of a part of the shared folder. @param {string} part */
async function unpack(part) {
  // As packed in parts.go, each character holds seven bits.
  const text = new TextEncoder().encode(await host("part", part));
  const packed = new Uint8Array(Math.floor((text.length * 7) / 8));
  for (let from = 0, to = 0, bits = 0, count = 0; from < text.length; from++) {
    bits = (bits << 7) | text[from];
    if ((count += 7) >= 8) packed[to++] = bits >> (count -= 8);
  }
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @type {<T>(cache: Map<string, T>, key: string, make: () => T) => T} */
function remembered(cache, key, make) {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** @param {string} part */
const readPart = (part) => remembered(unpacked, part, () => unpack(part));
/** @param {string} part */
const moduleOf = (part) => remembered(modules, part, async () => WebAssembly.compile(await unpack(part)));

/** Gets ready what tool will need. @param {string} program @param {string[]} archives */
async function load(program, archives) {
  await Promise.all([moduleOf(program), ...archives.map(readPart)]);
}

/**
 * Runs a Go program on the present fs, to its end or to a limit.
 * @param {WebAssembly.Module} module
 * @param {Command} command
 * @param {(exit: Exit) => void} end is called at least once, and the first call counts
 */
async function execute(module, { args, env, maxMemory, reserve }, end) {
  const go = Object.assign(new Go(), { argv: args, env, exit: (/** @type {number} */ status) => end({ status }) });
  // The runtime reports each growth of its memory before it touches the new pages.
  const imports = go.importObject.gojs;
  const grown = imports["runtime.resetMemoryDataView"];
  imports["runtime.resetMemoryDataView"] = (stack) => {
    grown(stack);
    if (memory.buffer.byteLength <= maxMemory) return;
    end({ status: 2, limit: "memory" });
    throw new Error("out of memory");
  };
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  memory.grow(reserve >> 16);

  /** @param {unknown} error */
  const crashed = (error) => {
    if (go.exited) return; // wasm_exec.js trips if Go exits in the middle of a call of its own
    if (/call stack|recursion/.test(String(error))) return end({ status: 2, limit: "stack" });
    fs.writeSync(2, new TextEncoder().encode(`${error}\n`));
    end({ status: 2 });
  };
  self.onerror = (message) => (crashed(message), true); // as after a timer
  go.run(instance).catch(crashed);
  return go;
}

/** Starts the engine, which lives as long as the worker. @param {string} part */
async function serve(part) {
  globalThis.takeawayHost = { call: host, read: readPart };
  const go = new Go();
  go.env = { GOGC: "400" };
  go.exit = () => postMessage({ name: "died", args: [] });
  go.run(await WebAssembly.instantiate(await moduleOf(part), go.importObject));
}

/** Passes a request in JSON to the engine. @param {string} method @param {string} request */
function ask(method, request) {
  return new Promise((done) => takeawayEngine(method, request, done));
}

/** @type {Promise<unknown>} */
let lastTool = Promise.resolve();

/**
 * Runs the compiler or the linker, which reads its last argument and writes the file "product".
 * @param {Command & {program: string, archives: string[], config: string}} command
 * @param {Blob | string} input
 */
function tool(command, input) {
  const turn = lastTool.then(async () => {
    const files = new Map([
      [command.args[command.args.length - 1], memoryFile(new Uint8Array(await new Blob([input]).arrayBuffer()))],
      ["importcfg", memoryFile(new TextEncoder().encode(command.config))],
    ]);
    for (const part of command.archives) files.set(part, memoryFile(await readPart(part)));
    const module = await moduleOf(command.program);
    /** @type {Uint8Array[]} */
    const said = [];
    const listener = { write: (/** @type {Uint8Array} */ bytes) => said.push(bytes) };
    fs = fileSystem(files, [{}, listener, listener]);
    /** @type {Exit} */
    const exit = await new Promise((end, fail) => execute(module, command, end).catch(fail));
    const product = files.get("product");
    const blob = (/** @type {Uint8Array[]} */ pieces) => new Blob(/** @type {BlobPart[]} */ (pieces));
    return { ...exit, output: await blob(said).text(), product: product && blob([product.bytes.subarray(0, product.size)]) };
  });
  lastTool = turn.catch(() => {});
  return turn;
}

/** What the engine has written to the program, and who waits to read it. */
const replies = { bytes: /** @type {number[]} */ ([]), deliver: /** @type {(() => void) | undefined} */ (undefined) };

/** @param {Uint8Array} bytes */
function reply(bytes) {
  replies.bytes.push(...bytes);
  replies.deliver?.();
}

/**
 * Starts a cell's program. Each of its writes goes to the page at once, since a program
 * that computes gives no later chance to send it.
 * @param {Command & {maxText: number}} command
 * @param {Blob} program
 */
async function start(command, program) {
  let room = command.maxText;
  let ended = false;
  /** @param {object} event */
  const send = (event) => ended || postMessage({ name: "happened", args: [event] });
  /** @param {Exit} exit */
  const end = (exit) => {
    send({ exit });
    ended = true;
  };
  /** @type {(stream: string) => Device} */
  const text = (stream) => ({
    write(bytes) {
      send({ stream, bytes: bytes.length > room ? bytes.slice(0, room) : bytes });
      if ((room -= bytes.length) < 0) end({ status: 2, limit: "text" });
    },
  });
  /** @type {Device["read"]} */
  const readReply = (into, done) => {
    replies.deliver = () => {
      const bytes = replies.bytes.splice(0, into.length);
      replies.deliver = undefined;
      into.set(bytes);
      done(bytes.length);
    };
    if (replies.bytes.length > 0) replies.deliver();
  };
  const files = new Map([
    [command.env.GONB_PIPE, memoryFile({ write: (bytes) => send({ stream: "display", bytes }) })],
    [command.env.GONB_PIPE_BACK, memoryFile({ read: readReply })],
  ]);
  fs = fileSystem(files, [{ read: () => end({ status: 2, limit: "input" }) }, text("stdout"), text("stderr")]);
  const go = await execute(await WebAssembly.compile(await program.arrayBuffer()), command, end);

  // Go cannot tell a deadlock from a wait for the browser. This event tells it that nothing will come.
  setInterval(() => {
    if (ended || replies.deliver || go._scheduledTimeouts.size > 0) return;
    go._pendingEvent = { id: 0 };
    go._resume();
  }, 100);
}
