// Turns the options that Go sends into the ones that ECharts takes.

/** go-echarts marks the strings that hold JavaScript. */
export const scriptMark = /^__f__([^]*)__f__$/;

/** The colours that series take in turn. */
export const palette = ["blue", "orange", "green", "purple", "gold"];

/**
 * Copies an option, with each of its strings changed. Names and titles stay text whatever they hold.
 * @param {any} value
 * @param {(text: string) => unknown} change
 * @returns {any}
 */
export function revive(value, change, key = "") {
  if (Array.isArray(value)) return value.map((item) => revive(item, change, key));
  if (value && typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, revive(v, change, k)]));
  const text = ["name", "text", "subtext", "data", "value"].includes(key);
  return typeof value === "string" && !text ? change(value) : value;
}

/**
 * Lays one option over another. Lists of components, such as the x axes, are matched one by one.
 * @param {any} under
 * @param {any} over
 * @returns {any}
 */
export function merge(under, over) {
  if (!under || !over || typeof under !== "object" || typeof over !== "object") return over ?? under;
  if (Array.isArray(over) && typeof over[0] !== "object") return over;
  const merged = Array.isArray(over) ? [under].flat() : { ...under };
  for (const [key, value] of Object.entries(over))
    merged[key] = key === "data" ? (value ?? merged[key]) : merge(merged[key], value);
  return merged;
}

/** @param {string} source of an expression, as go-echarts holds it */
export function expression(source) {
  return `(${source.replace(scriptMark, "$1").replace(/;\s*$/, "")}\n)`;
}

/**
 * The source that gives a chart its go-echarts listeners.
 * @param {string} chart the name of its variable
 * @param {Listener[]} [listeners]
 */
export function listening(chart, listeners = []) {
  const calls = listeners.map(({ EventName, Query, Handler }) => {
    return `${chart}.on(${JSON.stringify(EventName)}, ${[Query, Handler].filter(Boolean).map(expression)});`;
  });
  return calls.join("\n").replaceAll("%MY_ECHARTS%", chart);
}
