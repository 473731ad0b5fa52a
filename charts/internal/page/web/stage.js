// The element in which ECharts draws a frame.

import { textWidth } from "./axes.js";
import { follow } from "./core.js";
import { element } from "./dom.js";
import { Inspector } from "./inspect.js";
import { evaluate } from "./library.js";
import { expression, listening, merge, revive, scriptMark } from "./option.js";
import { chartTheme } from "./theme.js";
import { Zoom } from "./zoom.js";

/** Past this many marks SVG is slow, and a canvas takes over. */
const mostShapes = 4000;

/** What a series counts towards that. @param {Series} series */
const shapesIn = ({ role, data, dots, even }) => (even ? 1 : role === "line" && !dots ? data.length / 4 : data.length);

export class Stage {
  picture = element("div", "picture", [], { "aria-hidden": "true" });
  surface = element("div", "chart", [this.picture], { tabindex: 0, role: "application" });
  element = element("div", "scroll", [this.surface]);
  inspector = new Inspector(this);
  zoom = new Zoom(this);
  /** Which of the legend's entries are on. */
  selected = {};
  chart = /** @type {Chart | undefined} */ (undefined);
  theme = /** @type {Theme | undefined} */ (undefined);
  scene = /** @type {Scene | undefined} */ (undefined);
  /** Finds the points and places the labels, once the chart is drawn. */
  survey = () => {};

  /** @param {ECharts} echarts */
  constructor(echarts) {
    this.echarts = echarts;
    this.element.addEventListener("scroll", () => this.keepLegendInView());
  }

  /** A picture that scrolls is laid out with its middle in view. Its legend stays where it is then. */
  keepLegendInView() {
    const { chart, element } = this;
    const anchorX = (this.surface.offsetWidth - element.clientWidth) / 2 - element.scrollLeft;
    chart?.getViewOfComponentModel(chart.getModel().getComponent("legend")).group.attr({ anchorX });
  }

  /** Calls draw whenever the figure's width or theme changes. @type {(root: HTMLElement, draw: () => void) => void} */
  follow(root, draw) {
    const changed = (/** @type {Theme} */ theme) => {
      this.release();
      this.theme = theme;
      draw();
    };
    follow(root, changed, () => this.release());
  }

  release() {
    this.inspector.show(undefined);
    this.chart?.dispose();
    this.chart = undefined;
  }

  /** Draws a scene, or the last one again, unless the stage is hidden. */
  redraw(scene = this.scene) {
    const another = scene !== this.scene;
    this.scene = scene;
    const { theme, surface } = this;
    if (!scene || !theme || this.element.clientWidth === 0) return;
    const { option, width, height, finish } = this.layOut(scene, theme);
    const renderer = scene.series.reduce((sum, series) => sum + shapesIn(series), 0) > mostShapes ? "canvas" : "svg";
    if (this.chart?.getZr().painter.type !== renderer) this.release();
    const chart = (this.chart ??= this.start(scene.frame, theme, { renderer, width, height }));
    const resized = surface.style.width !== width + "px";
    surface.style.cssText = `width:${width}px;height:${height}px`;
    if (resized) this.element.scrollLeft = (width - this.element.clientWidth) / 2;
    const zooms = surface.toggleAttribute("data-zooms", Boolean(scene.frame.zooms));
    surface.ariaLabel = `${scene.frame.title}. The arrow keys read its values${zooms ? ", and +, − and 0 zoom" : ""}.`;
    if (chart.getWidth() !== width || chart.getHeight() !== height) chart.resize({ width, height });
    chart.setOption(option, another); // to replace the option would end a drag
    this.keepLegendInView();
    this.picture.querySelector("svg")?.setAttribute("viewBox", `0 0 ${width} ${height}`); // lets print scale it
    this.survey = () => this.inspector.follow({ ...finish(chart), byPointer: option.tooltip.triggerOn === "none" });
    this.survey();
  }

  /** @type {(frame: Frame, theme: Theme, settings: Option) => Chart} */
  start(frame, theme, settings) {
    const chart = this.echarts.init(this.picture, chartTheme(theme), settings);
    if (frame.zooms) this.zoom.listen(chart);
    else chart.on("datazoom", () => this.survey());
    chart.on("legendselectchanged", ({ selected }) => {
      this.selected = selected;
      this.redraw();
    });
    evaluate(listening("chart", frame.listeners), { echarts: this.echarts, chart });
    return chart;
  }

