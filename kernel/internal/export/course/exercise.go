// Package course makes the editions of a lesson that a teacher hands out: the report,
// the worksheet as a page or a notebook, and the key. docs/teaching.md is its manual.
//
// Each edition rewrites a notebook that has run, before it is rendered or encoded.
// So what a worksheet leaves out cannot reach a file by any later road.
package course

import (
	"fmt"
	"regexp"
	"slices"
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
)

// An exercise is a run of cells, from its statement to its solution.
type exercise struct {
	cells []*ipynb.Cell
	label string // its number
}

// findExercises returns the exercises in order. Every solution is in one, whatever its author forgot to tag.
func findExercises(cells []*ipynb.Cell) []exercise {
	var found []exercise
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
		found, i = append(found, exercise{cells: cells[first:free]}), free-1
	}
	number(found)
	return found
}

// endOfExercise returns the index after the last cell of the exercise that starts at first.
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
		for end++; end < limit && !(isStatement(cells[end]) && heading.MatchString(cells[end].Source)); {
			end++
		}
		return end
	}
	boxAbove := slices.ContainsFunc(cells[first:end], asks)
	for ; end < limit && !isStatement(cells[end]); end++ {
		if cell := cells[end]; !holdsSolution(cell) && !cell.Tagged(hintTag) && (boxAbove || !asks(cell)) {
			break
		}
	}
	return end
}

var heading = regexp.MustCompile(`^\s*#{1,6}\s`)

// isStatement reports whether a cell has prose of its own, and not only a hint or a solution.
func isStatement(cell *ipynb.Cell) bool {
	return cell.Type == ipynb.Markdown && !cell.Tagged(hintTag) && !cell.Tagged(solutionTag) && !cell.Tagged(notebookOnlyTag) &&
		strings.TrimSpace(without(cell.Source, folds(cell))) != ""
}

func holdsSolution(cell *ipynb.Cell) bool {
	return cell.Tagged(solutionTag) || slices.ContainsFunc(folds(cell), fold.isSolution)
}

// ownNumber matches the number with which an author begins a statement: "**3. Misère.**", "### Exercise 2.1".
var ownNumber = regexp.MustCompile(`(?i)^[\s#*_]*(?:(?:exercise|problem|question)\s+(\d+(?:\.\d+)*)|(\d+)[.)][\s*])`)

// number labels the exercises as their author did, if each has a number of its own, and otherwise from 1.
func number(exercises []exercise) {
	seen := map[string]bool{"": true}
	for i, e := range exercises {
		if match := ownNumber.FindStringSubmatch(e.cells[0].Source); match != nil {
			exercises[i].label = match[1] + match[2]
		}
		seen[exercises[i].label] = true
	}
	if len(seen) <= len(exercises) {
		for i := range exercises {
			exercises[i].label = fmt.Sprint(i + 1)
		}
	}
}
