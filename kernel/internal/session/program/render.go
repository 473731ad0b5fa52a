package program

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// GeneratedLabel is the file name, in errors and stack traces, of code that no
// user wrote.
const GeneratedLabel = "takeaway-generated"

// Render returns the unit as a file of package main. Line directives give each
// fragment its place in its cell, so the compiler and the runtime name the cell
// themselves. A generated fragment takes GeneratedLabel if it starts a line of
// a declaration; otherwise it goes on from the place before it.
func (u Unit) Render() []byte {
	var w writer
	for _, line := range u.Settings {
		w.WriteString(line + "\n")
	}
	w.WriteString("package main\n")
	for _, imp := range u.Imports {
		w.WriteString("\n")
		if pre := imp.Preamble; pre.Text != "" {
			// A directive that touched the comment would become a line of C.
			if pre.Line > 1 {
				fmt.Fprintf(&w, "//line %s:%d\n\n", pre.Label, pre.Line-1)
			}
			w.WriteString(pre.Text + "\nimport \"C\"\n")
			continue
		}
		w.write(cell.Generated("import "))
		w.write(cell.Fragment{Position: imp.Position, Text: strings.TrimSpace(imp.Name + " " + strconv.Quote(imp.Path))})
		w.WriteString("\n")
	}
	for _, d := range u.Decls {
		w.WriteString(Text(d))
	}
	return w.Bytes()
}

// Text returns a declaration as [Unit.Render] writes it.
func Text(d *cell.Decl) string {
	var w writer
	w.WriteString("\n")
	for _, part := range d.Parts {
		w.write(part)
	}
	return w.String() + "\n"
}

type writer struct{ bytes.Buffer }

func (w *writer) write(f cell.Fragment) {
	if f.Label == "" && strings.HasPrefix(f.Text, "\n") {
		w.WriteByte('\n')
		f.Text = f.Text[1:]
	}
	startsLine := bytes.HasSuffix(w.Bytes(), []byte("\n"))
	switch {
	case f.Text == "":
	case f.Label == "" && startsLine:
		fmt.Fprintf(w, "//line %s:1\n", GeneratedLabel)
	case f.Label == "":
	case startsLine:
		fmt.Fprintf(w, "//line %s:%d:%d\n", f.Label, f.Line, f.Col)
	default:
		fmt.Fprintf(w, "/*line %s:%d:%d*/", f.Label, f.Line, f.Col)
	}
	w.WriteString(f.Text)
}
