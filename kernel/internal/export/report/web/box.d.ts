/** What a page may do with a question's box. The packages charts and ask write the boxes. */
interface Box {
  question: string;
  /** What stands in the box now, checked or not. */
  text(): string;
  restore(text: string, check?: boolean): void;
  /** Judges a text without showing it. `read` spells equal answers alike. */
  judge(text: string): { verdict: string; read: string; message: string };
  /** A right answer, or "" if the box knows none. */
  model(): string;
  reveal(): void;
}

/** A box's element. It gets its `box` just before it sends "takeaway-ready". */
type BoxRoot = HTMLElement & { box?: Box };

interface DocumentEventMap {
  "takeaway-answer": CustomEvent<{ text: string; verdict: string }>;
}
