// Puts labels beside what they name, where they hide least. ECharts gives each label one fixed side, on
// which it may cover a line or another label, or be cut by the edge.

/**
 * The labels of a plot, and the heads of its arrows, which ECharts drops when a zoom cuts off the tail.
 * @param {View} view
 * @param {Spot[][]} layers
 * @param {Box} box inside the axes
 * @returns {Shape[]}
 */
function annotate({ echarts: { graphic }, theme, width, series }, layers, box) {
  const named = (/** @type {Series} */ s) => s.name && ["mark", "arrow", "hline", "vline"].includes(s.role);
  if (!series.some((s) => named(s) || s.labelled || s.role === "arrow")) return [];
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  /** @type {(spots: Spot[]) => Point[]} */
  const outline = (spots) =>
    spots.flatMap(({ x, y, series: { role, option } }, i) => {
      if (role === "hline") return [{ x: right, y }, { x: box.x, y }];
      if (role === "vline") return [{ x, y: box.y }, { x, y: bottom }];
      if (role === "bars") return [-12, -6, 0, 6, 12].flatMap((dx) => [bottom, y, bottom].map((y) => ({ x: x + dx, y })));
      return option.step && i ? [{ x, y: spots[i - 1].y }, { x, y }] : [{ x, y }];
    });
  /** @type {(from: Point, to: Point, share: number) => Point} */
  const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

  /** How bad it is to hide each square of 5 pixels. @type {Map<number, number>} */
  const ink = new Map();
  const square = (/** @type {Point} */ { x, y }) => Math.floor(x / 5) * 4096 + Math.floor(y / 5);
  for (const spots of layers.filter((spots) => spots.length)) {
    const { role, faint } = spots[0].series;
    outline(spots).forEach((to, i, all) => {
      const from = role === "scatter" ? to : (all.at(i || role === "polygon" ? i - 1 : 0) ?? to);
      const steps = inside(from, box) || inside(to, box) ? clamp(Math.hypot(to.x - from.x, to.y - from.y) / 5, 1, 1000) : -1;
      for (let step = 0; step <= steps; step++) {
        const key = square(between(to, from, step / steps));
        ink.set(key, Math.max(ink.get(key) ?? 0, faint ? 0.3 : role === "mark" ? 100 : 2));
      }
    });
  }

  /** @type {Shape[]} */
  const shapes = [];
  /** @type {Box[]} */
  const taken = [];
  /** @type {(b: Box) => number} */
  const cost = (b) => {
    let sum = taken.some((other) => new graphic.BoundingRect(b.x - 3, b.y, b.width + 6, b.height).intersect(other)) ? 1000 : 0;
    if (b.y < box.y - 10 || b.y + b.height > bottom) sum += 200;
    for (let x = b.x - 2; x <= b.x + b.width + 2; x += 5)
      for (let y = b.y - 2; y <= b.y + b.height + 2; y += 5) sum += ink.get(square({ x, y })) ?? 0;
    return sum;
  };
  /** Earlier anchors are preferred, and a minor label gives way. @type {(text: string, anchors: Point[], color: string, minor?: boolean) => void} */
  const write = (text, anchors, color, minor) => {
    const font = { fontFamily: theme.font, fontSize: minor ? 11 : 13, fontWeight: minor ? 400 : 600 };
    const label = new graphic.Text({ z: 1000, silent: true, style: { text, ...font, fill: theme.color(color), stroke: theme.color("paper"), lineWidth: 3 } });
    if (label.getBoundingRect().width > box.width) label.setStyle({ width: box.width - 4, overflow: "break" });
    const { width: w, height: h } = label.getBoundingRect();
    const sides = [[1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0], [0, -1], [0, 1]];
    const places = anchors.filter((anchor) => inside(anchor, box)).flatMap(({ x, y }) =>
      sides.map(([dx, dy]) => {
        const gap = dx && dy ? 6 : 11;
        const left = x + dx * (gap + w / 2) - w / 2;
        return { x: clamp(left, box.x + 2, width - w - 2), y: y + dy * (gap + h / 2) - h / 2, width: w, height: h };
      }),
    );
    const costs = places.map((place, i) => cost(place) + i * 0.02);
    const least = Math.min(...costs);
    const best = places[costs.indexOf(least)];
    if (!best || (minor && least >= 1000)) return;
    taken.push(best);
    shapes.push(label.attr({ x: best.x + 1, y: best.y + 1 }));
  };

  for (const spots of layers.filter((spots) => spots.length)) {
    const { role, name = "", color = "ink" } = spots[0].series;
    const [from, to = from] = outline(spots.slice(0, 2));
    const shares = role === "mark" ? [0] : role === "arrow" ? [0.5, 0.4, 0.6] : [0, 1, 0.25, 0.5, 0.75];
    if (named(spots[0].series)) write(name, shares.map((share) => between(from, to, share)), color);
    if (role !== "arrow" || !inside(to, box)) continue;
    const tip = Math.min(4, Math.hypot(to.x - from.x, to.y - from.y) / 8); // stops short of a dot at its end
    const shape = { points: [[-tip, 0], [-3.75 * tip, 1.1 * tip], [-3.75 * tip, -1.1 * tip]] };
    const rotation = Math.atan2(from.y - to.y, to.x - from.x);
    shapes.push(new graphic.Polygon({ ...to, rotation, shape, z: 999, silent: true, style: { fill: theme.color(color) } }));
  }
  for (const spots of layers.filter((spots) => spots[0]?.series.labelled && spots[0].series.role !== "bars"))
    for (const { datum: d, ...at } of spots.filter((spot) => inside(spot, box)).slice(0, 300))
      write(`(${briefText(d[0], 4, d[2])}, ${briefText(d[1], 4, d[3])})`, [at], "ink", true);
  return shapes;
}
