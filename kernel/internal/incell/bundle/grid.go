package bundle

import (
	"fmt"
	"html"
	"math/big"
	"reflect"
	"strings"
	"unicode/utf8"
)

// AsText opens an element whose content the notebook's maths typesetter leaves alone, so that a
// dollar sign stays one. The caller ends the tag.
const AsText = `<div class="mathjax_ignore tex2jax_ignore"`

// A Grid is a table that is ready to be shown. Each row is as long as the header.
type Grid struct {
	Title, Footer string
	Header        []Cell
	Rows          [][]Cell
	Across        bool // it lies on its side
}

// A Cell is a value in a [Grid].
type Cell struct {
	text     string
	number   bool
	fraction bool // text is a numerator, a slash and a denominator
}

// NewCell returns the cell of a value. A nil leaves it empty.
func NewCell(value any) Cell { return newCell(value, Text(value)) }

func newCell(value any, text string) Cell {
	if value == nil {
		return Cell{number: true}
	}
	c := Cell{text: text}
	switch x := value.(type) {
	case *big.Rat:
		c.number, c.fraction = true, x != nil && Typesets(x)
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

// lines returns the lines of the table as they are shown, headings included, and for each column
// whether it is aligned right.
func (g Grid) lines() (lines [][]Cell, right []bool) {
	lines = append([][]Cell{g.Header}, g.Rows...)
	if g.Across {
		turned := make([][]Cell, len(g.Header))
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
	for i := range g.Header {
		numbers := true
		for _, row := range g.Rows {
			numbers = numbers && row[i].number
		}
		right = append(right, numbers)
	}
	return lines, right
}

// HTML returns the table as HTML.
func (g Grid) HTML() string {
	var b strings.Builder
	b.WriteString(AsText + ` style="max-width:100%;overflow-x:auto" tabindex="0">`)
	if g.Title != "" {
		fmt.Fprintf(&b, `<div style="font-weight:600;margin-bottom:0.4em">%s</div>`, html.EscapeString(g.Title))
	}
	b.WriteString(`<table style="margin-left:0;table-layout:auto;font-size:1em;font-variant-numeric:tabular-nums">`)
	lines, right := g.lines()
	for i, line := range lines {
		heading := i == 0 && !g.Across
		if heading {
			b.WriteString("<thead>")
		}
		b.WriteString("<tr>")
		for j, c := range line {
			tag, scope := "td", ""
			if heading {
				tag, scope = "th", ` scope="col"`
			} else if g.Across && j == 0 {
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
	if g.Footer != "" {
		fmt.Fprintf(&b, "<div>%s</div>", html.EscapeString(g.Footer))
	}
	b.WriteString("</div>")
	return b.String()
}

func (c Cell) style(right bool) string {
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

func (c Cell) html() string {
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
func (g Grid) String() string {
	lines, right := g.lines()
	widths := make([]int, len(right))
	for _, line := range lines {
		for j, c := range line {
			widths[j] = max(widths[j], utf8.RuneCountInString(c.text))
		}
	}
	var out []string
	if g.Title != "" {
		out = append(out, g.Title)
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
	if g.Footer != "" {
		out = append(out, g.Footer)
	}
	return strings.Join(out, "\n")
}
