// Makes the axes follow ECharts' dataZoom, which zoom.go sets up, and adds what it lacks: keys and buttons.

import { clamp } from "./dom.js";
/** @import { Stage } from "./stage.js" */

/** The narrowest window, in percent. */
const minSpan = 1e-4;

export class Zoom {
  /** What is in view of x and of y, in percent. */
  windows = ["x", "y"].map(() => [0, 100]);
  /** Whether x and y run backwards. */
  inverse = [false, false];

  /** @type {Record<string, () => void>} */
  keys = {
    "+": () => this.closer(),
    "=": () => this.closer(),
    "-": () => this.move(2),
    0: () => this.move(Infinity),
    s: () => this.stage.save(),
    ArrowLeft: () => this.move(1, [-0.25, 0]),
    ArrowRight: () => this.move(1, [0.25, 0]),
    ArrowDown: () => this.move(1, [0, -0.25]),
    ArrowUp: () => this.move(1, [0, 0.25]),
  };

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    // ECharts takes every turn of the wheel, even those that it ignores, and every move of a finger.
    // The page must keep the plain wheel, and the swipes with which the browser has begun to scroll.
    let scrolling = false;
    /** @type {(type: string, handle: (event: any) => void) => void} */
    const before = (type, handle) => stage.surface.addEventListener(type, handle, { capture: true, passive: true });
    before("pointerdown", () => (scrolling = false));
    before("pointercancel", () => (scrolling = true));
    before("touchmove", (event) => scrolling && event.stopPropagation());
    before("wheel", (event) => event.ctrlKey || event.metaKey || event.stopPropagation());
    stage.surface.addEventListener("keydown", (event) => {
      const taken =
        event.ctrlKey || event.metaKey || event.altKey || (event.key.startsWith("Arrow") && !event.shiftKey);
      if (taken || !stage.scene?.frame.zooms || !this.keys[event.key]) return;
      event.preventDefault();
      this.keys[event.key]();
    });
  }

  /** Scales the windows, and shifts their middles by shares of their lengths. @param {number} factor */
  move(factor, shift = [0, 0]) {
    this.windows = this.windows.map(([start, end], i) => {
      const half = clamp((end - start) * factor, minSpan, 100) / 2;
      const middle = clamp(start + (end - start) * (0.5 + (this.inverse[i] ? -shift[i] : shift[i])), half, 100 - half);
      return [middle - half, middle + half];
    });
    this.stage.redraw();
  }

  /** Closes in on the point that is being read, else on a mark, else on data: the middle may be empty. */
  closer() {
    const { inspector } = this.stage;
    const { box } = inspector.survey;
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const { x, y } = inspector.spot ?? inspector.nearest(middle, 1e5) ?? middle;
    this.move(0.5, [(x - middle.x) / box.width, (middle.y - y) / box.height]);
  }

  /** Follows the reader's wheel, drag, pinch or box. @param {Chart} chart */
  listen(chart) {
    chart.on("datazoom", ({ batch }) => {
      this.windows = ["xAxis", "yAxis"].map((name, i) => {
        const change = batch.find((/** @type {Option} */ { dataZoomId }) => dataZoomId.includes(name));
        return change ? [change.start ?? change.startValue, change.end ?? change.endValue] : this.windows[i];
      });
      this.stage.redraw();
      if (batch[0].from) chart.dispatchAction({ type: "takeGlobalCursor", key: "dataZoomSelect" }); // the box is done
    });
    chart.on("restore", () => this.move(Infinity));
    chart.getZr().on("dblclick", (/** @type {Option} */ { target }) => target || this.move(Infinity));
  }

  /** Narrows the axes of an option to the windows, and adds what go-echarts has no fields for. @param {Option} option */
  apply(option) {
    ["xAxis", "yAxis"].forEach((id, i) => {
      const [[axis, hidden], [start, end]] = [option[id], this.windows[i]];
      const { min, max, type } = axis;
      this.inverse[i] = hidden.inverse = axis.inverse;
      Object.assign(option.dataZoom[i], { id, start, end, minSpan, preventDefaultMouseMove: false });
      if (end - start === 100 || !(min < max)) return;
      const at = (/** @type {number} */ t) => (type === "log" ? min ** (1 - t) * max ** t : min + (max - min) * t);
      [axis.min, axis.max] = [at(start / 100), at(end / 100)].map(type === "category" ? Math.round : Number);
      if (axis.max - axis.min < 2) axis.minInterval = 0;
    });
    const { feature } = option.toolbox;
    Object.assign(feature.dataZoom, { xAxisIndex: 1, brushStyle: { color: "#8892a040" } });
    for (const key of "+-0s") feature["my" + key].onclick = this.keys[key];
  }
}
