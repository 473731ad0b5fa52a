package keep

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A file is a cell's rendered program, checked as far as its errors allow, and the edits to make
// to it. The errors are the compiler's to report.
type file struct {
	source []byte
	fset   *token.FileSet
	syntax *ast.File
	pkg    *types.Package
	info   *types.Info
	faults []token.Pos
	// blind is whether an import could not be read, which leaves the types that use it unknown.
	blind bool
	edits []edit
}

type edit struct {
	from, to token.Pos
	text     string
}

func check(source []byte, env Environment) (*file, error) {
	f := &file{source: source, fset: token.NewFileSet()}
	var err error
	if f.syntax, err = parser.ParseFile(f.fset, "main.go", source, parser.ParseComments); err != nil {
		return nil, fmt.Errorf("cannot read the cell's program: %w", err)
	}
	packages := env.Packages(importPaths(f.syntax))
	f.info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{},
	}
	config := types.Config{
		FakeImportC: true,
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if i := slices.IndexFunc(packages, func(pkg *types.Package) bool { return pkg.Path() == path }); i >= 0 {
				return packages[i], nil
			}
			f.blind = true
			return nil, errors.New("it cannot be read")
		}),
		Error: func(err error) {
			if fault, ok := err.(types.Error); ok && !isUnused(fault.Msg) {
				f.faults = append(f.faults, fault.Pos)
			}
		},
	}
	f.pkg, _ = config.Check(mainPath, f.fset, []*ast.File{f.syntax}, f.info)
	return f, nil
}

// isUnused reports whether an error is of the kind that the rewriting itself mends.
func isUnused(message string) bool {
	return strings.Contains(message, "and not used") || strings.HasSuffix(message, "is not used")
}

type importerFunc func(string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func importPaths(syntax *ast.File) []string {
	var paths []string
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (f *file) faulty(node ast.Node) bool {
	return slices.ContainsFunc(f.faults, func(pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() })
}

// at returns the place in its cell of a position in the file.
func (f *file) at(pos token.Pos) cell.Position {
	p := f.fset.Position(pos)
	return cell.Position{Label: p.Filename, Line: p.Line, Col: p.Column}
}

// function returns the top-level function with a name, or nil.
func (f *file) function(name string) *ast.FuncDecl {
	for _, decl := range f.syntax.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == name && fn.Body != nil {
			return fn
		}
	}
	return nil
}

func (f *file) replace(node ast.Node, text string) {
	f.edits = append(f.edits, edit{node.Pos(), node.End(), text})
}

// insert adds text at pos, after what was inserted there before.
func (f *file) insert(pos token.Pos, text string) { f.edits = append(f.edits, edit{pos, pos, text}) }

// addImports adds imports to the file.
func (f *file) addImports(imports []cell.Import) {
	var text strings.Builder
	for _, imp := range imports {
		fmt.Fprintf(&text, "import %s %q\n", imp.Name, imp.Path)
	}
	pos := f.syntax.Name.End()
	f.edits = slices.Insert(f.edits, 0, edit{pos, pos, generatedLines(text.String())}) // before whatever else goes there
}

// prepend adds declarations before all others but the imports.
func (f *file) prepend(text string) {
	pos := f.syntax.Name.End()
	for _, decl := range f.syntax.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			pos = group.End()
		}
	}
	f.insert(pos, generatedLines(text))
}

// append adds declarations after all others.
func (f *file) append(text string) { f.insert(f.syntax.FileEnd, generatedLines(text)) }

func generatedLines(text string) string { return "\n//line " + program.GeneratedLabel + ":1\n" + text }

// edited returns the source with the edits made. A line directive after each puts what follows
// back in its place, so errors and stack traces name the cell's own lines and columns.
func (f *file) edited() []byte {
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var out []byte
	done := 0
	for _, e := range f.edits {
		out = append(append(out, f.source[done:e.from-f.syntax.FileStart]...), e.text...)
		done = int(e.to - f.syntax.FileStart)
		if at := f.at(e.to); at.Col > 0 && !strings.HasSuffix(e.text, "\n") {
			out = fmt.Appendf(out, "/*line %s:%d:%d*/", at.Label, at.Line, at.Col)
		}
	}
	return append(out, f.source[done:]...)
}

// generatedDecl returns a declaration that no user wrote, which needs the named ones.
func generatedDecl(text string, needs []string) *cell.Decl {
	d := &cell.Decl{Kind: token.VAR, Parts: []cell.Fragment{cell.Generated(text)}, Refs: cell.Refs{}}
	for _, name := range needs {
		d.Refs[name] = nil
	}
	return d
}
