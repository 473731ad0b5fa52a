package draft

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// Inspect visits the nodes of a piece, each with the stack of those around it.
func (piece *Piece) Inspect(visit func(node ast.Node, stack []ast.Node) bool) {
	for _, root := range piece.Nodes {
		ast.PreorderStack(root, nil, visit)
	}
}

// A Use is an identifier that is not declared inside a function.
type Use struct {
	ID     *ast.Ident
	Member string // the y of x.y
	Called bool
}

// Refs returns the use as a declaration's Refs would hold it.
func (u Use) Refs() cell.Refs { return cell.Refs{u.ID.Name: strings.Fields(u.Member)} }

// Uses returns the uses in a piece.
func (f *Draft) Uses(piece *Piece) (uses []Use) {
	piece.Inspect(func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok || !f.isFree(id) {
			return true
		}
		u := Use{ID: id}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			if parent.Sel == id {
				return true
			}
			u.Member = parent.Sel.Name
		case *ast.CallExpr:
			u.Called = parent.Fun == id
		case *ast.KeyValueExpr:
			if parent.Key == id && hasFields(f.Info.TypeOf(stack[len(stack)-2].(ast.Expr))) {
				return true
			}
		}
		uses = append(uses, u)
		return true
	})
	return uses
}

func (f *Draft) isFree(id *ast.Ident) bool {
	if object := f.Info.Uses[id]; object != nil {
		_, isPackage := object.(*types.PkgName)
		return isPackage || object.Parent() == f.Pkg.Scope() || object.Parent() == types.Universe || f.IsImported(object)
	}
	// The checker passes over parts of an expression that has an undefined name; the parser does not.
	_, declares := f.Info.Defs[id]
	return !declares && (id.Obj == nil || f.Pkg.Scope().Lookup(id.Name) != nil && id.Obj.Pos() == f.Pkg.Scope().Lookup(id.Name).Pos())
}

// IsImported reports whether an object is declared at the top level of another package.
func (f *Draft) IsImported(object types.Object) bool {
	return object.Pkg() != nil && object.Pkg() != f.Pkg && object.Parent() == object.Pkg().Scope()
}

// hasFields reports whether the keys of a composite literal are fields, as far as can be told.
func hasFields(literal types.Type) bool {
	if literal == nil {
		return true
	}
	switch t := literal.Underlying().(type) {
	case *types.Pointer:
		return hasFields(t.Elem())
	case *types.Struct, *types.Basic:
		return true
	}
	return false
}

// PackageOf returns the path of the package that x.y takes y from, or "".
func (f *Draft) PackageOf(e ast.Expr) string {
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		id, _ := selector.X.(*ast.Ident)
		if name, ok := f.Info.Uses[id].(*types.PkgName); ok {
			return name.Imported().Path()
		}
	}
	return ""
}

// LocalTypes returns the names of the types that are declared inside functions.
func (f *Draft) LocalTypes() (names []string) {
	for _, object := range f.Info.Defs {
		if name, ok := object.(*types.TypeName); ok && name.Parent() != f.Pkg.Scope() {
			if _, isParameter := name.Type().(*types.TypeParam); !isParameter {
				names = append(names, name.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// TypeOf returns the type of a variable, which is invalid if it is not known.
func (f *Draft) TypeOf(id *ast.Ident) types.Type {
	if object := f.Info.ObjectOf(id); object != nil {
		return object.Type()
	}
	return types.Typ[types.Invalid]
}
