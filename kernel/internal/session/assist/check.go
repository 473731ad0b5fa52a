// Package assist answers questions about code that is being typed, from go/types.
package assist

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
)

// A Package is a compiled package.
type Package struct {
	ImportPath, Dir string
	Export          string          // the file of its archive, whose name changes with its content
	Files           func() []string // of its source, as far as the host has them
}

// Packages maps import paths to packages, and holds all that they import.
type Packages map[string]*Package

// A Checker type-checks programs, and keeps the packages that they import from
// one call to the next. The zero value is ready to use.
type Checker struct {
	fset     *token.FileSet
	compiled types.Importer
	// fromSource is used once a toolchain newer than this program has written
	// export data that it cannot read.
	fromSource map[string]*types.Package
	archives   map[string]string // the archive that each kept package came from
	pkgs       Packages
}

// Checked is a program with its types, as far as they can be told.
type Checked struct {
	Fset    *token.FileSet
	File    *ast.File
	Package *types.Package
	Info    *types.Info
	Errors  []error // a scanner.ErrorList, and each types.Error

	pkgs Packages
}

// Check type-checks one file, whose imports are among pkgs. It goes on after errors.
func (c *Checker) Check(source []byte, pkgs Packages) *Checked {
	c.use(pkgs)
	checked := c.check(source)
	if c.fromSource == nil && errors.Is(errors.Join(checked.Errors...), errUnreadable) {
		c.fromSource = make(map[string]*types.Package)
		checked = c.check(source)
	}
	return checked
}

// use forgets all packages if one has changed, or the file set has grown large.
func (c *Checker) use(pkgs Packages) {
	stale := c.fset == nil || c.fset.Base() > 1<<30
	for path, p := range pkgs {
		if archive, seen := c.archives[path]; seen && archive != p.Export {
			stale = true
		}
	}
	if stale {
		c.fset, c.archives = token.NewFileSet(), make(map[string]string)
		c.compiled = importer.ForCompiler(c.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(c.pkgs[path].Export) })
		clear(c.fromSource)
	}
	for path, p := range pkgs {
		c.archives[path] = p.Export
	}
	c.pkgs = pkgs
}

var errUnreadable = errors.New("unreadable export data")

func (c *Checker) check(source []byte) *Checked {
	checked := &Checked{Fset: c.fset, pkgs: c.pkgs, Info: &types.Info{
		Types:      make(map[ast.Expr]types.TypeAndValue),
		Defs:       make(map[*ast.Ident]types.Object),
		Uses:       make(map[*ast.Ident]types.Object),
		Selections: make(map[*ast.SelectorExpr]*types.Selection),
		Scopes:     make(map[ast.Node]*types.Scope),
	}}
	var err error
	if checked.File, err = parser.ParseFile(c.fset, "main.go", source, parser.ParseComments|parser.AllErrors|parser.SkipObjectResolution); err != nil {
		checked.Errors = append(checked.Errors, err)
	}
	config := types.Config{
		FakeImportC: true,
		Error:       func(err error) { checked.Errors = append(checked.Errors, err) },
		Importer: importerFunc(func(path string) (*types.Package, error) {
			pkg, err := c.importPackage(path)
			if errors.Is(err, errUnreadable) {
				checked.Errors = append(checked.Errors, err)
			}
			return pkg, err
		}),
	}
	checked.Package, _ = config.Check("main", c.fset, []*ast.File{checked.File}, checked.Info)
	return checked
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (c *Checker) importPackage(path string) (pkg *types.Package, err error) {
	p := c.pkgs[path]
	if p == nil {
		p = c.pkgs["vendor/"+path] // as the standard library imports it
	}
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case p == nil:
		return nil, fmt.Errorf("package %s is not available", path)
	case c.fromSource != nil:
		return c.importSource(p), nil
	}
	defer func() {
		if recover() != nil || err != nil { // the reader panics on an unknown version
			pkg, err = nil, errUnreadable
		}
	}()
	return c.compiled.Import(path)
}

// importSource checks a package's declarations, passing over what it cannot read.
func (c *Checker) importSource(p *Package) *types.Package {
	if pkg := c.fromSource[p.ImportPath]; pkg != nil {
		return pkg
	}
	var files []*ast.File
	for _, name := range p.Files() {
		if file, _ := parser.ParseFile(c.fset, name, nil, parser.SkipObjectResolution); file != nil {
			files = append(files, file)
		}
	}
	config := types.Config{IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}, Importer: importerFunc(c.importPackage)}
	c.fromSource[p.ImportPath], _ = config.Check(p.ImportPath, c.fset, files, nil)
	return c.fromSource[p.ImportPath]
}
