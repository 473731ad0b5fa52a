// The element in which ECharts draws a frame.

/** Past this many marks SVG is slow, and a canvas takes over. */
const mostShapes = 4000;

class Stage {
  picture = element("div", "picture", [], { "aria-hidden": "true" });
  surface = element("div", "chart", [this.picture], { tabindex: 0, role: "application", "aria-roledescription": "chart" });
  element = element("div", "scroll", [this.surface]);
  inspector = new Inspector(this);
  zoom = new Zoom(this);
  /** Which of the legend's entries are on. @type {Record<string, boolean>} */
  selected = {};
  /** @type {Chart | undefined} */
  chart;
  /** @type {Theme | undefined} */
  theme;
  /** @type {Scene | undefined} */
  scene;
  /** Finds the points and places the labels, once the chart is drawn. */
  survey = () => {};

  /** @param {ECharts} echarts */
  constructor(echarts) {
    this.echarts = echarts;
  }

  /**
   * Calls draw whenever the figure's width or theme changes.
   * @param {HTMLElement} root
   * @param {() => void} draw
   */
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

  /** A colour of the theme, unless the user has replaced the palette. @param {string} name */
  color = (name) => {
    const own = this.scene?.frame.own?.map(({ option }) => option.color).reduce(merge, null);
    return own?.[palette.indexOf(name) % own.length] ?? this.theme?.color(name);
  };

  /** Draws a scene, or the last one again, unless the stage is hidden. */
  redraw(scene = this.scene) {
    const another = scene !== this.scene;
    this.scene = scene;
    const { theme, element: scroller } = this;
    if (!scene || !theme || scroller.clientWidth === 0) return;
    const { view, picture, option } = this.layOut(scene, theme, scene.tools);
    const { width, height } = picture;
    const count = (/** @type {Series} */ { role, data, dots, even }) => (even ? 1 : role === "line" && !dots ? data.length / 4 : data.length);
    const renderer = scene.series.reduce((sum, series) => sum + count(series), 0) > mostShapes ? "canvas" : "svg";
    if (this.chart?.getZr().painter.type !== renderer) this.release();
    const chart = (this.chart ??= this.start(scene, theme, { renderer, width, height }));
    const wider = this.surface.style.width !== width + "px";
    this.surface.style.cssText = `width:${width}px;height:${height}px`;
    this.surface.toggleAttribute("data-zooms", this.zoom.enabled);
    this.surface.ariaLabel = `${scene.frame.title}. The arrow keys read its values.${this.zoom.enabled ? " Plus, minus and zero zoom, and S saves it." : ""}`;
    if (wider) scroller.scrollLeft = (width - view.width) / 2;
    if (chart.getWidth() !== width || chart.getHeight() !== height) chart.resize({ width, height });
    chart.setOption(option, another); // to replace the option would end a drag
    this.picture.querySelector("svg")?.setAttribute("viewBox", `0 0 ${width} ${height}`); // lets print scale it
    this.survey = () => this.inspector.follow({ ...this.finish(chart, view, picture), byPointer: option.tooltip.triggerOn === "none" });
    this.survey();
  }

  /** @type {(scene: Scene, theme: Theme, settings: Option) => Chart} */
  start({ frame }, theme, settings) {
    const chart = this.echarts.init(this.picture, chartTheme(theme), settings);
    this.zoom.listen(chart);
    chart.on("legendselectchanged", (/** @type {Option} */ { selected }) => {
      this.selected = selected;
      this.redraw();
    });
    for (const { listeners } of frame.own ?? []) evaluate(listening("chart", listeners), { echarts: this.echarts, chart });
    return chart;
  }

