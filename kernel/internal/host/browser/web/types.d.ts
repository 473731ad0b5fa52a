// What the scripts take from Go's wasm_exec.js.

/** Go's own runner for Node uses the fields with an underscore too. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  exit: (status: number) => void;
  importObject: { gojs: Record<string, (stack: number) => void> };
  run(instance: WebAssembly.Instance): Promise<void>;
  _pendingEvent: { id: number } | null;
  _scheduledTimeouts: Map<number, number>;
  _resume(): void;
}

/** Node's modules, as far as Go's syscall package uses them. */
declare var fs: Record<string, any>;
declare var process: { cwd(): string; chdir(path: string): void };
declare var path: { resolve(path: string): string };

/** For package browser. */
declare var takeawayHost: ReturnType<typeof import("./host.js").newHost>;
