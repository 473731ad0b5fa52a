package figuretest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// labCells ends with a figure that is far enough down to be outside JupyterLab's window.
var labCells = []string{
	`display.Show(charts.Plot("First", "x", "y", charts.Line("sin", charts.Curve(0, 7, math.Sin))))`,
	`display.Show(charts.Slider("k", 1, 9, func(k int) charts.TreeFigure[int] { return charts.Tree("Tree", k, 2, halving.Moves) }))`,
	`display.Show(charts.Board("Board", 12, halving.Moves, halving.Lost).Number(), charts.Answer("Is it $1 or $2?", 162, "Larger."))`,
	`display.Show(display.NewTable("price", "share").Add("$1 or $2 <b>", big.NewRat(1, 3)), big.NewRat(22, 7))
	bar := display.NewProgress("Work", 2)
	bar.Add(2)
	bar.Done()`,
	`fmt.Print(strings.Repeat("filler\n", 200))`,
	`display.Show(charts.HeatMap("Last", "a", "b", 7, 7, func(a, b int) int { return a ^ b }))`,
}

// goTo makes a cell the active one and scrolls to it.
func goTo(n rig.Notebook, cell int) {
	n.MustEval(`async i => {
		const notebook = jupyterapp.shell.currentWidget.content;
		notebook.activeCellIndex = i;
		await notebook.scrollToItem(i, "start");
	}`, cell)
}

// awaitIn scrolls to a cell and waits until something in it matches the selector.
func awaitIn(n rig.Notebook, cell int, selector string) {
	goTo(n, cell)
	n.Until(`(i, s) => jupyterapp.shell.currentWidget.content.widgets[i].node.querySelector(s)?.getBoundingClientRect().width`, cell, selector)
}

func TestInJupyter(t *testing.T) {
	rig.NeedBrowser(t)
	lab := rig.StartLab(t)
	path := filepath.Join(lab.Dir, "figures.ipynb")
	var sources []string
	for _, cell := range labCells {
		sources = append(sources, "%%\n"+cell)
	}
	rig.WriteNotebook(t, path, sources...)
	n := lab.Open(t, "figures.ipynb")
	n.RunAll()
	const drawn = "[data-state=ready] .takeaway-chart svg"
	awaitIn(n, 5, drawn)
	awaitIn(n, 0, drawn)
	n.Snap("lab-light")

	// The keys are the figure's, and not the notebook's commands: dd would delete the cell.
	keys(n.Page, ".takeaway-chart", input.Equal, input.Equal, input.Equal)
	wantText(t, n.Page, ".takeaway-chart svg text", "3.5")
	n.Keyboard.MustType(input.Digit0, input.Digit0) // would restart the kernel
	wantText(t, n.Page, ".takeaway-chart svg text", "7")
	awaitIn(n, 1, drawn)
	keys(n.Page, ".takeaway-range", input.End, input.ArrowDown, input.KeyD, input.KeyD)
	wantText(t, n.Page, ".takeaway-reading", "k = 8")
	awaitIn(n, 2, ".takeaway-input")
	n.MustElement(".takeaway-input").MustClick()
	n.Keyboard.MustType(input.Digit1, input.Digit6, input.Digit2, input.Enter)
	wantText(t, n.Page, "[data-kind=answer]", "Is it $1 or $2?", "Right!")
	n.MustElement(`[data-to="6"]`).MustClick()
	n.Keyboard.MustType(input.KeyD, input.KeyD)
	awaitComputer(n.Page)
	n.Keyboard.MustType(input.Enter)
	if moves := n.Count(".takeaway-trail > span"); moves < 4 {
		t.Errorf("after a click and Enter the game has %d positions", moves)
	}
	n.Snap("lab-board")
	awaitComputer(n.Page)
	n.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	n.Until(`() => jupyterapp.shell.currentWidget.content.activeCellIndex === 3`) // Shift+Enter on a board moves on

	awaitIn(n, 3, "mjx-mfrac")
	wantText(t, n.Page, ".jp-OutputArea-output", "$1 or $2 <b>", "Work: done in")
	if bars := n.Count(".jp-OutputArea progress"); bars != 1 {
		t.Errorf("there are %d progress bars", bars)
	}
	n.SetTheme(true)
	awaitIn(n, 5, "[data-theme=dark] svg path[fill^='rgb(30,43,66']")
	awaitIn(n, 3, "table")
	n.Snap("lab-dark")

	// A pasted copy draws, and so do the others once the first figure is gone and the page is reloaded.
	goTo(n, 1)
	n.Do("notebook:duplicate-below")
	awaitIn(n, 2, drawn)
	goTo(n, 0)
	n.Do("notebook:clear-cell-output")
	n.Do("docmanager:save")
	n.Reload()
	for _, cell := range []int{1, 2, 6} {
		awaitIn(n, cell, drawn)
	}
	if n.Count(".takeaway-problem") > 0 || len(n.Outside()) > 0 {
		t.Errorf("problems: %q; requests to other machines: %q", text(n.Page, ".takeaway-problem"), n.Outside())
	}

	t.Run("nbconvert", func(t *testing.T) {
		rig.Run(t, rig.Program(t, "jupyter", "nbconvert", "--to", "html", path))
		page := rig.Open(t, filepath.Join(lab.Dir, "figures.html"))
		settle(page)
		if ready := page.Count(".takeaway[data-state=ready]"); ready != 5 || page.Count(drawn) != 3 {
			t.Errorf("%d figures are ready: %s", ready, text(page, ".takeaway-problem"))
		}
		page.Snap("nbconvert")
	})

	t.Run("untrusted", func(t *testing.T) {
		saved, err := os.ReadFile(path)
		if err == nil { // any change breaks the signature
			err = os.WriteFile(filepath.Join(lab.Dir, "received.ipynb"), []byte(strings.ReplaceAll(string(saved), "filler", "padding")), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		n := lab.Open(t, "received.ipynb")
		awaitIn(n, 3, ".takeaway-fallback")
		wantText(t, n.Page, ".takeaway", "Board (a board to play on, from 12)", "trust the notebook")
		if all := n.Outputs(); len(all) > 10_000 || !strings.Contains(all, "$1 or $2 <b>") {
			t.Errorf("the outputs read %.2000q", all)
		}
		n.Snap("lab-untrusted")
	})
}
