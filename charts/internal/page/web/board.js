// Plays a game from its table: the reader against an opponent that looks up the best move.

/** How long the opponent seems to think, in milliseconds, so that the reader sees both moves. */
const thinkingTime = 550;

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
  for (const other of /** @type {HTMLCollectionOf<HTMLElement>} */ (from.parentElement?.children ?? [])) {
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
    this.youFirst = true;
    this.hinting = false;
    this.timer = 0;

    this.position = element("div", "state");
    this.status = element("div", "status", [], { role: "status" });
    this.choices = element("div", "moves choices", [], { role: "group", "aria-label": "Your moves" });
    this.history = element("div", "trail");
    this.first = button("first", "You first", () => this.restart(this.path[0], true));
    this.second = button("second", "Computer first", () => this.restart(this.path[0], false));
    this.hint = button("hint", "Hint", () => this.giveHint());
    this.undo = button("undo", "Undo", () => this.takeBack());
    const restart = button("restart", "Restart", () => this.restart(this.path[0], this.youFirst));
    this.view = this.newView(this.path[0]);
    // On a grid the squares are the buttons; a list beside them helps only while it is short.
    this.listed = spec.view !== "grid" || spec.steps.every((moves) => moves.length <= 6);

    const setUp = element("div", "row", [
      element("div", "switch", [this.first, this.second], { role: "group", "aria-label": "Who moves first" }),
      ...this.startPicker(),
    ]);
    const controls = element("div", "row", [this.hint, this.undo, restart]);
    const drawing = this.view ? [this.view.element] : [];
    const panel = element("div", "panel", [
      this.position,
      ...(spec.view === "number" ? drawing : []),
      this.status,
      this.choices,
      controls,
      this.history,
    ]);
    this.table = element("div", "table", [...(spec.view === "grid" ? drawing : []), panel], { tabindex: -1 });
    this.table.addEventListener("keydown", steer);
    body.append(...heading(spec), setUp, this.table);
  }

  /**
   * @param {number} start
   * @returns {BoardView | undefined}
   */
  newView(start) {
    if (this.spec.view === "grid") return gridView(this.spec, start, (to, situation) => this.moveButton(to, situation));
    return this.spec.view === "number" ? numberView(this.spec) : undefined;
  }

  startPicker() {
    const starts = [...new Set(this.spec.starts)];
    const picker = element(
      "select",
      "button",
      starts.map((start) => element("option", "", [this.spec.labels[start]])),
      { "data-action": "start" },
    );
    picker.addEventListener("change", () => this.restart(starts[picker.selectedIndex], this.youFirst));
    return starts.length > 1 ? [element("label", "", ["Start from ", picker])] : [];
  }

  get now() {
    return this.path[this.path.length - 1];
  }

  get over() {
    return this.spec.steps[this.now].length === 0;
  }

  /** Whether the move that leads to path[i] is the reader's. @param {number} i */
  yours(i) {
    return (i % 2 === 1) === this.youFirst;
  }

  get yourTurn() {
    return this.yours(this.path.length);
  }

  /** @returns {Situation} */
  get situation() {
    const options = this.yourTurn ? [...new Set(movesFrom(this.spec, this.now))] : [];
    const hinted = this.hinting && !this.spec.lost[this.now] ? this.spec.best[this.now] : -1;
    return { path: this.path, yours: (i) => this.yours(i), options, hinted };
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
    const preview = (/** @type {number} */ shown) => () =>
      move.isConnected && this.position.replaceChildren(...positionView(this.spec, situation, shown));
    move.addEventListener("pointerenter", preview(to));
    move.addEventListener("pointerleave", preview(-1));
    move.addEventListener("focus", () => move.matches(":focus-visible") && preview(to)());
    return move;
  }

  /**
   * @param {number} start
   * @param {boolean} youFirst
   */
  restart(start, youFirst) {
    const view = start !== this.path[0] && this.newView(start);
    if (view) {
      this.view?.element.replaceWith(view.element);
      this.view = view;
    }
    this.youFirst = youFirst;
    this.go([start]);
  }

  /** The index in the path of the reader's last move, or 0. */
  get yourLastMove() {
    const last = this.path.length - 1;
    return Math.max(this.yours(last) ? last : last - 1, 0);
  }

  takeBack() {
    this.go(this.path.slice(0, this.yourLastMove));
  }

  giveHint() {
    this.hinting = true;
    this.draw();
  }

  /** @param {number[]} path */
  go(path) {
    clearTimeout(this.timer);
    this.path = path;
    this.hinting = false;
    if (!this.over && !this.yourTurn)
      this.timer = setTimeout(() => this.go([...path, this.spec.best[this.now]]), thinkingTime);
    this.draw();
  }

  /** Where no move is left, the table says whether the player who is stuck has lost. */
  get winner() {
    return !this.over ? "" : this.spec.lost[this.now] === this.yourTurn ? "computer" : "you";
  }

  commentary() {
    const { spec, path, now } = this;
    const to = (/** @type {number} */ from, /** @type {number} */ next) =>
      spec.labels[next] + (this.phrase(from, next) && ` (${this.phrase(from, next)})`);
    const strong = (/** @type {string} */ text) => element("b", "", [text]);
    if (this.hinting && spec.lost[now]) {
      const otherSide = this.youFirst ? "Try letting the computer go first." : "Try going first.";
      return [
        "Hint: no move wins from here against perfect play. ",
        spec.lost[path[0]] === this.youFirst ? otherSide : "Undo, and try another.",
      ];
    }
    if (this.hinting) return [`Hint: move to ${to(now, spec.best[now])}.`];
    const last =
      path.length > 1 ? `${this.yourTurn ? "The computer" : "You"} moved to ${to(path[path.length - 2], now)}. ` : "";
    const how = this.listed || this.yourLastMove ? "" : " Pick one of the marked squares.";
    if (!this.over) return this.yourTurn ? [last, strong("Your move."), how] : [last, "The computer is thinking…"];
    const ending =
      path.length === 1 ? "There is no move from here. " : spec.lost[now] ? "" : "In this game the last move loses. ";
    return [last, ending, strong(this.winner === "you" ? "You win!" : "The computer wins.")];
  }

  draw() {
    const { spec, root, situation, table } = this;
    // The focused button is about to go. The table holds the focus until there is another.
    const focused = document.activeElement;
    const playing = focused === table || (table.contains(focused) && focused?.matches(".takeaway-move"));
    if (playing) table.focus({ preventScroll: true });

    this.position.replaceChildren(...positionView(spec, situation, -1));
    this.view?.draw(situation);
    this.choices.replaceChildren();
    if (this.listed) for (const to of situation.options) this.choices.append(this.moveButton(to, situation));
    this.choices.hidden = !this.listed;
    this.status.replaceChildren(...this.commentary());
    this.history.replaceChildren(
      ...(this.path.length > 1 ? trail(spec, this.path, (i) => (this.yours(i) ? "you" : "computer")) : []),
    );
    this.first.ariaPressed = String(this.youFirst);
    this.second.ariaPressed = String(!this.youFirst);
    enable(this.hint, this.yourTurn && !this.over);
    enable(this.undo, this.yourLastMove > 0);
    Object.assign(root.dataset, {
      position: spec.labels[this.now],
      turn: this.over ? "over" : this.yourTurn ? "you" : "computer",
      winner: this.winner,
    });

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
  follow(root, () => board.draw());
}
