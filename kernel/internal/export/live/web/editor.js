// The text box of a cell.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Node} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, properties, ...children) {
  const made = Object.assign(document.createElement(tag), { className }, properties);
  made.append(...children);
  return made;
}

/** @type {(label: string, className: string, act: () => void) => HTMLButtonElement} */
export const button = (label, className, act) => element("button", className, { type: "button", textContent: label, onclick: act });

/**
 * Lays a clear text area over the report's code, which shows through it and gives it its size.
 * So the code keeps its colours until it is edited, and prints as in any report.
 * @param {HTMLElement} pre
 * @param {{changed(): void, run(): void}} on
 */
export function newEditor(pre, on) {
  const coloured = { text: pre.textContent, nodes: [...pre.childNodes] };
  const box = element("textarea", "", { spellcheck: false, autocapitalize: "off", autocomplete: "off", wrap: "off", rows: 1 });
  box.setAttribute("autocorrect", "off");
  const root = element("div", "live-editor");
  pre.replaceWith(root);
  root.append(element("div", "", {}, pre, box));

  const mirror = () => pre.replaceChildren(...(box.value === coloured.text ? coloured.nodes : [element("code", "", { textContent: box.value })]));
  /** Only this way of typing can be undone. @param {string} text */
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  // Tab indents once the reader works in the box. Before that, and after Escape, it moves on.
  let working = false;
  box.onpointerdown = () => (working = true);
  box.onblur = () => (working = false);
  box.oninput = () => {
    working = true;
    mirror();
    box.scrollTo(0, 0); // it scrolled before the code beneath had grown
    on.changed();
  };
  box.onkeydown = (event) => {
    const before = box.value.slice(0, box.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    if (event.key === "Escape") working = false;
    if (event.isComposing || event.altKey) return;
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) on.run();
    else if (event.key === "Enter") type("\n" + line.match(/^[\t ]*/) + (/[{(]$/.test(line) ? "\t" : ""));
    else if (event.key === "Tab" && working && !event.shiftKey && !event.ctrlKey && box.selectionStart === box.selectionEnd) type("\t");
    else return;
    event.preventDefault();
  };
  return {
    root,
    box,
    /** @param {string} source */
    show(source) {
      box.value = source;
      mirror();
    },
    /** Replaces the text as if the reader had. @param {string} source */
    retype(source) {
      box.focus();
      box.select();
      type(source);
    },
  };
}
