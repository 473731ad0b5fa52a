// The text box of a cell.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { newCompleter } from "./completer.js";
import { closingMargin, endsInSelector, lastLine, marginAfter, pieces, shifted } from "./gotext.js";
/** @import { Completion } from "./completer.js" */

/**
 * Lays a clear text area over the report's code, which shows through it and gives it its size.
 * So the code has colours, and prints as in any report.
 * @param {HTMLElement} pre
 * @param {{changed(): void, run(): void, complete(cursor: number): Promise<Completion>}} on
 */
export function newEditor(pre, on) {
  const reported = { text: pre.textContent, nodes: [...pre.childNodes] };
  const box = make("textarea", { spellcheck: false, wrap: "off", rows: 1 });
  for (const help of ["autocapitalize", "autocomplete", "autocorrect"]) box.setAttribute(help, "off");
  const numbers = make("div", { className: "live-lines", ariaHidden: "true" });
  const completer = newCompleter(box, on.complete, type);
  const root = make("div", { className: "live-editor" });
  pre.replaceWith(root);
  root.append(make("div", { className: "live-scroll" }, numbers, make("div", { className: "live-text" }, pre, box)), completer.list);

  function mirror() {
    const coloured = () => pieces(box.value).map(({ text, kind }) => (kind ? make("span", { className: `tok-${kind}` }, text) : text));
    pre.replaceChildren(...(box.value === reported.text ? reported.nodes : coloured()));
    numbers.textContent = box.value.split("\n").map((_, i) => i + 1).join("\n");
  }

  /** Replaces the selection, or another part of the text. Only this way of typing can be undone. @param {string} text */
  function type(text, start = box.selectionStart, end = box.selectionEnd) {
    if (text === box.value.slice(start, end)) return;
    box.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  const before = () => box.value.slice(0, box.selectionStart);

  /** Indents or outdents the lines that the selection touches. @param {boolean} left */
  function shift(left) {
    const { value, selectionStart, selectionEnd } = box;
    const start = selectionStart - lastLine(before()).length;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = shifted(value.slice(start, end), left);
    type(lines, start, end);
    const newEnd = Math.max(start, selectionEnd + box.value.length - value.length);
    box.setSelectionRange(selectionStart === selectionEnd ? newEnd : start, newEnd);
  }

  /** @param {boolean} left */
  function tab(left) {
    if (left || box.selectionStart !== box.selectionEnd) shift(left);
    else if (/[\p{L}\d_.]$/u.test(before())) completer.open(true);
    else type("\t");
  }

  // Tab edits once the reader works in the box. Before that, and after Escape, it moves on.
  let working = false;
  box.onpointerdown = () => (working = true);
  box.onblur = () => (working = false);
  box.onkeydown = (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    if (event.isComposing || event.altKey) return;
    if (completer.takes(event)) return event.preventDefault();
    if (key === "Escape") working = false;
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) on.run();
    else if (key === "Enter") type("\n" + marginAfter(before()));
    else if (key === "Tab" && working && !ctrlKey) tab(shiftKey);
    else if (key === " " && ctrlKey) completer.open(true);
    else return;
    event.preventDefault();
  };
  // A phone's keyboard names no character until it is in the text.
  box.oninput = (event) => {
    working = true;
    mirror();
    box.scrollTo(0, 0); // it scrolled before the code beneath had grown
    on.changed();
    const typed = /** @type {InputEvent} */ (event).data;
    const line = lastLine(before());
    const start = box.selectionStart - line.length;
    if (typed === line.trimStart() && /^[})]$/.test(typed)) type(closingMargin(box.value.slice(0, start)) + typed, start);
    if (typed === "." && endsInSelector(before())) completer.open(false);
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
      type(source, 0, box.value.length);
    },
  };
}
