package charts

import (
	"fmt"

	"github.com/takeaway/takeaway/charts/internal/page"
)

var robotsRuntime = page.Runtime{Bundle: "robots", ECharts: true}

// A RobotsFigure is a game that two robots play at random while the reader watches. [Robots] makes one.
type RobotsFigure struct {
	spec robotsSpec
	err  error
}

type robotsSpec struct {
	Title     string    `json:"title"`
	Caption   string    `json:"caption"`
	Labels    []string  `json:"labels"` // the start comes first
	Piles     [][]int   `json:"piles,omitempty"`
	Runs      [][]int32 `json:"runs"`
	Turns     float64   `json:"turns"`
	FirstWins float64   `json:"firstWins"`
}

// Robots lets the reader run two robots that take turns from start, each picking one of moves(p) with
// equal chances (list a move twice to double its chance), until the last to move wins. The reader runs
// a turn, a game or a thousand games, and watches the average number of turns settle; the hint gives
// the exact expectation. An integer position is drawn as a pile of coins. The limits are [Board]'s.
func Robots[P comparable](title string, start P, moves func(P) []P) RobotsFigure {
	r := RobotsFigure{spec: robotsSpec{Title: title}}
	g, err := explore([]P{start}, moves)
	if r.err = err; err != nil {
		return r
	}
	r.spec.Labels, r.spec.Runs = labels(g.Positions, func(p P) string { return fmt.Sprint(p) }), g.Runs()
	r.spec.Turns, r.spec.FirstWins = g.Chance()
	r.spec.Piles, _ = piles(g.Positions, 1) // other positions are shown by their labels alone
	return r
}

// Caption sets a line of text under the title, such as the rules.
func (r RobotsFigure) Caption(text string) RobotsFigure {
	r.spec.Caption = text
	return r
}

// HTML returns the game as a self-contained piece of HTML, or says why it cannot be made.
func (r RobotsFigure) HTML() (string, error) {
	if r.err == nil && len(r.spec.Labels) < 2 {
		r.err = fmt.Errorf("the robots have no move from the start %v", r.spec.Labels)
	}
	if r.err != nil {
		return "", failure(r.spec.Title, r.err)
	}
	return render(robotsRuntime, "robots", r.spec.Title, r.String(), r.spec)
}

// String says what the game is.
func (r RobotsFigure) String() string {
	return describe(r.spec.Title, "two robots that play at random, with their average number of turns", r.spec.Caption)
}
