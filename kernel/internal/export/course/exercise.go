// Package course makes the editions of a lesson that a teacher hands out: the report,
// the worksheet as a page or a notebook, and the key. docs/teaching.md is its manual.
//
// Each edition rewrites a notebook that has run, before it is rendered or encoded.
// So what a worksheet leaves out cannot reach a file by any later road.
package course

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// The tags that an author sets.
const (
	exerciseTag     = "exercise"
	hintTag         = "hint"
	solutionTag     = "solution"
	pauseTag        = "pause"
	notebookOnlyTag = "notebook-only"
	withCodeTag     = "with-code"
)

// An exercise is a run of cells, from its statement to its solution.
type exercise struct {
	cells []*ipynb.Cell
	*ipynb.Exercise
}

var pointsTag = regexp.MustCompile(`^(?:points?-(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?)-points?)$`)

// newExercise makes an exercise of its cells. It is worth what their tags, or nbgrader, say of them together.
func newExercise(cells []*ipynb.Cell) exercise {
	e := exercise{cells, &ipynb.Exercise{ID: cmp.Or(cells[0].ID(), digest(cells[0]))}}
	for _, cell := range cells {
		nbgrader, _ := cell.Metadata()["nbgrader"].(map[string]any)
		stated := fmt.Sprint(nbgrader["points"])
		for _, tag := range cell.Labels() {
			if match := pointsTag.FindStringSubmatch(tag); match != nil {
				stated = match[1] + match[2]
			}
		}
		if points, err := strconv.ParseFloat(stated, 64); err == nil && points > 0 && points < 1e6 {
			e.Points += points
		}
		if cell.Exercise = e.Exercise; cells[0].Tagged(withCodeTag) {
			cell.AddTag(withCodeTag)
		}
	}
	return e
}

// Exercises names a notebook's exercises by their statements, so that a copy under another name is known.
func Exercises(notebook *ipynb.Notebook) (digests []string) {
	found, _ := findExercises(notebook.Clone().Cells)
	for _, e := range found {
		digests = append(digests, digest(e.cells[0]))
	}
	return digests
}

// digest names a statement by its words, whatever its number.
func digest(statement *ipynb.Cell) string {
	text := ownNumber.ReplaceAllString(without(statement.Source, folds(statement)), "")
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, strings.Fields(text))))
}

// findExercises returns the exercises in order, and tells each cell its own. Every solution is in one, whatever its
// author forgot to tag. The error is of marks that leave it open what is a solution.
func findExercises(cells []*ipynb.Cell) ([]exercise, error) {
	err := tagSolutions(cells)
	var spans [][2]int
	for free, i := 0, 0; i < len(cells); i++ {
		first := i
		switch {
		case cells[i].Tagged(exerciseTag):
		case holdsSolution(cells[i]):
			for first > free && !isStatement(cells[first]) {
				first--
			}
		default:
			continue
		}
		free = endOfExercise(cells, first)
		spans, i = append(spans, [2]int{first, free}), free-1
	}
	var found []exercise
	ids := map[string]int{}
	for n, span := range spans {
		// A box before the next heading may be a further part of the exercise, so it is not left to judge.
		for i := span[1]; i < len(cells) && (n+1 == len(spans) || i < spans[n+1][0]) && !beginsSection(cells[i]) && !cells[i].Tagged(pauseTag); i++ {
			if asks(cells[i]) {
				span[1] = i + 1
			}
		}
		e := newExercise(slices.Clone(cells[span[0]:span[1]]))
		if ids[e.ID]++; ids[e.ID] > 1 {
			e.ID += fmt.Sprint("~", ids[e.ID])
		}
		found = append(found, e)
	}
	number(found)
	return found, err
}

// endOfExercise returns the index after the last solution, hint or box that follows on the statement at first.
func endOfExercise(cells []*ipynb.Cell, first int) int {
	limit := first + 1 // the next exercise; an author may also have tagged this one's box or hint
	for solved := holdsSolution(cells[first]); limit < len(cells); limit++ {
		if cells[limit].Tagged(exerciseTag) && (solved || isStatement(cells[limit])) {
			break
		}
		solved = solved || holdsSolution(cells[limit])
	}
	end := first + slices.IndexFunc(cells[first:limit], holdsSolution) + 1
	if end == first { // it has no solution, so it runs to the next heading
		for end++; end < limit && !beginsSection(cells[end]); {
			end++
		}
		return end
	}
	for i := end; i < limit && !isStatement(cells[i]); i++ {
		if holdsSolution(cells[i]) || cells[i].Tagged(hintTag) || asks(cells[i]) {
			end = i + 1
		}
	}
	return end
}

func beginsSection(cell *ipynb.Cell) bool {
	level, _ := headingOf(cell)
	return isStatement(cell) && level != noHeading
}

// isStatement reports whether a cell has prose of its own, and not only a hint or a solution.
func isStatement(cell *ipynb.Cell) bool {
	return cell.Type == ipynb.Markdown && !cell.Tagged(hintTag) && !cell.Tagged(solutionTag) && !cell.Tagged(notebookOnlyTag) &&
		strings.TrimSpace(without(cell.Source, folds(cell))) != ""
}

func holdsSolution(cell *ipynb.Cell) bool {
	return cell.Tagged(solutionTag) || isMarked(cell) || slices.ContainsFunc(folds(cell), fold.isSolution)
}

// ownNumber matches the number with which an author begins a statement: "**3. Misère.**", "### Exercise 2.1".
var ownNumber = regexp.MustCompile(`(?i)^[\s#*_]*(?:(?:exercise|problem|question)\s+(\d+(?:\.\d+)*)|(\d+)[.)][\s*])`)

// number labels the exercises as their author did, if each has a number of its own, and otherwise from 1.
func number(exercises []exercise) {
	seen := map[string]bool{"": true}
	for i, e := range exercises {
		if match := ownNumber.FindStringSubmatch(e.cells[0].Source); match != nil {
			exercises[i].Label = match[1] + match[2]
		}
		seen[exercises[i].Label] = true
	}
	if len(seen) <= len(exercises) {
		for i := range exercises {
			exercises[i].Label = fmt.Sprint(i + 1)
		}
	}
}
