// Zooming and panning, with ECharts' dataZoom and toolbox.
//
// They act on a hidden pair of axes from 0 to 100, which the visible ones follow. On a log axis itself,
// dataZoom would take its percentages of the values and not of the length, and round small ends to zero.

/** The narrowest window, in percent. */
const narrowest = 1e-4;

/** What is in view of x and of y, in percent, before any zoom. */
const wholeWindows = [[0, 100], [0, 100]];

class Zoom {
  windows = wholeWindows;
  /** Whether x and y run backwards. */
  inverse = [false, false];
  enabled = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { surface } = stage;
    // ECharts takes every turn of the wheel, even those that it ignores, and every move of a finger.
    // The page must keep the plain wheel, and the swipes with which the browser has begun to scroll.
    let scrolling = false;
    surface.addEventListener("pointerdown", () => (scrolling = false));
    surface.addEventListener("pointercancel", () => (scrolling = true));
    const early = { capture: true, passive: true };
    surface.addEventListener("touchmove", (event) => scrolling && event.stopPropagation(), early);
    for (const type of ["wheel", "mousewheel"])
      surface.addEventListener(type, (event) => {
        const { ctrlKey, metaKey } = /** @type {WheelEvent} */ (event);
        if (!ctrlKey && !metaKey) event.stopPropagation();
      }, early);
    surface.addEventListener("keydown", (event) => {
      const key = (event.shiftKey && event.key.startsWith("Arrow") ? "Shift+" : "") + event.key;
      const act = this.keys[key];
      if (!act || !(this.enabled || key === "s") || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    });
  }

  /** @type {Record<string, () => void>} */
  keys = {
    "+": () => this.closer(),
    "=": () => this.closer(),
    "-": () => this.move(2),
    0: () => this.move(Infinity),
    s: () => this.stage.save(),
    "Shift+ArrowLeft": () => this.move(1, [-0.25, 0]),
    "Shift+ArrowRight": () => this.move(1, [0.25, 0]),
    "Shift+ArrowDown": () => this.move(1, [0, -0.25]),
    "Shift+ArrowUp": () => this.move(1, [0, 0.25]),
  };

  /** Scales the windows, and shifts their middles by shares of their lengths. @param {number} factor */
  move(factor, shift = [0, 0]) {
    this.windows = this.windows.map(([start, end], i) => {
      const half = clamp((end - start) * factor, narrowest, 100) / 2;
      const middle = clamp(start + (end - start) * (0.5 + shift[i]), half, 100 - half);
      return [middle - half, middle + half];
    });
    this.stage.redraw();
  }

  /** Closes in on the point that is being read, else on a mark, else on data: the middle may be empty. */
  closer() {
    const { inspector } = this.stage;
    const { box } = inspector.survey;
    if (!box) return;
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const { x, y } = inspector.spot ?? inspector.nearest(middle, 1e5) ?? middle;
    const shift = [(x - middle.x) / box.width, (middle.y - y) / box.height];
    this.move(0.5, shift.map((share, i) => (this.inverse[i] ? -share : share)));
  }

  /** Follows the reader's wheel, drag, pinch or box. @param {Chart} chart */
  listen(chart) {
    chart.on("datazoom", (/** @type {Option} */ { batch }) => {
      if (!this.enabled) return this.stage.survey();
      this.windows = ["xAxis", "yAxis"].map((name, i) => {
        const change = batch.find((/** @type {Option} */ { dataZoomId }) => dataZoomId.includes(name));
        return change ? [change.start ?? change.startValue, change.end ?? change.endValue] : this.windows[i];
      });
      this.stage.redraw();
      if (batch[0].start === undefined) chart.dispatchAction({ type: "takeGlobalCursor", key: "dataZoomSelect" }); // the box is done
    });
    chart.getZr().on("dblclick", (/** @type {Option} */ { target }) => this.enabled && !target && this.move(Infinity));
  }

  /** Narrows the axes of an option to the windows. @param {Option} option */
  narrow({ xAxis, yAxis }) {
    [xAxis[0], yAxis[0]].forEach((axis, i) => {
      const { min, max, type } = axis;
      const [start, end] = this.windows[i].map((percent) => percent / 100);
      this.inverse[i] = axis.inverse;
      if (end - start === 1 || !(min < max)) return;
      const at = (/** @type {number} */ t) => (type === "log" ? min ** (1 - t) * max ** t : min + (max - min) * t);
      if (type === "category") [axis.min, axis.max] = [Math.round(at(start)), Math.round(at(end))];
      else [axis.min, axis.max] = [at(start), at(end)];
      if (axis.max - axis.min < 2) axis.minInterval = 0;
    });
  }

  /** The hidden axes, their dataZoom and the toolbox, to add to an option. @param {Option} option */
  tools(option) {
    /** @type {(title: string, key: string, icon: string) => Option} */
    const tool = (title, key, icon) => ({ title: `${title} (${key})`, icon: "path://" + icon, onclick: this.keys[key] });
    const lens = "M11 11L16 16M1 6.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M4 6.5h5";
    const mySave = tool("Save as a picture", "s", "M8 1v10M4 7l4 4l4-4M1 12v3h14v-3");
    if (!this.enabled) return { toolbox: { feature: { mySave } } };
    const [x, y] = ["xAxis", "yAxis"].map((name, i) => ({
      axes: [...option[name], { id: "zoom", gridIndex: option.grid.length, show: false, type: "value", min: 0, max: 100, inverse: this.inverse[i] }],
      zoom: { type: "inside", id: name, [name + "Id"]: "zoom", start: this.windows[i][0], end: this.windows[i][1], minSpan: narrowest, preventDefaultMouseMove: false },
    }));
    const icon = { back: "path://", zoom: "path://M1 5V1h4M11 1h4v4M15 11v4h-4M5 15H1v-4" };
    const feature = {
      dataZoom: { xAxisId: "zoom", yAxisId: "zoom", icon, title: { zoom: "Drag a box to zoom" }, brushStyle: { color: "#8892a040" } },
      myIn: tool("Zoom in: Ctrl+wheel, or pinch", "+", lens + "M6.5 4v5"),
      myOut: tool("Zoom out", "-", lens),
      myReset: tool("Show it all", "0", "M1 1v5h5M1.5 6A7 7 0 1 1 1.5 11"),
      mySave,
    };
    // It lies on top, unseen, since a box cannot begin on a line or a cell of another grid.
    const grid = { ...option.grid[0], show: true, z: 2000, borderWidth: 0 };
    return { grid: [...option.grid, grid], xAxis: x.axes, yAxis: y.axes, dataZoom: [x.zoom, y.zoom], toolbox: { feature } };
  }
}
