// The ways to draw a position. They know only the table, and no rule of any game.

import { clamp, element } from "./dom.js";
import { coins, movesFrom } from "./table.js";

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
export function positionView(spec, { path, mover }, preview) {
  const [now, before] = [path[path.length - 1], path.at(-2)];
  const { piles, names } = spec;
  if (spec.view === "chomp") return [];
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
      [mover(path.length - 1), taken],
      ["gone", gone],
    ]);
    return element("div", "pile", [element("div", "", [name + ": ", element("b", "", [String(count)])]), pile]);
  });
  return [label, ...rows];
}

/**
 * Turns a move's button into a square, which says its words only when asked.
 * @param {HTMLElement} move
 * @param {string} kind
 */
function asSquare(move, kind) {
  move.classList.add("takeaway-" + kind);
  move.title = move.ariaLabel = move.textContent ?? "";
  move.textContent = "";
  return move;
}

/**
 * A token on a grid, with a button on each square that it can move to.
 * @param {BoardSpec} spec
 * @param {number[]} starts
 * @param {MoveButton} moveButton
 * @returns {BoardView}
 */
export function gridView(spec, starts, moveButton) {
  const piles = spec.piles ?? [];
  const reachable = new Set(starts);
  for (const position of reachable) for (const next of movesFrom(spec, position)) reachable.add(next);
  const [columns, rows] = [0, 1].map(
    (i) => [...reachable].reduce((most, position) => Math.max(most, piles[position][i]), 0) + 1,
  );
  const percent = (/** @type {number} */ x, /** @type {number} */ y) =>
    `left:${(100 * x) / columns}%;bottom:${(100 * y) / rows}%`;
  const field = element("div", "field");
  const stride = Math.max(columns, rows) <= 14 ? 1 : Math.max(columns, rows) <= 24 ? 2 : 5;
  /** @type {(name: string, count: number, from: string) => HTMLElement} */
  const axis = (name, count, from) => {
    const numbers = element("div", name);
    for (let n = 0; n < count; n += stride)
      numbers.append(element("span", "", [String(n)], { style: `${from}:${(100 * (n + 0.5)) / count}%` }));
    return numbers;
  };
  const lines = shape("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" });
  const token = element("div", "token");
  const squares = element("div", "moves squares", [], { role: "group", "aria-label": "Squares to move to" });
  field.append(lines, token, squares);
  const side = clamp(Math.floor(420 / Math.max(columns, rows)), 13, 44);
  const [across, up] = (spec.names ?? []).map((name, i) => element("div", i ? "up" : "across", [name]));
  const scroller = element("div", "scroll", [
    element("div", "ruled", [axis("ranks", rows, "bottom"), field, axis("files", columns, "left")]),
  ]);
  const view = element("div", "grid", [up, scroller, across], {
    style: `--columns:${columns};--rows:${rows};--side:${side}px`,
  });

  /** @param {number} position */
  const centre = (position) => [piles[position][0] + 0.5, rows - piles[position][1] - 0.5];
  return {
    element: view,
    draw(situation) {
      const { path, options, mover } = situation;
      const [x, y] = piles[path[path.length - 1]];
      token.style.cssText = percent(x, y);
      lines.replaceChildren(
        ...path.slice(1).map((to, i) => {
          const [[x1, y1], [x2, y2]] = [centre(path[i]), centre(to)];
          const marks = [shape("line", { x1, y1, x2, y2 }), shape("circle", { cx: x1, cy: y1, r: 0.14 })];
          return shape("g", { "data-mover": mover(i + 1) }, marks);
        }),
      );
      squares.replaceChildren(
        ...options.map((to) => {
          const square = asSquare(moveButton(to, situation), "square");
          square.style.cssText = percent(piles[to][0], piles[to][1]);
          return square;
        }),
      );
      // A grid that does not fit scrolls to keep the token in view, or the hint if there is one.
      const [left, top] = centre(situation.hinted < 0 ? path[path.length - 1] : situation.hinted);
      scroller.scrollLeft = ((left + 2) / columns) * scroller.scrollWidth - scroller.clientWidth + 20;
      scroller.scrollTop = ((top - 3) / rows) * field.clientHeight;
    },
  };
}

