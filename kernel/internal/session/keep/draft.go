package keep

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A draft is a cell's file while it is rewritten: checked as far as its errors allow, and with the
// edits to make before the next check. The errors are the compiler's to report.
type draft struct {
	pieces []*piece
	valid  map[link]bool // which of the links that were tried still compile

	// Of the variables that the statements make:
	madeAt    map[string]cell.Position // the last statement that does
	followers map[string]spelling      // the types of those that declarations use
	firstUse  map[string]cell.Position // and where

	source []byte
	fset   *token.FileSet
	pkg    *types.Package
	info   *types.Info
	blind  bool // an import could not be read, which leaves the types that use it unknown
	edits  []edit
}

// A piece is one declaration's part of a draft.
type piece struct {
	decl      *cell.Decl
	text      string
	free      cell.Refs                // the names that may call for an import
	variables map[string]cell.Position // the kept variables that it names, and where first

	start  token.Pos // 0 until it is checked
	nodes  []ast.Decl
	faults []types.Error
}

type edit struct {
	from, to token.Pos
	text     string
}

func (f *draft) add(d *cell.Decl) *piece {
	f.pieces = append(f.pieces, &piece{decl: d, text: program.Text(d)})
	return f.pieces[len(f.pieces)-1]
}

func (f *draft) piece(d *cell.Decl) *piece {
	return f.pieces[slices.IndexFunc(f.pieces, func(piece *piece) bool { return piece.decl == d })]
}

// generated returns a declaration that no user wrote.
func generated(text string, names ...string) *cell.Decl {
	return cell.Written(cell.Position{}, text, names...)
}

// unit makes the edits, and returns the pieces with the imports that they need.
func (p *Plan) unit() (unit program.Unit, err error) {
	var aliases []cell.Import
	var users program.Unit
	for _, piece := range p.pieces {
		if piece.start != 0 {
			piece.text, piece.start = p.cut(piece.start, piece.start+token.Pos(len(piece.text))), 0
		}
		d := *piece.decl
		d.Parts, d.Refs = []cell.Fragment{{Position: d.Start(), Text: piece.text}}, p.graph.Refs(piece.decl)
		unit.Decls, aliases = append(unit.Decls, &d), append(aliases, aliasesIn(piece.text)...)
		if user := (&cell.Decl{Refs: piece.free}); !p.isKept(piece.decl) {
			user.Names, users.Decls = d.Names, append(users.Decls, user)
		}
		maps.DeleteFunc(piece.free, func(name string, _ []string) bool { return strings.HasPrefix(name, packagePrefix) })
	}
	p.edits = nil // those that are left lie in pieces that were dropped
	unit.Imports, err = users.ChooseImports(p.Imports(), p.env)
	slices.SortFunc(aliases, func(a, b cell.Import) int { return cmp.Compare(a.Path, b.Path) })
	unit.Imports = append(unit.Imports, slices.Compact(aliases)...)
	return unit, err
}

// check makes the edits and type-checks the draft, unless it is as it was when last checked.
func (p *Plan) check() error {
	if len(p.edits) == 0 && !slices.ContainsFunc(p.pieces, func(piece *piece) bool { return piece.start == 0 }) {
		return nil
	}
	unit, err := p.unit()
	if err != nil {
		return err
	}
	f := p.draft
	f.fset, f.source = token.NewFileSet(), program.Unit{Imports: unit.Imports}.Render()
	for _, piece := range f.pieces {
		piece.start, piece.nodes, piece.faults = token.Pos(f.fset.Base()+len(f.source)), nil, nil
		f.source = append(f.source, piece.text...)
	}
	pieceAt := func(pos token.Pos) *piece {
		i, _ := slices.BinarySearchFunc(f.pieces, pos+1, func(piece *piece, pos token.Pos) int { return int(piece.start - pos) })
		if i == 0 {
			return &piece{} // among the imports
		}
		return f.pieces[i-1]
	}
	syntax, err := parser.ParseFile(f.fset, "main.go", f.source, 0)
	if err != nil {
		return fmt.Errorf("cannot read the cell's program: %w", err)
	}
	for _, node := range syntax.Decls {
		piece := pieceAt(node.Pos())
		piece.nodes = append(piece.nodes, node)
	}

	packages := p.env.Packages(unit.Paths())
	f.blind, f.info = false, &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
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
			fault := err.(types.Error)
			// A message that starts with a tab adds a second place to the one before.
			if piece := pieceAt(fault.Pos); !strings.HasPrefix(fault.Msg, "\t") && (piece.decl != p.Main || !isUnused(fault.Msg)) {
				piece.faults = append(piece.faults, fault)
			}
		},
	}
	f.pkg, _ = config.Check(mainPath, f.fset, []*ast.File{syntax}, f.info)
	return nil
}

// isUnused reports whether an error is of the kind that the rewriting itself mends.
func isUnused(message string) bool {
	return strings.Contains(message, "and not used") || strings.HasSuffix(message, "is not used")
}

type importerFunc func(string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// inspect visits the nodes of a piece, each with the stack of those around it.
func (piece *piece) inspect(visit func(node ast.Node, stack []ast.Node) bool) {
	for _, root := range piece.nodes {
		ast.PreorderStack(root, nil, visit)
	}
}

// at returns the place in its cell of a position in the file.
func (f *draft) at(pos token.Pos) cell.Position {
	p := f.fset.Position(pos)
	return cell.Position{Label: p.Filename, Line: p.Line, Col: p.Column}
}

// place returns a line directive that gives what follows it the place of pos.
func (f *draft) place(pos token.Pos) string {
	if at := f.at(pos); at.Col > 0 {
		return fmt.Sprintf("/*line %s:%d:%d*/", at.Label, at.Line, at.Col)
	}
	return ""
}

func (f *draft) replace(node ast.Node, text string) {
	f.edits = append(f.edits, edit{node.Pos(), node.End(), text})
}

// insert adds text at pos, after what was inserted there before.
func (f *draft) insert(pos token.Pos, text string) { f.edits = append(f.edits, edit{pos, pos, text}) }

// cut returns a part of the source with its edits made, and uses those up. A line directive after
// each puts what follows back in its place, so errors and stack traces name the cell's own columns.
func (f *draft) cut(from, to token.Pos) string {
	inside := func(e edit) bool { return from <= e.from && e.to <= to }
	edits := filter(f.edits, inside)
	f.edits = slices.DeleteFunc(f.edits, inside)
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var text strings.Builder
	for _, e := range append(edits, edit{to, to, ""}) {
		text.Write(f.source[from-1 : e.from-1]) // the file set holds only this file, from position 1
		if from = e.to; e.text != "" {
			text.WriteString(e.text + f.place(e.to))
		}
	}
	return text.String()
}
