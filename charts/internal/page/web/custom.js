// Shows charts that the user built with go-echarts.

import { applyTheme, follow, startFigure } from "./core.js";
import { clamp, element } from "./dom.js";
import { evaluate, loadLibrary } from "./library.js";
import { expression, listening, palette, revive, scriptMark } from "./option.js";

/**
 * Loads the chart's extensions. They look for ECharts in a global, may bring one of their own, and
 * must not see AMD's define; so the globals are lent to one chart at a time, and then put back.
 * @param {ECharts} library
 * @param {string[]} addresses
 */
async function extend(library, addresses) {
  const load = async () => {
    const { echarts, define } = window;
    Object.assign(window, { echarts: library, define: undefined });
    try {
      for (const src of addresses) {
        const script = element("script", "", [], { src });
        await new Promise((resolve, reject) => {
          script.onload = resolve;
          script.onerror = () => reject(new Error(`It needs ${src}, which could not be fetched.`));
          document.head.append(script);
        }).finally(() => script.remove());
      }
      return window.echarts ?? library;
    } finally {
      Object.assign(window, { echarts, define });
    }
  };
  return addresses.length ? (extending = extending.then(load, load)) : library;
}

/** The latest call of extend. @type {Promise<any>} */
let extending = Promise.resolve();

/**
 * Fills in what the user left open: the palette, a clear background, exact tooltips, and margins.
 * @param {Option} option
 * @param {boolean} themed whether a theme of the user's gives the colours
 * @param {Theme} theme
 */
function dress(option, themed, theme) {
  if (matchMedia("(prefers-reduced-motion)").matches) option.animation = false;
  if (!themed) {
    option.color ??= [...palette, "grey"].map(theme.color);
    option.backgroundColor ??= "transparent";
  }
  option.textStyle ??= { fontFamily: theme.font };
  option.tooltip = {
    confine: true,
    valueFormatter: (/** @type {unknown} */ value) => [value ?? "-"].flat().join(", "),
    ...option.tooltip,
  };
  const placed = ["left", "right", "top", "bottom"].some((side) => option.legend?.[side]);
  if (option.title?.text && !placed)
    option.legend = { type: "scroll", ...option.legend, ...(option.dataZoom ? { top: 24 } : { bottom: 0 }) };
  if (option.xAxis) {
    // ECharts' own margins are shares of the width, and cut names off on a narrow page.
    for (const axis of [option.xAxis].flat())
      if (axis.name && !axis.nameLocation) Object.assign(axis, { nameLocation: "middle", nameGap: axis.nameGap ?? 26 });
    const [top, bottom] = [option.title?.subtext ? 84 : 68, option.dataZoom ? 76 : 52];
    option.grid ??= { left: option.visualMap ? 72 : 24, right: 32, top, bottom, containLabel: true };
  }
}

/**
 * Widens the margins until no text sticks out at the sides, as the label at a mark line's end would.
 * ECharts makes room for the ticks' texts alone, so the chart is drawn once and measured.
 * @param {Chart} chart
 * @param {Option} option
 */
function widenMargins(chart, option) {
  const width = chart.getWidth();
  chart.setOption({ ...option, title: [], legend: { ...option.legend, show: false }, toolbox: [], animation: false });
  let [left, right] = [0, 0];
  for (const shape of chart.getZr().storage.getDisplayList(true)) {
    if (!shape.style.text) continue;
    const box = shape.getBoundingRect().clone();
    box.applyTransform(shape.transform);
    [left, right] = [Math.max(left, 2 - box.x), Math.max(right, box.x + box.width + 2 - width)];
  }
  chart.clear();
  option.grid.left += Math.min(left, width / 4);
  option.grid.right += Math.min(right, width / 2);
}

/**
 * Lets the arrow keys move the tooltip: left and right along a series, up and down between series.
 * @param {HTMLElement} surface
 * @param {ChartSpec} spec
 * @param {() => Chart | undefined} chart
 */
function stepWithKeys(surface, spec, chart) {
  /** @type {number[]} */
  const lengths = (spec.option.series ?? []).map(
    (/** @type {Option} */ s) => (s.data ?? spec.option.dataset?.source ?? []).length,
  );
  let [seriesIndex, dataIndex] = [0, -1];
  surface.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, 0], ArrowDown: [-1, 0] }[event.key];
    if (!step) return;
    event.preventDefault();
    seriesIndex = clamp(seriesIndex + step[0], 0, lengths.length - 1);
    dataIndex = clamp(dataIndex + step[1], 0, lengths[seriesIndex] - 1);
    chart()?.dispatchAction({ type: "showTip", seriesIndex, dataIndex });
  });
  surface.addEventListener("blur", () => chart()?.dispatchAction({ type: "hideTip" }));
}

