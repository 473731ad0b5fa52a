package assist

import (
	"go/ast"
	"go/types"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Match is a name that could be typed.
type Match struct {
	Text string
	Kind string // "const", "var", "type", "func", "field", "package", "keyword" or "command"
}

// Complete lists the names that could stand in place of the identifier at a
// place in a cell. It also reports whether any name may stand there, such as a
// keyword or a package, as opposed to only a member of something.
func (c *Checked) Complete(at cell.Position) (matches []Match, anyName bool) {
	path := c.enclosing(at)
	id, ok := lastOf[*ast.Ident](path, 0)
	if !ok {
		return nil, false // in a string or a comment
	}
	var objects []types.Object
	if selector, ok := lastOf[*ast.SelectorExpr](path, 1); ok && selector.Sel == id {
		objects = c.members(selector.X)
	} else {
		objects, anyName = append(c.literalFields(path, id), c.inScope(id)...), true
	}
	for _, object := range objects {
		if name := object.Name(); name != "_" && object != c.Info.Defs[id] && (object.Exported() || object.Pkg() == nil || object.Pkg() == c.Package) {
			matches = append(matches, Match{name, kindOf(object)})
		}
	}
	return matches, anyName
}

func (c *Checked) inScope(id *ast.Ident) (objects []types.Object) {
	innermost := c.Package.Scope().Innermost(id.Pos())
	if innermost == nil {
		innermost = c.Package.Scope()
	}
	for scope := innermost; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if _, object := innermost.LookupParent(name, id.Pos()); object != nil && name != "main" {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

// members lists what may follow "x.".
func (c *Checked) members(x ast.Expr) (objects []types.Object) {
	if id, ok := x.(*ast.Ident); ok {
		if name, ok := c.Info.Uses[id].(*types.PkgName); ok {
			scope := name.Imported().Scope()
			for _, name := range scope.Names() {
				objects = append(objects, scope.Lookup(name))
			}
			return objects
		}
	}
	t := c.Info.TypeOf(x)
	if t == nil {
		return nil
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for selection := range types.NewMethodSet(receiver).Methods() {
			objects = append(objects, selection.Obj())
		}
	}
	return append(objects, fields(t, make(map[*types.Struct]bool))...)
}

// fields lists a struct's fields and, if seen is not nil, the promoted ones.
func fields(t types.Type, seen map[*types.Struct]bool) (objects []types.Object) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, ok := t.Underlying().(*types.Struct)
	if !ok || seen[s] {
		return nil
	}
	for field := range s.Fields() {
		objects = append(objects, field)
		if field.Embedded() && seen != nil {
			seen[s] = true
			objects = append(objects, fields(field.Type(), seen)...)
		}
	}
	return objects
}

// literalFields lists the keys that id may be, if it is in a struct literal.
func (c *Checked) literalFields(path []ast.Node, id *ast.Ident) []types.Object {
	steps := 1
	if pair, ok := lastOf[*ast.KeyValueExpr](path, 1); ok && pair.Key == id {
		steps = 2
	}
	if literal, ok := lastOf[*ast.CompositeLit](path, steps); ok && literal.Type != id {
		if t := c.Info.TypeOf(literal); t != nil {
			return fields(t, nil)
		}
	}
	return nil
}

func kindOf(object types.Object) string {
	switch object := object.(type) {
	case *types.Const, *types.Nil:
		return "const"
	case *types.TypeName:
		return "type"
	case *types.Func, *types.Builtin:
		return "func"
	case *types.PkgName:
		return "package"
	case *types.Var:
		if object.IsField() {
			return "field"
		}
	}
	return "var"
}
