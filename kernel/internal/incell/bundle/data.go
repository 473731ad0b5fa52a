package bundle

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Digits is how many significant digits of a float stand in a table of data.
var Digits = 6

const (
	smallMap = 12 // a map of up to so many entries reads well as a line
	whole    = 30 // up to so many rows, or columns, are all shown
	ends     = 10 // of more, so many at each end
	maxCell  = 60 // characters
)

// asData returns a value's table or drawing if it is data of a shape that has one, and else nil.
// It names methods only by constants, so that the linker can still drop all others.
func asData(v reflect.Value) any {
	if draw := v.MethodByName("WriterTo"); isGonumPlot(v) && draw.IsValid() {
		return gonumPlot{draw}
	}
	if m, ok := v.Interface().(interface{ Dims() (int, int) }); ok {
		if at := v.MethodByName("At"); at.IsValid() && takesTwoInts(at.Type()) {
			rows, columns := m.Dims()
			return tabulate(rows, strconv.Itoa, columns, strconv.Itoa, func(i, j int) reflect.Value {
				return at.Call([]reflect.Value{reflect.ValueOf(i), reflect.ValueOf(j)})[0]
			})
		}
	}
	if v = reflect.Indirect(v); printsItself(v.Type()) {
		return nil
	}
	switch kind := v.Kind(); {
	case (kind == reflect.Slice || kind == reflect.Array) && v.Len() > 0:
		return tabulateItems(addressable(v).Index, v.Len(), v.Type().Elem(), strconv.Itoa, "")
	case kind == reflect.Map && v.Len() > smallMap:
		entries := outerEntries(v, whole)
		entry := func(i int) entry {
			if i >= whole {
				i -= v.Len() - len(entries)
			}
			return entries[i]
		}
		key := func(i int) string { return Text(entry(i).key.Interface()) }
		return tabulateItems(func(i int) reflect.Value { return entry(i).value }, v.Len(), v.Type().Elem(), key, "value")
	}
	return nil
}

func takesTwoInts(f reflect.Type) bool {
	return f.NumIn() == 2 && f.NumOut() == 1 && f.In(0) == reflect.TypeFor[int]() && f.In(1) == f.In(0)
}

func printsItself(t reflect.Type) bool {
	switch reflect.New(t).Interface().(type) {
	case fmt.Formatter, fmt.Stringer, error:
		return true
	}
	return false
}

// tabulateItems gives each of n items of type t a row. A struct has a column for each field, and a list for
// each element. Any other item stands under the heading single; if that is empty, there is no table.
func tabulateItems(item func(int) reflect.Value, n int, t reflect.Type, label func(int) string, single string) any {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch kind := t.Kind(); {
	case printsItself(t):
	case kind == reflect.Struct && t.NumField() > 0:
		return tabulate(n, label, t.NumField(), func(j int) string { return t.Field(j).Name }, func(i, j int) reflect.Value {
			if row := reflect.Indirect(item(i)); row.IsValid() {
				return fieldOf(addressable(row), j)
			}
			return item(i)
		})
	case (kind == reflect.Slice || kind == reflect.Array) && single == "" && t.Elem().Kind() != reflect.Uint8:
		length := func(i int) int {
			if row := reflect.Indirect(item(i)); row.IsValid() {
				return row.Len()
			}
			return 0
		}
		columns := 0
		for i := range n {
			columns = max(columns, length(i))
		}
		return tabulate(n, label, columns, strconv.Itoa, func(i, j int) reflect.Value {
			if j >= length(i) {
				return reflect.Value{}
			}
			return reflect.Indirect(item(i)).Index(j)
		})
	}
	if single == "" {
		return nil
	}
	return tabulate(n, label, 1, func(int) string { return single }, func(i, _ int) reflect.Value { return item(i) })
}

// tabulate makes a table with a label before each row. Of many rows or columns it shows the ends, and then its size.
func tabulate(rows int, label func(int) string, columns int, heading func(int) string, at func(i, j int) reflect.Value) Grid {
	const gap = -1
	shown := func(n int) (indexes []int) {
		for i := 0; i < n; i++ {
			if n > whole && i == ends {
				indexes, i = append(indexes, gap), n-ends
			}
			indexes = append(indexes, i)
		}
		return indexes
	}
	dots := NewCell("…")
	line := func(first Cell, cell func(j int) Cell) []Cell {
		cells := []Cell{first}
		for _, j := range shown(columns) {
			if j == gap {
				cells = append(cells, dots)
			} else {
				cells = append(cells, cell(j))
			}
		}
		return cells
	}
	g := Grid{Header: line(NewCell(nil), func(j int) Cell { return NewCell(heading(j)) })}
	for _, i := range shown(rows) {
		if i == gap {
			g.Rows = append(g.Rows, slices.Repeat([]Cell{dots}, len(g.Header)))
		} else {
			g.Rows = append(g.Rows, line(dataCell(reflect.ValueOf(label(i))), func(j int) Cell { return dataCell(at(i, j)) }))
		}
	}
	if columns == 1 && rows > whole {
		g.Footer = fmt.Sprint(rows, " rows")
	} else if max(rows, columns) > whole || min(rows, columns) == 0 {
		g.Footer = fmt.Sprintf("%d rows × %d columns", rows, columns)
	}
	return g
}

// dataCell is NewCell for reading: floats are rounded, a day has no time, and a text has one short line.
func dataCell(v reflect.Value) Cell {
	if !v.IsValid() {
		return NewCell(nil)
	}
	text := strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(roundedText(v, Digits))
	if v.Type().String() == "time.Time" {
		text = strings.TrimSuffix(text, " 00:00:00 +0000 UTC")
	}
	if letters := []rune(text); len(letters) > maxCell {
		return Cell{text: string(letters[:maxCell]) + "…"}
	}
	return newCell(v.Interface(), text)
}
