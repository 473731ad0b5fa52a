package course

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// A sheet is what a worksheet and its key must agree on: the exercises, and the boxes whose answers are handed in.
type sheet struct {
	exercises []exercise
	questions int                      // how many boxes are handed in
	asking    map[*ipynb.Exercise]bool // those that have such a box, or have been warned of
	version   string                   // changes with what is asked, and not with any hint, solution or answer
}

// readSheet finds a notebook's exercises, and gives each of their boxes its number, such as "2" or "3b", as data-question.
func readSheet(notebook *ipynb.Notebook, o Options) (s *sheet, err error) {
	if err := checkTags(notebook); err != nil {
		return nil, err
	}
	s = &sheet{asking: map[*ipynb.Exercise]bool{}}
	if s.exercises, err = findExercises(notebook.Cells); err != nil {
		return nil, err
	}
	if len(s.exercises) == 0 {
		o.Warn("no cell is tagged exercise or solution, so nothing is held back and nothing can be marked")
	}
	asked := sha256.New() // students' files carry it, so what goes into it must never change
	fmt.Fprint(asked, o.Run)
	for _, e := range s.exercises {
		if !e.cells[0].Tagged(exerciseTag) {
			o.Warn(fmt.Sprintf("cell %d: a solution follows, so an exercise is taken to start here; tag its first cell exercise", e.cells[0].Number))
		}
		if !slices.ContainsFunc(e.cells, holdsSolution) {
			o.Warn(fmt.Sprintf("cell %d: no cell of this exercise is tagged solution, so students get all of its text", e.cells[0].Number))
		}
		var handedIn []figure.Figure
		for _, cell := range e.cells {
			shown, boxes := cell.Shown(ipynb.Jupyter), boxes(cell.Outputs...)
			if cell.Tagged(solutionTag) || shown.Cell == ipynb.Removed {
				continue
			}
			if why := whyNoBox(cell, boxes); why != "" {
				s.asking[e.Exercise] = true
				o.Warn(fmt.Sprintf("cell %d: %s, so its answer cannot be handed in or marked", cell.Number, why))
			}
			if isStatement(cell) || cell.Type == ipynb.Code && !cell.Tagged(hintTag) && !hidesCode(cell) {
				fmt.Fprintln(asked, strings.Fields(without(cell.Source, folds(cell))))
			}
			if shown.Outputs != ipynb.Removed {
				handedIn = append(handedIn, slices.DeleteFunc(boxes, cannotRecord)...)
			}
		}
		for i, box := range handedIn {
			label := e.Label + part(i, len(handedIn))
			box.Set("data-question", label)
			fmt.Fprintln(asked, label, box.ID)
			s.asking[e.Exercise] = true
		}
		s.questions += len(handedIn)
	}
	s.version = fmt.Sprintf("%x", asked.Sum(nil)[:6])
	return s, nil
}

func cannotRecord(box figure.Figure) bool { return !box.Records() }

// checkTags refuses tags that would leave it to chance whether a solution is handed out.
func checkTags(notebook *ipynb.Notebook) error {
	for _, cell := range notebook.Cells {
		if cell.Tagged(exerciseTag) && cell.Tagged(solutionTag) {
			return fmt.Errorf("cell %d is tagged both exercise and solution; give each a cell of its own", cell.Number)
		}
		for _, miss := range cell.NearMisses() {
			if miss.Meant == exerciseTag || miss.Meant == solutionTag {
				return fmt.Errorf("cell %d is tagged %q, which could leave an answer in the worksheet; tag it %s, or remove the tag", cell.Number, miss.Has, miss.Meant)
			}
		}
	}
	return nil
}

// whyNoBox says why a cell that asks a question has no box that can record an answer, if that is so.
func whyNoBox(cell *ipynb.Cell, boxes []figure.Figure) string {
	switch {
	case slices.ContainsFunc(boxes, cannotRecord):
		return "its box was saved by an older takeaway and needs to be run again"
	case len(boxes) == 0 && asks(cell):
		return "it shows no box until it has run without an error"
	}
	return ""
}

// warnOfNothingToHandIn warns of the exercises that have no box. A live page hands in their code.
func (s *sheet) warnOfNothingToHandIn(o Options) {
	for _, e := range s.exercises {
		if !s.asking[e.Exercise] && o.Medium != ipynb.LivePage && e.cells[0].Shown(o.Medium).Cell != ipynb.Removed {
			o.Warn(fmt.Sprintf("cell %d: this exercise has nothing to hand in; give it a box, such as ask.Prose, or add --live for code", e.cells[0].Number))
		}
	}
}

// part names the i-th of an exercise's n boxes.
func part(i, n int) string {
	switch {
	case n == 1:
		return ""
	case n <= 26:
		return string(rune('a' + i))
	}
	return fmt.Sprintf("-%d", i+1)
}

// hidesCode reports whether the code of a cell in an exercise is kept from students.
func hidesCode(cell *ipynb.Cell) bool {
	return asks(cell) || showing(cell) == ipynb.Removed || showing(cell) == ipynb.Folded && !cell.Tagged(hintTag)
}
