// What the scripts take from elsewhere.

/** From Go's wasm_exec.js. Its own runner for Node uses the fields with an underscore too. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  exit: (status: number) => void;
  exited: boolean;
  importObject: { gojs: Record<string, (stack: number) => void> };
  run(instance: WebAssembly.Instance): Promise<void>;
  _pendingEvent: { id: number } | null;
  _scheduledTimeouts: Map<number, number>;
  _resume(): void;
}

/** Node's fs, as far as Go's syscall package uses it. Every call of wasm_exec.js's own fails. */
declare var fs: Record<string, any>;
declare var process: { cwd(): string };

/** Between worker.js and the Go in worker/main.go. */
declare var takeawayHost: { call: import("./channel.js").Call; read(part: string): Promise<Uint8Array> };
declare var takeawayEngine: (method: string, request: string, done: (answer: string) => void) => void;

/** What each script of the shared folder calls. */
declare var takeawayPart: (text: string) => void;

/** What page.go writes into a page. */
interface PageData {
  folder: string;
  parts: Record<string, number>; // the size of each that the page uses
  worker: string;
  engine: string;
  contents: string;
  compiler: string;
  linker: string;
  archives: string[];
  file: string; // the name under which the notebook is downloaded
  notebook: { nbformat_minor: number; cells: NotebookCell[] };
  cells: { number: number; key: string; heavy?: boolean; ignored?: boolean }[]; // about each of the notebook's
}

interface NotebookCell {
  cell_type: string;
  id?: string;
  source: string[];
  [field: string]: unknown;
}
