// Plays a game from its table: the reader against a friend, or against an opponent that looks up the best move.

import { follow, startFigure } from "./core.js";
import { button, element, enable } from "./dom.js";
import { Entry } from "./entry.js";
import { heading, movesFrom, trail } from "./table.js";
import { chompView, gridView, numberView, positionView } from "./views.js";

/** How long the opponent seems to think, in milliseconds, so that the reader sees both moves. */
const thinkingTime = 550;

/** With piles above this size, a square is hard to find on a grid, so a move can also be typed. */
const largePile = 40;

/** @type {{action: string, text: string, players: Player[]}[]} */
const seatings = [
  { action: "first", text: "You first", players: ["you", "computer"] },
  { action: "second", text: "Computer first", players: ["computer", "you"] },
  { action: "two", text: "Two players", players: ["a", "b"] },
];

const playerNames = { you: "You", computer: "The computer", a: "Player 1", b: "Player 2" };

/**
 * Makes each group of move buttons one stop for Tab, and lets the arrow keys go to the nearest button
 * in their direction.
 * @param {KeyboardEvent} event
 */
function steer(event) {
  const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const from = /** @type {HTMLElement} */ (event.target);
  if (!direction || !from.matches(".takeaway-move")) return;
  event.preventDefault();
  const origin = from.getBoundingClientRect();
  let best = from;
  let least = Infinity;
  for (const other of from.parentElement?.querySelectorAll("button") ?? []) {
    const { left, top } = other.getBoundingClientRect();
    const [dx, dy] = [left - origin.left, top - origin.top];
    const ahead = dx * direction[0] + dy * direction[1];
    const distance = ahead + 3 * Math.abs(dx * direction[1] + dy * direction[0]);
    if (ahead > 1 && distance < least) [best, least] = [other, distance];
  }
  from.tabIndex = -1;
  best.tabIndex = 0;
  best.focus();
}

