package engine

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// kept tracks the variables whose values the kernel would carry from a cell in the
// short form to later ones. A browser carries none. So a variable that such a cell makes
// with := or assigns to is undefined below it, and the error says why. One that it only
// uses is computed afresh, with a note, for a call may have changed it.
type kept struct {
	gone, used map[string]int // the number of the cell
}

// after takes in a cell, and returns next, which has that cell merged in, without what is gone.
func (k kept) after(c *cell.Cell, number int, next program.Program) (program.Program, kept) {
	now := kept{map[string]int{}, map[string]int{}}
	maps.Copy(now.gone, k.gone)
	maps.Copy(now.used, k.used)
	for _, d := range c.Decls {
		for _, name := range d.Names {
			delete(now.gone, name)
			delete(now.used, name)
		}
	}
	if c.Bare != nil {
		for _, d := range next.Reach(entries(c)...) {
			for _, name := range d.Names {
				if d.Kind == token.VAR {
					now.used[name] = number
				}
			}
		}
		for _, name := range assigned(c.Bare) {
			if now.used[name] == number {
				now.gone[name] = number
			}
		}
		for _, name := range c.Bare.Locals {
			now.gone[name] = number
		}
	}
	if len(now.gone) == 0 {
		return next, now
	}
	// A variable goes with what it is computed from. Else every later cell would fail to compute it.
	rest := next
	for _, d := range next.Decls() {
		if d.Kind == token.VAR && slices.ContainsFunc(append(next.Reach(d), d), now.mentions) {
			for _, name := range d.Names {
				now.gone[name] = number
			}
		}
	}
	for name := range now.gone {
		rest, _ = rest.Remove(name)
	}
	return rest, now
}

func (k kept) mentions(d *cell.Decl) bool {
	for name := range d.Refs {
		if k.gone[name] > 0 {
			return true
		}
	}
	return false
}

// entries returns the code that a cell runs.
func entries(c *cell.Cell) []*cell.Decl {
	decls := []*cell.Decl{program.Main(cell.Position{}, c.Bare, false), program.Main(cell.Position{}, c.Body, false)}
	if c.Main != nil {
		decls = append(decls, c.Main)
	}
	return decls
}

// assigned lists the names to which, or to a part of which, the statements assign.
func assigned(b *cell.Block) (names []string) {
	for _, statement := range b.Statements {
		body, err := parser.ParseExpr("func() {" + statement.Text + "\n}")
		if err != nil {
			continue
		}
		for node := range ast.Preorder(body) {
			var targets []ast.Expr
			switch node := node.(type) {
			case *ast.AssignStmt:
				if node.Tok != token.DEFINE {
					targets = node.Lhs
				}
			case *ast.IncDecStmt:
				targets = []ast.Expr{node.X}
			}
			for _, target := range targets {
				for part := range ast.Preorder(target) {
					if id, ok := part.(*ast.Ident); ok {
						names = append(names, id.Name)
						break
					}
				}
			}
		}
	}
	return names
}

// notes tells of each variable that a cell computes afresh, given the program with the cell merged in.
func (k kept) notes(c *cell.Cell, next program.Program) (lines []string) {
	for _, d := range next.Reach(entries(c)...) {
		for _, name := range d.Names {
			if number := k.used[name]; number > 0 && !slices.Contains(c.Decls, d) {
				lines = append(lines, fmt.Sprintf("%s starts afresh here: a browser does not keep any change that cell %d made to it.", name, number))
			}
		}
	}
	return lines
}

var undefinedName = regexp.MustCompile(`^\s*undefined: ([\pL\pN_]+)`)

// advice returns lines to add below a compiler's message.
func (k kept) advice(message string) []string {
	m := undefinedName.FindStringSubmatch(message)
	if m == nil || k.gone[m[1]] == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s is a value kept from cell %d, and a browser cannot keep values between cells. "+
		"Put both in one cell, or declare it with var and do not assign to it.", m[1], k.gone[m[1]])}
}
