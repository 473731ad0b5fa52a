package charts

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/charts/internal/graph"
	"github.com/takeaway/takeaway/charts/internal/page"
)

var boardRuntime = page.Runtime{Bundle: "board"}

// maxGrid is the largest pile that the grid view has room for.
const maxGrid = 200

// A BoardFigure is a game to play against a perfect opponent. [Board] makes one.
type BoardFigure[P comparable] struct {
	positions []P
	moves     [][]int32
	spec      boardSpec
	err       error
}

// Each table has an entry for each position.
type boardSpec struct {
	Title   string    `json:"title"`
	Caption string    `json:"caption"`
	View    string    `json:"view"`
	Names   []string  `json:"names,omitempty"` // of the piles
	Choose  string    `json:"choose,omitempty"`
	Starts  []int32   `json:"starts"`
	Labels  []string  `json:"labels"`
	Piles   [][]int   `json:"piles,omitempty"`
	Runs    [][]int32 `json:"runs"`
	Lost    []bool    `json:"lost"`
	Best    []int32   `json:"best"`
	Phrases []string  `json:"phrases,omitempty"`
	Says    [][]int   `json:"says,omitempty"` // for each move, an index into Phrases
}

// Board lets the reader play a game from start, moving first or second, against a perfect opponent
// or a friend, with the legal moves shown, a hint, undo and restart. With more starts the reader picks one.
//
// moves gives the positions that one move can lead to, and lost says whether the player to move loses.
// The game ends where there is no move, and lost says who has won there, so misère games end rightly.
// A nil lost means that the last player to move wins. A lost that contradicts the moves is an error,
// and so is a cycle.
//
// The board has a button for each move, and positions read as fmt.Sprint prints them;
// [BoardFigure.Piles], [BoardFigure.Grid], [BoardFigure.Number] and [BoardFigure.Chomp] draw them, and
// [BoardFigure.Drawn] picks among those.
// A board holds up to 100,000 positions, of 128 MB in all, and 5,000,000 moves.
func Board[P comparable](title string, start P, moves func(P) []P, lost func(P) bool, more ...P) BoardFigure[P] {
	b := BoardFigure[P]{spec: boardSpec{Title: title, View: "list"}}
	g, err := explore(append([]P{start}, more...), moves)
	if b.err = err; err != nil {
		return b
	}
	play, err := g.Solve(lost)
	if b.err = err; err != nil {
		return b
	}
	b.positions, b.moves = g.Positions, g.Moves
	b.spec.Starts, b.spec.Runs, b.spec.Lost, b.spec.Best = g.Starts, g.Runs(), play.Lost, play.Best
	b.spec.Labels = labels(g.Positions, func(p P) string { return fmt.Sprint(p) })
	return b
}

// explore tabulates a game. If it cannot, the likeliest cause is a move that takes more than there is.
func explore[P comparable](starts []P, moves func(P) []P) (graph.Graph[P], error) {
	g, err := graph.Explore(starts, moves)
	if err != nil {
		if cause := belowZero(g.Positions, g.Moves); cause != nil {
			err = fmt.Errorf("%w. As it is, %w", cause, err)
		}
	}
	return g, err
}

// belowZero names the first move that makes a number negative, if there is one.
func belowZero[P any](positions []P, moves [][]int32) error {
	negative := make([]bool, len(positions))
	for i, p := range positions {
		numbers, _ := numbersIn(p)
		negative[i] = slices.ContainsFunc(numbers, func(n number) bool { return n.value < 0 })
	}
	if !slices.Contains(negative, true) {
		return nil
	}
	for from, row := range moves {
		for _, to := range row {
			if negative[to] && !negative[from] {
				return fmt.Errorf("the move from %v to %v goes below zero: your moves function should offer a move only if there is enough to take", positions[from], positions[to])
			}
		}
	}
	return nil
}

func labels[P any](positions []P, label func(P) string) []string {
	texts := make([]string, len(positions))
	for i, p := range positions {
		texts[i] = label(p)
	}
	return texts
}

// piles returns the n counts that each position is made of.
func piles[P any](positions []P, n int) ([][]int, error) {
	all := make([][]int, len(positions))
	for i, p := range positions {
		numbers, ok := numbersIn(p)
		if !ok || len(numbers) != n || slices.ContainsFunc(numbers, func(n number) bool { return !(n.time == nil && n.whole() && 0 <= n.value && n.value < 1<<53) }) {
			return nil, fmt.Errorf("the position %v is not %s from 0 to 2^53, as this view needs", p, plural(n, "integer"))
		}
		for _, n := range numbers {
			all[i] = append(all[i], int(n.value))
		}
	}
	return all, nil
}

func (b BoardFigure[P]) view(view string, names ...string) BoardFigure[P] {
	if b.err == nil && len(names) == 0 {
		b.err = errors.New("each pile needs a name")
	}
	if b.err == nil {
		b.err = belowZero(b.positions, b.moves)
	}
	if b.err == nil {
		b.spec.View, b.spec.Names = view, slices.Clone(names)
		b.spec.Piles, b.err = piles(b.positions, len(names))
	}
	return b
}

// Piles draws a position as piles of coins with these names. The position must be made of as many
// integers: an int, or an array or struct of them, nested or not.
func (b BoardFigure[P]) Piles(names ...string) BoardFigure[P] {
	return b.view("piles", names...)
}

// Drawn picks a view that suits the positions, whatever they are: [BoardFigure.Number] for one count,
// [BoardFigure.Piles] for several, named as a struct's fields are, and else none.
func (b BoardFigure[P]) Drawn() BoardFigure[P] {
	if b.err != nil || len(b.positions) == 0 {
		return b
	}
	names := pileNames(b.positions[0])
	drawn := b.Piles(names...)
	if len(names) == 1 {
		drawn = b.Number()
	}
	if drawn.err != nil {
		return b
	}
	return drawn
}

