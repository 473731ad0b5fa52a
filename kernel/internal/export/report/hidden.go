package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// hidesCode reports whether the page leaves out a cell's source.
func (r *renderer) hidesCode(cell *ipynb.Cell) bool {
	return cell.Shown(r.Medium).Source == ipynb.Removed
}

// noteHiddenCode collects the lines of code that the page leaves out.
func (r *renderer) noteHiddenCode(cells []*ipynb.Cell) {
	for _, cell := range cells {
		if cell.Type == ipynb.Code && r.hidesCode(cell) {
			for line := range strings.Lines(cell.Source) {
				r.hiddenCode = append(r.hiddenCode, squeeze(line))
			}
		}
	}
}

func squeeze(line string) string { return strings.Join(strings.Fields(line), " ") }

var caretLine = regexp.MustCompile(`^\s*\^+\s*$`)

// minQuote is the length from which a hidden line in an error is a quotation, and not chance.
const minQuote = 8

// withoutHiddenCode takes the quotations of hidden code out of an error, which may run through other
// cells than its own. Our kernel quotes a line, or a part of it, above a caret; others quote whole lines.
func (r *renderer) withoutHiddenCode(text string) string {
	if len(r.hiddenCode) == 0 && !r.hidesCode(r.cell) {
		return text
	}
	var kept []string
	lines := strings.Split(escapeSequence.ReplaceAllString(text, ""), "\n")
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if i+1 < len(lines) && caretLine.MatchString(lines[i+1]) {
			quote := squeeze(strings.Trim(line, " …"))
			// Saved outputs may quote code that has been edited since.
			if r.hidesCode(r.cell) || slices.ContainsFunc(r.hiddenCode, func(code string) bool { return strings.Contains(code, quote) }) {
				i++
			} else {
				kept = append(kept, line)
			}
			continue
		}
		squeezed := squeeze(line)
		for _, code := range r.hiddenCode {
			if (len(code) >= minQuote || code == squeezed && code != "") && strings.Contains(squeezed, code) {
				squeezed = strings.ReplaceAll(squeezed, code, "…")
				line = squeezed
			}
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}

// A section is the cells under a heading that was collapsed in JupyterLab.
type section struct {
	level  int
	blocks *[]*block
}

// endSections ends the collapsed sections that a heading of this level ends.
func (r *renderer) endSections(level int) {
	r.sections = slices.DeleteFunc(r.sections, func(s section) bool { return s.level >= level })
}

// place adds a block to the page, or to the collapsed section that it is in.
func (r *renderer) place(b *block) {
	list := r.sections[len(r.sections)-1].blocks
	if n := len(*list); n > 0 && b.isSolution() && (*list)[n-1].isSolution() { // the cells of one solution share a fold
		fold := (*list)[n-1]
		if fold.Section == nil {
			first := *fold
			first.FoldAll, fold.Section = false, []*block{&first}
		}
		b.FoldAll, list = false, &fold.Section
	}
	*list = append(*list, b)
}

// beginSection folds the blocks that follow, up to the next heading of this level or a higher one.
func (r *renderer) beginSection(level int) {
	fold := new(block)
	r.place(fold)
	r.sections = append(r.sections, section{level, &fold.Section})
}