  /**
   * Puts a chart's option together: what suits the width, then Go's, then the user's.
   * @param {Scene} scene
   * @param {Theme} theme
   */
  layOut({ frame, series, layout }, theme, changes = {}) {
    const { echarts, selected } = this;
    const width = this.element.clientWidth;
    /** @type {(options: Option[]) => Option} */
    const combine = (options) =>
      revive(options.reduce(merge), (text) => {
        if (scriptMark.test(text)) return evaluate("return " + expression(text), { echarts });
        return text.replace(/^var\(--takeaway-(.*)\)$/, (_, name) => theme.color(name));
      });
    const given = combine([changes, ...frame.options, { legend: { selected } }]);
    if (frame.zooms) this.zoom.apply(given);
    const base = { echarts, theme, frame, series, option: given, width };
    // An entry shows only if a series has its name, and a slider's frames need not have them all.
    const standIns = (given.legend.data ?? []).map((/** @type {Option} */ entry) => ({ ...entry, type: "line" }));
    const view = { ...base, ...placeLegend({ ...base, top: 0, bottom: 0 }, standIns) };
    const picture = layout(view);

    const { trigger, formatter, valueFormatter } = given.tooltip ?? {};
    const tooltip = { triggerOn: trigger || formatter || valueFormatter ? "mousemove|click" : "none" };
    const option = merge({ ...picture.option, tooltip, toolbox: { top: view.top + 1 } }, given);
    // The zoom's grid lies on top, unseen, since a box cannot begin on a line or a cell of another grid.
    if (frame.zooms) option.grid.push({ ...option.grid[0], show: true, z: 2000, borderWidth: 0 });
    const drawn = series.map(({ options }, i) => {
      const silent = options.length + frame.options.length === 2; // none is the user's, who may want events
      return merge({ z: 2 + i, progressive: 0, silent, ...picture.series[i] }, combine(options));
    });
    option.series = [...drawn, ...standIns].map((one, id) => ({ id, ...one }));
    return { ...picture, option, finish: (/** @type {Chart} */ chart) => finishChart(chart, series, picture) };
  }

  /** Saves what is in view as a PNG. The toolbox's own tool would save an SVG, without the title. */
  save() {
    const { scene, theme } = this;
    if (!scene || !theme) return;
    const title = { text: scene.frame.title, textStyle: { width: this.element.clientWidth, overflow: "break" } };
    const { option, width, height, finish } = this.layOut(scene, theme, { title, toolbox: { show: false } });
    const chart = this.echarts.init(element("div"), chartTheme(theme), { width, height, devicePixelRatio: 2 });
    chart.setOption(option);
    finish(chart);
    const canvas = element("canvas", "", [], { width: 2 * width + 64, height: 2 * height + 64 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = theme.color("paper");
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(chart.renderToCanvas({ pixelRatio: 2 }), 32, 32);
    chart.dispose();
    element("a", "", [], { href: canvas.toDataURL(), download: (scene.frame.title || "figure") + ".png" }).click();
  }
}

/**
 * Sets the legend under the title, and returns the room that they need above and below the axes.
 * ECharts leaves none, so they are drawn alone and measured.
 * @type {(view: View, series: Option[]) => {top: number, bottom: number}}
 */
function placeLegend(view, series) {
  const { echarts, theme, width, option } = view;
  const { title = {}, legend, dataZoom = [] } = option;
  for (const entry of legend.data ?? [])
    if (textWidth(view, entry.name, 13) > width - 24) entry.textStyle = { width: width - 24, overflow: "break" };
  const trial = echarts.init(null, chartTheme(theme), { renderer: "svg", ssr: true, width, height: 400 });
  trial.setOption({ title, legend, series, xAxis: {}, yAxis: {} });
  const heightOf = (/** @type {string} */ name) =>
    trial.getViewOfComponentModel(trial.getModel().getComponent(name)).group.getBoundingRect().height;
  const [top, own] = [title.text ? heightOf("title") : 0, series.length ? heightOf("legend") : 0];
  trial.dispose();
  const bottom = dataZoom.some((/** @type {Option} */ { type }) => type === "slider") ? 44 : 0;
  if (legend.bottom || legend.top === "bottom") return { top, bottom: bottom + own };
  legend.top ??= top;
  return { top: top + own, bottom };
}

/**
 * Asks a drawn chart where its points are, and adds the labels.
 * @type {(chart: Chart & {labels?: Shape[]}, series: Series[], picture: Picture) => Survey & {box: Area}}
 */
function finishChart(chart, series, picture) {
  const [model, paper] = [chart.getModel(), chart.getZr()];
  const box = model.getComponent("grid").coordinateSystem.getRect();
  const survey = picture.survey((i, data) => {
    const drawn = model.getSeriesByIndex(i);
    return (model.isSeriesFiltered(drawn) ? [] : data.filter(([x]) => x !== null)).map((datum) => {
      const [x, y] = drawn.coordinateSystem.dataToPoint(datum);
      return { x, y, datum, series: series[i] };
    });
  }, box);
  for (const shape of chart.labels ?? []) paper.remove(shape);
  for (const shape of (chart.labels = survey.shapes ?? [])) paper.add(shape);
  paper.flush();
  return { ...survey, box };
}
