// Lays out a heat map. Its first series is the shaded cells, and the others are highlights.

import { axesPicture, roundTicks, splitInto, textWidth, withinAxes } from "./axes.js";
import { inRows } from "./inspect.js";
import { briefText, valueText } from "./numbers.js";

/** @type {Layout} */
export function layoutHeatMap(view) {
  const [columns, rows] = [view.option.xAxis[0].data.length, view.option.yAxis[0].data.length];
  const gutter = Math.ceil(textWidth(view, String(rows))) + 12;
  const room = Math.max(view.width - gutter - 8, 20);
  const side = Math.min(room / columns, (view.frame.height ?? 520) / rows, 46);
  // Cells are square unless that would leave a sliver.
  const width = Math.max(side * columns, Math.min(160, 24 * columns, room));
  const height = Math.max(side * rows, Math.min(120, 24 * rows));

  const [[x], [y]] = [view.option.xAxis, view.option.yAxis];
  /** ECharts would number every 7th or 13th cell. @type {(axis: Option, count: number) => Option} */
  const numbered = (axis, count) => {
    const span = { min: axis.min, max: axis.max + 0.5, minInterval: 1 };
    const ticks = roundTicks(view, { ...span, splitNumber: splitInto(view, span, Math.max(count, 2)) });
    return { axisLabel: { interval: (/** @type {number} */ i) => ticks.includes(i) } };
  };
  const axes = { x: numbered(x, width / (textWidth(view, String(columns)) + 14)), y: numbered(y, height / 24) };
  const picture = axesPicture(view, { ...axes, gutter, room, width, height, below: 80 });

  const cell = [width / (x.max - x.min + 1), height / (y.max - y.min + 1)];
  const drawn = view.series.map(({ data }) => withinAxes(view, data));
  const text = (/** @type {Datum} */ datum) => briefText(datum[2], 3, datum[3]);
  const fontSize = Math.min(Math.floor(Math.min(...cell) * 0.52), 14);
  const show = fontSize >= 8 && drawn.flat().every((datum) => textWidth(view, text(datum), fontSize) <= cell[0] - 2);
  const [min, max] = view.frame.shade ?? [0, 0]; // go-echarts would round them to float32
  /** ECharts' own choice, dark grey, is faint on the middle shades. @param {Datum} value */
  const contrasted = (value) => ({
    value,
    label: { color: view.theme.color(value[2] - min > 0.58 * (max - min) ? "paper" : "ink") },
  });
  const series = drawn.map((data, i) => ({
    data: show && i === 0 && view.frame.options.length === 1 ? data.map(contrasted) : data,
    label: {
      show,
      fontSize,
      fontWeight: i ? 700 : 400,
      textBorderWidth: 0,
      formatter: (/** @type {Option} */ item) => text(item.value),
    },
    itemStyle:
      Math.min(...cell) >= 9 ? { borderColor: view.theme.color("paper"), borderWidth: 1, borderRadius: 2 } : {},
  }));
  const scale = view.series[0].name ?? "";
  const visualMap = [{ min, max, seriesIndex: 0, text: [briefText(max, 4), `${scale}   ${briefText(min, 4)}`] }];

  /** @type {Picture["survey"]} */
  const survey = (locate) => ({
    tracks: inRows(drawn.flatMap((data, i) => locate(i, data))),
    ring: () => cell.map((length) => Math.max(length, 8)),
    explain: ({ datum, series }) => [
      { name: x.name || "x", value: String(datum[0]) },
      { name: y.name || "y", value: String(datum[1]) },
      { name: scale, value: valueText(datum[2], datum[3]) },
      series.color ? series : {},
    ],
  });
  return { ...picture, option: { ...picture.option, visualMap }, series, survey };
}
