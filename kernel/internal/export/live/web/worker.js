// The script of every worker. There is one for the kernel, and a new one for each run of the compiler, the linker or a cell.

import { newHost } from "../../../host/browser/web/host.js";
import { runProcess } from "../../../host/browser/web/process.js";
import { connect } from "./channel.js";

self.onmessage = ({ data }) => (data.port ? runProcess(data.port, data.module) : serve(data.engine));

/** Starts the Go in worker/main.go, which lives as long as this worker. @param {string} engine its part */
async function serve(engine) {
  const page = connect(self, {
    /** @type {(method: string, request: string) => Promise<string>} */
    ask: (method, request) => started.then(() => new Promise((done) => takeawayEngine(method, request, done))),
  });

  // In a page from disk, a worker may not start another.
  let workers = 0;
  function newWorker() {
    const [id, { port1, port2 }] = [++workers, new MessageChannel()];
    page("start", id);
    /** @param {WebAssembly.Module} [module] */
    const begin = (module) => postMessage({ name: "begin", args: [id, port2, module] }, { transfer: [port2] });
    return { port: port1, begin, end: () => void page("end", id) };
  }

  globalThis.takeawayHost = newHost((part) => page("part", part), newWorker);
  globalThis.takeawayPage = page;
  // The memory of a Go program in a browser never shrinks, so this one collects early.
  const go = Object.assign(new Go(), { env: { GOGC: "50" }, exit: () => void page("died") });
  const started = takeawayHost.moduleOf(engine).then(async (module) => void go.run(await WebAssembly.instantiate(module, go.importObject)));
}
