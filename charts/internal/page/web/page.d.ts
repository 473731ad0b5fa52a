// What a box shows of itself to its page, and what JupyterLab shows of itself to a box.

/** What a page may do with a question's box. */
interface Box {
  question: string;
  /** Whether it can tell a right answer from a wrong one. */
  judges: boolean;
  /** What stands in the box now, checked or not. */
  text(): string;
  restore(text: string, check?: boolean): void;
  /** Judges a text without showing it. `read` spells equal answers alike. */
  judge(text: string): { verdict: string; read: string; message: string };
  /** Anyone's answer, as text, with its formulas set if it is prose. A box saved without figure data lacks this. */
  show?(text: string): Node;
  /** A right answer, or "" if the box knows none. */
  model(): string;
  reveal(): void;
}

/** A box's element. It gets its `box` just before it sends "takeaway-ready". */
type BoxRoot = HTMLElement & { box?: Box };

interface DocumentEventMap {
  /** After each edit and check. It is `recalled` if it only brings back what was kept. */
  "takeaway-answer": CustomEvent<{ text: string; verdict: string; recalled?: boolean }>;
}

interface CellModel {
  getMetadata(key: string): any;
  setMetadata(key: string, value: unknown): void;
  deleteMetadata(key: string): void;
}

interface Window {
  /** What the copies of store.js share, for each bundle in a page has one. */
  "takeaway-work-2"?: { changes: EventTarget; unkept: Map<string, string>; forgotten: boolean };
  /** With LabApp.expose_app_in_browser. */
  jupyterapp?: {
    shell: { widgets(area: string): Iterable<{ content?: { widgets?: { node: HTMLElement; model?: CellModel }[] } }> };
  };
}
