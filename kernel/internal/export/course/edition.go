package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// Options say how to make a worksheet or its key.
type Options struct {
	Name          string // the notebook's
	Medium        ipynb.Medium
	ExercisesOnly bool
	Run           string               // names this run, if another would have other answers
	Warn          func(message string) // told of what the author probably did not mean
	Tell          func(leftOut string)
}

// Report readies a notebook for a page. It folds the solutions that have no fold of their own.
func Report(notebook *ipynb.Notebook, in ipynb.Medium) {
	findExercises(notebook.Cells) // marks that do not pair matter only to a worksheet
	for _, cell := range notebook.Cells {
		bare := cell.Tagged(solutionTag) && strings.TrimSpace(without(cell.Source, folds(cell))) != "" || isMarked(cell)
		if shown := cell.Shown(ipynb.Jupyter); bare && shown.Cell == ipynb.Open && !cell.Tagged(exerciseTag) {
			cell.AddTag(solutionTag)
			cell.SetShown(ipynb.Folded, shown.Source, shown.Outputs)
			cell.UnfoldSection()
		}
	}
	openAfterPauses(notebook, in)
}

// openAfterPauses opens the statement that follows each pause. It is folded for JupyterLab's sake, and in a page the pause hides it.
func openAfterPauses(notebook *ipynb.Notebook, in ipynb.Medium) {
	paused := false
	for _, cell := range notebook.Cells {
		if cell.Shown(in).Cell == ipynb.Removed {
			continue
		}
		if all := folds(cell); paused && len(all) > 0 && !all[0].isHint() && !cell.Tagged(hintTag) && !holdsSolution(cell) {
			openFolds(cell, all[:1])
		}
		paused = cell.Tagged(pauseTag)
	}
}

// Key opens all that a notebook holds back, and returns what shows each box's answer and marks the students' files.
func Key(notebook *ipynb.Notebook, o Options) (report.Extra, error) {
	s, err := readSheet(notebook, o)
	if err != nil {
		return report.Extra{}, err
	}
	if o.ExercisesOnly {
		keepExercises(notebook, o.Medium)
	}
	for _, cell := range notebook.Cells {
		cell.SetTags(slices.DeleteFunc(cell.Labels(), func(tag string) bool { return tag == pauseTag })...)
		openFolds(cell, folds(cell))
		cell.UnfoldSection()
		switch shown := cell.Shown(ipynb.Jupyter); {
		case holdsSolution(cell), cell.Type == ipynb.Markdown && shown.Cell == ipynb.Folded:
			cell.SetShown(ipynb.Open, ipynb.Open, ipynb.Open)
		case asks(cell) && shown.Outputs != ipynb.Removed: // the box shows the answer, so its code can stay folded
			cell.SetShown(ipynb.Open, shown.Source, ipynb.Open)
		}
	}
	return s.extra("key", o.Name)
}

var (
	title = regexp.MustCompile(`(?m)^( {0,3}#[\s\pZ].*|.+\n=+[ \t]*|.*<[hH]1\b(?s:.*?)</[hH]1>.*)$`)
	macro = regexp.MustCompile(`\$\$?\s*\\(newcommand|renewcommand|def|let|DeclareMathOperator)\b[^$]*\$\$?`)
)

// keepExercises takes the lesson away from its exercises. There stay its title, the macros of its formulas and,
// where the reader can run code, the code that the exercises may build on, folded.
func keepExercises(notebook *ipynb.Notebook, in ipynb.Medium) {
	last, titled := -1, false
	for i, cell := range notebook.Cells {
		if cell.Exercise != nil {
			last = i
		}
	}
	notebook.Cells = slices.DeleteFunc(notebook.Cells[:max(last+1, min(1, len(notebook.Cells)))], func(cell *ipynb.Cell) bool {
		code, shown := readCode(cell), cell.Shown(ipynb.Jupyter)
		level, _ := headingOf(cell)
		first := !titled && level != noHeading && cell.Shown(in).Cell == ipynb.Open
		switch titled = titled || first; {
		case cell.Exercise != nil:
			return false
		case cell.Type == ipynb.Markdown:
			kept := macro.FindAllString(cell.Source, -1)
			if first && level == 1 {
				kept = slices.Insert(kept, 0, title.FindString(cell.Source))
			}
			cell.Source = strings.Join(kept, "\n\n")
			cell.UnfoldSection()
			return cell.Blank()
		}
		lends := code.commands || len(code.Imports)+len(code.Decls) > 0 || code.Bare != nil && !asks(cell)
		cell.Outputs = nil
		cell.SetShown(shown.Cell, max(shown.Source, ipynb.Folded), ipynb.Open)
		return in < ipynb.LivePage || !lends
	})
}
