// The notebook that the reader downloads.

import { answersMetadata } from "../../../../../charts/internal/page/web/answers.js";

/** @param {string} text */
const lines = (text) => text.split(/(?<=\n)/);

/** Sets the answers in a block as Markdown, where they stay text. @param {Element} block */
function answersIn(block) {
  const roots = [.../** @type {NodeListOf<BoxRoot>} */ (block.querySelectorAll("[data-box]"))];
  const texts = roots.map((root) => root.box?.text().trim() ?? "");
  if (!texts.some(Boolean)) return "";
  return texts.map((text, i) => `\n\n**My answer${texts.length > 1 ? ` ${i + 1}` : ""}:**\n\n${(text || "(none)").replace(/^/gm, "    ")}`).join("");
}

/**
 * Returns the text of the notebook, with its cells as they now stand. A cell's questions and the reader's answers are its
 * output until it is run, when its boxes take the answers from its metadata. Where the code is withheld, they are a cell of text.
 * @param {PageData["notebook"]} notebook
 * @param {import("./cells.js").Entry[]} entries
 */
export function notebookText(notebook, entries) {
  const cells = entries.flatMap(({ key, given, block, cell, code, questions }, i) => {
    const id = notebook.nbformat_minor >= 5 ? { id: `${key.replace(/[^\w-]/g, "-").slice(0, 50)}-${i}` } : {};
    const base = given ?? { cell_type: "code", execution_count: null, ...id, metadata: {}, outputs: [] };
    if (!block) return base;
    const metadata = answersMetadata(block);
    const text = questions && lines(questions + answersIn(block));
    if (!cell) return text ? [...(code ? [base] : []), { cell_type: "markdown", ...id, metadata, source: text }] : base;
    const outputs = text ? [{ output_type: "display_data", data: { "text/markdown": text }, metadata: {} }] : [];
    return { ...base, source: lines(cell.source), metadata: { ...base.metadata, ...metadata }, outputs };
  });
  return JSON.stringify({ ...notebook, cells }, null, 1) + "\n";
}
