package course

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// A worksheet is a notebook on its way to the students.
type worksheet struct {
	Options
	uses    map[*ipynb.Cell]use
	solves  map[*ipynb.Cell]bool // it holds a solution, or the answer to an exercise's box
	lacks   map[*ipynb.Cell]bool // the students do not get its source, or not all of it
	quotes  []string             // how the kernel begins to quote a cell that they lack
	leftOut map[string][]string  // the numbers of the cells of each kind
}

// Worksheet leaves of a notebook what is known to give no answer away, and tells of the rest. The exercises'
// boxes stay, and record what is typed. It returns the form with which a student hands that in.
func Worksheet(notebook *ipynb.Notebook, o Options) (report.Extra, error) {
	s, err := readSheet(notebook, o)
	if err != nil {
		return report.Extra{}, err
	}
	w := &worksheet{Options: o, uses: trace(notebook.Cells), solves: map[*ipynb.Cell]bool{}, lacks: map[*ipynb.Cell]bool{}, leftOut: map[string][]string{}}
	w.chooseCode(notebook.Cells)
	if o.ExercisesOnly {
		keepExercises(notebook, o.Medium)
	}
	var cells []*ipynb.Cell
	for i, cell := range notebook.Cells {
		// One empty cell stands in place of a solution, unless that has left a prompt in its own code.
		room := holdsSolution(cell) && (cell.Tagged(solutionTag) || cell.Type != ipynb.Code) && (i+1 == len(notebook.Cells) || !notebook.Cells[i+1].Tagged(solutionTag))
		replacement, err := w.edit(cell)
		if err != nil {
			return report.Extra{}, fmt.Errorf("cell %d: %w", cell.Number, err)
		}
		if cells = append(cells, replacement...); room && cell.Exercise != nil {
			cells = append(cells, newCell(ipynb.Code, "", cell))
		}
	}
	notebook.Cells = cells
	notebook.KeepKnown()
	for _, kind := range slices.Sorted(maps.Keys(w.leftOut)) {
		o.Tell(kind + ": cell " + strings.Join(slices.Compact(w.leftOut[kind]), ", "))
	}
	if o.Medium == ipynb.Jupyter {
		return report.Extra{}, nil
	}
	s.warnOfNothingToHandIn(o)
	openAfterPauses(notebook, o.Medium)
	return s.extra("worksheet", o.Name)
}

func (w *worksheet) leave(cell *ipynb.Cell, kind string) {
	w.leftOut[kind] = append(w.leftOut[kind], fmt.Sprint(cell.Number))
}

func newCell(kind, source string, inPlaceOf *ipynb.Cell) *ipynb.Cell {
	cell := ipynb.NewCell(kind, "", source)
	cell.Number, cell.Exercise = inPlaceOf.Number, inPlaceOf.Exercise
	return cell
}

// showing returns how a cell's source stands for a student. A speaker's notes are not for them.
func showing(cell *ipynb.Cell) ipynb.Showing {
	if cell.Slide() == "notes" {
		return ipynb.Removed
	}
	return cell.Shown(ipynb.Jupyter).Source
}

// chooseCode decides whose code the students get. Outside the exercises they get hidden code that their own cells
// need, and folded code unless a solution or a box uses it. It goes upwards, since a cell needs those above it.
func (w *worksheet) chooseCode(cells []*ipynb.Cell) {
	needed, answering := useOf(nil), useOf(nil)
	for _, cell := range slices.Backward(cells) {
		if cell.Type != ipynb.Code {
			continue
		}
		w.solves[cell] = holdsSolution(cell) || cell.Exercise != nil && asks(cell)
		switch shown := showing(cell); {
		case cell.Exercise != nil:
			w.lacks[cell] = holdsSolution(cell) || hidesCode(cell)
		case shown == ipynb.Open, cell.IsSetup(), needed.cells[cell]:
		case shown == ipynb.Folded:
			w.lacks[cell] = answering.cells[cell]
		default: // a notebook cannot show an output again without its code
			w.lacks[cell] = answering.cells[cell] || w.Medium != ipynb.Jupyter || cell.Slide() == "notes" || !slices.ContainsFunc(cell.Outputs, cell.Shown(w.Medium).Has)
		}
		if w.lacks[cell] {
			w.quotes = append(w.quotes, fmt.Sprintf("cell %d, line ", cell.Count))
		}
		if w.solves[cell] {
			answering.add(w.uses[cell])
		} else if !w.lacks[cell] {
			needed.add(w.uses[cell])
		}
	}
}

// edit returns what a student gets of a cell.
func (w *worksheet) edit(cell *ipynb.Cell) (cells []*ipynb.Cell, err error) {
	wasEmpty, questions := isEmpty(cell) && cell.Type == ipynb.Code, ""
	if err := w.editOutputs(cell); err != nil {
		return nil, err
	}
	if cell.Type == ipynb.Code {
		w.editCode(cell)
	} else {
		w.editText(cell)
	}
	if cutUnseen(cell) {
		w.leave(cell, "comments and other text that is never shown")
	}
	if cell.Exercise != nil && w.Medium == ipynb.Jupyter { // a box with no code would vanish when its cell is run
		questions, cell.Outputs = Questions(cell), slices.DeleteFunc(cell.Outputs, showsBox)
	}
	if wasEmpty || !isEmpty(cell) || cell.SectionCollapsed() {
		cells = append(cells, cell)
	}
	if questions != "" {
		cells = append(cells, newCell(ipynb.Markdown, questions, cell))
	}
	return cells, nil
}

