package display

import (
	"errors"
	"fmt"
	"html"
	"math/big"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/takeaway/takeaway/kernel/internal/incell/bundle"
)

// maxRows is how many rows a table shows. It counts the others.
const maxRows = 2000

// A Table is rows of values under headings, for [Show]. A value appears as Show's text for it, never
// as markup; fractions are typeset and numbers are aligned right. A table shows its first 2,000 rows
// and says how many more there are.
type Table struct {
	title   string
	header  []cell
	rows    [][]cell
	omitted uint64
	across  bool
	err     error
}

type cell struct {
	text     string
	number   bool
	fraction bool // text is a numerator, a slash and a denominator
}

// NewTable returns an empty table with one column for each heading.
func NewTable(headings ...string) *Table {
	t := &Table{}
	for _, heading := range headings {
		t.header = append(t.header, newCell(heading))
	}
	return t
}

// Title sets the line above the table, and returns t.
func (t *Table) Title(title string) *Table {
	t.title = title
	return t
}

// Across turns the table on its side, with the headings down the left and a column for each row, and
// returns t. It suits many short rows.
func (t *Table) Across() *Table {
	t.across = true
	return t
}

// Add adds a row of one value for each heading, and returns t. A nil leaves its cell empty.
func (t *Table) Add(values ...any) *Table {
	switch {
	case t.err != nil:
	case len(values) != len(t.header):
		t.err = fmt.Errorf("display: row %d of the table has %d values for %d headings",
			uint64(len(t.rows))+t.omitted+1, len(values), len(t.header))
	case len(t.rows) == maxRows:
		t.omitted++
	default:
		row := make([]cell, len(values))
		for i, value := range values {
			row[i] = newCell(value)
		}
		t.rows = append(t.rows, row)
	}
	return t
}

// Rows adds row(i) for each i from first to last, both included, and returns t.
func (t *Table) Rows(first, last int, row func(i int) []any) *Table {
	if row == nil && t.err == nil {
		t.err = errors.New("display: the function given to the table's Rows is nil")
	}
	for i := first; i <= last && t.err == nil; i++ {
		if len(t.rows) == maxRows {
			t.omitted += uint64(last-i) + 1
			break
		}
		t.Add(row(i)...)
		if i == last { // i++ could overflow
			break
		}
	}
	return t
}

func newCell(value any) cell {
	if value == nil {
		return cell{number: true}
	}
	c := cell{text: bundle.Text(value)}
	switch x := value.(type) {
	case *big.Rat:
		c.number, c.fraction = true, x != nil && bundle.Typesets(x)
	case *big.Int, *big.Float:
		c.number = true
	case string: // such as fmt.Sprintf("%.6f", x) gives
		c.number = strings.Trim(x, "0123456789.,+-−e%…") == ""
	default:
		v := reflect.ValueOf(value)
		c.number = v.CanInt() || v.CanUint() || v.CanFloat()
	}
	return c
}

// grid returns the lines of the table as they are shown, headings included, and for each column
// whether it is aligned right.
func (t *Table) grid() (lines [][]cell, right []bool) {
	lines = append([][]cell{t.header}, t.rows...)
	if t.across {
		turned := make([][]cell, len(t.header))
		for _, line := range lines {
			for i, c := range line {
				turned[i] = append(turned[i], c)
			}
		}
		for i := range lines {
			right = append(right, i > 0)
		}
		return turned, right
	}
	for i := range t.header {
		numbers := true
		for _, row := range t.rows {
			numbers = numbers && row[i].number
		}
		right = append(right, numbers)
	}
	return lines, right
}

// HTML returns the table as HTML. The error is that of a row of the wrong length, or of a nil function.
func (t *Table) HTML() (string, error) {
	if t.err != nil {
		return "", t.err
	}
	var b strings.Builder
	b.WriteString(asText + ` style="max-width:100%;overflow-x:auto" tabindex="0">`)
	if t.title != "" {
		fmt.Fprintf(&b, `<div style="font-weight:600;margin-bottom:0.4em">%s</div>`, html.EscapeString(t.title))
	}
	b.WriteString(`<table style="margin-left:0;table-layout:auto;font-size:1em;font-variant-numeric:tabular-nums">`)
	lines, right := t.grid()
	for i, line := range lines {
		heading := i == 0 && !t.across
		if heading {
			b.WriteString("<thead>")
		}
		b.WriteString("<tr>")
		for j, c := range line {
			tag, scope := "td", ""
			if heading {
				tag, scope = "th", ` scope="col"`
			} else if t.across && j == 0 {
				tag, scope = "th", ` scope="row"`
			}
			fmt.Fprintf(&b, `<%s%s style="%s">%s</%[1]s>`, tag, scope, c.style(right[j]), c.html())
		}
		b.WriteString("</tr>")
		if heading {
			b.WriteString("</thead>")
		}
	}
	b.WriteString("</table>")
	if t.omitted > 0 {
		fmt.Fprintf(&b, "<div>… %d more rows</div>", t.omitted)
	}
	b.WriteString("</div>")
	return b.String(), nil
}

func (c cell) style(right bool) string {
	style := "text-align:left"
	if right {
		style = "text-align:right"
	}
	switch {
	case len(c.text) > 30 || strings.Contains(c.text, "\n"):
		return style + ";white-space:pre-wrap;overflow-wrap:anywhere;min-width:12em"
	case strings.ContainsAny(c.text, " -"):
		return style + ";white-space:pre"
	}
	return style
}

func (c cell) html() string {
	if !c.fraction {
		return html.EscapeString(c.text)
	}
	unsigned, negative := strings.CutPrefix(c.text, "-")
	numerator, denominator, _ := strings.Cut(unsigned, "/")
	sign := ""
	if negative {
		sign = "−"
	}
	// The slash takes no room; it is there for screen readers and for copying.
	return fmt.Sprintf(`%s<span style="display:inline-block;vertical-align:middle;text-align:center;line-height:1.25">`+
		`<span style="display:block;padding:0 0.15em">%s<span style="font-size:0">/</span></span>`+
		`<span style="display:block;padding:0 0.15em;border-top:1px solid">%s</span></span>`, sign, numerator, denominator)
}

// String returns the table as aligned plain text.
func (t *Table) String() string {
	if t.err != nil {
		return t.err.Error()
	}
	lines, right := t.grid()
	widths := make([]int, len(right))
	for _, line := range lines {
		for j, c := range line {
			widths[j] = max(widths[j], utf8.RuneCountInString(c.text))
		}
	}
	var out []string
	if t.title != "" {
		out = append(out, t.title)
	}
	for _, line := range lines {
		texts := make([]string, len(line))
		for j, c := range line {
			padding := strings.Repeat(" ", widths[j]-utf8.RuneCountInString(c.text))
			if texts[j] = c.text + padding; right[j] {
				texts[j] = padding + c.text
			}
		}
		out = append(out, strings.TrimRight(strings.Join(texts, "  "), " "))
	}
	if t.omitted > 0 {
		out = append(out, fmt.Sprintf("… %d more rows", t.omitted))
	}
	return strings.Join(out, "\n")
}
