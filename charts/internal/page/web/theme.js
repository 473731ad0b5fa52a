// The look of our figures, as an ECharts theme: any option of a chart overrides it.

import { briefText } from "./numbers.js";

/** @param {Theme} theme */
export function chartTheme({ color, font }) {
  const [ink, muted, paper] = ["ink", "muted", "paper"].map(color);
  const line = (/** @type {string} */ name) => ({ lineStyle: { color: color(name) } });
  const nameTextStyle = { color: ink, fontSize: 13 };
  const axis = {
    nameTextStyle,
    axisLabel: { color: muted, hideOverlap: true },
    axisLine: { show: true, onZero: false, ...line("axis") },
    axisTick: { show: true, length: 4, ...line("axis") },
    splitLine: line("rule"),
  };
  const label = { color: ink, fontSize: 11 };
  const formatter = (/** @type {Option} */ { name, value }) => (Number.isFinite(value) ? briefText(value, 6) : name);
  return {
    animation: false,
    textStyle: { fontFamily: font },
    title: { padding: [2, 0], textStyle: { color: ink, fontSize: 15.5, fontWeight: 600 } },
    legend: {
      left: 0,
      padding: [4, 0, 9],
      itemGap: 12,
      itemWidth: 16,
      itemHeight: 10,
      textStyle: nameTextStyle,
      inactiveColor: color("axis"),
    },
    tooltip: {
      confine: true,
      transitionDuration: 0,
      hideDelay: 0,
      padding: [6, 10],
      backgroundColor: paper,
      borderColor: color("border"),
      textStyle: { color: ink, fontSize: 12.5 },
    },
    toolbox: {
      padding: 2,
      itemGap: 15,
      // So that chart.css can leave the tools out of print: they have a canvas of their own, or in SVG this miter limit.
      zlevel: 7,
      iconStyle: { borderColor: color("grey"), borderWidth: 1.4, borderCap: "round", borderMiterLimit: 7 },
      emphasis: {
        iconStyle: { borderColor: color("blue"), textFill: ink, textBackgroundColor: paper, textPadding: 3 },
      },
    },
    visualMap: { itemWidth: 10, itemHeight: 110, hoverLink: false, textStyle: nameTextStyle },
    valueAxis: axis,
    logAxis: axis,
    timeAxis: { ...axis, splitLine: { ...axis.splitLine, show: true } },
    categoryAxis: { ...axis, axisLine: { show: false }, axisTick: { show: false } },
    line: { label, lineStyle: { join: "round" } },
    scatter: { label, largeThreshold: 5000 },
    bar: { label, largeThreshold: 5000, barMinWidth: 1, barMaxWidth: 72, itemStyle: { borderRadius: 1.5 } },
    // By default ECharts moves a mark line to the nearest hundredth.
    markLine: { precision: -1, silent: true, label: { color: ink, position: "insideEndTop", formatter } },
    markPoint: { silent: true },
  };
}
