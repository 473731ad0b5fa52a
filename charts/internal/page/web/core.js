// What every figure needs: its data, its theme, and its keys.

import { element, inflate, once } from "./dom.js";
import { keepQuestionsFolded } from "./folds.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Gives a figure the page's theme, and returns it.
 * @param {HTMLElement} root
 * @returns {Theme}
 */
export function applyTheme(root) {
  const light = document.body.dataset.jpThemeLight;
  const dark = light ? light === "false" : prefersDark.matches;
  root.dataset.theme = dark ? "dark" : "light";
  const style = getComputedStyle(root);
  return { dark, font: style.fontFamily, color: (name) => style.getPropertyValue("--takeaway-" + name).trim() };
}

/**
 * Calls draw once the figure has a width, and again whenever that or the theme changes. A notebook
 * takes outputs out of the page, for a while or for good: release is called then, and nothing global
 * holds on to the figure until it is back.
 * @param {HTMLElement} root
 * @param {(theme: Theme) => void} draw
 * @param {() => void} [release]
 */
export function follow(root, draw, release) {
  let drawn = "";
  const refresh = () => {
    const theme = applyTheme(root);
    const wanted = `${root.clientWidth} ${theme.dark}`;
    if (root.clientWidth === 0 || wanted === drawn || root.dataset.state === "failed") return;
    drawn = wanted;
    try {
      draw(theme);
      root.dataset.state = "ready";
    } catch (error) {
      fail(root, error);
    }
  };
  const themeChanged = () => {
    refresh();
    // JupyterLab hides the notebook while it changes theme, and shows it again at the same width.
    // Observing afresh brings a call as soon as there is a width, changed or not.
    sizes.unobserve(ruler);
    sizes.observe(ruler);
  };
  const themes = new MutationObserver(themeChanged);
  const update = () => {
    if (root.isConnected) {
      themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
      prefersDark.addEventListener("change", themeChanged);
      refresh();
    } else {
      themes.disconnect();
      prefersDark.removeEventListener("change", themeChanged);
      drawn = "";
      release?.();
    }
  };
  // Drawing changes the figure's height, so the observer watches a line that has only its width.
  const ruler = element("div", "ruler");
  root.append(ruler);
  const sizes = new ResizeObserver(update);
  sizes.observe(ruler);
  update();
}

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
function fail(root, error) {
  root.dataset.state = "failed";
  const cause = error instanceof Error ? error.message : String(error);
  root.append(element("p", "problem", ["This figure could not be drawn. " + cause], { role: "alert" }));
}

/** @param {Element} root of a question */
export function focusBox(root) {
  /** @type {HTMLElement | null} */ (root.querySelector("input, textarea, .takeaway-pick"))?.focus();
}

/**
 * Keeps JupyterLab from taking the keys that are typed in a figure as commands, but for saving and
 * running the cell. Escape gives all of them back. The attribute works only on the focused element.
 * @param {HTMLElement} body
 */
function keepKeys(body) {
  /** @type {(event: Event, keep?: boolean) => void} */
  const mark = ({ target }, keep = true) =>
    void (target instanceof Element && target.toggleAttribute("data-lm-suppress-shortcuts", keep));
  body.addEventListener("focusin", mark);
  body.addEventListener("keyup", mark);
  const box = /** @type {BoxRoot | null} */ (body.closest("[data-box]"));
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const command = event.ctrlKey || event.metaKey;
    const runs = event.key === "Enter" && (command || event.shiftKey);
    mark(event, !(command && event.key === "s"));
    const cell = /** @type {HTMLElement | null} */ (body.closest(".jp-Cell"));
    if (event.key === "Escape") cell?.focus();
    if (!runs) return;
    if (!cell && event.target instanceof HTMLTextAreaElement) return; // it is a new line
    event.preventDefault(); // or the key would press the focused button
    // In a question the key checks the answer. Once that is right, or if there is none, it moves on:
    // to the next unfinished box of the cell, or to the next cell.
    if (box?.box?.text() && !box.hasAttribute("data-finished")) return;
    const boxes = box && cell ? [...cell.querySelectorAll("[data-box]")] : [];
    const next = boxes.slice(boxes.indexOf(/** @type {Element} */ (box)) + 1).find((later) => !later.hasAttribute("data-finished"));
    if (next) return focusBox(next);
    cell?.focus(); // JupyterLab heeds a key only on the cell itself
    cell?.dispatchEvent(new KeyboardEvent("keydown", box ? { key: "ArrowDown", keyCode: 40, bubbles: true } : event));
  };
  body.addEventListener("keydown", press);
  /** To pass through an empty box is not to check it. @param {KeyboardEvent} event */
  const pass = (event) => {
    if (event.key !== "Enter" || !event.shiftKey || box?.box?.text() !== "") return;
    event.stopPropagation();
    press(event);
  };
  body.addEventListener("keydown", pass, true);
}

/**
 * Each figure's styles hold only within the figures that bring them. The sheets of those that were
 * saved without such a scope would reach ours, so they are kept out of every scope as they arrive.
 */
function confineUnscopedStyles() {
  if (!once("confines")) return;
  const outside = ":where(:not([data-scope], [data-scope] *))";
  const confine = () => {
    for (const sheet of document.querySelectorAll('style[data-takeaway-once^="style-"]')) {
      const rules = sheet.textContent ?? "";
      if (!rules.includes(outside)) sheet.textContent = rules.replace(/\.takeaway[\w-]*/g, "$&" + outside);
    }
  };
  document.addEventListener("load", ({ target }) => target instanceof HTMLStyleElement && confine(), true);
  confine();
}

/**
 * The value in a data element.
 * @param {Element} data
 * @returns {Promise<any>}
 */
export async function unpack(data) {
  const text = data.textContent ?? "";
  return JSON.parse(data.getAttribute("type") === "application/gzip" ? await inflate(text) : text);
}

/**
 * Builds a figure in place of its description.
 * @param {HTMLElement} root
 * @param {(root: HTMLElement, body: HTMLElement, spec: any) => void | Promise<void>} mount
 */
export async function startFigure(root, mount) {
  // A copy of a live figure brings along what was built for the original.
  for (const old of root.querySelectorAll(".takeaway-body, .takeaway-ruler, .takeaway-problem")) old.remove();
  root.dataset.state = "loading";
  confineUnscopedStyles();
  applyTheme(root);
  const body = element("div", "body");
  root.append(body);
  keepKeys(body);
  keepQuestionsFolded();
  try {
    await mount(root, body, await unpack(/** @type {Element} */ (root.querySelector("script.takeaway-data"))));
  } catch (error) {
    fail(root, error);
  }
}
