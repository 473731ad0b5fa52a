// What charts.Answer and package ask send, and what the scripts of a box share.

/** What a student may see. */
interface QuestionSpec {
  question: string;
  variables?: string[];
  functions?: string[];
  start?: string;
  lines?: string[];
  /** Whether an Answer's type is an integer's, which decides what 2,048 and 498.000 may mean. */
  whole?: boolean;
  /** What a rule calls a case where it holds, and one where it does not. */
  words?: string[];
  without?: string[];
  definitions?: { name: string; value: string }[];
  /** What a chain is to show: <, ≤, > or ≥. */
  relation?: string;
  /** What an equation is solved for, and a condition on it. */
  unknown?: string;
  where?: string;
  /** The fewest lines between the start and the goal. */
  steps?: number;
}

/** All that judges an answer. Numbers are written "3", "1/3", or "~1/3" if good to nine digits. */
interface QuestionKey {
  /** For an Answer. */
  want: string;
  tolerance: string;
  /** The variables' values in each case, smallest case first. A fraction is a text. */
  cases: (number | string)[][];
  /** A formula's value in each case. */
  values: string[];
  /** "1" or "0" for each case of a rule. */
  holds: string;
  /** One for each of the spec's functions. */
  tables?: { first: number; values: string[] }[];
  goal: string;
  /** Other forms of the goal, and the values that a chain must pass through. */
  also?: string[];
  via?: string[];
  /** One for each of the spec's lines. */
  lines: { right: boolean; needs?: number[]; why?: string }[];
  model?: string;
  slips?: { value: string; remark: string }[];
  hints?: string[];
  explanation?: string;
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
  /** Those of the variables that the question defines or solves for. */
  named: string[];
  functions: string[];
  /** Whether the text is to be a condition. */
  rule: boolean;
  words?: string[];
  whole?: boolean;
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
  written?: "bracketed" | "word";
}

/** What a claim is about: each of some terms, or one of them. */
interface Subjects {
  terms: Term[];
  joint: string;
}

/** An expression in a chain, and the sign before it. Dots have no side. */
interface Link {
  relation?: string;
  side?: Term;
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
  /** For each case of a rule, how it differs from the truth. agreement.js draws them. */
  faults?: number[];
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

/** A text that has been read. */
interface Answer {
  /** In one standard spelling. */
  read: string;
  /** The expression, where read is its value. */
  spelt?: string;
  /** A form that it uses, and that the question forbids. */
  forbidden?: string;
}

/** A kind of question. Reading needs no key. Both read and judge throw an Unreadable for a text that is no answer. */
interface Kind<A extends Answer> {
  read(text: string): A;
  keyed(key: QuestionKey): Keyed<A>;
}

interface Keyed<A extends Answer> {
  judge(answer: A): Outcome;
  model: string;
}
