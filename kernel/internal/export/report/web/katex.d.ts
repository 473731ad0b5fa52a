/** The part of KaTeX that maths.js uses. */
declare const katex: {
  render(
    tex: string,
    element: Element,
    options: { displayMode: boolean; macros: Record<string, unknown>; globalGroup: boolean; strict: boolean },
  ): void;
};
