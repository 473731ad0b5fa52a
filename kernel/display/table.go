package display

import (
	"errors"
	"fmt"

	"github.com/takeaway/takeaway/kernel/internal/incell/bundle"
)

// maxRows is how many rows a table shows. It counts the others.
const maxRows = 2000

// A Table is rows of values under headings, for [Show]. A value appears as Show's text for it, never
// as markup; fractions are typeset and numbers are aligned right. A table shows its first 2,000 rows
// and says how many more there are.
type Table struct {
	grid    bundle.Grid
	omitted uint64
	err     error
}

// NewTable returns an empty table with one column for each heading.
func NewTable(headings ...string) *Table {
	t := &Table{}
	for _, heading := range headings {
		t.grid.Header = append(t.grid.Header, bundle.NewCell(heading))
	}
	return t
}

// Title sets the line above the table, and returns t.
func (t *Table) Title(title string) *Table {
	t.grid.Title = title
	return t
}

// Across turns the table on its side, with the headings down the left and a column for each row, and
// returns t. It suits many short rows.
func (t *Table) Across() *Table {
	t.grid.Across = true
	return t
}

// Add adds a row of one value for each heading, and returns t. A nil leaves its cell empty.
func (t *Table) Add(values ...any) *Table {
	switch {
	case t.err != nil:
	case len(values) != len(t.grid.Header):
		t.err = fmt.Errorf("display: row %d of the table has %d values for %d headings",
			uint64(len(t.grid.Rows))+t.omitted+1, len(values), len(t.grid.Header))
	case len(t.grid.Rows) == maxRows:
		t.omitted++
	default:
		row := make([]bundle.Cell, len(values))
		for i, value := range values {
			row[i] = bundle.NewCell(value)
		}
		t.grid.Rows = append(t.grid.Rows, row)
	}
	return t
}

// Rows adds row(i) for each i from first to last, both included, and returns t.
func (t *Table) Rows(first, last int, row func(i int) []any) *Table {
	if row == nil && t.err == nil {
		t.err = errors.New("display: the function given to the table's Rows is nil")
	}
	for i := first; i <= last && t.err == nil; i++ {
		if len(t.grid.Rows) == maxRows {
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

// HTML returns the table as HTML. The error is that of a row of the wrong length, or of a nil function.
func (t *Table) HTML() (string, error) {
	if t.err != nil {
		return "", t.err
	}
	return t.shown().HTML(), nil
}

// String returns the table as aligned plain text.
func (t *Table) String() string {
	if t.err != nil {
		return t.err.Error()
	}
	return t.shown().String()
}

func (t *Table) shown() bundle.Grid {
	grid := t.grid
	if t.omitted > 0 {
		grid.Footer = fmt.Sprintf("… %d more rows", t.omitted)
	}
	return grid
}

// SetDigits sets how many significant digits of a float stand in the table that [Show] makes of a slice,
// a map or a matrix. It starts at 6, and 17 shows all. The digits before the point are never rounded.
func SetDigits(n int) {
	if n < 1 {
		panic(fmt.Sprintf("display.SetDigits: a number needs at least one digit, not %d", n))
	}
	bundle.Digits = n
}
