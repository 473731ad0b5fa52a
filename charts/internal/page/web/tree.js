// Lays out a tree. Its first series is the edges, and the others are groups of nodes.

/** A node's height at full size, in pixels. */
const fullNodeHeight = 26;

/** How far down its edge a label stands. */
const edgeLabelShare = 0.62;

/**
 * @param {Datum} datum
 * @param {View} view
 */
function fullNodeWidth(datum, view) {
  return Math.max(fullNodeHeight, Math.min(textWidth(view, datum[2], 13), 220) + 12);
}

/**
 * The least width at which no two nodes or edge labels touch, at full size.
 * @param {Datum[][]} levels from left to right
 * @param {Datum[]} edges
 * @param {View} view
 */
function treeWidth(levels, edges, view) {
  let needed = 0;
  for (const level of levels) {
    level.forEach((datum, i) => {
      const [width, left] = [fullNodeWidth(datum, view), level[i - 1]];
      needed = Math.max(needed, (width / 2 + 2) / Math.min(datum[0], 1 - datum[0]));
      if (left) needed = Math.max(needed, ((fullNodeWidth(left, view) + width) / 2 + 4) / (datum[0] - left[0]));
    });
  }
  const worded = edges.filter((edge) => edge[3]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  const middle = (/** @type {Datum} */ edge) => edge[2] + (edge[0] - edge[2]) * edgeLabelShare;
  worded.forEach((edge, i) => {
    const left = worded[i - 1];
    if (left?.[1] === edge[1])
      needed = Math.max(needed, (textWidth(view, left[3] + edge[3], 11) / 2 + 8) / (middle(edge) - middle(left)));
  });
  return needed;
}

/** @type {Layout} */
function layoutTree(view) {
  const { theme, width: room } = view;
  const [{ data: edgeData }, ...groups] = view.series;
  const deepest = view.option.yAxis[0].max;
  /** @type {Datum[][]} */
  const levels = Array.from({ length: deepest + 1 }, () => []);
  for (const datum of groups.flatMap(({ data }) => data).sort((a, b) => a[0] - b[0])) levels[datum[1]].push(datum);

  // A tree that is too wide shrinks while it stays legible, and then scrolls.
  const needed = treeWidth(levels, edgeData, view);
  const zoom = clamp(room / needed, 0.76, 1);
  const nodeHeight = fullNodeHeight * zoom;
  const nodeWidth = (/** @type {Datum} */ datum) => fullNodeWidth(datum, view) * zoom;
  const width = Math.max(room, Math.floor(needed * zoom));
  const inner = Math.min(width, Math.max(needed * 3, 420));
  const step = Math.max(edgeData.some((edge) => edge[3]) ? 76 : 44, Math.min(68, 420 / levels.length));
  const margin = fullNodeHeight / 2 + 8;
  const grid = { left: (width - inner) / 2, top: view.top + margin - step / 2, width: inner, height: levels.length * step };
  /** @type {(x: number, depth: number) => Point} */
  const at = (x, depth) => ({ x: grid.left + x * inner, y: view.top + margin + depth * step });

  const renderItem = (/** @type {{dataIndex: number}} */ item) => {
    const [x, depth, parentX, text] = edgeData[item.dataIndex];
    const [from, to] = [at(parentX, depth - 1), at(x, depth)];
    const line = {
      type: "line",
      shape: { x1: from.x, y1: from.y, x2: to.x, y2: to.y },
      style: { stroke: theme.color("axis"), lineWidth: 1.5 },
    };
    const style = {
      text,
      align: "center",
      verticalAlign: "middle",
      fontSize: 11 * zoom,
      fontFamily: theme.font,
      fill: theme.color("muted"),
      backgroundColor: theme.color("paper"),
      padding: [1, 2],
    };
    const label = {
      type: "text",
      x: from.x + (to.x - from.x) * edgeLabelShare,
      y: from.y + (to.y - from.y) * edgeLabelShare,
      z2: 1,
      style,
    };
    return { type: "group", children: text ? [line, label] : [line] };
  };
  const nodes = groups.map((series) => {
    const color = series.color && view.option.legend.selected[series.name ?? ""] !== false ? series.color : "";
    // The box is the label's own, so that it fits the text and has round ends at any width.
    const label = {
      show: true,
      position: "inside",
      formatter: (/** @type {Option} */ item) => item.value[2],
      fontSize: 13 * zoom,
      height: nodeHeight,
      lineHeight: nodeHeight,
      align: "center",
      overflow: "truncate",
      color: theme.color("ink"),
      backgroundColor: theme.color(color ? color + "-wash" : "panel"),
      borderColor: theme.color(color || "axis"),
      borderWidth: 1.5,
      borderRadius: ["orange", "green", "purple"].includes(color) ? 4 : nodeHeight / 2,
    };
    const data = series.data.map((value) => ({ value, label: { width: nodeWidth(value) } }));
    return { type: "scatter", data, label, symbolSize: 1, itemStyle: { color: "transparent", opacity: 1 } };
  });

  return {
    option: {
      grid,
      legend: { left: (width - room) / 2, width: room },
      xAxis: [{ show: false }],
      yAxis: [{ inverse: true, show: false }],
    },
    series: [{ type: "custom", data: edgeData, renderItem }, ...nodes],
    width,
    height: Math.ceil(view.top + 2 * margin + deepest * step),
    survey: (locate) => ({
      tracks: inRows(groups.flatMap(({ data }, i) => locate(i + 1, data))),
      ring: ({ datum }) => [nodeWidth(datum) + 6, nodeHeight + 6],
      explain: ({ datum, series }) => [{ name: datum[2] }, { name: "depth", value: String(datum[1]) }, series],
    }),
  };
}
