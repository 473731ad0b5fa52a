// What boards and robots share: reading the table of moves, and drawing coins.

import { element } from "./dom.js";

/**
 * The positions that one move from position leads to, repeats included.
 * @param {TableSpec} spec
 * @param {number} position
 */
export function movesFrom(spec, position) {
  const runs = spec.runs[position];
  const moves = [];
  for (let i = 0, next = position; i < runs.length; i += 2)
    for (let times = runs[i + 1]; times > 0; times--) moves.push((next += runs[i]));
  return moves;
}

/** Past this many coins a pile is drawn as a bar. */
const mostCoins = 200;

/**
 * Draws a pile as runs of coins, each run in the look of one state.
 * @param {[state: string, count: number][]} runs
 */
export function coins(runs) {
  const total = runs.reduce((sum, [, count]) => sum + count, 0);
  if (total > mostCoins) {
    const parts = runs.map(([state, count]) => element("span", "", [], { "data-coin": state, style: `flex:${count}` }));
    return element("div", "bar", parts, { "aria-hidden": "true" });
  }
  const all = runs.flatMap(([state, count]) =>
    Array.from({ length: count }, () => element("span", "", [], { "data-coin": state })),
  );
  const fives = Array.from({ length: Math.ceil(total / 5) }, (_, i) => element("div", "", all.slice(5 * i, 5 * i + 5)));
  return element("div", "coins", fives, { "aria-hidden": "true" });
}

/**
 * The positions so far, each in the colour of the player who moved there.
 * @param {TableSpec} spec
 * @param {number[]} path
 * @param {(i: number) => string} mover
 */
export function trail(spec, path, mover) {
  const from = Math.max(path.length - 40, 0);
  return path
    .slice(from)
    .flatMap((position, i) => [
      i > 0 ? " → " : from > 0 ? "… → " : "",
      element("span", "", [spec.labels[position]], { "data-mover": from + i > 0 ? mover(from + i) : "" }),
    ]);
}

/** @param {TableSpec} spec */
export function heading(spec) {
  return [element("div", "title", [spec.title]), element("div", "caption", [spec.caption])];
}
