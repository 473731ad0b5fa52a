// What the scripts take from elsewhere.

/** Between worker.js and the Go in worker/main.go. */
declare var takeawayPage: import("./channel.js").Call;
declare var takeawayEngine: (method: string, request: string, done: (answer: string) => void) => void;

/** What each script of the shared folder calls. */
declare var takeawayPart: (holder: () => string) => void;

/** What the shared folder holds for a page, as in live.go. */
interface MachineData {
  folder: string;
  parts: Record<string, number>; // the size of each that the page uses
  worker: string;
  engine: string;
  contents: string;
}
