// Typesets the page's formulas with KaTeX. Authors write them for JupyterLab's
// MathJax, so this first supplies what MathJax has and KaTeX lacks.
(() => {
  /**
   * One table for the page, so that a definition lasts into later cells.
   * @type {Record<string, unknown>}
   */
  const macros = {
    "\\label": "\\@firstoftwo{}{#1}",
    "\\require": "\\@firstoftwo{}{#1}",
    "\\eqref": "(\\text{#1})",
    "\\ref": "\\text{#1}",
    "\\mbox": "\\text{#1}",
  };

  /** @param {string} tex */
  function translate(tex) {
    return tex
      .replace(/\\begin\{eqnarray\*?\}/g, "\\begin{darray}{rcl}")
      .replace(/\\end\{eqnarray\*?\}/g, "\\end{darray}")
      .replace(/\\(begin|end)\{multline\*?\}/g, "\\$1{gather*}")
      .replace(/\\(begin|end)\{flalign\*?\}/g, "\\$1{align*}")
      .replace(/\\(begin|end)\{displaymath\}/g, "")
      .replace(/\\DeclareMathOperator(\*?)\s*\{(\\[a-zA-Z]+)\}\s*\{([^{}]*)\}/g, "\\def$2{\\operatorname$1{$3}}")
      .replace(/\\(?:re)?newcommand\*?(?=\s*\{?\s*(\\[a-zA-Z]+))/g, (_, name) => {
        macros[name] ??= ""; // MathJax does not mind whether the name is new
        return "\\renewcommand";
      });
  }

  /**
   * Lets a line break between a formula's boxes, but not between the formula and
   * the punctuation that touches it, as a browser otherwise would.
   * @param {Element} formula
   */
  function glue(formula) {
    const { previousSibling: before, nextSibling: after } = formula;
    const group = document.createElement("span");
    group.className = "report-glued";
    formula.replaceWith(group);
    group.append(formula);
    for (const box of formula.querySelectorAll(".katex-html > .katex-base + .katex-base")) {
      box.before(Object.assign(document.createElement("span"), { className: "report-break" }));
    }
    if (before instanceof Text) group.prepend(before.splitText(before.data.search(/[(\["“‘]*$/)));
    if (after instanceof Text) {
      after.splitText(after.data.search(/[^.,;:!?)\]"”’-]|$/));
      group.append(after);
    }
  }

  for (const element of document.querySelectorAll(".report-tex")) {
    const source = element.textContent ?? "";
    const tex = translate(source);
    if (/\\begin\{(align|alignat|equation|gather|split|CD)\*?\}|\\tag\b/.test(tex)) {
      element.classList.add("report-display"); // KaTeX has these in displayed formulas only
    }
    try {
      const displayMode = element.classList.contains("report-display");
      katex.render(tex, element, { displayMode, macros, globalGroup: true, strict: false });
      if (!displayMode) glue(element);
    } catch (error) {
      element.textContent = source;
      element.classList.add("report-bad-tex");
      element.setAttribute("title", String(error));
    }
  }
})();
