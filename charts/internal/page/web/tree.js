// Fits a tree to its texts. Its series are the edges, their words, and then the groups of nodes.

import { textWidth } from "./axes.js";
import { clamp } from "./dom.js";
import { inRows } from "./inspect.js";

/** A node's height at full size, in pixels. */
const nodeHeight = 26;

/** @type {Layout} */
export function layoutTree(view) {
  const [edges, words, ...groups] = view.series.map(({ data }) => data);
  const deepest = view.option.yAxis[0].max;
  /** Words stand between the levels, and nodes on them. @param {Datum} datum */
  const fullWidth = ([, depth, text]) =>
    depth % 1 ? textWidth(view, text, 11) + 4 : clamp(textWidth(view, text, 13) + 12, nodeHeight, 232);

  // The least width at which no two texts touch.
  let needed = 0;
  const texts = [words, ...groups].flat().sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  texts.forEach((datum, i) => {
    const [[x, depth], own, left] = [datum, fullWidth(datum), texts[i - 1]];
    needed = Math.max(needed, (own / 2 + 2) / Math.min(x, 1 - x));
    if (left?.[1] === depth) needed = Math.max(needed, ((fullWidth(left) + own) / 2 + 4) / (x - left[0]));
  });

  // A tree that is too wide shrinks while it stays legible, and then scrolls.
  const scale = clamp(view.width / needed, 0.76, 1);
  const width = Math.max(view.width, Math.floor(needed * scale));
  const inner = Math.min(width, Math.max(needed * 3, 420));
  const step = words.length ? 76 : clamp(420 / (deepest + 1), 44, 68);
  const margin = nodeHeight / 2 + 8;
  const formatter = (/** @type {Option} */ { value }) => value[2];
  // A node's box is its label's own, so that it fits the text.
  const nodes = groups.map((data) => ({
    data: data.map((value) => ({ value, label: { width: fullWidth(value) * scale } })),
    label: { formatter, fontSize: 13 * scale, lineHeight: nodeHeight * scale, overflow: "truncate" },
  }));
  const grid = { left: (width - inner) / 2, top: view.top + margin, width: inner, height: (deepest || 1) * step };
  const legend = { left: (width - view.width) / 2 + 1, width: view.width - 2 };
  return {
    option: { grid, legend, xAxis: [{ show: false }], yAxis: [{ inverse: true, show: false }] },
    series: [{ data: edges }, { data: words, label: { formatter, fontSize: 11 * scale, padding: [1, 2] } }, ...nodes],
    width,
    height: Math.ceil(view.top + 2 * margin + deepest * step),
    survey: (locate) => ({
      tracks: inRows(groups.flatMap((data, i) => locate(i + 2, data))),
      ring: ({ datum }) => [fullWidth(datum) * scale + 6, nodeHeight * scale + 6],
      explain: ({ datum, series }) => [{ name: datum[2] }, { name: "depth", value: String(datum[1]) }, series],
    }),
  };
}