class Board {
  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} body
   * @param {BoardSpec} spec
   */
  constructor(root, body, spec) {
    this.root = root;
    this.spec = spec;
    this.path = [spec.starts[0]];
    this.starts = [...new Set(spec.starts)];
    this.players = seatings[spec.choose ? 1 : 0].players;
    /** Whether the game waits for the reader to choose its start. */
    this.choosing = Boolean(spec.choose);
    /** A hint or a refusal, which stands in place of the commentary until the next move. */
    this.remark = "";
    this.hinted = -1;
    this.timer = 0;

    this.position = element("div", "state");
    this.status = element("div", "status", [], { role: "status" });
    this.choices = element("div", "moves choices", [], { role: "group", "aria-label": "Your moves" });
    this.history = element("div", "trail");
    this.seats = seatings.map(({ action, text, players }) =>
      button(action, text, () => {
        this.players = players;
        this.restart(this.path[0]);
      }),
    );
    // Whoever chooses the start moves second.
    if (spec.choose) [this.seats[0].hidden, this.seats[1].textContent] = [true, "Against the computer"];
    this.hint = button("hint", "Hint", () => this.giveHint());
    this.undo = button("undo", "Undo", () => this.go(this.path.slice(0, this.lastHumanMove)));
    const restart = button("restart", "Restart", () => this.restart(this.path[0]));
    this.view = this.newView();
    // Where the squares are the buttons, a list beside them helps only on a grid, and while it is short.
    this.listed =
      spec.view === "grid" ? spec.runs.every((_, p) => movesFrom(spec, p).length <= 6) : spec.view !== "chomp";
    this.startEntry = spec.choose ? this.newStartEntry() : undefined;
    const large = spec.view === "grid" && !this.listed && spec.piles?.some((pair) => Math.max(...pair) > largePile);
    this.moveEntry = large ? this.newMoveEntry() : undefined;

    const seats = this.seats.filter((seat) => !seat.hidden);
    const setUp = element("div", "row", [
      element("div", "switch seats", seats, { role: "group", "aria-label": "Who plays" }),
      ...this.startPicker(),
    ]);
    const controls = element("div", "row", [this.hint, this.undo, restart]);
    const drawing = this.view ? [this.view.element] : [];
    const panel = element("div", "panel", [
      this.position,
      ...(spec.view === "number" ? drawing : []),
      this.status,
      ...[this.startEntry, this.moveEntry].flatMap((entry) => entry?.element ?? []),
      this.choices,
      controls,
      this.history,
    ]);
    this.table = element("div", "table", [...(spec.view === "number" ? [] : drawing), panel], { tabindex: -1 });
    this.table.classList.toggle("takeaway-large", Boolean(large));
    this.table.addEventListener("keydown", steer);
    body.append(...heading(spec), setUp, this.table);
  }

  /** @returns {BoardView | undefined} */
  newView() {
    const { spec } = this;
    const moveButton = this.moveButton.bind(this);
    if (spec.view === "grid") return gridView(spec, spec.choose ? this.starts : [this.path[0]], moveButton);
    if (spec.view === "chomp") return chompView(spec, moveButton);
    return spec.view === "number" ? numberView(spec) : undefined;
  }

  startPicker() {
    const { starts, spec } = this;
    if (starts.length === 1 || spec.choose) return [];
    const options = starts.map((start) => element("option", "", [spec.labels[start]]));
    const picker = element("select", "button", options, { "data-action": "start" });
    picker.addEventListener("change", () => {
      this.path = [starts[picker.selectedIndex]];
      const view = this.newView();
      if (view) this.view?.element.replaceWith(view.element);
      this.view = view;
      this.restart(this.path[0]);
    });
    return [element("label", "", ["Start from ", picker])];
  }

  newStartEntry() {
    const { starts, spec } = this;
    const sizes = (spec.names ?? []).map((_, pile) => starts.map((start) => spec.piles?.[start][pile] ?? 0));
    const asked = [...sizes.keys()].filter((pile) => new Set(sizes[pile]).size > 1);
    const ranges = asked.map((pile) => `${Math.min(...sizes[pile])} to ${Math.max(...sizes[pile])}`).join(" and ");
    const entry = new Entry(spec, "play", "Play", asked, () => {
      const start = entry.among(starts);
      if (start === undefined) return this.say(entry.fault || `That is not one of this board's starts (${ranges}).`);
      this.choosing = false;
      this.go([start]);
    });
    entry.element.addEventListener("input", () => this.go([entry.among(starts) ?? starts[0]]));
    return entry;
  }

  newMoveEntry() {
    const entry = new Entry(this.spec, "move", "Move there", [0, 1], () => {
      const to = entry.among(this.situation.options);
      if (to !== undefined) return this.go([...this.path, to]);
      const left = entry.typed.join(" and ");
      this.say(entry.fault || `No move from ${this.spec.labels[this.now]} leaves ${left}. Type what the piles will hold.`);
    });
    return entry;
  }

  get now() {
    return this.path[this.path.length - 1];
  }

  /** Who makes the move that leads to path[i]. @param {number} i */
  mover(i) {
    return this.players[(i + 1) % 2];
  }

  get turn() {
    if (this.choosing) return "choosing";
    return this.spec.runs[this.now].length === 0 ? "over" : this.mover(this.path.length);
  }

  get humanToMove() {
    return ["you", "a", "b"].includes(this.turn);
  }

  /** @returns {Situation} */
  get situation() {
    const options = this.humanToMove ? [...new Set(movesFrom(this.spec, this.now))] : [];
    return { path: this.path, mover: (i) => this.mover(i), options, hinted: this.hinted };
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  phrase(from, to) {
    const { phrases, says } = this.spec;
    return phrases && says ? phrases[says[from][movesFrom(this.spec, from).indexOf(to)]] : "";
  }

  /**
   * @param {number} to
   * @param {Situation} situation
   */
  moveButton(to, situation) {
    const label = this.spec.labels[to];
    const phrase = this.phrase(this.now, to);
    const stop = situation.hinted >= 0 ? situation.hinted : situation.options[0];
    const move = element("button", "move", [phrase ? phrase + " → " : "", element("b", "", [label])], {
      type: "button",
      "data-to": label,
      tabindex: to === stop ? 0 : -1,
    });
    move.toggleAttribute("data-hint", to === situation.hinted);
    move.addEventListener("click", () => this.go([...this.path, to]));
    const preview = (/** @type {number} */ shown) => () => {
      if (!move.isConnected) return;
      this.position.replaceChildren(...positionView(this.spec, situation, shown));
      this.view?.preview?.(shown);
    };
    move.addEventListener("pointerenter", preview(to));
    move.addEventListener("pointerleave", preview(-1));
    move.addEventListener("focus", () => move.matches(":focus-visible") && preview(to)());
    return move;
  }

  /** @param {number} start */
  restart(start) {
    this.choosing = Boolean(this.spec.choose);
    this.go([start]);
  }

  /** The index in the path of the last move that a person made, or 0. */
  get lastHumanMove() {
    const last = this.path.length - 1;
    return Math.max(this.mover(last) === "computer" ? last - 1 : last, 0);
  }

  giveHint() {
    const { spec, path, now } = this;
    if (!spec.lost[now]) {
      this.hinted = spec.best[now];
      return this.say(`Hint: move to ${this.arrival(now, this.hinted)}.`);
    }
    const first = this.turn === this.players[0];
    const otherWay = spec.choose
      ? "Restart, and choose another start."
      : first
        ? "Try letting the computer go first."
        : "Try going first.";
    const advice = spec.lost[path[0]] === first ? otherWay : "Undo, and try another.";
    this.say("Hint: no move wins from here against perfect play. " + (this.turn === "you" ? advice : ""));
  }

  /** @param {string} remark */
  say(remark) {
    this.remark = remark;
    this.draw();
  }

  /** @param {number[]} path */
  go(path) {
    clearTimeout(this.timer);
    this.path = path;
    this.hinted = -1;
    this.moveEntry?.show(this.now);
    if (this.turn === "computer") this.timer = setTimeout(() => this.go([...path, this.reply()]), thinkingTime);
    this.say("");
  }

  /** The computer's move. On a large grid it loses at random, as the slowest defeat takes dozens of turns. */
  reply() {
    const { spec, now } = this;
    const moves = movesFrom(spec, now);
    return this.moveEntry && spec.lost[now] ? moves[Math.floor(Math.random() * moves.length)] : spec.best[now];
  }

  /** Where no move is left, the table says whether the player who is stuck has lost. */
  get winner() {
    return this.turn === "over" ? this.mover(this.path.length - Number(this.spec.lost[this.now])) : "";
  }

  /**
   * Where a move leads, and its words if it has any.
   * @param {number} from
   * @param {number} to
   */
  arrival(from, to) {
    const phrase = this.phrase(from, to);
    return this.spec.labels[to] + (phrase && ` (${phrase})`);
  }

  commentary() {
    const { spec, path, now, turn, winner } = this;
    const strong = (/** @type {string} */ text) => element("b", "", [text]);
    if (this.remark) return [this.remark];
    if (turn === "choosing") return [strong(spec.choose ?? "")];
    const moves = path.length - 1;
    const last = moves ? `${playerNames[this.mover(moves)]} moved to ${this.arrival(path[moves - 1], now)}. ` : "";
    if (turn === "computer") return [last, "The computer is thinking…"];
    if (turn !== "over") {
      const how = spec.view === "chomp" ? " Pick a square to bite." : " Pick one of the marked squares.";
      const who = turn === "you" ? "Your move." : `${playerNames[turn]} to move.`;
      return [last, strong(who), this.listed || this.lastHumanMove ? "" : how];
    }
    const ending = !moves ? "There is no move from here. " : spec.lost[now] ? "" : "In this game the last move loses. ";
    return [last, ending, strong(winner === "you" ? "You win!" : `${playerNames[winner || "computer"]} wins.`)];
  }

  draw() {
    const { spec, root, situation, table, startEntry, moveEntry } = this;
    // The focused control is about to go. The table holds the focus until there is another.
    const focused = document.activeElement;
    const chose = !this.choosing && startEntry?.element.contains(focused);
    const playing = chose || focused === table || (table.contains(focused) && focused?.matches(".takeaway-move"));
    if (playing) table.focus({ preventScroll: true });

    this.position.replaceChildren(...positionView(spec, situation, -1));
    this.view?.draw(situation);
    this.choices.replaceChildren();
    if (this.listed) for (const to of situation.options) this.choices.append(this.moveButton(to, situation));
    this.choices.hidden = !this.listed;
    this.status.replaceChildren(...this.commentary());
    this.history.replaceChildren(...(this.path.length > 1 ? trail(spec, this.path, situation.mover) : []));
    this.seats.forEach((seat, i) => (seat.ariaPressed = String(this.players === seatings[i].players)));
    if (startEntry) startEntry.element.hidden = !this.choosing;
    if (moveEntry) {
      moveEntry.element.hidden = this.choosing;
      enable(moveEntry.button, this.humanToMove);
    }
    enable(this.hint, this.humanToMove);
    enable(this.undo, this.lastHumanMove > 0);
    Object.assign(root.dataset, {
      position: spec.labels[this.now],
      turn: this.turn,
      winner: this.winner,
    });
    root.toggleAttribute("data-finished", this.turn === "over");

    const stop = /** @type {HTMLElement | null} */ (
      (this.listed ? this.choices : table).querySelector('.takeaway-move[tabindex="0"]')
    );
    if (playing) stop?.focus({ preventScroll: true });
    if (stop && this.listed) this.choices.scrollTop = stop.offsetTop - 8;
  }
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {BoardSpec} spec
 */
function mountBoard(root, body, spec) {
  const board = new Board(root, body, spec);
  board.moveEntry?.show(board.now);
  follow(root, () => board.draw());
}

/** @param {HTMLElement} root */
export default (root) => startFigure(root, mountBoard);
