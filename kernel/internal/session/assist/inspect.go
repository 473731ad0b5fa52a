package assist

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// Inspect describes the name at a place in a cell, or else the function whose
// arguments stand there: its declaration, and then its doc comment. It returns
// "" if there is none. Go's predeclared names are documented under goroot.
func (c *Checked) Inspect(at cell.Position, goroot string) string {
	for _, node := range slices.Backward(c.enclosing(at)) {
		if object := c.Info.ObjectOf(nameOf(node)); object != nil {
			return strings.TrimSpace(c.describe(object, goroot))
		}
	}
	return ""
}

// nameOf returns the identifier that node is, or that it calls.
func nameOf(node ast.Node) *ast.Ident {
	switch node := node.(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.CallExpr:
		if index, ok := node.Fun.(*ast.IndexExpr); ok {
			return nameOf(index.X)
		}
		return nameOf(node.Fun)
	}
	return nil
}

func (c *Checked) describe(object types.Object, goroot string) string {
	signature := types.ObjectString(object, func(p *types.Package) string {
		if p == c.Package {
			return ""
		}
		return p.Name()
	})
	if constant, ok := object.(*types.Const); ok {
		signature += " = " + constant.Val().String()
	}
	fset := token.NewFileSet()
	parse := func(name string, mode parser.Mode) *ast.File {
		file, _ := parser.ParseFile(fset, name, nil, mode|parser.ParseComments|parser.SkipObjectResolution)
		return cmp.Or(file, &ast.File{Name: &ast.Ident{}})
	}
	var doc *ast.CommentGroup
	if name, ok := object.(*types.PkgName); ok {
		if p := c.pkgs[name.Imported().Path()]; p != nil {
			for _, file := range p.Files() {
				doc = cmp.Or(doc, parse(file, parser.PackageClauseOnly).Doc)
			}
		}
	} else if object.Pkg() == nil {
		builtins := parse(filepath.Join(goroot, "src", "builtin", "builtin.go"), 0)
		doc = docOf(builtins, func(id *ast.Ident) bool { return id.Name == object.Name() })
		for _, decl := range builtins.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == object.Name() {
				signature = "func " + f.Name.Name + strings.TrimPrefix(types.ExprString(f.Type), "func")
			}
		}
	} else if object.Pkg() == c.Package {
		doc = docOf(c.File, func(id *ast.Ident) bool { return id.Pos() == object.Pos() })
	} else if p := c.pkgs[object.Pkg().Path()]; p != nil {
		at := c.Fset.Position(object.Pos())
		doc = docOf(parse(filepath.Join(p.Dir, filepath.Base(at.Filename)), 0), func(id *ast.Ident) bool {
			return id.Name == object.Name() && fset.Position(id.Pos()).Line == at.Line
		})
	}
	return signature + "\n\n" + doc.Text()
}

// docOf returns the comment of the first declaration whose name is the one sought.
func docOf(file *ast.File, sought func(*ast.Ident) bool) (doc *ast.CommentGroup) {
	var group *ast.GenDecl
	for node := range ast.Preorder(file) {
		var names []*ast.Ident
		switch node := node.(type) {
		case *ast.GenDecl:
			group = node
		case *ast.FuncDecl:
			names, doc = []*ast.Ident{node.Name}, node.Doc
		case *ast.TypeSpec:
			names, doc = []*ast.Ident{node.Name}, cmp.Or(node.Doc, node.Comment, group.Doc)
		case *ast.ValueSpec:
			names, doc = node.Names, cmp.Or(node.Doc, node.Comment, group.Doc)
		case *ast.Field:
			names, doc = node.Names, cmp.Or(node.Doc, node.Comment)
		}
		if slices.ContainsFunc(names, sought) {
			return doc
		}
	}
	return nil
}
