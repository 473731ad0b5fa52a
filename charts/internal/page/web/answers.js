// Keeps what is entered in a page's boxes, and puts it back.
//
// In a JupyterLab that shows itself to scripts, an answer is kept in its cell's metadata, and so in the
// notebook's file. Anywhere else it is in the browser's store. It is named by its box's id, and by that
// box's rank among those that ask the same in its cell, exercise or page. So it outlasts a new run and
// a new export.

import { element, once } from "./dom.js";
import { onChange, Store, work } from "./store.js";

/** @typedef {{text: string, verdict: string}} Answer the verdict is "" until the text is checked */

const metadataKey = "takeaway-answers";

/** @param {ParentNode} within */
const boxesIn = (within) => [.../** @type {NodeListOf<BoxRoot>} */ (within.querySelectorAll(".takeaway[data-box]"))];

/** Those boxes that ask the same as one. @type {(root: BoxRoot, boxes: BoxRoot[], within: Node) => BoxRoot[]} */
const alikeIn = (root, boxes, within) => boxes.filter((other) => other.dataset.box === root.dataset.box && within.contains(other));

/** @type {(root: BoxRoot, alike: BoxRoot[]) => string} */
const nameOf = (root, alike) => `${root.dataset.box} ${alike.indexOf(root)}`;

/**
 * Where a box's answer is kept. To set it reports whether that worked.
 * @param {BoxRoot} root
 * @param {BoxRoot[]} boxes all of the page's
 * @returns {{get(): Answer | undefined, set(answer?: Answer): boolean}}
 */
function placeOf(root, boxes) {
  const panels = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  const cell = panels.flatMap((panel) => panel.content?.widgets ?? []).find((cell) => cell.node.contains(root));
  if (cell?.model?.getMetadata) return inCell(cell.model, nameOf(root, alikeIn(root, boxes, cell.node)));
  const panel = root.closest(".jp-NotebookPanel");
  return inStore(panel ? notebookStore(panel) : work, root, alikeIn(root, boxes, panel ?? document));
}

/**
 * A box takes over an answer to its question that no box has any more: one that was kept without its
 * exercise, or under an exercise that the teacher has since reworded.
 * @param {Store} store
 * @param {BoxRoot} root
 * @param {BoxRoot[]} alike
 */
function inStore(store, root, alike) {
  const exerciseOf = (/** @type {BoxRoot} */ box) => box.closest("[data-exercise]")?.getAttribute("data-exercise");
  const names = alike.map((box) => {
    const exercise = exerciseOf(box);
    return `box ${nameOf(box, alike.filter((other) => !exercise || exerciseOf(other) === exercise))} ${exercise ?? ""}`.trim();
  });
  const name = names[alike.indexOf(root)];
  const strays = store.names(`box ${root.dataset.box} `).filter((kept) => !names.includes(kept));
  const alone = alike.length === 1 && document.readyState !== "loading";
  const stray = strays.find((kept) => alone || kept === "box " + nameOf(root, alike));
  return {
    get: () => store.get(name) ?? (stray && store.get(stray)),
    /** @param {Answer} [answer] */
    set(answer) {
      const kept = store.set(name, answer);
      if (kept && stray) store.set(stray, undefined);
      return kept;
    },
  };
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

  /** @param {BoxRoot} [like] the boxes that may have changed; all, without it */
  const recall = (like) => {
    const boxes = boxesIn(document);
    for (const root of like ? alikeIn(like, boxes, document) : boxes) {
      const answer = root.box && placeOf(root, boxes).get();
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
    if (!placeOf(root, boxesIn(document)).set(answer)) root.append(element("p", "problem unkept", [warning]));
    recall(root); // a notebook may have a second view
  });
  document.addEventListener("takeaway-ready", ({ target }) => recall(/** @type {BoxRoot} */ (target)));
  document.addEventListener("DOMContentLoaded", () => recall());
  onChange(() => recall());
  recall();
}

/**
 * The metadata in which a notebook's cell would keep the answers that stand in an element's boxes.
 * @param {ParentNode} cell
 */
export function answersMetadata(cell) {
  const answers = boxesIn(cell).flatMap((root, _, boxes) => {
    const text = root.box?.text();
    return text ? [[nameOf(root, alikeIn(root, boxes, cell)), { text, verdict: root.dataset.verdict ?? "" }]] : [];
  });
  return answers.length > 0 ? { [metadataKey]: { version: 1, answers: Object.fromEntries(answers) } } : {};
}
