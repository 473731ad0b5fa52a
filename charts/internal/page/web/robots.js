// Two robots that pick at random from the table of moves, and the tally of their games.

import { startFigure } from "./core.js";
import { button, element, enable, plural } from "./dom.js";
import { loadLibrary } from "./library.js";
import { Stage } from "./stage.js";
import { coins, heading, movesFrom, trail } from "./table.js";
import { drawTrace } from "./trace.js";

/**
 * @typedef {object} Tally
 * @property {number[]} path the game that is on, or the last one
 * @property {number} games
 * @property {number} turns in all the games that have ended
 * @property {number} firstWins
 * @property {number[][]} averages [games, average turns], at ever wider intervals
 */

/** @type {Tally} */
const noGames = { path: [0], games: 0, turns: 0, firstWins: 0, averages: [] };

/**
 * Plays on until the given number of turns or of games is done, and returns the new tally.
 * @param {(position: number) => number[]} moves
 * @param {Tally} before
 * @param {number} turns
 * @param {number} games
 * @returns {Tally}
 */
function runRobots(moves, before, turns, games) {
  const tally = { ...before, path: [...before.path], averages: [...before.averages] };
  for (; turns > 0 && tally.games < before.games + games; turns--) {
    if (moves(tally.path[tally.path.length - 1]).length === 0) tally.path = [0];
    const options = moves(tally.path[tally.path.length - 1]);
    const next = options[Math.floor(Math.random() * options.length)];
    const length = tally.path.push(next) - 1;
    if (moves(next).length > 0) continue;
    tally.games++;
    tally.turns += length;
    tally.firstWins += length % 2;
    if (tally.games >= 1.01 * (tally.averages.at(-1)?.[0] ?? 0))
      tally.averages.push([tally.games, tally.turns / tally.games]);
  }
  return tally;
}

/**
 * The plot of the average so far.
 * @param {Tally} tally
 * @param {number} expected
 * @param {boolean} hinting
 */
function averagePlot({ averages, games, turns }, expected, hinting) {
  const data = games > (averages.at(-1)?.[0] ?? 0) ? [...averages, [games, turns / games]] : averages;
  const highest = Math.max(1.7 * expected, ...data.map(([, average]) => average * 1.05));
  const last = 10 ** Math.max(Math.ceil(Math.log10(games)), 1);
  return {
    title: "The average number of turns",
    x: { name: "games played", type: /** @type {const} */ ("log"), min: 1, max: last },
    y: { name: "average turns", type: /** @type {const} */ ("value"), min: 0, max: highest },
    data,
    dots: games <= 20,
    level: hinting ? { name: `expected: ${expected.toFixed(4)}`, y: expected } : undefined,
  };
}

/**
 * Says what has just happened, and what can happen next.
 * @param {RobotsSpec} spec
 * @param {number[]} path
 * @param {number[]} options
 */
function robotsCommentary({ labels, piles }, path, options) {
  const robot = (/** @type {number} */ turn) => `Robot ${turn % 2 ? "A" : "B"}`;
  const turns = path.length - 1;
  const last = turns ? `${robot(turns)} moved to ${labels[path[turns]]}. ` : "";
  if (options.length === 0) return [last, element("b", "", [`${robot(turns)} wins after ${plural(turns, "turn")}.`])];
  const names = (piles ? [...options].sort((a, b) => piles[a][0] - piles[b][0]) : options).map((to) => labels[to]);
  const listed = names.length > 8 ? [...names.slice(0, 3), "…", ...names.slice(-2)] : names;
  const chance = names.length > 1 ? `one of ${listed.join(", ")}, each with chance 1/${names.length}` : names[0];
  return [last, `${robot(turns + 1)} will move to ${chance}.`];
}

/**
 * The pile, with the coins that are gone in the colour of the robot that took them.
 * @param {RobotsSpec} spec
 * @param {number[]} path
 */
function robotsPile({ piles }, path) {
  if (!piles) return [];
  /** @type {[string, number][]} */
  const taken = path.slice(1).map((to, i) => [i % 2 ? "b" : "a", Math.max(piles[path[i]][0] - piles[to][0], 0)]);
  return [coins([["here", piles[path[path.length - 1]][0]], ...taken.reverse()])];
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {RobotsSpec} spec
 */
async function mountRobots(root, body, spec) {
  const stage = new Stage(await loadLibrary(root));
  /** @type {number[][]} */
  const decoded = [];
  const moves = (/** @type {number} */ position) => (decoded[position] ??= movesFrom(spec, position));
  /** The last is the present one; Undo goes back through the others. */
  let tallies = [noGames];
  let hinting = false;

  /** @param {Tally[]} next */
  const change = (next, hint = hinting) => {
    [tallies, hinting] = [next.slice(-200), hint];
    draw();
  };
  /** @type {(turns: number, games: number) => () => void} */
  const run = (turns, games) => () => change([...tallies, runRobots(moves, tallies[tallies.length - 1], turns, games)]);
  const undo = button("undo", "Undo", () => change(tallies.slice(0, -1)));
  const hint = button("hint", "Hint", () => change(tallies, !hinting));
  const runs = [
    button("turn", "One turn", run(1, 1)),
    button("game", "One game", run(Infinity, 1)),
    button("hundred", "100 games", run(Infinity, 100)),
    button("thousand", "1000 games", run(Infinity, 1000)),
  ];
  for (const one of runs) one.classList.add("takeaway-primary");
  const controls = element("div", "row", [
    ...runs,
    hint,
    undo,
    button("restart", "Restart", () => change([noGames], false)),
  ]);
  const [state, history, scores, notes] = ["state", "trail", "scores", "caption"].map((name) => element("div", name));
  const status = element("div", "status", [], { role: "status" });
  body.append(...heading(spec), controls, state, status, history, scores, stage.element, notes);

  function draw() {
    const tally = tallies[tallies.length - 1];
    const { path, games } = tally;
    const now = path[path.length - 1];
    state.replaceChildren(element("div", "position", [spec.labels[now]]), ...robotsPile(spec, path));
    status.replaceChildren(...robotsCommentary(spec, path, moves(now)));
    history.replaceChildren(...(path.length > 1 ? trail(spec, path, (i) => (i % 2 ? "a" : "b")) : []));
    const average = games ? (tally.turns / games).toFixed(3) : "–";
    const share = games ? ((100 * tally.firstWins) / games).toFixed(1) + "%" : "–";
    const figures = [
      ["games", String(games)],
      ["average turns", average],
      ["won by robot A", share],
    ];
    scores.replaceChildren(
      ...figures.map(([name, value]) => element("div", "", [element("b", "", [value]), " " + name])),
    );
    notes.textContent = hinting
      ? `Hint: the expected number of turns is ${spec.turns.toFixed(6)}, and robot A, which starts, wins with probability ${Number(spec.firstWins.toFixed(6))}.`
      : "";
    hint.ariaPressed = String(hinting);
    enable(undo, tallies.length > 1);
    Object.assign(root.dataset, { position: spec.labels[now], games, average });
    drawTrace(stage, averagePlot(tally, spec.turns, hinting));
  }

  stage.follow(root, draw);
}

/** @param {HTMLElement} root */
export default (root) => startFigure(root, mountRobots);
