package cell

import "go/ast"

// Refs holds the names that some code takes from outside itself. For a name x it
// lists every y in an x.y, which is how a package would be used. It may hold too
// much: the key in T{key: 1} could be a field or a constant.
type Refs map[string][]string

// Add adds the names in other.
func (r Refs) Add(other Refs) {
	for name, members := range other {
		r[name] = append(r[name], members...)
	}
}

// refsOf collects the names that the nodes use and do not declare locally.
func refsOf(file *ast.File, nodes ...ast.Node) Refs {
	refs := Refs{}
	free := func(id *ast.Ident) bool {
		// The parser's own scopes suffice here, and types are not yet known.
		return id.Name != "_" && (id.Obj == nil || id.Obj == file.Scope.Lookup(id.Name))
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok && free(id) {
				refs[id.Name] = append(refs[id.Name], node.Sel.Name)
			}
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			if _, seen := refs[node.Name]; !seen && free(node) {
				refs[node.Name] = nil
			}
		}
		return true
	}
	for _, node := range nodes {
		ast.Inspect(node, visit)
	}
	return refs
}
