package keep

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// patience returns how long the program waits for its goroutines. GoNB's cells wait for none.
func (p *Plan) patience() time.Duration {
	if p.Short {
		return 3 * time.Second
	} else if p.reserves {
		return 50 * time.Millisecond // for those whose work is done
	}
	return 0
}

// endGoroutines refuses the variables that the goroutines which outlived the cell may have been using,
// given their places as LABEL:LINE. Those are the variables of each statement or var that can start one.
func (p *Plan) endGoroutines(places []string, saved map[string]*variable) {
	if len(places) == 0 {
		return
	}
	var lines []cell.Position
	for _, place := range places {
		label, number, _ := strings.Cut(place, ":")
		line, _ := strconv.Atoi(number)
		lines = append(lines, cell.Position{Label: label, Line: line})
	}
	slices.SortFunc(lines, func(a, b cell.Position) int { return cmp.Or(cmp.Compare(a.Label, b.Label), compare(a, b)) })
	lines = slices.Compact(lines)
	var starters, used []string // the functions and methods that can start one, and the variables
	for _, piece := range p.Pieces {
		if piece.Decl != p.Main && len(piece.Decl.Names) > 0 && slices.ContainsFunc(piece.Nodes, func(node ast.Decl) bool { return p.runsAt(node, lines) }) {
			name := piece.Decl.Names[0]
			starters = append(starters, name, strings.TrimPrefix(name, piece.Decl.Receiver+"~"))
		}
	}
	var parts []ast.Node
	for _, d := range p.taking {
		parts = append(parts, p.Piece(d).Nodes[0])
	}
	for _, statement := range p.topLevel() {
		parts = append(parts, statement)
	}
	for _, part := range parts {
		whole, lent := p.mentions(part)
		code := p.graph.Uses(whole)
		if !p.runsAt(part, lines) && !overlap(append(namesOf(code), whole.Names...), starters) {
			continue
		}
		used = append(used, lent...)
		for _, d := range filter(code, func(d *cell.Decl) bool { return !isVar(d) && !p.isKept(d) }) {
			for name := range p.graph.Refs(d) {
				used = append(used, strings.TrimPrefix(name, followPrefix))
			}
		}
		starters = append(starters, filter(lent, func(name string) bool {
			return saved[name] != nil && strings.HasPrefix(string(saved[name].typ), "func")
		})...)
	}
	var lost []string
	for _, name := range filter(used, func(name string) bool { return saved[name] != nil }) {
		lost = append(lost, Store{vars: saved}.sharing(saved[name])...)
	}
	lost = slices.Compact(slices.Sorted(slices.Values(lost)))
	for _, name := range lost {
		saved[name].image, saved[name].refusal = nil, carry.Refusal{Cause: carry.InUse, Text: "was in use by a goroutine that had not finished when its cell ended"}
	}
	if p.Short {
		var where []string
		for _, at := range lines {
			where = append(where, fmt.Sprintf("%s, line %d", at.Label, at.Line))
		}
		note := "A goroutine was"
		if len(places) > 1 {
			note = fmt.Sprint(len(places), " goroutines were")
		}
		if note += " still running, and ended with the cell (" + strings.Join(where, "; ") + ")."; len(lost) > 0 {
			note += " Later cells cannot use " + strings.Join(lost, ", ") + "."
		}
		p.Notes = append(p.Notes, note)
	}
}

// runsAt reports whether a go statement, a timer or a function's body within a node covers one of the lines.
func (p *Plan) runsAt(root ast.Node, lines []cell.Position) (found bool) {
	for node := range ast.Preorder(root) {
		switch n := node.(type) {
		case *ast.GoStmt:
		case *ast.SelectorExpr:
			if n.Sel.Name != "AfterFunc" {
				continue
			}
		case *ast.FuncLit:
			node = n.Body
		case *ast.FuncDecl:
			if n.Body != nil {
				node = n.Body
			}
		default:
			continue
		}
		from, to := p.At(node.Pos()), p.At(node.End())
		found = found || slices.ContainsFunc(lines, func(at cell.Position) bool {
			return at.Label == from.Label && from.Line <= at.Line && at.Line <= to.Line
		})
	}
	return found
}

// mentions returns a statement or var as a declaration of the names that it mentions, and the variables
// that it may lend to a goroutine: all but the numbers, strings and errors of which it takes only the value.
func (p *Plan) mentions(root ast.Node) (whole *cell.Decl, lent []string) {
	whole = &cell.Decl{Refs: cell.Refs{}}
	ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok {
			return true
		}
		object, name := p.Info.ObjectOf(id), strings.TrimPrefix(id.Name, keptPrefix)
		if whole.Names = append(whole.Names, name); object == nil || object.Parent() != p.Pkg.Scope() && !p.isDefined(object) {
			return true
		}
		for _, ref := range append(spell(object.Type()).ownNames(), name) {
			whole.Refs[ref] = nil
		}
		_, isBasic := object.Type().Underlying().(*types.Basic)
		if !isBasic && object.Type() != errorType || slices.ContainsFunc(stack, func(around ast.Node) bool {
			unary, _ := around.(*ast.UnaryExpr)
			_, isLiteral := around.(*ast.FuncLit)
			selector, _ := around.(*ast.SelectorExpr)
			return isLiteral || unary != nil && unary.Op == token.AND || selector != nil && isBasic
		}) {
			lent = append(lent, name)
		}
		return true
	})
	whole.Parts = []cell.Fragment{cell.Generated("." + strings.Join(whole.Names, "."))} // by which Uses finds the methods
	return whole, lent
}
