// Keeps what is entered in a page's boxes, and puts it back.
//
// In a JupyterLab that shows itself to scripts, an answer is kept in its cell's metadata, and so in the
// notebook's file. Anywhere else it is in the browser's store. It is named by its box's id, and by that
// box's rank among those that ask the same, so it outlasts a new run and a new export.

import { element, once } from "./dom.js";
import { onChange, Store, work } from "./store.js";

/** @typedef {{text: string, verdict: string}} Answer the verdict is "" until the text is checked */

const metadataKey = "takeaway-answers";

/** @param {ParentNode} within */
const boxesIn = (within) => [.../** @type {NodeListOf<BoxRoot>} */ (within.querySelectorAll(".takeaway[data-box]"))];

/** @type {(root: BoxRoot, within: ParentNode) => string} */
function nameOf(root, within) {
  const alike = boxesIn(within).filter((other) => other.dataset.box === root.dataset.box);
  return `${root.dataset.box} ${alike.indexOf(root)}`;
}

/**
 * Where a box's answer is kept. To set it reports whether that worked.
 * @param {BoxRoot} root
 * @returns {{get(): Answer | undefined, set(answer?: Answer): boolean}}
 */
function placeOf(root) {
  const panels = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  const cell = panels.flatMap((panel) => panel.content?.widgets ?? []).find((cell) => cell.node.contains(root));
  if (cell?.model?.getMetadata) return inCell(cell.model, nameOf(root, cell.node));
  const panel = root.closest(".jp-NotebookPanel");
  const [store, name] = [panel ? notebookStore(panel) : work, "box " + nameOf(root, panel ?? document)];
  return { get: () => store.get(name), set: (answer) => store.set(name, answer) };
}

/**
 * @param {CellModel} model
 * @param {string} name
 */
function inCell(model, name) {
  return {
    get: () => model.getMetadata(metadataKey)?.answers?.[name],
    /** @param {Answer} [answer] */
    set(answer) {
      const answers = { ...model.getMetadata(metadataKey)?.answers, [name]: answer };
      if (!answer) delete answers[name];
      if (Object.keys(answers).length > 0) model.setMetadata(metadataKey, { version: 1, answers });
      else model.deleteMetadata(metadataKey);
      return true;
    },
  };
}

/**
 * JupyterLab has many notebooks at one address, so each is known by its server's path and its tab's label.
 * @param {Element} panel
 */
function notebookStore(panel) {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const label = document.querySelector(`.lm-TabBar-tab[data-id="${panel.id}"] .lm-TabBar-tabLabel`)?.textContent;
  return new Store("notebook " + (label ? baseUrl + encodeURI(label) : location.pathname));
}

/**
 * @param {BoxRoot} root
 * @param {string} text
 * @param {boolean} checked
 * @param {boolean} recalled whether the text comes from where it is kept
 */
function fill(root, text, checked, recalled) {
  root.box?.restore(text, checked);
  const detail = { text, verdict: root.dataset.verdict ?? "", recalled };
  root.dispatchEvent(new CustomEvent("takeaway-answer", { bubbles: true, detail }));
}

/** Puts a text in a box as if the reader had typed and checked it. @type {(root: BoxRoot, text: string) => void} */
export const enterAnswer = (root, text) => fill(root, text, true, false);

/** Starts to keep the answers of all the page's boxes, present and to come. A key's boxes are only for trying. */
export function keepAnswers() {
  if (work.edition === "key" || !once("answers")) return;
  /** What each box last gave or got, as JSON. @type {WeakMap<BoxRoot, string | undefined>} */
  const known = new WeakMap();

  const recall = () => {
    for (const root of boxesIn(document)) {
      const answer = root.box && placeOf(root).get();
      if (JSON.stringify(answer) === known.get(root)) continue;
      known.set(root, JSON.stringify(answer));
      fill(root, String(answer?.text ?? ""), Boolean(answer?.verdict), true);
    }
  };

  document.addEventListener("takeaway-answer", ({ target, detail: { text, verdict = "", recalled } }) => {
    if (recalled) return;
    const [root, answer] = [/** @type {BoxRoot} */ (target), text ? { text, verdict } : undefined];
    known.set(root, JSON.stringify(answer));
    root.querySelector(".takeaway-unkept")?.remove();
    const warning = "This browser cannot keep your answer: it will be gone once the page is closed or reloaded.";
    if (!placeOf(root).set(answer)) root.append(element("p", "problem unkept", [warning]));
    recall(); // a notebook may have a second view
  });
  document.addEventListener("takeaway-ready", recall);
  onChange(recall);
  recall();
}

/**
 * The metadata in which a notebook's cell would keep the answers that stand in an element's boxes.
 * @param {ParentNode} cell
 */
export function answersMetadata(cell) {
  const answers = boxesIn(cell).flatMap((root) => {
    const text = root.box?.text();
    return text ? [[nameOf(root, cell), { text, verdict: root.dataset.verdict ?? "" }]] : [];
  });
  return answers.length > 0 ? { [metadataKey]: { version: 1, answers: Object.fromEntries(answers) } } : {};
}
