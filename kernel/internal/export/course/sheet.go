package course

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// A sheet is what a worksheet and its key must agree on: the exercises, and the boxes whose answers are handed in.
type sheet struct {
	exercises []exercise
	displays  map[*ipynb.Output]display // the exercises' outputs that show a box
	questions int                       // how many boxes are handed in
	version   string                    // changes with what is asked, and not with any hint, solution or answer
}

// readSheet finds a notebook's exercises, and gives each of their boxes its number, such as "2" or "3b", as data-question.
func readSheet(notebook *ipynb.Notebook, warn func(string)) (*sheet, error) {
	if err := checkTags(notebook); err != nil {
		return nil, err
	}
	s := &sheet{exercises: findExercises(notebook.Cells), displays: map[*ipynb.Output]display{}}
	if len(s.exercises) == 0 {
		warn("no cell is tagged exercise or solution, so nothing is held back and nothing can be marked")
	}
	asked := sha256.New()
	for _, e := range s.exercises {
		if !e.cells[0].Tagged(exerciseTag) {
			warn(fmt.Sprintf("cell %d: a solution follows, so an exercise is taken to start here; tag its first cell exercise", e.cells[0].Number))
		}
		if !slices.ContainsFunc(e.cells, holdsSolution) {
			warn(fmt.Sprintf("cell %d: no cell of this exercise is tagged solution, so students get all of its text", e.cells[0].Number))
		}
		var handedIn []box
		for _, cell := range e.cells {
			boxes, err := s.readBoxes(cell)
			if err != nil {
				return nil, fmt.Errorf("cell %d: %w", cell.Number, err)
			}
			if cell.Tagged(solutionTag) || cell.Tagged("remove-cell") {
				continue
			}
			if why := whyNoBox(cell, boxes); why != "" {
				warn(fmt.Sprintf("cell %d: %s, so its answer cannot be handed in or marked", cell.Number, why))
			}
			if isStatement(cell) || cell.Type == ipynb.Code && !cell.Tagged(hintTag) && !hidesCode(cell) {
				fmt.Fprintln(asked, strings.Fields(without(cell.Source, folds(cell))))
			}
			if !cell.Tagged("remove-output") {
				handedIn = append(handedIn, slices.DeleteFunc(boxes, box.isOld)...)
			}
		}
		for i, b := range handedIn {
			label := e.Label + part(i, len(handedIn))
			b.Attr = append(b.Attr, html.Attribute{Key: "data-question", Val: label})
			fmt.Fprintln(asked, label, b.checksum())
		}
		s.questions += len(handedIn)
	}
	s.version = fmt.Sprintf("%x", asked.Sum(nil)[:6])
	return s, nil
}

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
func whyNoBox(cell *ipynb.Cell, boxes []box) string {
	switch {
	case slices.ContainsFunc(boxes, box.isOld):
		return "its box was saved by an older takeaway and needs to be run again"
	case len(boxes) == 0 && asks(cell):
		return "it shows no box until it has run without an error"
	}
	return ""
}

func (s *sheet) readBoxes(cell *ipynb.Cell) (boxes []box, err error) {
	for _, output := range cell.Outputs {
		if showsBox(output) {
			if s.displays[output], err = parseDisplay(output); err != nil {
				return nil, err
			}
			boxes = append(boxes, s.displays[output].boxes...)
		}
	}
	return boxes, nil
}

// writeBoxes puts what was done to the boxes into their outputs.
func (s *sheet) writeBoxes() (err error) {
	for output, d := range s.displays {
		if output.Data, err = d.bundle(); err != nil {
			return err
		}
	}
	return nil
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
	return asks(cell) || cell.Tagged("remove-input") || cell.Tagged("remove-cell") || foldsCode(cell) && !cell.Tagged(hintTag)
}

func foldsCode(cell *ipynb.Cell) bool {
	return cell.Shown(ipynb.Jupyter).Source == ipynb.Folded
}
