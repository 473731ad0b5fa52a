package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// A fold is a <details> element in a Markdown cell's source.
type fold struct {
	start, end int
	title      string // its summary's text
	closed     bool   // by an end tag; else it ends with the cell
}

var (
	foldTag       = regexp.MustCompile(`(?i)</?details\b[^<>]*>`)
	foldSummary   = regexp.MustCompile(`(?is)^\s*<summary\b[^<>]*>(.*?)</summary`)
	anyTag        = regexp.MustCompile(`<[^<>]*>`)
	solutionTitle = regexp.MustCompile(`(?i)^\W*solutions?\b|\bsolutions?[\W\d]*$`) // "Solution 2", "Show the solution"
	hintTitle     = regexp.MustCompile(`(?i)\bhints?\b`)
)

func (f fold) isHint() bool     { return hintTitle.MatchString(f.title) && !f.isSolution() }
func (f fold) isSolution() bool { return solutionTitle.MatchString(f.title) }

// folds lists a cell's folds, nested ones too, by their starts.
func folds(cell *ipynb.Cell) []fold {
	if cell.Type != ipynb.Markdown {
		return nil
	}
	source := cell.Source
	var found []fold
	var open []int // indexes in found
	tags := foldTag.FindAllStringIndex(source, -1)
	for i, tag := range tags {
		if source[tag[0]+1] == '/' {
			if last := len(open) - 1; last >= 0 {
				f := &found[open[last]]
				f.end, f.closed, open = tag[1], true, open[:last]
			}
			continue
		}
		f, next := fold{start: tag[0], end: len(source)}, len(source)
		if i+1 < len(tags) {
			next = tags[i+1][0]
		}
		if summary := foldSummary.FindStringSubmatch(source[tag[1]:next]); summary != nil {
			f.title = strings.TrimSpace(anyTag.ReplaceAllString(summary[1], ""))
		}
		found, open = append(found, f), append(open, len(found))
	}
	return found
}

// foldsThat lists those of a cell's folds that pass a test.
func foldsThat(cell *ipynb.Cell, test func(fold) bool) []fold {
	return slices.DeleteFunc(folds(cell), func(f fold) bool { return !test(f) })
}

// without returns source with those of its folds cut out.
func without(source string, cut []fold) string {
	var kept strings.Builder
	from := 0
	for _, f := range cut {
		if f.start >= from {
			kept.WriteString(source[from:f.start])
			from = f.end
		}
	}
	return kept.String() + source[from:]
}

// openFolds makes those of a cell's folds stand open.
func openFolds(cell *ipynb.Cell, opened []fold) {
	var source strings.Builder
	from := 0
	for _, f := range opened {
		at := f.start + len("<details")
		source.WriteString(cell.Source[from:at] + " open")
		from = at
	}
	cell.Source = source.String() + cell.Source[from:]
}
