// The reader's work, kept in the browser's storage: answers, pauses, edits and marks.
//
// Each value is JSON in an item of localStorage of its own, "takeaway-work 2 PLACE NAME", so that two
// tabs write without undoing each other. A page's PLACE is its edition and the path of its address.

const fresh = { changes: new EventTarget(), unkept: /** @type {Map<string, string>} */ (new Map()), forgotten: false };
const shared = (window["takeaway-work-2"] ??= fresh);

/**
 * Gives undefined where the browser has no storage for the page, or that is full.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {}
}

/** The rest of the name of each item that starts so. @param {string} prefix */
function itemsUnder(prefix) {
  const items = new Set([...(withStorage(Object.keys) ?? []), ...shared.unkept.keys()]);
  return [...items].filter((item) => item.startsWith(prefix)).map((item) => item.slice(prefix.length));
}

/** @param {string} item */
const read = (item) => shared.unkept.get(item) ?? withStorage((storage) => storage.getItem(item)) ?? undefined;

export class Store {
  /** @param {string} place */
  constructor(place) {
    this.prefix = `takeaway-work 2 ${place} `;
  }

  /**
   * @param {string} name
   * @returns {any} undefined for none
   */
  get(name) {
    try {
      return JSON.parse(read(this.prefix + name) ?? "");
    } catch {}
  }

  /**
   * Reports whether the browser keeps the value. If not, it lasts as long as the page.
   * @param {string} name
   * @param {unknown} value undefined or "" for none
   */
  set(name, value) {
    const [item, text] = [this.prefix + name, value === "" ? undefined : JSON.stringify(value)];
    if (shared.forgotten) return true;
    const changed = text !== read(item);
    const kept = withStorage((storage) => (text ? storage.setItem(item, text) : storage.removeItem(item), true));
    if (text && !kept) shared.unkept.set(item, text);
    else shared.unkept.delete(item);
    if (changed) shared.changes.dispatchEvent(new StorageEvent("storage", { key: item }));
    return Boolean(kept || !text);
  }

  names(prefix = "") {
    return itemsUnder(this.prefix)
      .filter((name) => name.startsWith(prefix))
      .sort();
  }

  /** @param {(name?: string) => void} recall called now, and after each change in any tab, with its name if it is known */
  follow(recall) {
    onChange((item) => {
      if (!item || item.startsWith(this.prefix)) recall(item?.slice(this.prefix.length));
    });
    recall();
  }
}

/** @param {(item?: string) => void} heard called after each change of any store, in any tab */
export function onChange(heard) {
  /** @param {Event} event */
  const listener = (event) => shared.forgotten || heard(/** @type {StorageEvent} */ (event).key ?? undefined);
  for (const target of [window, shared.changes]) target.addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener(event)); // it heard nothing while it was away
}

const edition = document.querySelector('meta[name="takeaway-edition"]')?.getAttribute("content") ?? "report";
const page = new Store(`${edition} ${location.pathname}`);

/** The formats before this one: how their items' names start, and an item's name and value now. */
const earlierFormats = /** @type {[string, (name: string, text: string) => [string, unknown]][]} */ ([
  [
    `takeaway-answers 1 ${edition} ${location.pathname} `,
    (name, value) => {
      const [, state, text] = /^(checked|typed) (.*)$/s.exec(value) ?? [];
      return [name, name.startsWith("box ") ? { text, verdict: state === "checked" ? "recorded" : "" } : value];
    },
  ],
  [`takeaway-live/1/${location.pathname}#`, (key, text) => ["edit " + key, JSON.parse(text)]],
]);

for (const [prefix, convert] of earlierFormats) {
  for (const name of itemsUnder(prefix)) {
    withStorage((storage) => page.set(...convert(name, storage[prefix + name])) && storage.removeItem(prefix + name));
  }
}

/** Only a new load empties every undo history, and whatever else a page has made of the reader's work. */
function startAfresh() {
  shared.forgotten = true;
  location.reload();
}

const forgetting = page.prefix.trim(); // an item that is there for a moment, to tell the other tabs
addEventListener("storage", ({ key }) => key === forgetting && !shared.forgotten && startAfresh());
let hadWork = false;
addEventListener("pagehide", () => (hadWork = page.names().length > 0));
addEventListener("pageshow", () => hadWork && page.names().length === 0 && startAfresh()); // by the Back button

/** The work on this page. */
export const work = Object.assign(page, {
  edition,
  /** Removes all of it for good, and loads the page again in every tab. */
  forget() {
    withStorage((storage) => {
      for (const prefix of [page.prefix, ...earlierFormats.map(([start]) => start)]) {
        for (const name of itemsUnder(prefix)) storage.removeItem(prefix + name);
      }
      storage.setItem(forgetting, "forgotten");
      storage.removeItem(forgetting);
    });
    startAfresh();
  },
});