func isEmpty(cell *ipynb.Cell) bool { return cell.Blank() && len(cell.Outputs) == 0 }

var answerTitle = regexp.MustCompile(`(?i)\banswers?\b`)

func (w *worksheet) editText(cell *ipynb.Cell) {
	if holdsSolution(cell) {
		w.leave(cell, "solutions")
		cutSolution(cell)
	}
	known := cell.Type == ipynb.Markdown || cell.Type == ipynb.Raw && slices.Contains([]string{"", "text/plain", "text/html", "html"}, strings.ToLower(cell.RawFormat()))
	hint := cell.Tagged(hintTag)
	unsafe := foldsThat(cell, func(f fold) bool { return !f.isHint() && (!hint || answerTitle.MatchString(f.title)) })
	if showing(cell) == ipynb.Folded && !hint && !cell.Tagged(exerciseTag) {
		unsafe = []fold{{end: len(cell.Source)}}
	}
	switch {
	case cell.Blank():
	case showing(cell) == ipynb.Removed || !known:
		w.leave(cell, "speaker's notes, and cells that a report leaves out")
		cell.Source = ""
	case cell.Exercise != nil && len(unsafe) > 0:
		w.leave(cell, "folded text in exercises that is not titled or tagged as a hint")
		cell.Source = without(cell.Source, unsafe)
	}
}

// cutSolution cuts out a cell's folded and marked solutions. Of a cell that is tagged as a solution, it leaves only folded hints.
func cutSolution(cell *ipynb.Cell) {
	cell.Source = strings.TrimSpace(without(cell.Source, foldsThat(cell, fold.isSolution)))
	cell.Source, _ = cutMarked(cell)
	if cell.Tagged(solutionTag) {
		var hints []string
		for _, f := range foldsThat(cell, func(f fold) bool { return f.isHint() && f.closed }) {
			hints = append(hints, cell.Source[f.start:f.end])
		}
		cell.Source = strings.Join(hints, "\n\n")
		cell.SetTags(hintTag)
		cell.UnfoldSection()
	}
}

func (w *worksheet) editOutputs(cell *ipynb.Cell) error {
	u, shown := w.uses[cell], cell.Shown(ipynb.Jupyter)
	computed := u.of(func(other *ipynb.Cell) bool { return other != cell && w.solves[other] })
	for _, output := range cell.Outputs {
		if cell.Exercise != nil {
			if err := figure.RemoveKeys(output); err != nil {
				return err
			}
		}
	}
	cell.Outputs = slices.DeleteFunc(cell.Outputs, func(output *ipynb.Output) bool {
		switch {
		case !shown.Has(output), cell.Slide() == "notes", cell.Tagged(solutionTag):
		case cell.Exercise != nil && showsBox(output):
			return false
		case holdsSolution(cell):
		case computed, output.Updater != nil && w.uses[output.Updater].of(func(other *ipynb.Cell) bool { return w.solves[other] }):
			w.leave(cell, "outputs that were computed with a solution, or with the code of a box")
		case isError(output) && u.of(func(other *ipynb.Cell) bool { return w.lacks[other] }),
			slices.ContainsFunc(w.quotes, func(place string) bool { return strings.Contains(fmt.Sprint(output.Text, output.Traceback), place) }):
			w.leave(cell, "errors and notes that could quote code that is left out")
		case cell.Exercise != nil && shown.Outputs == ipynb.Folded && !cell.Tagged(hintTag):
			w.leave(cell, "folded outputs in exercises")
		default:
			return false
		}
		return true
	})
	if len(cell.Outputs) == 0 {
		cell.Count = 0
	}
	return nil
}

func (w *worksheet) editCode(cell *ipynb.Cell) {
	outputs := cell.Shown(ipynb.Jupyter).Outputs
	switch {
	case !w.lacks[cell] || cell.Blank():
		if showing(cell) == ipynb.Removed && w.Medium >= ipynb.LivePage && !cell.IsSetup() && !cell.Blank() {
			w.Warn(fmt.Sprintf("cell %d: reports leave its code out, but the worksheet needs it to run, so it is in the file; tag it solution if it is one", cell.Number))
		}
		if cell.Slide() == "notes" {
			cell.SetShown(ipynb.Removed, ipynb.Removed, ipynb.Removed)
		}
		return
	case holdsSolution(cell) && (cell.Tagged(solutionTag) || !hidesCode(cell)):
		w.leave(cell, "solutions")
		cutSolution(cell)
	case w.solves[cell]:
		w.leave(cell, "the answers and the code of the exercises' boxes")
		cell.Source = ""
	default:
		w.leave(cell, "folded or removed code that could hold an answer")
		cell.Source = ""
	}
	if cell.Exercise != nil {
		outputs = ipynb.Open
	}
	cell.SetShown(ipynb.Open, ipynb.Open, outputs)
}
