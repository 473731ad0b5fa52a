package draft

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

type edit struct {
	from, to token.Pos
	text     string
}

// At returns the place in its cell of a position in the file.
func (f *Draft) At(pos token.Pos) cell.Position {
	p := f.fset.Position(pos)
	return cell.Position{Label: p.Filename, Line: p.Line, Col: p.Column}
}

// Place returns a line directive that gives what follows it the place of pos.
func (f *Draft) Place(pos token.Pos) string {
	if at := f.At(pos); at.Col > 0 {
		return fmt.Sprintf("/*line %s:%d:%d*/", at.Label, at.Line, at.Col)
	}
	return ""
}

// Replace puts text in the place of a node.
func (f *Draft) Replace(node ast.Node, text string) {
	f.edits = append(f.edits, edit{node.Pos(), node.End(), text})
}

// Insert adds text at pos, after what was inserted there before.
func (f *Draft) Insert(pos token.Pos, text string) { f.edits = append(f.edits, edit{pos, pos, text}) }

// Cut returns a part of the source with its edits made, and uses those up. A line directive after
// each puts what follows back in its place, so errors and stack traces name the cell's own columns.
func (f *Draft) Cut(from, to token.Pos) string {
	inside := func(e edit) bool { return from <= e.from && e.to <= to }
	edits := slices.DeleteFunc(slices.Clone(f.edits), func(e edit) bool { return !inside(e) })
	f.edits = slices.DeleteFunc(f.edits, inside)
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var text strings.Builder
	for _, e := range append(edits, edit{to, to, ""}) {
		text.Write(f.source[from-1 : e.from-1]) // the file set holds only this file, from position 1
		if from = e.to; e.text != "" {
			text.WriteString(e.text + f.Place(e.to))
		}
	}
	return text.String()
}
