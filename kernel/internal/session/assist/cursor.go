package assist

import (
	"go/ast"
	"go/token"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// enclosing returns the nodes around a place in a cell, the innermost last.
// A node's end counts as inside it.
func (c *Checked) enclosing(at cell.Position) []ast.Node {
	// compare is negative for a position before at, and false for another cell's.
	compare := func(pos token.Pos) (int, bool) {
		p := c.Fset.Position(pos)
		if p.Line != at.Line {
			return p.Line - at.Line, p.Filename == at.Label
		}
		return p.Column - at.Col, p.Filename == at.Label
	}
	var path []ast.Node
	ast.PreorderStack(c.File, nil, func(node ast.Node, stack []ast.Node) bool {
		// Only expressions are sure to start and end in text that the user wrote.
		if _, ok := node.(ast.Expr); ok && len(stack) >= len(path) {
			start, here := compare(node.Pos())
			end, _ := compare(node.End())
			if here && start <= 0 && end >= 0 {
				path = append(append(path[:0], stack...), node)
			}
		}
		return true
	})
	return path
}

// lastOf returns the node so many steps out from the innermost, if it is a T.
func lastOf[T ast.Node](path []ast.Node, steps int) (node T, ok bool) {
	if steps < len(path) {
		node, ok = path[len(path)-1-steps].(T)
	}
	return node, ok
}
