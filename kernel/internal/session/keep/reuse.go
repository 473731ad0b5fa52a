package keep

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// In Go, a := with a new name on its left assigns to the old ones there, which keep their types and
// their places. An earlier cell's variable is not in the scope of func main, so a local stands in:
//
//	x, z := 7, 8    becomes    old := x; old, z := 7, 8; x = old
//
// If that does not compile, or x cannot be restored, the cell is planned again with x as a new variable.

// reuse rewrites such statements in a block, and sets p.reused.
func (p *Plan) reuse(bare *cell.Block, before program.Program) {
	statements, made := bare.Statements, map[string]bool{}
	isOlder := func(id *ast.Ident) bool {
		d := before.Find(id.Name)
		return !made[id.Name] && (p.Store.vars[id.Name] != nil || d != nil && isVar(d))
	}
	bare.Statements = nil
	for _, statement := range statements {
		node, place := parseStatement(statement)
		names, end := definedBy(node), place(node.End()).Offset
		hasNew := slices.ContainsFunc(names, func(id *ast.Ident) bool { return !made[id.Name] && !isOlder(id) })
		for _, id := range slices.Backward(names) {
			// A line that is run again has no new name, and must still mean what it meant.
			use := fmt.Sprint(id, names)
			if !hasNew && !p.Store.reusing[use] || isVarLine(node) || !isOlder(id) {
				made[id.Name] = true
				continue
			}
			old, after, text := fmt.Sprint(prefix, "old_", len(p.reused)), place(id.End()), statement.Text
			head := fmt.Sprintf("%s%s/*line %s*/%s", text[:place(id.Pos()).Offset], old, after, text[after.Offset:end])
			statement.Text, end = fmt.Sprintf("%s; %s = %s%s", head, id.Name, old, text[end:]), len(head)
			bare.Statements = append(bare.Statements, cell.Generated(fmt.Sprintf("%s := %s; _ = %[1]s", old, id.Name)))
			local := slices.Index(bare.Locals, id.Name)
			bare.Locals = slices.Delete(bare.Locals, local, local+1)
			bare.Refs.Add(cell.Refs{id.Name: nil})
			p.reused, p.Store.reusing = append(p.reused, id.Name), union(p.Store.reusing, map[string]bool{use: true})
		}
		bare.Statements = append(bare.Statements, statement)
	}
}

// parseStatement returns a statement's syntax, and what gives a position's offset in it and place in its cell.
func parseStatement(statement cell.Fragment) (ast.Stmt, func(token.Pos) token.Position) {
	fset := token.NewFileSet()
	head := fmt.Sprintf("package p; func _() {/*line %s:%d:%d*/", statement.Label, statement.Line, statement.Col)
	file, _ := parser.ParseFile(fset, "", head+statement.Text+"\n;}", parser.SkipObjectResolution) // package cell has found it sound
	return file.Decls[0].(*ast.FuncDecl).Body.List[0], func(pos token.Pos) token.Position {
		at := fset.Position(pos)
		at.Offset -= len(head)
		return at
	}
}

// reusesWell reports whether the planned file compiles, and can count on the variables that it reuses.
func (p *Plan) reusesWell() bool {
	return !hasFault(p.Piece(p.Main)) && !slices.ContainsFunc(p.reused, func(name string) bool {
		v, d := p.Store.vars[name], p.Program.Find(name)
		return v != nil && v.image != nil && v.image.Opens > 0 || d != nil && !isTakeable(d) // a file may be gone
	})
}
