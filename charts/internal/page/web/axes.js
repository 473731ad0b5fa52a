// Fits a pair of axes to the room that there is.

import { clamp } from "./dom.js";
import { tickFormat } from "./numbers.js";

const toolsWidth = 176;

/** @type {(view: View, text: string, size?: number) => number} */
export const textWidth = (view, text, size = 12) =>
  view.echarts.format.getTextRect(text, `${size}px ${view.theme.font}`).width;

/** The data that lie within the axes. @type {(view: View, data: Datum[]) => Datum[]} */
export function withinAxes({ option }, data) {
  const [[x], [y]] = [option.xAxis, option.yAxis];
  return data.filter(([a, b]) => !(a < x.min || a > x.max || b < y.min || b > y.max));
}

/** ECharts' scale for a linear axis. @type {(view: View, axis: Option) => any} */
const linearScale = ({ echarts }, { min, max, minInterval, splitNumber }) =>
  echarts.helper.createScale([min, max], { type: "value", min, max, minInterval, splitNumber });

/** Its ticks, but for ends that are not round. @type {(view: View, axis: Option) => number[]} */
export function roundTicks(view, axis) {
  const scale = linearScale(view, axis);
  const ticks = scale.getTicks().map((/** @type {Option} */ tick) => tick.value);
  const round = (/** @type {number} */ steps) => Math.abs(steps - Math.round(steps)) < 1e-3;
  return ticks.filter((/** @type {number} */ x) => round(x / scale.getInterval()));
}

/** About count, but not so that ECharts ticks in threes and misses 10. @type {(view: View, axis: Option, count: number) => number} */
export function splitInto(view, axis, count) {
  const step = linearScale(view, { ...axis, splitNumber: count }).getInterval();
  if ((axis.type === "log" && axis.max >= 10 * axis.min) || !step.toExponential(0).startsWith("3")) return count;
  return (axis.max - axis.min) / ((step / 3) * (count > 4 ? 5 : 2));
}

/**
 * The ticks of an axis on which ECharts' own fail, if it is one. It puts none between two powers of ten
 * on a log axis, leaves ten powers between two on a long one, and rounds tiny values to zero.
 * @param {View} view
 * @param {Option} axis
 * @returns {number[] | undefined}
 */
function specialTicks(view, { type, min, max, splitNumber, data }) {
  if (data) return [...data.keys()];
  const [low, high] = [Math.log10(min), Math.log10(max)];
  if (type === "log" && high - low >= 1) {
    const multiples = high - low < Math.max(splitNumber * 0.4, 2) ? [1, 2, 5] : [1];
    const exponents = { min: Math.floor(low), max: high, minInterval: 1, splitNumber: splitNumber * 1.25 };
    const ticks = roundTicks(view, exponents).flatMap((e) => multiples.map((m) => Number(`${m}e${e}`)));
    return ticks.filter((x) => min <= x && x <= max);
  }
  const unit = 10 ** Math.floor(Math.log10(max - min));
  if (type === "log" || unit < 1e-12)
    return roundTicks(view, { min: min / unit, max: max / unit, splitNumber }).map((x) => x * unit);
}

/**
 * ECharts ticks an axis of times by the calendar, and each tick says the largest unit that starts there.
 * @type {(view: View, count: number) => {option: Option, widest: number, count: number}}
 */
function fitTimes(view, count) {
  const clock = "{HH}:{mm}";
  const formatter = { year: "{yyyy}", month: "{MMM} {yyyy}", day: "{d} {MMM}", hour: clock, minute: clock };
  const option = { splitNumber: Math.max(Math.round(count * 0.6), 2), axisLabel: { formatter, hideOverlap: true } };
  return { option, widest: textWidth(view, "Mar 2000"), count: 0 };
}

/**
 * The option that gives an axis about count ticks, and the width of the widest one's text.
 * @param {View} view
 * @param {Option} axis
 * @param {number} count
 * @returns {{option: Option, widest: number, count: number}}
 */
export function fitAxis(view, axis, count) {
  if (!(axis.min < axis.max)) return { option: {}, widest: 48, count: 0 }; // such as "dataMin"
  if (axis.type === "time") return fitTimes(view, count);
  const splitNumber = axis.splitNumber ?? splitInto(view, axis, Math.max(count, 2.5));
  const customValues = specialTicks(view, { ...axis, splitNumber });
  const ticks = customValues ?? roundTicks(view, { ...axis, splitNumber });
  const formatter = axis.data ? (/** @type {number} */ i) => axis.data[i] : tickFormat(ticks);
  const [first, last] = [axis.min, axis.max].map((end) => Boolean(customValues) || ticks.includes(end));
  const option = {
    splitNumber,
    axisTick: { customValues },
    axisLabel: { customValues, formatter, showMinLabel: first && null, showMaxLabel: last && null },
    splitLine: { show: !axis.data, showMinLine: first, showMaxLine: last },
  };
  return { option, widest: Math.max(8, ...ticks.map((x) => textWidth(view, formatter(x)))), count: ticks.length };
}

/**
 * Puts the axes around a box, under a row for the tools and the y axis's name, which reads level there.
 * @param {View} view
 * @param {{x: Option, y: Option, gutter: number, room: number, width: number, height: number, below: number}} plan
 *   gutter is for the y axis's ticks, the box is centred in the room beside it, and below is for the x axis
 */
export function axesPicture(view, { x, y, gutter, room, width, height, below }) {
  const left = Math.round(gutter + (room - width) / 2);
  const name = textWidth(view, view.option.yAxis[0].name ?? "", 13);
  const start = clamp(left - gutter, 0, view.width - name);
  const top = view.top + (start + name > view.width - (view.frame.zooms ? toolsWidth : 0) ? 58 : 36);
  const nameTruncate = { maxWidth: view.width };
  return {
    width: view.width,
    height: Math.ceil(top + height + below + view.bottom),
    option: {
      useUTC: true, // times come by their own zone's clocks
      grid: [{ left, top, right: view.width - left - width, bottom: below + view.bottom }],
      xAxis: [{ nameLocation: "middle", nameGap: 28, nameTruncate, ...x }],
      yAxis: [{ nameGap: 18, nameTruncate, nameTextStyle: { align: "left", padding: [0, 0, 0, start - left] }, ...y }],
    },
  };
}
