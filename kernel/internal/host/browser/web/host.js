// What package browser asks of its worker: the files, the parts of the shared folder, and processes.

import { inode, mountFiles, release } from "./files.js";

/** @typedef {import("./files.js").Changes} Changes */
/** @typedef {import("./process.js").Start} Start */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{stream?: string, bytes?: Bytes, exit?: import("./process.js").Exit, changes?: Changes}} Event */

/**
 * @typedef {object} Tool As in build.go.
 * @property {string} program
 * @property {string[]} archives
 * @property {boolean} links it reads the archives whole, and not just their export data
 * @property {string} config
 */

const archiveFolder = "/packages/";

/** @type {<T>(cache: Map<string, T>, key: string, make: () => T) => T} */
function remembered(cache, key, make) {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** Lets the messages that wait be handled, as no chain of promises does. A timer would take 4 ms. */
function hearMessages() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((heard) => (port1.onmessage = heard)).then(() => port1.close());
}

/** It leaves no garbage, of which a worker would gather 100 MB. In a page from disk WebKit lets no worker read a Blob. @param {Bytes} gzipped */
async function inflate(gzipped) {
  const size = new DataView(gzipped.buffer).getUint32(gzipped.length - 4, true);
  const bytes = new Uint8Array(size);
  const source = new ReadableStream({ start: (stream) => (stream.enqueue(gzipped), stream.close()) });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let at = 0, piece; (piece = (await reader.read()).value); release(piece)) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/**
 * @param {(part: string) => Promise<Bytes>} load returns a part gzipped
 * @param {() => {port: MessagePort, begin(module?: WebAssembly.Module): void, end(): void}} newWorker starts one, in which begin calls runProcess
 */
export function newHost(load, newWorker) {
  /** Gzipped, which takes a fifth of the memory. @type {Map<string, Promise<Bytes>>} */
  const archives = new Map();
  /** Those that the next link will use up. @type {Map<string, Promise<Bytes>>} */
  const inflated = new Map();
  /** @type {Map<string, Promise<WebAssembly.Module>>} */
  const modules = new Map();
  /** The start of each archive that has been asked for. @type {import("./files.js").Files} */
  const exportData = new Map([["2", inode({ write: (bytes) => console.error(new TextDecoder().decode(bytes)) })]]);
  // A command that is obeyed again must make the same file, for a cell may hold it open.
  const disk = mountFiles(exportData, (path) => [...path].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 47, 0));

  /** @param {string} part */
  const read = (part) => load(part).then((gzipped) => inflate(gzipped).finally(() => release(gzipped)));
  /** @param {string} part */
  const moduleOf = (part) => remembered(modules, part, () => read(part).then((bytes) => WebAssembly.compile(bytes).finally(() => release(bytes))));
  /** @param {string} part */
  const archive = (part) => remembered(archives, part, () => load(part));
  let lastPrepared = Promise.resolve(new Uint8Array());
  /** Inflates archives one after another, so that the linker can begin on the first. @param {string} part */
  const prepare = (part) => remembered(inflated, part, () => (lastPrepared = Promise.all([archive(part), lastPrepared.then(hearMessages)]).then(([gzipped]) => inflate(gzipped))));

  /** Makes a file of an archive's first member, which is all that a compiler or go/types reads. @param {string} part */
  async function mount(part) {
    if (exportData.has(archiveFolder + part)) return exportData.get(archiveFolder + part);
    const bytes = await archive(part).then(inflate);
    const [sizeAt, sizeEnd, dataAt] = [56, 66, 68];
    const size = parseInt(new TextDecoder().decode(bytes.subarray(sizeAt, sizeEnd)));
    const file = inode({ bytes: bytes.slice(0, dataAt + size) });
    release(bytes);
    exportData.set(archiveFolder + part, file);
    return file;
  }

  // A worker takes a while to start, so the next one always waits.
  let spare = newWorker();

  /** Starts a process. Its writes wait here until they are taken, so that a flood comes in few pieces. @param {Start} start @param {WebAssembly.Module} [module] */
  function spawn(start, module) {
    const { port, begin, end } = spare;
    begin(module);
    spare = newWorker();
    /** @type {(Event & {pieces: Bytes[]})[]} */
    const events = [];
    let wake = () => {};
    /** @param {Event} event */
    function happened(event) {
      if (event.exit) port.close(), end();
      if (event.exit || events.at(-1)?.stream !== event.stream) events.push({ ...event, pieces: [] });
      if (event.bytes) events.at(-1)?.pieces.push(event.bytes);
      wake();
    }
    port.onmessage = ({ data }) => happened(data);
    port.postMessage(start);
    return {
      stop: () => happened({ exit: { status: 2 } }),
      /** Moves bytes to the process. @type {(bytes: Bytes, path?: string) => void} */
      send: (bytes, path) => port.postMessage({ bytes, path }, [bytes.buffer]),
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

  /**
   * Runs the compiler or the linker, which reads its last argument and writes the file "product".
   * @param {Start["command"] & Tool} command
   * @param {Bytes} input
   */
  async function runTool(command, input) {
    const [mounted, late] = command.links ? [[], command.archives] : [command.archives, []];
    const [module, ...files] = await Promise.all([moduleOf(command.program), ...mounted.map(mount)]);
    const fixed = new Map([
      [path.resolve(`/${command.args.at(-1)}`), inode({ bytes: input })],
      ["/importcfg", inode({ bytes: new TextEncoder().encode(command.config) })],
    ]);
    files.forEach((file, i) => fixed.set(archiveFolder + command.archives[i], inode(file)));
    const tool = spawn({ command, files: new Map(), fixed, late: late.map((part) => archiveFolder + part) }, module);
    for (const part of late) tool.send(await prepare(part).finally(() => inflated.delete(part)), archiveFolder + part);
    for (let output = ""; ; ) {
      for (const { bytes, exit, changes } of await tool.take()) {
        output += new TextDecoder().decode(bytes);
        if (!exit) continue;
        const product = changes?.get("/product");
        return { ...exit, output, product: product?.bytes.subarray(0, product.size) };
      }
    }
  }
  /** @type {Promise<unknown>} */
  let lastTool = Promise.resolve();

  return {
    ...disk,
    read,
    moduleOf,
    release,
    mount,
    prepare,
    /** A tool runs to its end though its cell is stopped, and only one at a time. @type {typeof runTool} */
    tool(command, input) {
      const turn = lastTool.then(() => runTool(command, input));
      lastTool = turn.catch(() => {});
      return turn;
    },
    /** @type {(command: Start["command"], program: Bytes, zones: Bytes) => ReturnType<typeof spawn>} */
    run: (command, program, zones) => spawn({ command, program, files: disk.snapshot(), fixed: new Map([[command.env.ZONEINFO, inode({ bytes: zones })]]) }),
    /** @param {Changes} changes */
    paths: (changes) => [...changes.keys()],
    /** @type {(a: Changes, pathInA: string, b: Changes, pathInB: string) => boolean} */
    sameBytes(a, pathInA, b, pathInB) {
      const [one, other] = [a.get(pathInA), b.get(pathInB)];
      return one && other ? one.size === other.size && one.bytes.subarray(0, one.size).every((byte, i) => byte === other.bytes[i]) : one === other;
    },
  };
}
