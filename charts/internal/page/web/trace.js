// A small plot whose data are made in the browser.

/**
 * Draws one green line, and perhaps a dashed level with its name.
 * @param {Stage} stage
 * @param {{title: string, x: Axis, y: Axis, data: number[][], dots: boolean, level?: {name: string, y: number}}} trace
 */
function drawTrace(stage, { title, x, y, data, dots, level }) {
  /** @type {Frame} */
  const frame = { kind: "plot", title, x, y, shade: [0, 0], series: [] };
  /** @type {Series[]} */
  const series = [{ role: "line", color: "green", dots, option: { type: "line", data } }];
  if (level) series.unshift({ role: "hline", option: { type: "custom", name: level.name, data: [[1, level.y]] } });
  stage.draw(title, (width, theme) => layoutPlot(frame, series, width, theme, new Set(), 190));
}
