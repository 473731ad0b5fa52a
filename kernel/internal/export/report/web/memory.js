// Keeps what the reader has entered over a reload, and forgets it when asked. The scripts after this one share it.
//
// Each value is a string in localStorage under "takeaway-answers 1 EDITION PATH NAME", where 1 is the
// format's version. An item to each value lets two tabs write without undoing each other.

import { reportBarButton } from "./button.js";

export const readerMemory = (() => {
  const edition = document.querySelector('meta[name="takeaway-edition"]')?.getAttribute("content") ?? "report";
  const prefix = `takeaway-answers 1 ${edition} ${location.pathname} `;

  /** @type {Map<string, string>} */
  let values = new Map();
  /** @type {Map<string, string> | undefined} what was forgotten, until the reader enters more */
  let forgotten;
  /** @type {(() => void)[]} */
  const followers = [];

  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // There is none, or it is full. The values then last as long as the page.
    }
  }

  function load() {
    withStorage((storage) => {
      const mine = Object.entries(storage).filter(([key]) => key.startsWith(prefix));
      values = new Map(mine.map(([key, value]) => [key.slice(prefix.length), value]));
    });
  }

  /**
   * @param {string} name
   * @param {string} value "" for none
   */
  function store(name, value) {
    if (value) values.set(name, value);
    else values.delete(name);
    withStorage((storage) => (value ? storage.setItem(prefix + name, value) : storage.removeItem(prefix + name)));
  }

  const button = reportBarButton("forget", "", forgetOrUndo);

  function showButton() {
    button.hidden = values.size === 0 && !forgotten;
    button.textContent = forgotten ? "Bring my answers back" : "Forget my answers";
  }

  function forgetOrUndo() {
    load(); // another tab may have added to them
    const undone = forgotten;
    forgotten = undone ? undefined : new Map(values);
    for (const [name, value] of undone ?? forgotten ?? []) store(name, undone ? value : "");
    showButton();
    for (const follow of followers) follow();
  }

  load();
  showButton();
  return {
    edition,
    /** @param {string} name */
    get: (name) => values.get(name) ?? "",
    /**
     * @param {string} name
     * @param {string} value "" for none
     */
    set(name, value) {
      store(name, value);
      forgotten = undefined;
      showButton();
    },
    /** @param {() => void} recall called now, and whenever all is forgotten or brought back */
    follow(recall) {
      followers.push(recall);
      recall();
    },
  };
})();

Object.assign(globalThis, { readerMemory }); // for the worksheet's bundle

// A box's value is "checked " or "typed ", and then its text.
(() => {
  if (readerMemory.edition === "key") return;
  const roots = () => [.../** @type {NodeListOf<BoxRoot>} */ (document.querySelectorAll(".takeaway[data-box]"))];

  /**
   * Names a box by its question, so that its answer outlasts a new export, and by its rank among those that ask the same.
   * @param {BoxRoot} root
   */
  const nameOf = (root) => `box ${root.dataset.box} ${roots().filter((other) => other.dataset.box === root.dataset.box).indexOf(root)}`;

  /** @param {BoxRoot} root */
  function recall(root) {
    const value = readerMemory.get(nameOf(root));
    if (value || root.box?.text()) root.box?.restore(value.slice(value.indexOf(" ") + 1), value.startsWith("checked "));
  }

  document.addEventListener("takeaway-ready", (event) => recall(/** @type {BoxRoot} */ (event.target)));
  document.addEventListener("takeaway-answer", ({ target, detail: { text, verdict } }) =>
    readerMemory.set(nameOf(/** @type {BoxRoot} */ (target)), text && (verdict ? "checked " : "typed ") + text),
  );
  readerMemory.follow(() => roots().forEach(recall));
})();
