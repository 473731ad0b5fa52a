package course

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// Worksheet takes the solutions and answers out of a notebook's exercises. Their boxes stay, and
// record what is typed. It returns the form with which a student hands that in. Name is the notebook's.
func Worksheet(notebook *ipynb.Notebook, name string, warn func(string)) (report.Extra, error) {
	s, err := readSheet(notebook, warn)
	if err != nil {
		return report.Extra{}, err
	}
	s.rewrite(notebook, func(cell *ipynb.Cell) []*ipynb.Cell { return withhold(cell, warn) })
	for _, d := range s.displays {
		for _, b := range d.boxes {
			b.removeKey()
		}
	}
	if err := s.writeBoxes(); err != nil {
		return report.Extra{}, err
	}
	openAfterPauses(notebook)
	return s.extra("worksheet", name)
}

// StudentNotebook is [Worksheet] for a notebook to work in. A box with no code would vanish when
// its cell is run, so its question stands as text.
func StudentNotebook(notebook *ipynb.Notebook, warn func(string)) error {
	s, err := readSheet(notebook, warn)
	if err != nil {
		return err
	}
	s.rewrite(notebook, func(cell *ipynb.Cell) []*ipynb.Cell {
		if cell.Tagged("remove-cell") && !holdsSolution(cell) {
			return nil
		}
		var questions []*ipynb.Cell
		for _, output := range cell.Outputs {
			for _, b := range s.displays[output].boxes {
				if !cell.Tagged(solutionTag) {
					questions = append(questions, ipynb.NewCell(ipynb.Markdown, "", quote(b.question())))
				}
			}
		}
		cells := withhold(cell, warn)
		if cell.Outputs = slices.DeleteFunc(cell.Outputs, showsBox); isEmpty(cell) && len(questions) > 0 {
			return questions
		}
		return append(cells, questions...)
	})
	notebook.Cells = slices.DeleteFunc(notebook.Cells, func(cell *ipynb.Cell) bool {
		removed := cell.Tagged("remove-cell") || cell.Tagged("remove-input")
		if cell.Tagged("remove-cell") || cell.Tagged("remove-output") {
			cell.Outputs = nil
		}
		if removed && cell.Type == ipynb.Code && !cell.Blank() && !cell.Tagged("setup") {
			warn(fmt.Sprintf("cell %d: reports leave its code out, but a notebook may need it to run, so it stays; tag it solution if it is one", cell.Number))
		}
		return removed && cell.Type != ipynb.Code
	})
	return nil
}

// rewrite replaces each cell of the exercises by those that f returns for it.
func (s *sheet) rewrite(notebook *ipynb.Notebook, f func(*ipynb.Cell) []*ipynb.Cell) {
	replacements := map[*ipynb.Cell][]*ipynb.Cell{}
	for _, e := range s.exercises {
		for _, cell := range e.cells {
			replacements[cell] = f(cell)
		}
	}
	var cells []*ipynb.Cell
	for _, cell := range notebook.Cells {
		replacement, ok := replacements[cell]
		if !ok {
			replacement = []*ipynb.Cell{cell}
		}
		cells = append(cells, replacement...)
	}
	notebook.Cells = cells
}

// withhold returns what a student gets of an exercise's cell. An empty code cell stands in place of a solution.
func withhold(cell *ipynb.Cell, warn func(string)) (cells []*ipynb.Cell) {
	wasEmpty, solved := isEmpty(cell), holdsSolution(cell)
	switch {
	case solved:
		cutSolution(cell)
	case cell.Type == ipynb.Code && hidesCode(cell):
		folded := cell.Shown(ipynb.Jupyter).Outputs == ipynb.Folded
		cell.Source = ""
		cell.Outputs = slices.DeleteFunc(cell.Outputs, func(output *ipynb.Output) bool {
			return output.Type == ipynb.Error || folded && !showsBox(output) // an error quotes the code
		})
		if shown := cell.Shown(ipynb.Jupyter); shown.Outputs != ipynb.Removed {
			cell.SetShown(ipynb.Open, ipynb.Open, ipynb.Open)
		}
	}
	if cell.Type == ipynb.Markdown {
		cell.Source = comment.ReplaceAllString(cell.Source, "") // where authors jot down answers
	}
	for _, f := range folds(cell) {
		if !f.isHint() && !cell.Tagged(hintTag) {
			warn(fmt.Sprintf("cell %d: the fold %q stays in the worksheet; title it Solution or Hint if it is one", cell.Number, f.title))
		}
	}
	if wasEmpty || !isEmpty(cell) {
		cells = append(cells, cell)
	}
	if solved {
		blank := ipynb.NewCell(ipynb.Code, "", "")
		blank.Exercise = cell.Exercise
		cells = append(cells, blank)
	}
	return cells
}

var comment = regexp.MustCompile(`(?s)<!--.*?-->`)

// cutSolution cuts out a cell's folded solutions. Of a cell that is tagged as a solution, it leaves only folded hints.
func cutSolution(cell *ipynb.Cell) {
	cell.Source = strings.TrimSpace(without(cell.Source, foldsThat(cell, fold.isSolution)))
	if cell.Tagged(solutionTag) {
		var hints []string
		for _, f := range foldsThat(cell, func(f fold) bool { return f.isHint() && f.closed }) {
			hints = append(hints, cell.Source[f.start:f.end])
		}
		cell.Source, cell.Outputs = strings.Join(hints, "\n\n"), nil
		cell.SetTags(hintTag)
	}
	maps.DeleteFunc(cell.Attachments(), func(name string, _ any) bool {
		return !strings.Contains(cell.Source, "attachment:"+name) && !strings.Contains(cell.Source, "attachment:"+url.PathEscape(name))
	})
}

func isEmpty(cell *ipynb.Cell) bool { return cell.Blank() && len(cell.Outputs) == 0 }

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

// quote sets a question as a block quote in Markdown, a paragraph to each line.
func quote(question string) string {
	return "> " + strings.ReplaceAll(escape(question), "\n", "\n>\n> ")
}
