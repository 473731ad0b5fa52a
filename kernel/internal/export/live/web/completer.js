// The list of names that could stand at the cursor.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { lastLine } from "./gotext.js";

/** @typedef {{start: number, matches: {text: string, kind: string}[]}} Completion */

let lists = 0;

/**
 * @param {HTMLTextAreaElement} box
 * @param {(cursor: number) => Promise<Completion>} complete
 * @param {(text: string, start: number) => void} type replaces the text from start to the cursor
 */
export function newCompleter(box, complete, type) {
  const list = make("ul", { className: "live-names", id: `live-names-${++lists}`, role: "listbox", ariaLabel: "Names", hidden: true });
  box.setAttribute("aria-controls", list.id);
  /** What was found after `before`, the text up to the name's start. @type {{before: string, matches: Completion["matches"]} | undefined} */
  let found;
  /** @type {Completion["matches"]} those that fit what has been typed since */
  let shown = [];
  let chosen = -1;
  let asking = 0; // a late answer is for a request that the reader has left

  function close() {
    asking++;
    found = undefined;
    draw();
  }

  /** @param {string} name */
  function accept(name) {
    const start = found?.before.length ?? 0;
    close();
    type(name, start);
  }

  function draw() {
    const upToCursor = box.value.slice(0, box.selectionStart);
    const begun = found && upToCursor.startsWith(found.before) && upToCursor.slice(found.before.length).toLowerCase();
    shown = typeof begun === "string" ? (found?.matches.filter(({ text }) => text.toLowerCase().startsWith(begun)) ?? []) : [];
    chosen = Math.min(chosen, shown.length - 1);
    list.hidden = shown.length === 0;
    list.replaceChildren(
      ...shown.map(({ text, kind }, i) =>
        make("li", { id: `${list.id}-${i}`, role: "option", ariaSelected: String(i === chosen), onclick: () => accept(text) }, text, make("small", {}, kind)),
      ),
    );
    box.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
    if (!found || list.hidden) return void (found = undefined);
    const scrolled = box.closest(".live-scroll")?.scrollLeft ?? 0;
    list.style.setProperty("--column", `calc(${lastLine(found.before).replaceAll("\t", "    ").length}ch - ${scrolled}px)`);
    list.style.setProperty("--row", String(found.before.split("\n").length));
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  list.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  box.addEventListener("input", draw);
  box.addEventListener("blur", close);
  box.addEventListener("pointerdown", close);

  return {
    list,
    /** @param {boolean} asked whether the reader asked for it. If not, Enter still ends the line. */
    async open(asked) {
      const request = ++asking;
      const text = box.value;
      const { start, matches } = await complete(box.selectionStart);
      if (request !== asking) return;
      found = { before: text.slice(0, start), matches };
      chosen = asked ? 0 : -1;
      draw();
      if (asked && shown.length === 1 && box.value === text) accept(shown[0].text);
    },
    /** Reports whether a key was for the list. @param {KeyboardEvent} event */
    takes({ key, shiftKey, ctrlKey, metaKey }) {
      const open = !list.hidden && !(shiftKey || ctrlKey || metaKey);
      if (open && (key === "Tab" || (key === "Enter" && chosen >= 0))) accept(shown[Math.max(chosen, 0)].text);
      else if (open && (key === "ArrowDown" || key === "ArrowUp")) {
        chosen = (key === "ArrowDown" ? chosen + 1 : Math.max(chosen, 0) + shown.length - 1) % shown.length;
        draw();
      } else {
        if (/^(Escape|Enter|Arrow.*|Home|End)$/.test(key)) close();
        return open && key === "Escape";
      }
      return true;
    },
  };
}
