// What every figure needs: its data, its theme, and its keys.

import { element, inflate } from "./dom.js";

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
  body.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const runs = event.key === "Enter" && (command || event.shiftKey);
    mark(event, !(command && event.key === "s"));
    const cell = /** @type {HTMLElement | null} */ (body.closest(".jp-Cell"));
    if (event.key === "Escape") cell?.focus();
    if (!runs) return;
    event.preventDefault(); // or the key would press the focused button
    // To run a question's cell again would wipe the answer. Once that is right, the key only moves on.
    const box = /** @type {HTMLElement | null} */ (body.closest("[data-box]"));
    if (box && box.dataset.verdict !== "right") return;
    cell?.focus(); // JupyterLab heeds a key only on the cell itself
    cell?.dispatchEvent(new KeyboardEvent("keydown", box ? { key: "ArrowDown", keyCode: 40, bubbles: true } : event));
  });
}

/**
 * JupyterLab unfolds a cell at a click, which is also how a student selects it to run it. For a folded
 * cell that starts "// Question", and so holds an answer, the click now only selects; the bar at its
 * left still unfolds it. A question's own script would come too late, so every figure does this.
 */
function keepQuestionsFolded() {
  if (document.documentElement.hasAttribute("data-takeaway-folds")) return;
  document.documentElement.toggleAttribute("data-takeaway-folds");
  /** @param {Event} event */
  const hold = (event) => {
    const folded = event.target instanceof Element && event.target.closest(".jp-InputPlaceholder");
    if (folded && /^\s*\/\/ Question\b/.test(folded.textContent ?? "")) event.stopPropagation();
  };
  for (const type of ["click", "dblclick"]) document.addEventListener(type, hold, true);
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
