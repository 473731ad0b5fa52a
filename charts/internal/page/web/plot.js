// Lays out a plot for a width, and says what its points are.

import { axesPicture, fitAxis, withinAxes } from "./axes.js";
import { clamp } from "./dom.js";
import { inside, readAtX } from "./inspect.js";
import { annotate } from "./labels.js";
import { briefText, valueText } from "./numbers.js";

/** @param {View} view */
function plotAxes(view) {
  const [[x], [y]] = [view.option.xAxis, view.option.yAxis];
  const span = (/** @type {Option} */ a) => (a.type === "log" ? Math.log10(a.max) - Math.log10(a.min) : a.max - a.min);
  const [whole] = view.frame.options; // a zoom keeps the shape of the box
  const aspect = view.frame.equal && span(whole.yAxis[0]) / span(whole.xAxis[0]);
  const tallest = view.frame.height ?? (aspect ? 460 : 340);
  const usual = view.frame.height ?? clamp(view.width * 0.46, 230, tallest);
  let height = aspect ? Math.min((view.width - 50) * aspect, tallest) : usual;
  const up = fitAxis(view, y, height / 48);
  let across = fitAxis(view, x, view.width / 72);
  // Crowded names slant, and so reach down and to the left.
  const crowded = x.data && (across.widest + 6) * across.count > view.width - up.widest - 20;
  const slant = crowded ? 0.7 * Math.min(across.widest, 160) : 0;
  const gutter = Math.ceil(Math.max(up.widest + 10, slant));
  // A tick near the right end needs room for half its text.
  const overhang = x.data ? 0 : Math.min(across.widest / 2, 40);
  const room = Math.max(view.width - gutter - Math.max(overhang + 2, 10), 20);
  if (aspect) height = Math.min(room * aspect, tallest);
  const width = aspect ? height / aspect : room;

  let count = width / (aspect ? 48 : 72);
  across = fitAxis(view, x, count);
  while (!x.data && count > 2 && across.count * (across.widest + 10) > width) across = fitAxis(view, x, (count *= 0.8));
  if (slant) Object.assign(across.option.axisLabel, { rotate: 45, width: slant / 0.7 + 2, overflow: "truncate" });
  across.option.nameGap = 28 + slant;
  if (y.type === "log") up.option.startValue = y.min; // where bars stand
  const picture = axesPicture(view, { x: across.option, y: up.option, gutter, room, width, height, below: 48 + slant });
  return { ...picture, inner: [width, height] };
}

/**
 * A dot size that keeps the dots of crowded plots apart.
 * @param {Datum[]} dots
 * @param {number[]} inner the width and height inside the axes
 */
function dotSize(dots, [width, height]) {
  const [columns, rows] = [0, 1].map((i) => new Set(dots.map((dot) => dot[i])).size);
  const lattice = dots.length > 2 * Math.max(columns, rows);
  const room = lattice ? Math.min(width / columns, height / rows) * 0.7 : 70 / Math.sqrt(dots.length);
  return clamp(room, dots.length > 5000 ? 2 : 3.5, 9);
}

/**
 * The part of a series that is in view, and a point more at each end. ECharts samples a line by its
 * length, in view or not, and its own filter would end the line short of the axes.
 * @param {Series} series
 * @param {Option} axis
 */
function inView({ data, ordered }, { min, max }) {
  if (!ordered) return data;
  const beyond = data.findIndex(([x]) => x !== null && x > max);
  const within = data.findIndex(([x]) => x !== null && x >= min);
  return data.slice(Math.max(within - 1, 0), beyond < 0 ? undefined : beyond + 1);
}

/** @type {Layout} */
export function layoutPlot(view) {
  const { inner, ...axes } = plotAxes(view);
  const drawn = view.series.map((series) => inView(series, view.option.xAxis[0]));
  const dots = drawn.filter((_, i) => view.series[i].role === "scatter" || view.series[i].dots).flat();
  const size = dotSize(withinAxes(view, dots), inner);
  const series = view.series.map(({ role, options: [option], faint, even, touching }, i) => {
    const data = drawn[i];
    const grown = size * ({ diamond: 1.25, triangle: 1.15, rect: 0.88 }[/** @type {string} */ (option.symbol)] ?? 1);
    const formatter = (/** @type {Option} */ { value }) => briefText(value[1], 3, value[3]);
    if (role === "line") return { data, symbolSize: Math.min(grown, 8), sampling: even ? "minmax" : undefined };
    if (role === "scatter") return { data, symbolSize: faint ? Math.max(grown * 0.55, 2) : grown };
    if (role === "bars")
      return { data, label: { formatter }, labelLayout: { hideOverlap: true }, ...(touching && { barMaxWidth: "100%" }) };
    if (role === "polygon" || role === "region") return { data: [...data, ...data.slice(0, 1)] };
    return { data: role === "hline" || role === "vline" ? [] : data, markLine: option.markLine && { z: 2 + i } };
  });

  /** @type {Picture["survey"]} */
  const survey = (locate, box) => {
    const layers = drawn.map((data, i) => locate(i, data)).filter((spots) => spots.length);
    const read = layers.filter((spots) => !["hline", "vline", "region"].includes(spots[0].series.role));
    const tracks = read.map((spots) => spots.filter((spot) => inside(spot, box)));
    return { tracks, shapes: annotate(view, layers, box), explain: (spot) => explainPoint(view, spot, tracks) };
  };
  return { ...axes, series, survey };
}

/**
 * The tooltip of a point: its x, its y, and the other lines' and bars' values at that x.
 * @param {View} view
 * @param {Spot} spot
 * @param {Spot[][]} tracks
 * @returns {TipLine[]}
 */
function explainPoint({ option }, spot, tracks) {
  const [x, y, exactX, exactY] = spot.datum;
  const [xName, yName] = [option.xAxis[0].name || "x", option.yAxis[0].name || "y"];
  const first = { name: xName, value: option.xAxis[0].data?.[x] ?? valueText(x, exactX) };
  if (!readAtX(spot)) return [spot.series, first, { name: yName, value: valueText(y, exactY) }];
  const level = tracks.flatMap((track) => {
    if (track[0]?.series === spot.series) return [spot];
    return (
      track.find((other) => readAtX(other) && other.datum[0] === x && (other.datum[2] || "") === (exactX || "")) ?? []
    );
  });
  return [
    first,
    ...level.map(({ series, datum }) => ({
      ...series,
      name: series.name || yName,
      value: valueText(datum[1], datum[3]),
    })),
  ];
}
