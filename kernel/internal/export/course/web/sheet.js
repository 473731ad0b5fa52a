// What a worksheet and its key share: which worksheet this is, its questions, and a few tools.

const edition = /** @type {HTMLElement} */ (document.querySelector('meta[name="takeaway-edition"]')).dataset;

export const sheet = {
  name: edition.name ?? "", // the notebook's, for naming files
  title: document.title,
  version: edition.version ?? "",
  /** The boxes whose answers are handed in, each with its number, such as "3b". */
  questions: [.../** @type {NodeListOf<BoxRoot>} */ (document.querySelectorAll(".takeaway[data-question]"))].map((root) => {
    const number = root.dataset.question ?? "";
    root.id ||= "question-" + number;
    return { number, root };
  }),
};

/** @typedef {typeof sheet.questions[number]} Question */

/**
 * @param {string} selector of an element that the page's template has
 * @returns {HTMLElement}
 */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Question} question */
export const linkTo = ({ number, root }) => make("a", { href: "#" + root.id }, number);

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Hands the reader a file, under a name that every system takes, and returns that name.
 * @param {string} stem
 * @param {string} extension
 * @param {string} type
 * @param {string} content
 */
export function download(stem, extension, type, content) {
  const words = stem.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...words.join("-")].slice(0, 60).join("") + extension;
  const address = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  return name;
}

find(".course-top").hidden = false;
find(".report-main").prepend(find(".course-top"));
