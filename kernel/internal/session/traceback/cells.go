package traceback

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// Cells holds, by label, the cells that errors may point to.
type Cells map[string]numberedCell

type numberedCell struct {
	*cell.Source
	number int // of its latest run
}

// Add records a cell. Once there are many, those that no remembered declaration
// comes from are let go.
func (cs Cells) Add(source *cell.Source, number int, remembered program.Program) {
	const spare = 64 << 20
	size := 0
	for _, c := range cs {
		size += len(c.Text)
	}
	if size > spare {
		used := make(map[string]bool)
		for _, d := range remembered.Decls() {
			for _, part := range d.Parts {
				used[part.Label] = true
			}
		}
		maps.DeleteFunc(cs, func(label string, _ numberedCell) bool { return !used[label] })
	}
	cs[source.Label] = numberedCell{source, number}
}

// labelInPath matches a label, with the folder that some tools put before it.
var labelInPath = regexp.MustCompile(`(?:[^\s:"'(=]*/)?(` + cell.LabelPattern + `)(, line )?`)

// Number replaces the labels in text, such as a log line's file name, by "cell-7", or in a sentence by "cell 7".
func (cs Cells) Number(text string) string {
	if !strings.Contains(text, "cell-") {
		return text
	}
	return labelInPath.ReplaceAllStringFunc(text, func(match string) string {
		label, inSentence := strings.CutSuffix(match[strings.LastIndex(match, "cell-"):], ", line ")
		if c, ok := cs[label]; ok && inSentence {
			return fmt.Sprintf("cell %d, line ", c.number)
		} else if ok {
			return fmt.Sprintf("cell-%d", c.number)
		}
		return match
	})
}

// place returns "cell 7, line 2", and the source there with a caret under the
// column, or under the line's start if the column is unknown. It notes the place
// in e if it is the first.
func (cs Cells) place(e *Error, at cell.Position) (name string, quote []string, ok bool) {
	c, ok := cs[at.Label]
	if !ok || at.Line < 1 {
		return "", nil, false
	}
	n := min(at.Line, c.Lines())
	if e.Line == 0 {
		e.Cell, e.Line = c.number, n
	}
	line := c.Line(n)
	col := min(at.Col-1, len(line))
	if at.Col < 1 {
		col = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	before, after := []rune(line[:col]), []rune(line[col:])
	const reach = 80 // characters shown on each side
	if len(before) > reach {
		before = append([]rune("…"), before[len(before)-reach:]...)
	}
	if len(after) > reach {
		after = append(after[:reach], '…')
	}
	shown := func(text []rune) string { return strings.ReplaceAll(string(text), "\t", "    ") }
	return fmt.Sprintf("cell %d, line %d", c.number, n),
		[]string{"    " + shown(before) + shown(after), "    " + strings.Repeat(" ", columns(shown(before))) + "^"}, true
}

// columns returns how wide text is in a monospaced font.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
