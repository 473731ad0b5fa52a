// Puts labels beside what they name, where they hide least. ECharts gives each label one fixed side, on
// which it may cover a line or another label, or be cut by the edge.

import { clamp } from "./dom.js";
import { inside } from "./inspect.js";
import { briefText } from "./numbers.js";

/** @type {(from: Point, to: Point, share: number) => Point} */
const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

/** The square of 5 pixels that a point lies in. @param {Point} point */
const square = ({ x, y }) => Math.floor(x / 5) * 4096 + Math.floor(y / 5);

/** The corners of a line through what a series draws. @type {(spots: Spot[], box: Area) => Point[]} */
const outline = (spots, box) =>
  spots.flatMap(({ x, y, series: { role, options } }, i) => {
    const bottom = box.y + box.height;
    if (role === "hline") return [box.x + box.width, box.x].map((x) => ({ x, y }));
    if (role === "vline") return [box.y, bottom].map((y) => ({ x, y }));
    if (role === "bars") return [-12, -6, 0, 6, 12].flatMap((dx) => [bottom, y, bottom].map((y) => ({ x: x + dx, y })));
    return (options[0].step && i ? [spots[i - 1].y, y] : [y]).map((y) => ({ x, y }));
  });

/** How bad it is to hide each square. @type {(layers: Spot[][], box: Area) => Map<number, number>} */
function inkOf(layers, box) {
  const ink = new Map();
  for (const spots of layers) {
    const { role, faint } = spots[0].series;
    outline(spots, box).forEach((to, i, all) => {
      const from = role === "scatter" ? to : (all.at(i || role === "polygon" ? i - 1 : 0) ?? to);
      const steps = clamp(Math.hypot(to.x - from.x, to.y - from.y) / 5, 1, 1000);
      for (let step = 0; step <= steps && (inside(from, box) || inside(to, box)); step++) {
        const key = square(between(to, from, step / steps));
        ink.set(key, Math.max(ink.get(key) ?? 0, faint ? 0.3 : role === "mark" ? 100 : 2));
      }
    });
  }
  return ink;
}

/**
 * The labels of a plot, and the heads of its arrows, which ECharts drops when a zoom cuts off the tail.
 * @type {(view: View, layers: Spot[][], box: Area) => Shape[]}
 */
export function annotate({ echarts: { graphic }, theme, width: room }, layers, box) {
  const marks = layers.filter(([{ series }]) => ["mark", "arrow", "hline", "vline"].includes(series.role));
  const labelled = layers.filter(([{ series }]) => series.labelled && series.role !== "bars");
  const ink = inkOf(marks.length + labelled.length ? layers : [], box);
  const [shapes, taken] = /** @type {[Shape[], Area[]]} */ ([[], []]);

  /** @param {Area} place */
  const cost = ({ x, y, width, height }) => {
    const padded = new graphic.BoundingRect(x - 3, y, width + 6, height);
    let sum = taken.some((other) => padded.intersect(other)) ? 1000 : 0;
    if (y < box.y - 10 || y + height > box.y + box.height) sum += 200;
    for (let dx = -2; dx <= width + 2; dx += 5)
      for (let dy = -2; dy <= height + 2; dy += 5) sum += ink.get(square({ x: x + dx, y: y + dy })) ?? 0;
    return sum;
  };
  /** Earlier anchors and sides are preferred. A minor label is left out rather than cover another. */
  const write = (text = "", /** @type {Point[]} */ anchors, color = "ink", minor = false) => {
    const font = `${minor ? "11px" : "600 13px"} ${theme.font}`;
    const style = { text, font, fill: theme.color(color), stroke: theme.color("paper"), lineWidth: 3 };
    const label = new graphic.Text({ z: 1000, silent: true, style });
    if (label.getBoundingRect().width > box.width) label.setStyle({ width: box.width - 4, overflow: "break" });
    const { width, height } = label.getBoundingRect();
    /** @type {(anchor: Point, side: string) => Area} */
    const beside = ({ x, y }, side) => {
      const gap = side.length === 2 ? 6 : 11;
      x += side.includes("E") ? gap : side.includes("W") ? -gap - width : -width / 2;
      y += side.includes("S") ? gap : side.includes("N") ? -gap - height : -height / 2;
      return { x: clamp(x, box.x + 2, room - width - 2), y, width, height };
    };
    const sides = ["NE", "NW", "SE", "SW", "E", "W", "N", "S"];
    const places = anchors.flatMap((at) => (inside(at, box) ? sides.map((side) => beside(at, side)) : []));
    const costs = places.map((place, i) => cost(place) + i * 0.02);
    const best = places[costs.indexOf(Math.min(...costs))];
    if (!text || !best || (minor && cost(best) >= 1000)) return;
    taken.push(best);
    shapes.push(label.attr({ x: best.x + 1, y: best.y + 1 }));
  };

  for (const spots of marks) {
    const { role, name, color = "ink" } = spots[0].series;
    const [from, to = from] = outline(spots, box);
    const shares = role === "mark" ? [0] : role === "arrow" ? [0.5, 0.4, 0.6] : [0, 1, 0.25, 0.5, 0.75];
    const anchors = shares.map((share) => between(from, to, share));
    write(name, anchors, color);
    if (role !== "arrow" || !inside(to, box)) continue;
    const scale = Math.min(Math.hypot(to.x - from.x, to.y - from.y) / 32, 1);
    const pose = { ...to, rotation: Math.atan2(from.y - to.y, to.x - from.x), scaleX: scale, scaleY: scale };
    const head = "M-4 0L-15 4.4V-4.4z"; // stops short of a dot at its end
    shapes.push(graphic.makePath(head, { ...pose, z: 999, silent: true, style: { fill: theme.color(color) } }));
  }
  for (const { datum: d, ...at } of labelled.flatMap((all) => all.filter((spot) => inside(spot, box)).slice(0, 300)))
    write(`(${briefText(d[0], 4, d[2])}, ${briefText(d[1], 4, d[3])})`, [at], "ink", true);
  return shapes;
}
