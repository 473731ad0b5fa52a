// What the Go side sends for boards and robots, and what a board tells its view.

interface TableSpec {
  title: string;
  caption: string;
  labels: string[];
  piles?: number[][];
  /** For each position, pairs of a step and how many times to take it: see movesFrom. */
  runs: number[][];
}

interface BoardSpec extends TableSpec {
  view: "list" | "piles" | "grid" | "number" | "chomp";
  names?: string[];
  /** The prompt, if the reader chooses the start. */
  choose?: string;
  starts: number[];
  lost: boolean[];
  best: number[];
  phrases?: string[];
  says?: number[][];
}

interface RobotsSpec extends TableSpec {
  turns: number;
  firstWins: number;
}

/** The reader and the computer, or two people. */
type Player = "you" | "computer" | "a" | "b";

/** A game as a view draws it. */
interface Situation {
  /** The positions so far; the last is the present one. */
  path: number[];
  /** Who made the move that led to path[i]. */
  mover(i: number): Player;
  /** Where a person may move now. */
  options: number[];
  hinted: number;
}

type MoveButton = (to: number, situation: Situation) => HTMLElement;

interface BoardView {
  element: HTMLElement;
  draw(situation: Situation): void;
  /** Shows what a move would take, or with -1 stops showing it. */
  preview?(to: number): void;
}
