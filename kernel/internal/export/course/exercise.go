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
		cell.Exercise = e.Exercise
	}
	return e
}

// digest names a statement by its words, whatever its number.
func digest(statement *ipynb.Cell) string {
	text := ownNumber.ReplaceAllString(without(statement.Source, folds(statement)), "")
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, strings.Fields(text))))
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
		found, i = append(found, newExercise(cells[first:free])), free-1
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
