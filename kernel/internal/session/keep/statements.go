package keep

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

func (p *Plan) mainBody() *ast.BlockStmt { return p.Piece(p.Main).Nodes[0].(*ast.FuncDecl).Body }

// topLevel returns the statements of func main, and those in the blocks that the kernel has put there.
func (p *Plan) topLevel() (found []ast.Stmt) {
	var collect func([]ast.Stmt)
	collect = func(list []ast.Stmt) {
		for _, statement := range list {
			if block, isBlock := statement.(*ast.BlockStmt); isBlock && !p.isBare(statement) {
				collect(block.List)
			} else {
				found = append(found, statement)
			}
		}
	}
	collect(p.mainBody().List)
	return found
}

// statements returns the cell's statements outside functions, which the draft has in its func main.
func (p *Plan) statements() []ast.Stmt { return filter(p.topLevel(), p.isBare) }

func (p *Plan) isBare(statement ast.Stmt) bool { return p.starts[p.At(statement.Pos())] }

// isDefined reports whether one of those statements makes an object.
func (p *Plan) isDefined(object types.Object) bool {
	return p.made[object.Name()] != nil && slices.ContainsFunc(p.statements(), func(s ast.Stmt) bool {
		return slices.ContainsFunc(definedBy(s), func(id *ast.Ident) bool { return p.Info.Defs[id] == object })
	})
}

// definedBy returns the names on the left of a := statement or a var line.
func definedBy(statement ast.Stmt) (names []*ast.Ident) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		for _, left := range s.Lhs {
			if id, ok := left.(*ast.Ident); ok && s.Tok == token.DEFINE {
				names = append(names, id)
			}
		}
	case *ast.DeclStmt:
		if spec, ok := s.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec); ok {
			names = spec.Names
		}
	}
	return filter(names, func(id *ast.Ident) bool { return id.Name != "_" && !strings.HasPrefix(id.Name, prefix) })
}

func isVarLine(statement ast.Stmt) bool {
	_, ok := statement.(*ast.DeclStmt)
	return ok
}

// isUnused reports whether a fault in func main is of the kind that the rewriting itself mends.
func isUnused(fault types.Error) bool {
	return strings.Contains(fault.Msg, "and not used") || strings.HasSuffix(fault.Msg, "is not used")
}

// hasFault reports whether a piece has a fault of any other kind.
func hasFault(piece *draft.Piece) bool {
	return slices.ContainsFunc(piece.Faults, func(e types.Error) bool { return !isUnused(e) })
}

// checkDefinitions refuses a statement that could not mean what it seems to.
func (p *Plan) checkDefinitions() error {
	for _, statement := range p.statements() {
		for labelled, ok := statement.(*ast.LabeledStmt); ok; labelled, ok = labelled.Stmt.(*ast.LabeledStmt) {
			if names := definedBy(labelled.Stmt); len(names) > 0 {
				return &cell.Error{Position: p.At(names[0].Pos()), Message: fmt.Sprintf(
					"%s cannot be kept from a line that has a label: put a semicolon after the label", names[0].Name)}
			}
		}
		for _, id := range definedBy(statement) {
			if d := p.Program.Find(id.Name); d != nil && d.Kind == token.TYPE {
				return &cell.Error{Position: p.At(id.Pos()), Message: fmt.Sprintf(
					"%s is a type: give the variable another name, or forget the type with %%rm %[1]s", id.Name)}
			}
		}
	}
	return nil
}

// openBlocks lets a statement make a name anew within one cell, by opening a block where Go would
// object, and checks the draft. A := with some names new means what it means in Go, unless the types
// of the others forbid that.
func (p *Plan) openBlocks() error {
	for opened := map[int]bool{}; ; {
		if err := p.Check(); err != nil {
			return err
		}
		statements, inScope, next := p.statements(), map[string]bool{}, -1
		for i, statement := range statements {
			if opened[i] {
				clear(inScope)
			}
			names := definedBy(statement)
			old := filter(names, func(id *ast.Ident) bool { return inScope[id.Name] })
			faulty := slices.ContainsFunc(p.Piece(p.Main).Faults, func(e types.Error) bool {
				return statement.Pos() <= e.Pos && e.Pos < statement.End() && !isUnused(e)
			})
			if len(old) > 0 && (len(old) == len(names) || isVarLine(statement) || faulty && next < 0) {
				next, opened[i] = i, true
				p.Insert(statement.Pos(), generatedPlace+"{")
				p.Insert(p.mainBody().Rbrace, "}")
				clear(inScope)
			}
			for _, id := range names {
				inScope[id.Name] = true
			}
		}
		if next < 0 {
			return nil
		}
	}
}

// defineKept makes each variable a kept one as soon as its statement has run.
func (p *Plan) defineKept(statements []ast.Stmt) {
	for _, statement := range statements {
		var code strings.Builder
		for _, id := range definedBy(statement) {
			code.WriteString("; " + p.define(id.Name, p.TypeOf(id), false))
			if p.Holds(followPrefix + id.Name) {
				place := "nil"
				if spellVariable(p.made[id.Name].typ) == spellVariable(p.TypeOf(id)) {
					place = "&" + id.Name
				}
				fmt.Fprintf(&code, "; %s = %s", placePrefix+id.Name, place)
			}
		}
		p.Insert(statement.End(), code.String())
	}
}

// define returns the statement that makes a variable a kept one.
func (p *Plan) define(name string, t types.Type, watched bool) string {
	return fmt.Sprintf("%s.Define(%q, &%[2]s, %q, %v)", carryAlias, name, string(spellVariable(t)), watched)
}
