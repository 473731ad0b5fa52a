// The ways to draw a position. They know only the table, and no rule of any game.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The position in large type, above its piles if it has any. The coins that the last move took stay
 * as outlines, and those that a move under the pointer would take fade.
 * @param {BoardSpec} spec
 * @param {Situation} situation
 * @param {number} preview
 */
function positionView(spec, { path, yours }, preview) {
  const [now, before] = [path[path.length - 1], path.at(-2)];
  const { piles, names } = spec;
  const label = element("div", "position", [spec.labels[now]]);
  if (!piles || !names || spec.view === "number") return [label];
  const rows = names.map((name, i) => {
    const count = piles[now][i];
    const staying = preview < 0 ? count : Math.min(piles[preview][i], count);
    const taken = before === undefined ? 0 : Math.max(piles[before][i] - count, 0);
    const gone = Math.max(piles[path[0]][i] - count - taken, 0);
    const pile = coins([
      ["here", staying],
      ["leaving", count - staying],
      [yours(path.length - 1) ? "you" : "computer", taken],
      ["gone", gone],
    ]);
    return element("div", "pile", [element("div", "", [name + ": ", element("b", "", [String(count)])]), pile]);
  });
  return [label, ...rows];
}

/**
 * A token on a grid, with a button on each square that it can move to.
 * @param {BoardSpec} spec
 * @param {number} start
 * @param {(to: number, situation: Situation) => HTMLElement} moveButton
 * @returns {BoardView}
 */
function gridView(spec, start, moveButton) {
  const piles = spec.piles ?? [];
  const reachable = new Set([start]);
  for (const position of reachable) for (const next of movesFrom(spec, position)) reachable.add(next);
  const [columns, rows] = [0, 1].map(
    (i) => [...reachable].reduce((most, position) => Math.max(most, piles[position][i]), 0) + 1,
  );
  const percent = (/** @type {number} */ x, /** @type {number} */ y) =>
    `left:${(100 * x) / columns}%;bottom:${(100 * y) / rows}%`;
  const field = element("div", "field");
  const stride = Math.max(columns, rows) <= 14 ? 1 : Math.max(columns, rows) <= 24 ? 2 : 5;
  for (let x = 0; x < columns; x += stride)
    field.append(element("span", "file", [String(x)], { style: `left:${(100 * (x + 0.5)) / columns}%` }));
  for (let y = 0; y < rows; y += stride)
    field.append(element("span", "rank", [String(y)], { style: `bottom:${(100 * (y + 0.5)) / rows}%` }));
  const lines = shape("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" });
  const token = element("div", "token");
  const squares = element("div", "moves squares", [], { role: "group", "aria-label": "Squares to move to" });
  field.append(lines, token, squares);
  const side = clamp(Math.floor(420 / Math.max(columns, rows)), 13, 44);
  const [across, up] = (spec.names ?? []).map((name, i) => element("div", i ? "up" : "across", [name]));
  const scroller = element("div", "scroll", [element("div", "margins", [field])]);
  const view = element("div", "grid", [up, scroller, across], {
    style: `--columns:${columns};--rows:${rows};--side:${side}px`,
  });

  /** @param {number} position */
  const centre = (position) => [piles[position][0] + 0.5, rows - piles[position][1] - 0.5];
  return {
    element: view,
    draw(situation) {
      const { path, options, yours } = situation;
      const [x, y] = piles[path[path.length - 1]];
      token.style.cssText = percent(x, y);
      lines.replaceChildren(
        ...path.slice(1).map((to, i) => {
          const [[x1, y1], [x2, y2]] = [centre(path[i]), centre(to)];
          const marks = [shape("line", { x1, y1, x2, y2 }), shape("circle", { cx: x1, cy: y1, r: 0.14 })];
          return shape("g", { "data-mover": yours(i + 1) ? "you" : "computer" }, marks);
        }),
      );
      squares.replaceChildren(
        ...options.map((to) => {
          const square = moveButton(to, situation);
          square.classList.add("takeaway-square");
          square.title = square.ariaLabel = square.textContent ?? "";
          square.textContent = "";
          square.style.cssText = percent(piles[to][0], piles[to][1]);
          return square;
        }),
      );
      // A grid that does not fit scrolls to keep the token in view.
      scroller.scrollLeft = ((x + 2) / columns) * scroller.scrollWidth - scroller.clientWidth + 20;
      scroller.scrollTop = (1 - (y + 3) / rows) * scroller.scrollHeight;
    },
  };
}

/**
 * A number line, with an arc for the last move and for each legal one.
 * @param {BoardSpec} spec
 * @returns {BoardView}
 */
function numberView(spec) {
  const view = element("div", "line");
  const value = (/** @type {number} */ position) => spec.piles?.[position][0] ?? 0;
  return {
    element: view,
    draw({ path, options, yours, hinted }) {
      const [width, base] = [view.clientWidth, 78];
      const [now, before = now] = path.slice(-2).reverse();
      const end = options.reduce((most, to) => Math.max(most, value(to)), Math.max(value(now), value(before), 8));
      const margin = 8 + 4 * String(end).length;
      const x = (/** @type {number} */ n) => margin + (n / end) * (width - 2 * margin);
      /** @type {(from: number, to: number, mover: string) => SVGElement} */
      const arc = (from, to, mover) => {
        const [a, b] = [x(value(from)), x(value(to))];
        const lift = base - clamp(Math.abs(a - b) * 0.45, 34, 92);
        const curve = shape("path", { d: `M${a} ${base} C${a} ${lift} ${b} ${lift} ${b} ${base}` });
        return shape("g", { "data-mover": mover }, [
          curve,
          shape("circle", { cx: mover === "you" || mover === "computer" ? a : b, cy: base, r: 4 }),
        ]);
      };
      const parts = [shape("path", { class: "takeaway-axis", d: `M${x(0)} ${base}H${x(end)}` })];
      const step = 10 ** Math.max(Math.ceil(Math.log10((end * 7) / Math.max(width, 7))), 0);
      for (let n = 0; n <= end; n += step)
        parts.push(shape("path", { class: "takeaway-axis", d: `M${x(n)} ${base - 3}v6` }));
      if (before !== now) parts.push(arc(before, now, yours(path.length - 1) ? "you" : "computer"));
      for (const to of options.slice(0, 200)) parts.push(arc(now, to, to === hinted ? "hint" : "option"));
      parts.push(shape("circle", { class: "takeaway-here", cx: x(value(now)), cy: base, r: 8 }));
      /** @type {number[]} */
      const written = [];
      for (const n of [value(now), ...options.map(value), value(before), 0]) {
        if (written.some((other) => Math.abs(x(other) - x(n)) < 5 + 4 * (String(n).length + String(other).length)))
          continue;
        written.push(n);
        parts.push(shape("text", { x: x(n), y: base + 25 }, [String(n)]));
      }
      view.replaceChildren(shape("svg", { viewBox: `0 0 ${width} 110`, "aria-hidden": "true" }, parts));
    },
  };
}