/**
 * A bar of chocolate, with a button on each square that can be bitten. The squares of the last bite
 * stay as outlines, and those of a bite under the pointer fade.
 * @param {BoardSpec} spec
 * @param {MoveButton} moveButton
 * @returns {BoardView}
 */
export function chompView(spec, moveButton) {
  const piles = spec.piles ?? [];
  const bar = element("div", "moves chocolate", [], { role: "group", "aria-label": "Squares to bite" });
  /** @type {{row: number, column: number, square: HTMLElement}[]} */
  let squares = [];
  return {
    element: element("div", "wrapper", [bar]),
    draw(situation) {
      const { path, options, mover } = situation;
      const [whole, now, before] = [path[0], path[path.length - 1], path.at(-2) ?? path[0]].map((p) => piles[p]);
      // A bite is at the end of the first row that it shortens.
      const bites = new Map(
        options.map((to) => {
          const row = piles[to].findIndex((length, r) => length < now[r]);
          return [`${row} ${piles[to][row]}`, to];
        }),
      );
      squares = whole.flatMap((length, row) =>
        Array.from({ length }, (_, column) => {
          const to = bites.get(`${row} ${column}`);
          const square = to === undefined ? element("div", "piece") : asSquare(moveButton(to, situation), "piece");
          square.style.gridArea = `${row + 1} / ${column + 1}`;
          if (column >= now[row]) square.dataset.coin = column < before[row] ? mover(path.length - 1) : "gone";
          if (row + column === 0) square.append(poison());
          return { row, column, square };
        }),
      );
      bar.replaceChildren(...squares.map(({ square }) => square));
    },
    preview(to) {
      for (const { row, column, square } of squares)
        square.toggleAttribute("data-leaving", to >= 0 && column >= piles[to][row] && !square.dataset.coin);
    },
  };
}

/** A skull, drawn because not every device has a font with one. */
function poison() {
  const head = "M12 3a8 8 0 0 0-5 14.2V21h2.5v-2h1.3v2h2.4v-2h1.3v2H17v-3.8A8 8 0 0 0 12 3z";
  const eyes = "M8.8 9a2 2 0 1 0 .01 0zM15.2 9a2 2 0 1 0 .01 0zM12 13.5l-1.3 2.5h2.6z";
  return shape("svg", { viewBox: "0 0 24 24", role: "img" }, [
    shape("title", {}, ["The poisoned square"]),
    shape("path", { d: head + eyes, "fill-rule": "evenodd" }),
  ]);
}

/**
 * A number line, with an arc for the last move and for each legal one.
 * @param {BoardSpec} spec
 * @returns {BoardView}
 */
export function numberView(spec) {
  const view = element("div", "line");
  const value = (/** @type {number} */ position) => spec.piles?.[position][0] ?? 0;
  return {
    element: view,
    draw({ path, options, mover, hinted }) {
      const [width, base] = [view.clientWidth, 78];
      const [now, before = now] = path.slice(-2).reverse();
      const end = options.reduce((most, to) => Math.max(most, value(to)), Math.max(value(now), value(before), 8));
      const margin = 8 + 4 * String(end).length;
      const x = (/** @type {number} */ n) => margin + (n / end) * (width - 2 * margin);
      /** @type {(from: number, to: number, kind: string) => SVGElement} */
      const arc = (from, to, kind) => {
        const [a, b] = [x(value(from)), x(value(to))];
        const lift = base - clamp(Math.abs(a - b) * 0.45, 34, 92);
        const curve = shape("path", { d: `M${a} ${base} C${a} ${lift} ${b} ${lift} ${b} ${base}` });
        return shape("g", { "data-mover": kind }, [
          curve,
          shape("circle", { cx: kind === "option" || kind === "hint" ? b : a, cy: base, r: 4 }),
        ]);
      };
      const parts = [shape("path", { class: "takeaway-axis", d: `M${x(0)} ${base}H${x(end)}` })];
      const step = 10 ** Math.max(Math.ceil(Math.log10((end * 7) / Math.max(width, 7))), 0);
      for (let n = 0; n <= end; n += step)
        parts.push(shape("path", { class: "takeaway-axis", d: `M${x(n)} ${base - 3}v6` }));
      if (before !== now) parts.push(arc(before, now, mover(path.length - 1)));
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
