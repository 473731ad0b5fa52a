// A plot, heat map or tree with its title and caption, and the slider that steps through several.

import { startFigure } from "./core.js";
import { button, clamp, element, enable } from "./dom.js";
import { layoutHeatMap } from "./heatmap.js";
import { loadLibrary } from "./library.js";
import { merge, palette } from "./option.js";
import { layoutPlot } from "./plot.js";
import { Stage } from "./stage.js";
import { layoutTree } from "./tree.js";

/**
 * The slider and its buttons.
 * @param {NonNullable<DrawingSpec["slider"]>} slider
 * @param {number} count of frames
 * @param {(index: number) => void} show
 */
function sliderControls({ label, first, start }, count, show) {
  const last = first + count - 1;
  const range = element("input", "range", [], {
    type: "range",
    min: first,
    max: last,
    value: first + start,
    "aria-label": label,
  });
  const reading = element("span", "reading");
  reading.style.minWidth = Math.min(label.length + 3 + Math.max(String(first).length, String(last).length), 24) + "ch";
  let timer = 0;
  /** @type {(value: number, playing?: boolean) => void} */
  const go = (value, playing = false) => {
    clearTimeout(timer);
    range.valueAsNumber = value;
    playing &&= value < last && range.isConnected;
    timer = playing ? setTimeout(() => go(value + 1, true), clamp(12000 / count, 60, 900)) : 0;
    play.textContent = playing ? "Pause" : "Play";
    reading.textContent = `${label} = ${value}`;
    enable(back, value > first);
    enable(forward, value < last);
    show(value - first);
  };
  const back = button("previous", "‹", () => go(range.valueAsNumber - 1));
  const forward = button("next", "›", () => go(range.valueAsNumber + 1));
  const play = button("play", "Play", () =>
    timer ? go(range.valueAsNumber) : go(range.valueAsNumber < last ? range.valueAsNumber + 1 : first, true),
  );
  back.ariaLabel = "Previous";
  forward.ariaLabel = "Next";
  range.addEventListener("input", () => go(range.valueAsNumber));
  go(first + start);
  return element("div", "slider", [
    element("div", "row", [play, back, forward]),
    element("div", "track", [range, reading]),
  ]);
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {DrawingSpec} spec
 */
async function mountDrawing(root, body, spec) {
  const stage = new Stage(await loadLibrary(root));
  /** @type {(index: number) => Series} */
  const seriesAt = (index) => {
    const series = spec.series.values[index];
    const columns = series.columns.map((i) => spec.columns.values[i]);
    series.data ??= columns[0].map((_, row) => columns.map((column) => column[row]));
    return series;
  };
  let frame = spec.frames[0];
  const colors = frame.options.map(({ color }) => color).reduce(merge); // the user's, if any
  if (colors) palette.forEach((name, i) => root.style.setProperty("--takeaway-" + name, colors[i % colors.length]));
  const title = element("span");
  const caption = element("div", "caption", [], { "aria-live": "polite" });
  const notes = element("div", "notes");
  const draw = () => {
    title.textContent = frame.title;
    caption.textContent = frame.caption ?? "";
    notes.textContent = frame.notes?.join(" ") ?? "";
    const layout = { plot: layoutPlot, heatmap: layoutHeatMap, tree: layoutTree }[frame.kind];
    stage.redraw({ frame, series: frame.series.map(seriesAt), layout });
  };

  // The longest title keeps its room, so that the slider does not move under the reader's finger.
  const longest = spec.frames.reduce((a, b) => (b.title.length > a.title.length ? b : a)).title;
  const heading = element("div", "title", [title], { "data-longest": longest });
  heading.hidden = frame.options.some(({ title }) => title.text); // ECharts draws the user's instead
  body.append(heading, stage.element);
  if (spec.slider) {
    const controls = sliderControls(spec.slider, spec.frames.length, (index) => {
      frame = spec.frames[index];
      if (spec.slider?.refit) stage.zoom.windows.fill([0, 100]);
      draw();
    });
    body.append(controls);
  }
  body.append(caption, notes);
  stage.follow(root, draw);
}

/** @param {HTMLElement} root */
export default (root) => startFigure(root, mountDrawing);
