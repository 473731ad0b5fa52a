// The inside of a process: a worker that runs one Go program, and is then ended, which gives its memory back at once.

import { inode, mountFiles } from "./files.js";

/**
 * @typedef {object} Command As in process.go.
 * @property {string[]} args
 * @property {Record<string, string>} env
 * @property {string} dir
 * @property {number} maxMemory
 * @property {number} maxText
 */

/** @typedef {{status: number, limit?: "memory" | "stack" | "text" | "input"}} Exit */

/**
 * @typedef {object} Start The first message to a process. Each later one is a late file, or bytes for its reply pipe.
 * @property {Command} command
 * @property {Uint8Array<ArrayBuffer>} [program] unless it comes as a module
 * @property {import("./files.js").Files} files
 * @property {import("./files.js").Files} fixed files that it only reads
 * @property {string[]} [late] the paths of files that are still to come, and that it reads once
 */

/** Memory that a program gets at the start, since each growth is slow. It costs nothing until it is touched. */
const reserve = 256 << 20;

/**
 * Each write of the program's goes out at once, since one that computes gives no later chance to send it.
 * @param {MessagePort} port
 * @param {WebAssembly.Module} [module] which cannot pass through a port in a page from disk
 */
export async function runProcess(port, module) {
  /** @type {Start} */
  const { command, program, files, fixed, late = [] } = await new Promise((started) => (port.onmessage = ({ data }) => started(data)));
  let ended = false;
  /** @type {(event: object, transfer?: ArrayBuffer[]) => unknown} */
  const send = (event, transfer) => ended || port.postMessage(event, { transfer });
  /** @param {Exit} exit */
  const end = (exit) => {
    if (ended) return;
    const changes = disk.changes();
    const written = [...changes.values()].flatMap((file) => (file?.size ? [file.bytes.buffer] : []));
    send({ exit, changes }, written);
    ended = true;
  };

  let room = command.maxText;
  /** @param {string} stream */
  const text = (stream) =>
    inode({
      write(bytes) {
        send({ stream, bytes: bytes.length > room ? bytes.slice(0, room) : bytes });
        if ((room -= bytes.length) < 0) end({ status: 2, limit: "text" });
      },
    });
  /** @type {number[]} */
  const replies = [];
  /** Set while the program waits for a message. @type {(() => void) | undefined} */
  let deliver;
  port.onmessage = ({ data: { bytes, path } }) => {
    if (path) fixed.set(path, inode({ bytes, readInto: [] }));
    else replies.push(...bytes);
    deliver?.();
  };
  const replyPipe = inode({
    read(into, done) {
      deliver = () => {
        const bytes = replies.splice(0, into.length);
        deliver = undefined;
        into.set(bytes);
        done(bytes.length);
      };
      if (replies.length > 0) deliver();
    },
  });
  fixed.set("0", inode({ read: () => end({ status: 2, limit: "input" }) }));
  fixed.set("1", text("stdout")).set("2", text("stderr"));
  fixed.set(command.env.GONB_PIPE, inode({ write: (bytes) => send({ stream: "display", bytes }) })).set(command.env.GONB_PIPE_BACK, replyPipe);
  const disk = mountFiles(fixed, () => Math.floor(Math.random() * 2 ** 48));
  disk.restore(files);
  const open = fs.open;
  fs.open = (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => {
    if (!late.includes(path) || fixed.has(path)) return open(path, ...rest);
    deliver = () => ((deliver = undefined), fs.open(path, ...rest));
  };

  const go = Object.assign(new Go(), { argv: command.args, env: command.env, exit: (/** @type {number} */ status) => end({ status }) });
  /** @param {unknown} error */
  const crashed = (error) => {
    if (/call stack|recursion/.test(String(error))) return end({ status: 2, limit: "stack" });
    fs.writeSync(2, new TextEncoder().encode(`${error}\n`));
    end({ status: 2 });
  };
  self.onerror = (message) => (crashed(message), true); // as after a timer
  // Go cannot tell a deadlock from a wait for the browser. This event tells it that nothing will come.
  const wakeIfStuck = () => {
    if (ended || deliver || go._scheduledTimeouts.size > 0) return;
    go._pendingEvent = { id: 0 };
    go._resume();
  };

  try {
    process.chdir(command.dir);
    // The runtime reports each growth of its memory before it touches the new pages.
    const imports = go.importObject.gojs;
    const grown = imports["runtime.resetMemoryDataView"];
    imports["runtime.resetMemoryDataView"] = (stack) => {
      grown(stack);
      if (memory.buffer.byteLength <= command.maxMemory) return;
      end({ status: 2, limit: "memory" });
      throw new Error("out of memory");
    };
    const instance = await WebAssembly.instantiate(module ?? (await WebAssembly.compile(program ?? new Uint8Array())), go.importObject);
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
    memory.grow(reserve >> 16);
    setInterval(wakeIfStuck, 100);
    await go.run(instance);
  } catch (error) {
    crashed(/** @type {{code?: string}} */ (error).code === "ENOENT" ? `the folder ${command.dir} is gone` : error);
  }
}
