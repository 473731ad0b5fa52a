// A small plot whose data are made in the browser.

import { layoutPlot } from "./plot.js";
/** @import { Stage } from "./stage.js" */

/**
 * Draws one green line, and perhaps a dashed level with its name.
 * @param {Stage} stage
 * @param {{title: string, x: Option, y: Option, data: number[][], dots: boolean, level?: {name: string, y: number}}} trace
 */
export function drawTrace(stage, { title, x, y, data, dots, level }) {
  const line = { type: "line", color: "var(--takeaway-green)", symbol: "rect", showSymbol: dots };
  /** @type {Series[]} */
  const series = [{ role: "line", color: "green", dots, data, options: [line] }];
  if (level) {
    const lineStyle = { color: "var(--takeaway-muted)", width: 1.25 };
    const markLine = { symbol: "none", label: { show: false }, lineStyle, data: [{ yAxis: level.y }] };
    series.unshift({ role: "hline", name: level.name, data: [[1, level.y]], options: [{ type: "line", markLine }] });
  }
  const frame = { title, height: 190, options: [{ xAxis: [x], yAxis: [y] }] };
  stage.redraw({ frame, series, layout: layoutPlot });
}