func pileNames(position any) []string {
	counts, _ := numbersIn(position)
	names, v := make([]string, len(counts)), reflect.ValueOf(position)
	for i := range names {
		if names[i] = fmt.Sprint("pile ", i+1); v.Kind() == reflect.Struct && v.NumField() == len(names) {
			names[i] = v.Type().Field(i).Name
		}
	}
	return names
}

// Grid draws a position of two integers as two piles, and as a token on a grid with the first across
// and the second up. The reader moves by picking a square. The piles may hold up to 200; up to about 20
// they fit a phone without scrolling, and above 40 a move can also be typed.
func (b BoardFigure[P]) Grid(across, up string) BoardFigure[P] {
	b = b.view("grid", across, up)
	for i, pair := range b.spec.Piles {
		if slices.Max(pair) > maxGrid {
			b.err = fmt.Errorf("%v is off the grid, which ends at %d: use Piles", b.positions[i], maxGrid)
			break
		}
	}
	return b
}

// Number draws a position of one integer as that number, on a number line with its moves as arcs.
func (b BoardFigure[P]) Number() BoardFigure[P] {
	return b.view("number", "")
}

// Chomp draws a position as a bar of chocolate, whose top left square is poisoned. The position's
// integers are the lengths of the rows, from the top. The reader bites by picking a square, so each move
// must remove one square with all that lie below it and to its right. Chomp also words the positions and
// moves; call Label or Describe after it to change that.
func (b BoardFigure[P]) Chomp() BoardFigure[P] {
	if len(b.positions) == 0 {
		return b
	}
	first, _ := numbersIn(b.positions[0])
	if b = b.view("chomp", make([]string, max(len(first), 1))...); b.err != nil {
		return b
	}
	rows := b.spec.Piles
	b.spec.Labels = labels(rows, func(lengths []int) string {
		return "rows of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(lengths), "[]"), " ", ", ")
	})
	return b.phrase(func(from, to int32) (string, error) {
		row, column, ok := bite(rows[from], rows[to])
		if !ok || slices.Max(rows[from]) > maxGrid {
			return "", fmt.Errorf("the move from %v to %v is not one bite from a bar with rows of up to %d: use Piles", b.positions[from], b.positions[to], maxGrid)
		}
		return fmt.Sprintf("bite row %d, square %d", row+1, column+1), nil
	})
}

// bite returns the square whose bite turns the rows before into the rows after, if there is one.
func bite(before, after []int) (row, column int, ok bool) {
	for row < len(before)-1 && before[row] == after[row] {
		row++
	}
	column = after[row]
	ok = column < before[row]
	for r := row; r < len(before); r++ {
		ok = ok && after[r] == min(before[r], column)
	}
	return row, column, ok
}

// Choose makes the start the reader's decision. The board shows prompt, the reader types the numbers in
// which the starts differ, and then the computer moves first. It needs a view, such as [BoardFigure.Grid].
func (b BoardFigure[P]) Choose(prompt string) BoardFigure[P] {
	b.spec.Choose = cmp.Or(prompt, "Choose the start.")
	return b
}

// Label sets how positions read.
func (b BoardFigure[P]) Label(label func(P) string) BoardFigure[P] {
	b.spec.Labels = labels(b.positions, label)
	return b
}

// Describe gives each move a few words, such as "halve", for its button and for the commentary.
func (b BoardFigure[P]) Describe(describe func(from, to P) string) BoardFigure[P] {
	return b.phrase(func(from, to int32) (string, error) { return describe(b.positions[from], b.positions[to]), nil })
}

// phrase words every move, given the numbers of its two positions.
func (b BoardFigure[P]) phrase(words func(from, to int32) (string, error)) BoardFigure[P] {
	b.spec.Phrases, b.spec.Says = nil, make([][]int, len(b.moves))
	known := map[string]int{}
	for from, row := range b.moves {
		b.spec.Says[from] = make([]int, len(row))
		for i, to := range row {
			phrase, err := words(int32(from), to)
			if err != nil {
				b.err = err
				return b
			}
			if _, ok := known[phrase]; !ok {
				known[phrase] = len(b.spec.Phrases)
				b.spec.Phrases = append(b.spec.Phrases, phrase)
			}
			b.spec.Says[from][i] = known[phrase]
		}
	}
	return b
}

// Caption sets a line of text under the title, such as the rules.
func (b BoardFigure[P]) Caption(text string) BoardFigure[P] {
	b.spec.Caption = text
	return b
}

// HTML returns the board as a self-contained piece of HTML, or says why it cannot be made.
func (b BoardFigure[P]) HTML() (string, error) {
	if b.err == nil && len(b.positions) == 0 {
		b.err = errors.New("a board comes from charts.Board")
	}
	if b.err == nil && b.spec.Choose != "" && (b.spec.Piles == nil || slices.Max(b.spec.Starts) == 0) {
		b.err = errors.New("to let the reader choose, give Board several starts, and draw them with Piles, Grid or Number")
	}
	if b.err != nil {
		return "", failure(b.spec.Title, b.err)
	}
	return render(boardRuntime, "board", b.spec.Title, b.String(), b.spec)
}

// String says what the board is.
func (b BoardFigure[P]) String() string {
	what := "a board to play on"
	if len(b.spec.Labels) > 0 {
		what += ", from " + b.spec.Labels[0]
	}
	return describe(b.spec.Title, what, b.spec.Caption)
}
