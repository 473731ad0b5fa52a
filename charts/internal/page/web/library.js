// Loads ECharts once for the whole page, and leaves no global behind.

import { inflate } from "./dom.js";

const libraryAddress = "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.min.js";
const libraryIntegrity = "sha384-pPi0zxBAoDu6+JXW/C68UZLvBUUtU+7zonhif43rqj7pxsGyqyqzcian2Rj37Rss";

/**
 * Runs source as the body of a function of the given parameters. A script element does this where a
 * page's policy forbids eval. AMD's define is hidden, or a library would register itself there instead.
 * @param {string} source
 * @param {Record<string, unknown>} parameters
 * @returns {any} what source returns
 */
export function evaluate(source, parameters) {
  /** @type {HTMLScriptElement & { compiled?: Function }} */
  const script = document.createElement("script");
  script.text = `document.currentScript.compiled = function (${[...Object.keys(parameters), "define"]}) {${source}\n};`;
  document.head.append(script);
  script.remove();
  if (!script.compiled) throw new Error("A script has a syntax error: " + source.slice(0, 200));
  return script.compiled.apply(window, Object.values(parameters));
}

/** The source of ECharts: from any figure in the page that carries a sound copy, else from the network. */
async function librarySource() {
  if (document.readyState === "loading")
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  for (const copy of document.querySelectorAll('script[data-takeaway-once="echarts-5.6.0"]')) {
    try {
      if (copy.textContent) return await inflate(copy.textContent);
    } catch {
      // Damaged: try the next.
    }
  }
  try {
    return await (await fetch(libraryAddress, { integrity: libraryIntegrity })).text();
  } catch {
    throw new Error(
      "ECharts is neither in the cache nor within reach. Start “takeaway lab” once while online, then run the cell again.",
    );
  }
}

/**
 * @param {HTMLElement} root
 * @returns {Promise<ECharts>}
 */
export async function loadLibrary(root) {
  const shared = "takeaway-echarts-5.6.0";
  const load = async () => {
    const exports = /** @type {ECharts} */ ({});
    evaluate(await librarySource(), { exports, module: {} });
    return exports;
  };
  const attempt = (window[shared] ??= load());
  try {
    return await attempt;
  } catch (error) {
    if (window[shared] === attempt) delete window[shared];
    // The attempt may have begun before this figure brought its own copy.
    if (!root.querySelector('script[data-takeaway-once="echarts-5.6.0"]:not(:empty)')) throw error;
    return (window[shared] ??= load());
  }
}