/**
 * The script that go-echarts writes for a chart, but that start makes the chart and its option.
 * @param {ChartSpec} spec
 * @param {number} index
 */
function chartScript({ id, option, listeners, functions = [] }, index) {
  const [chart, named] = ["goecharts_", "option_"].map((prefix) => prefix + id.replace(/[^\p{ID_Continue}$]/gu, "_"));
  /** @type {string[]} */
  const sources = [];
  revive(option, (text) => scriptMark.test(text) && sources.push(expression(text)));
  return [
    `var ${chart} = takeaway.init(${index}), ${named} = takeaway.option(${index}, [${sources}]);`,
    `${chart}.setOption(${named});`,
    listening(chart, listeners),
    ...functions.map((source) => source.replace(scriptMark, "$1")),
  ]
    .join("\n;")
    .replaceAll("%MY_ECHARTS%", chart);
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {CustomSpec} spec
 */
async function mountCustom(root, body, { charts: specs, scripts = [], themes = [] }) {
  const echarts = await extend(await loadLibrary(root), scripts);
  /** @type {Chart[]} */
  const charts = [];
  const surfaces = specs.map((spec, i) => {
    const label = `${spec.title}. The arrow keys read its values.`;
    const surface = element("div", "chart", [], { id: spec.id, tabindex: 0, role: "application", "aria-label": label });
    body.append(surface, element("div", "notes", [spec.notes?.join(" ") ?? ""]));
    stepWithKeys(surface, spec, () => charts[i]);
    return surface;
  });

  /** The user's timers end with the charts that they were set for. @type {number[]} */
  const timers = [];
  /** @type {(set: (...call: any[]) => number) => Function} */
  const tracked =
    (set) =>
    (/** @type {any[]} */ ...call) =>
      timers[timers.push(set(...call)) - 1];
  const release = () => {
    for (const timer of timers.splice(0)) clearInterval(timer);
    for (const chart of charts.splice(0)) chart.dispose();
  };
  /** The themes that ECharts has. */
  const known = new Set(["dark"]);
  let dark = false;

  const draw = (/** @type {Theme} */ theme) => {
    const width = body.clientWidth;
    surfaces.forEach((surface, i) => {
      surface.style.height = specs[i].height === "500px" ? clamp(width * 0.6, 320, 460) + "px" : specs[i].height;
      if (surface.clientHeight === 0) surface.style.height = "400px"; // a percentage of nothing
    });
    if (charts.length && dark === theme.dark)
      return charts.forEach((chart, i) => chart.resize({ width, height: surfaces[i].clientHeight }));
    release();
    dark = theme.dark;
    const init = (/** @type {number} */ i) => {
      const { theme: name, option, renderer } = specs[i];
      surfaces[i].style.background = known.has(name) ? "#fff" : ""; // a theme with no background is for white paper
      const ours = dark && !option.backgroundColor ? "dark" : null;
      return (charts[i] = echarts.init(surfaces[i], known.has(name) ? name : ours, { renderer }));
    };
    /** @type {(i: number, functions: unknown[]) => Option} */
    const option = (i, functions) => {
      const revived = revive(specs[i].option, (text) => (scriptMark.test(text) ? functions.shift() : text));
      dress(revived, known.has(specs[i].theme), theme);
      if (revived.grid && !specs[i].option.grid) widenMargins(charts[i], revived);
      return revived;
    };
    const scope = {
      echarts,
      takeaway: { init, option },
      setInterval: tracked(setInterval),
      setTimeout: tracked(setTimeout),
    };
    evaluate(`{${specs.map(chartScript).join("\n;")}\n}`, scope);
  };
  follow(root, draw, release);

  // The charts do not wait for their themes, which may never come.
  for (const address of themes) {
    const name = address.replace(/.*\/|\.js$/g, "");
    const arrived = () => {
      known.add(name);
      if (charts.length === 0) return;
      release();
      draw(applyTheme(root));
    };
    const note = `The theme “${name}” could not be fetched, so the colours are the usual ones.`;
    extend(echarts, [address]).then(arrived, () => body.append(element("div", "notes", [note])));
  }
}

/** @param {HTMLElement} root */
export default (root) => startFigure(root, mountCustom);
