// Package draft type-checks a cell's file declaration by declaration, and edits it. It tells which
// declarations no longer compile and what each really uses. It does no I/O.
package draft

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// An Environment is what a draft needs of the toolchain.
type Environment interface {
	program.Catalog
	// Packages returns those of the given packages that can be read.
	Packages(paths []string) []*types.Package
}

// A Draft is a file of package main, checked as far as its errors allow, and the edits to make
// before the next check.
type Draft struct {
	Pieces []*Piece
	Pkg    *types.Package
	Info   *types.Info
	Blind  bool // an import could not be read, which leaves the types that use it unknown

	env    Environment
	known  []cell.Import
	source []byte
	fset   *token.FileSet
	edits  []edit
}

// A Piece is one declaration's part of a draft.
type Piece struct {
	Decl   *cell.Decl
	Free   cell.Refs // the names that may call for an import; nil if it names packages only by [Alias]
	Nodes  []ast.Decl
	Faults []types.Error

	text  string
	start token.Pos // 0 until it is checked
}

// New returns an empty draft, which may use the known imports without asking the catalog.
func New(env Environment, known []cell.Import) *Draft { return &Draft{env: env, known: known} }

// Add adds a declaration at the end.
func (f *Draft) Add(d *cell.Decl) *Piece {
	f.Pieces = append(f.Pieces, &Piece{Decl: d, text: program.Text(d)})
	return f.Pieces[len(f.Pieces)-1]
}

// Piece returns the piece of a declaration that the draft has.
func (f *Draft) Piece(d *cell.Decl) *Piece {
	return f.Pieces[slices.IndexFunc(f.Pieces, func(piece *Piece) bool { return piece.Decl == d })]
}

// Holds reports whether the draft has the declaration of a name.
func (f *Draft) Holds(name string) bool {
	return slices.ContainsFunc(f.Pieces, func(piece *Piece) bool { return slices.Contains(piece.Decl.Names, name) })
}

const (
	aliasPrefix = "_takeaway_package_"
	// Incell starts the paths of the packages that generated code calls. An alias has @ for it, since
	// the compiler loses count of the columns in a long line.
	Incell = "github.com/takeaway/takeaway/kernel/internal/incell/"
)

var aliasPattern = regexp.MustCompile(aliasPrefix + `([0-9a-f]+)`)

// Alias returns generated code's own name for a package, which no name of the user's hides. It
// holds the path, so it means the same in every cell and needs no import to be written.
func Alias(path string) string {
	return aliasPrefix + hex.EncodeToString([]byte(strings.Replace(path, Incell, "@", 1)))
}

// AliasesIn returns the imports that generated code needs.
func AliasesIn(text string) (imports []cell.Import) {
	for _, match := range aliasPattern.FindAllStringSubmatch(text, -1) {
		path, _ := hex.DecodeString(match[1])
		imports = append(imports, cell.Import{Name: match[0], Path: strings.Replace(string(path), "@", Incell, 1)})
	}
	return imports
}

// Unit makes the edits, and returns the pieces with the imports that they need.
func (f *Draft) Unit() (unit program.Unit, err error) {
	var aliases []cell.Import
	var users program.Unit
	for _, piece := range f.Pieces {
		if piece.start != 0 {
			piece.text, piece.start = f.Cut(piece.start, piece.start+token.Pos(len(piece.text))), 0
		}
		d := *piece.Decl
		d.Parts = []cell.Fragment{{Position: d.Start(), Text: piece.text}}
		unit.Decls, aliases = append(unit.Decls, &d), append(aliases, AliasesIn(piece.text)...)
		if piece.Free != nil {
			maps.DeleteFunc(piece.Free, func(name string, _ []string) bool { return strings.HasPrefix(name, aliasPrefix) })
			users.Decls = append(users.Decls, &cell.Decl{Names: d.Names, Refs: piece.Free})
		}
	}
	f.edits = nil // any that are left lie in pieces that were dropped
	unit.Imports, err = users.ChooseImports(f.known, f.env)
	slices.SortFunc(aliases, func(a, b cell.Import) int { return cmp.Compare(a.Path, b.Path) })
	unit.Imports = append(unit.Imports, slices.Compact(aliases)...)
	return unit, err
}

// Check makes the edits and type-checks the draft, unless it is as it was when last checked.
// Errors in the code are the pieces' Faults.
func (f *Draft) Check() error {
	if len(f.edits) == 0 && !slices.ContainsFunc(f.Pieces, func(piece *Piece) bool { return piece.start == 0 }) {
		return nil
	}
	unit, err := f.Unit()
	if err != nil {
		return err
	}
	f.fset, f.source = token.NewFileSet(), program.Unit{Imports: unit.Imports}.Render()
	for _, piece := range f.Pieces {
		piece.start, piece.Nodes, piece.Faults = token.Pos(f.fset.Base()+len(f.source)), nil, nil
		f.source = append(f.source, piece.text...)
	}
	syntax, err := parser.ParseFile(f.fset, "main.go", f.source, 0)
	if err != nil {
		return fmt.Errorf("cannot read the cell's program: %w", err)
	}
	for _, node := range syntax.Decls {
		piece := f.pieceAt(node.Pos())
		piece.Nodes = append(piece.Nodes, node)
	}

	packages := f.env.Packages(unit.Paths())
	f.Blind, f.Info = false, &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	config := types.Config{
		FakeImportC: true,
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if i := slices.IndexFunc(packages, func(pkg *types.Package) bool { return pkg.Path() == path }); i >= 0 {
				return packages[i], nil
			}
			f.Blind = true
			return nil, errors.New("it cannot be read")
		}),
		Error: func(err error) {
			// A message that starts with a tab adds a second place to the one before.
			if fault := err.(types.Error); !strings.HasPrefix(fault.Msg, "\t") {
				piece := f.pieceAt(fault.Pos)
				piece.Faults = append(piece.Faults, fault)
			}
		},
	}
	f.Pkg, _ = config.Check("main", f.fset, []*ast.File{syntax}, f.Info)
	return nil
}

func (f *Draft) pieceAt(pos token.Pos) *Piece {
	i, _ := slices.BinarySearchFunc(f.Pieces, pos+1, func(piece *Piece, pos token.Pos) int { return int(piece.start - pos) })
	if i == 0 {
		return &Piece{} // among the imports
	}
	return f.Pieces[i-1]
}

type importerFunc func(string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }
