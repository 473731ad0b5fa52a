// What charts.Answer and package ask send, and what the scripts of a box share. They are joined with
// core.js into one scope, in the order that page.go gives.

/// <reference path="../core.js" />
/// <reference path="../types.d.ts" />

/** What a student may see. */
interface QuestionSpec {
  question: string;
  variables?: string[];
  functions?: string[];
  start?: string;
  lines?: string[];
}

/** All that judges an answer. Numbers are written "3", "1/3", or "~1/3" if good to nine digits. */
interface QuestionKey {
  /** For an Answer. */
  want: string;
  tolerance: string;
  /** The variables' values in each case, smallest case first. */
  cases: number[][];
  /** A formula's value in each case. */
  values: string[];
  /** "1" or "0" for each case of a rule, and the words for the two. */
  holds: string;
  words: [string, string];
  /** One for each of the spec's functions. */
  tables?: { first: number; values: string[] }[];
  without?: string[];
  goal: string;
  /** One for each of the spec's lines. */
  lines: { right: boolean; needs?: number[]; why?: string }[];
  model?: string;
  slips?: { value: string; remark: string }[];
  hints?: string[];
  explanation?: string;
}

/** n/d, with d > 0. */
interface Fraction {
  n: bigint;
  d: bigint;
}

/** One way to read a typed number, and the decimal marks that it takes the text to have. */
interface Reading extends Fraction {
  marks: string;
}

/** (a + b√r)/d in lowest terms, with d > 0. Either b and r are 0, or r is not a square. */
interface Exact {
  a: bigint;
  b: bigint;
  r: bigint;
  d: bigint;
}

/** A number that is within error of x. */
interface Rough {
  x: number;
  error: number;
}

type Value = Exact | Rough;

/** The names that a text may use besides the built-in ones. */
interface Vocabulary {
  variables: string[];
  functions: string[];
  /** Whether the text is to be a condition. */
  rule: boolean;
}

interface Token {
  kind: "number" | "variable" | "constant" | "function" | "table" | "sign" | "end";
  /** In its one standard spelling. */
  text: string;
  /** Whether no space stands before it. */
  touching?: boolean;
  value?: Exact;
}

/** An expression or a condition. A sum's args are its first and last index, its term and perhaps a condition. */
interface Term {
  op: string;
  args: Term[];
  /** Of a number, variable, constant, table, or a sum's index. */
  name?: string;
  value?: Exact;
  /** How it was written, where that decides how it joins its neighbours. */
  written?: "bracketed" | "word" | "side by side";
}

interface Scope {
  variables: Map<string, Value>;
  lookUp(table: string, at: bigint): Value;
}

interface Outcome {
  verdict: "right" | "wrong" | "close" | "unread" | "recorded";
  /** The answer in one standard spelling. */
  read: string;
  headline?: string;
  /** Plain text, which may quote the student. */
  message: string;
  /** The author's words, which take the place of a hint. */
  remark?: string;
  /** The first line that is at fault. */
  line?: number;
  picture?: () => HTMLElement;
}

/** Where an answer is entered. */
interface Field {
  element: HTMLElement;
  text(): string;
  set(text: string): void;
  /** Shows a verdict, or clears it. After a check by the reader it may move the focus. */
  mark?(outcome: Outcome | undefined, byReader: boolean): void;
}

/** What a field needs of its box. */
interface Host {
  question: string;
  submit: HTMLElement;
  check(): void;
  edited(): void;
}

/** A kind of question. Its read and judge throw an Unreadable for a text that is no answer. */
interface Kind {
  field(host: Host): Field;
  /** Needs no key. */
  read(text: string): string;
  /** Only with the key. */
  keyed(key: QuestionKey): { judge(text: string): Outcome; model: string; shown(): (Node | string)[] };
}