  /**
   * Puts a chart's option together: what suits the width, then Go's, then the user's.
   * @param {Scene} scene
   * @param {Theme} theme
   * @param {boolean} [tools] whether it has a toolbox
   * @param {Option} [title] to draw in the picture
   */
  layOut({ frame, series, layout }, { ...theme }, tools, title = {}) {
    const { echarts, selected } = this;
    const width = this.element.clientWidth;
    theme.color = this.color;
    /** @type {(...options: Option[]) => Option} */
    const combine = (...options) =>
      revive(options.reduce(merge), (text) => {
        if (scriptMark.test(text)) return evaluate("return " + expression(text), { echarts });
        return text.replace(/^var\(--takeaway-(.*)\)$/, (_, name) => theme.color(name));
      });
    const own = frame.own ?? [];
    const given = combine({ title }, frame.option, ...own.map(({ option }) => option));
    given.legend = merge(given.legend, { selected });
    this.zoom.narrow(given);
    const { top, bottom, standIns } = this.placeLegend(given, theme, width);
    const tallest = own.map(({ height }) => height).reduce(merge, undefined);
    /** @type {View} */
    const view = { echarts, theme, frame, series, option: given, width, top, bottom, toolsWidth: tools ? 160 : 0, tallest };
    const picture = layout(view);

    const { trigger, formatter, valueFormatter } = given.tooltip ?? {};
    const triggerOn = trigger || formatter || valueFormatter ? "mousemove|click" : "none";
    let option = merge({ ...picture.option, tooltip: { triggerOn, confine: true, transitionDuration: 0, hideDelay: 0 } }, given);
    option.series = series.map(({ option, own: extra = [] }, i) => {
      const common = { z: 2 + i, progressive: 0, silent: own.length + extra.length === 0 };
      return merge({ ...common, ...picture.series[i] }, combine(option, ...extra.map(({ option }) => option)));
    });
    option.series = [...option.series, ...standIns].map((one, id) => ({ id, ...one }));
    if (tools) {
      this.zoom.enabled = !given.dataZoom;
      option = merge(merge(this.zoom.tools(option), { toolbox: { top: top + 1 } }), option);
    }
    return { view, picture, option };
  }

  /**
   * Sets the legend under the title, and returns the room that they need above and below the axes.
   * ECharts leaves none, so they are drawn alone and measured.
   * @param {Option} option
   * @param {Theme} theme
   * @param {number} width
   */
  placeLegend(option, theme, width) {
    const { title, legend } = option;
    // An entry shows only if a series has its name, and a slider's frames need not have them all.
    const standIns = (legend.data ?? []).map((/** @type {Option} */ { name, color }) => ({ type: "line", name, color }));
    for (const entry of legend.data ?? [])
      if (this.echarts.format.getTextRect(entry.name ?? "", `13px ${theme.font}`).width > width - 24)
        entry.textStyle = { width: width - 24, overflow: "break" };
    const trial = this.echarts.init(null, chartTheme(theme), { renderer: "svg", ssr: true, width, height: 400 });
    trial.setOption({ title, legend, series: standIns, xAxis: {}, yAxis: {} });
    const [titleHeight, legendHeight] = [title.text && "title", standIns.length && "legend"].map((name) =>
      name ? trial.getViewOfComponentModel(trial.getModel().getComponent(name)).group.getBoundingRect().height : 0,
    );
    trial.dispose();
    const bottom = option.dataZoom?.some((/** @type {Option} */ { type }) => type === "slider") ? 44 : 0;
    if (legend.bottom || legend.top === "bottom") return { standIns, top: titleHeight, bottom: bottom + legendHeight };
    legend.top ??= titleHeight;
    return { standIns, top: titleHeight + legendHeight, bottom };
  }

  /**
   * Asks a drawn chart where its points are, and adds the labels.
   * @param {Chart & {labels?: Shape[]}} chart
   * @param {View} view
   * @param {Picture} picture
   */
  finish(chart, view, picture) {
    const model = chart.getModel();
    const box = model.getComponent("grid").coordinateSystem.getRect();
    /** @type {Locate} */
    const locate = (i, data) => {
      const [series, drawn] = [view.series[i], model.getSeriesByIndex(i)];
      if (model.isSeriesFiltered(drawn)) return [];
      return data.filter(([x]) => x !== null).map((datum) => {
        const [x, y] = drawn.coordinateSystem.dataToPoint(datum);
        return { x, y, datum, series };
      });
    };
    const survey = picture.survey(locate, box);
    for (const shape of chart.labels ?? []) chart.getZr().remove(shape);
    for (const shape of (chart.labels = survey.shapes ?? [])) chart.getZr().add(shape);
    chart.getZr().flush();
    return { ...survey, box };
  }

  /** Saves what is in view as a PNG. The toolbox's own tool would save an SVG, without the title. */
  save() {
    const { scene, theme } = this;
    if (!scene || !theme) return;
    const title = { text: scene.frame.title, textStyle: { width: this.element.clientWidth, overflow: "break" } };
    const { view, picture, option } = this.layOut(scene, theme, false, title);
    const { width, height } = picture;
    const chart = this.echarts.init(element("div"), chartTheme(theme), { width, height, devicePixelRatio: 2 });
    chart.setOption(option);
    this.finish(chart, view, picture);
    const canvas = element("canvas", "", [], { width: 2 * width + 64, height: 2 * height + 64 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = theme.color("paper");
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(chart.renderToCanvas({ pixelRatio: 2 }), 32, 32);
    chart.dispose();
    element("a", "", [], { href: canvas.toDataURL(), download: (scene.frame.title || "figure") + ".png" }).click();
  }
}
