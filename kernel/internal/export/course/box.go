package course

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// boxes lists the questions that some outputs show.
func boxes(outputs ...*ipynb.Output) (found []figure.Figure) {
	for _, output := range outputs {
		found = append(found, figure.In(output)...)
	}
	return slices.DeleteFunc(found, func(f figure.Figure) bool { return !f.Asks() })
}

func showsBox(output *ipynb.Output) bool { return len(boxes(output)) > 0 }

// asks reports whether a cell shows a box, or might if it ran. Of package ask, only what checks code is known not to.
func asks(cell *ipynb.Cell) bool {
	refs := readCode(cell).refs
	return slices.ContainsFunc(cell.Outputs, showsBox) || slices.Contains(refs["charts"], "Answer") ||
		slices.ContainsFunc(refs["ask"], func(name string) bool {
			return !slices.Contains([]string{"Check", "Holds", "Try", "Range", "Pairs", "Table"}, name)
		})
}

// Questions returns what a cell's boxes ask, as block quotes in Markdown with a paragraph to each line.
func Questions(cell *ipynb.Cell) string {
	var quotes []string
	for _, box := range boxes(cell.Outputs...) {
		quotes = append(quotes, "> "+strings.ReplaceAll(escape(box.Question), "\n", "\n>\n> "))
	}
	return strings.Join(quotes, "\n\n")
}

var formulaOrMarkup = regexp.MustCompile("\\$[^$\n]+\\$|[\\\\`*_\\[\\]<>&~|#$]")

// escape makes plain text stand for itself in Markdown, but for its $…$, which stay formulas.
func escape(text string) string {
	return formulaOrMarkup.ReplaceAllStringFunc(text, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
}

// Unsteady returns the number of the first cell whose box is handed in, and would ask or answer otherwise
// in another run of the notebook, or else 0. If the code does not tell, it calls run on a copy.
func Unsteady(notebook *ipynb.Notebook, run func(*ipynb.Notebook)) int {
	first, second := notebook.Clone(), notebook.Clone()
	findExercises(first.Cells)
	uses := trace(first.Cells)
	var asking []int
	for i, cell := range first.Cells {
		if cell.Exercise != nil && !cell.Tagged(solutionTag) && slices.ContainsFunc(cell.Outputs, showsBox) {
			if uses[cell].chance { // two throws of a die often agree
				return cell.Number
			}
			asking = append(asking, i)
		}
	}
	if len(asking) > 0 {
		second.Cells = second.Cells[:slices.Max(asking)+1]
		run(second)
	}
	for _, i := range asking {
		if !slices.EqualFunc(boxes(first.Cells[i].Outputs...), boxes(second.Cells[i].Outputs...), sameBox) {
			return first.Cells[i].Number
		}
	}
	return 0
}

func sameBox(a, b figure.Figure) bool {
	_, key, _ := a.Data() // a key that cannot be read fails the export elsewhere
	_, other, _ := b.Data()
	return a.ID == b.ID && bytes.Equal(key, other)
}
