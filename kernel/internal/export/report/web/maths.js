// Typesets the page's formulas with MathJax, set up as in JupyterLab. Export has found
// them, and each is the text of a .report-tex element. Those that come later are set too.

import { inflate, make } from "../../../../../charts/internal/page/web/dom.js";

/** The contents come last, since their headings may use macros that the text defines. */
const waiting = () =>
  ["main", "body > :not(main)"].flatMap((part) => [...document.querySelectorAll(`${part} .report-tex:not(:has(mjx-container))`)]);

/**
 * JupyterLab numbers only what has a \tag, and prints a reference to anything else as "???".
 * A page that has such a reference was written for LaTeX's numbering, and gets that.
 */
function numbering() {
  const sources = waiting().map((formula) => formula.textContent ?? "");
  /** @type {(texts: string[], command: RegExp) => string[]} */
  const names = (texts, command) => [...texts.join("\n").matchAll(command)].map((match) => match[1]);
  const untagged = new Set(names(sources.filter((tex) => !tex.includes("\\tag")), /\\label\s*\{([^}]*)\}/g));
  return names(sources, /\\(?:eq)?ref\s*\{([^}]*)\}/g).some((name) => untagged.has(name)) ? "ams" : "none";
}

/** @param {MathDocument} page */
function find(page) {
  for (const formula of waiting()) {
    formula.normalize();
    const node = formula.firstChild ?? formula.appendChild(new Text());
    const tex = node.textContent ?? "";
    const display = formula.classList.contains("report-display");
    page.math.push(new page.options.MathItem(tex, page.inputJax[0], display, { node, n: 0 }, { node, n: tex.length }));
  }
}

/**
 * Keeps a line from breaking between a formula and the punctuation that touches it.
 * @param {Element} formula
 */
function glue(formula) {
  const { previousSibling: before, nextSibling: after } = formula;
  const group = make("span", { className: "report-glued" });
  formula.replaceWith(group);
  group.append(formula);
  if (before instanceof Text) group.prepend(before.splitText(before.data.search(/[(\["“‘]*$/)));
  if (after instanceof Text) {
    after.splitText(after.data.search(/[^.,;:!?)\]"”’-]|$/));
    group.append(after);
  }
}

const longFormula = 24; // in ex. MathJax breaks no line, so on a phone a longer one may have to scroll.

function typeset() {
  const formulas = waiting();
  if (formulas.length === 0) return;
  MathJax.typeset();
  for (const formula of formulas.filter((formula) => !formula.classList.contains("report-display"))) {
    formula.classList.toggle("report-long", parseFloat(formula.querySelector("svg")?.getAttribute("width") ?? "") > longFormula);
    glue(formula);
  }
}

/** @param {Element[]} packed the library's files */
async function startMathJax(packed) {
  const sources = await Promise.all(packed.map((script) => inflate(script.textContent ?? "")));
  const library = make("script", { text: sources.join(";\n") });
  Object.assign(window, {
    MathJax: {
      // All the packages are here, and no other could be fetched.
      tex: { tags: numbering(), packages: { "[-]": ["require", "autoload"] }, macros: { require: ["", 1] } },
      svg: { fontCache: "global" },
      options: { enableMenu: false, renderActions: { find: [10, find, ""] } },
      startup: { typeset: false },
    },
  });
  document.head.append(library);
  library.remove();
  await MathJax.startup.promise;
  typeset();
  new MutationObserver(typeset).observe(document.body, { childList: true, subtree: true });
}

const packed = [...document.querySelectorAll("script.report-mathjax")];
if (packed.length > 0) startMathJax(packed);
