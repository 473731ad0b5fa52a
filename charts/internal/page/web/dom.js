// Small tools for figures, and for the pages that export writes.

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Makes an element of a figure. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} classes without their "takeaway-" prefix
 * @param {(Node | string)[]} children
 * @param {Record<string, string | number>} attributes
 */
export function element(tag, classes = "", children = [], attributes = {}) {
  const made = document.createElement(tag);
  if (classes) made.className = classes.replace(/\S+/g, "takeaway-$&");
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.append(child);
  return made;
}

/**
 * Makes a button that tests and styles know by its action.
 * @param {string} action
 * @param {string} text
 * @param {() => void} press
 */
export function button(action, text, press) {
  const made = element("button", "button", [text], { type: "button", "data-action": action });
  made.addEventListener("click", () => made.ariaDisabled === "true" || press());
  return made;
}

/**
 * Greys a button out. A button that is really disabled would drop the focus, and the next key would
 * go to the notebook as a command.
 * @param {HTMLElement} target
 * @param {boolean} enabled
 */
export function enable(target, enabled) {
  target.ariaDisabled = String(!enabled);
}

/**
 * @param {number} x
 * @param {number} low
 * @param {number} high
 */
export function clamp(x, low, high) {
  return Math.max(low, Math.min(x, high));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Is true the first time that any of a page's scripts asks, of whatever bundle or version.
 * @param {string} task
 */
export function once(task) {
  const [page, name] = [document.documentElement, "data-takeaway-" + task];
  return !page.hasAttribute(name) && page.toggleAttribute(name);
}

/** @param {string} base64 of gzip */
export function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * Hands the reader a file.
 * @param {string} name
 * @param {string} type
 * @param {string} content
 */
export function download(name, type, content) {
  const address = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
