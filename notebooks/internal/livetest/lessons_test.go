package livetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestLessons(t *testing.T) {
	out := export(t)
	reports, _ := filepath.Glob(filepath.Join(out, "0*.html"))
	if len(reports) != 6 {
		t.Fatalf("the reports are %q", reports)
	}
	if size := folderSize(t, out); size >= 40e6 {
		t.Errorf("the shared folder takes %d bytes", size)
	}

	// A report's own outputs are the kernel's.
	for _, report := range reports {
		t.Run(filepath.Base(report), func(t *testing.T) {
			t.Parallel()
			page := rig.Open(t, report)
			cells := cellsOf(page)
			if len(cells) < 5 {
				t.Fatalf("%d cells can be edited", len(cells))
			}
			for _, c := range cells {
				if c.heavy() {
					wantText(t, c.MustEval(`() => this.textContent`).Str(), "too heavy for a browser")
					continue
				}
				if want, got := c.outputs(), c.run(); got != want || c.state() != "ran" {
					t.Errorf("the cell\n%s\nis %s (%s) and gives\n%s\nand on the kernel\n%s", c.source(), c.state(), notice(page), got, want)
				}
			}
			if n := page.Count(`.takeaway[data-state=failed], .report-cell[data-state=outdated]`); n > 0 {
				t.Errorf("%d outputs are not drawn, or out of date", n)
			}
			if filepath.Base(report) == "05-your-own-game.html" {
				page.Press("Open everything")
				winNewGame(t, page)
				changeTheRules(t, page)
			}
			wantQuiet(t, page)
		})
	}
}

// changeTheRules follows the lesson's invitation. Its questions do not depend on the rules.
func changeTheRules(t *testing.T, page *rig.Page) {
	inviting := page.MustEval(`() => new Set([...document.querySelectorAll("[data-exercise] button")]
		.filter(b => b.textContent === "Add cell" && b.checkVisibility()).map(b => b.closest("[data-exercise]").dataset.exercise)).size`).Int()
	if all := page.Count("[data-tags~=exercise]"); inviting != all {
		t.Errorf("%d of %d exercises have \"Add cell\" in sight", inviting, all)
	}
	cells := cellsOf(page)
	rules := cells[slices.IndexFunc(cells, func(c cell) bool { return strings.Contains(c.source(), "func moves(") })]
	rules.edit(strings.ReplaceAll(rules.source(), "k*k", "k*k*k"))
	page.Until(`() => document.querySelector("[data-state=outdated] [data-kind=board]")`)
	page.Snap("live-new-rules")
	if n := page.Count(".report-cell[data-state=outdated] [data-box]"); n > 0 {
		t.Errorf("%d questions are out of date", n)
	}
}

// winNewGame writes the game in which a move takes 2 or 3 coins, and plays by its own theory:
// the lost piles leave 0 or 1 on division by 5.
func winNewGame(t *testing.T, page *rig.Page) {
	rules := cellsOf(page)[0].addBelow().edit(`func twoOrThree(n int) (next []int) {
	for take := 2; take <= min(3, n); take++ {
		next = append(next, n-take)
	}
	return next
}`)
	board := rules.addBelow().edit("%%\ng := game.New(twoOrThree)\n" + `display.Show(charts.Board("Two or three", 13, g.Moves, g.Lost).Number())`)
	if got := board.run(); got != "figure: board" {
		t.Fatalf("the cell gives\n%s", got)
	}
	board.MustScrollIntoView()
	figure := board.MustElement(`.takeaway[data-state=ready]`)
	for turn := func() string {
		return figure.MustWait(`() => this.dataset.turn !== "computer"`).MustEval(`() => this.dataset.turn ?? ""`).Str()
	}; turn() == "you"; {
		moves := figure.MustElements(".takeaway-move")
		i := slices.IndexFunc(moves, func(move *rod.Element) bool { return move.MustEval(`() => this.dataset.to % 5 < 2`).Bool() })
		if i < 0 {
			t.Fatalf("no move wins: %s", figure.MustText())
		}
		moves[i].MustClick()
	}
	wantText(t, figure.MustText(), "You win!")
	page.Snap("live-new-game")
}

func folderSize(t testing.TB, out string) (size int64) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(out, folder))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			t.Fatal(err)
		}
		size += info.Size()
	}
	return size
}
