/** The parts of MathJax that maths.js uses. */
interface MathDocument {
  inputJax: unknown[];
  math: { push(item: object): void };
  options: { MathItem: new (tex: string, input: unknown, display: boolean, start: object, end: object) => object };
}

declare const MathJax: { startup: { promise: Promise<void> }; typeset(): void };
