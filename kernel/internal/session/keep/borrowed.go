package keep

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A borrowedVar is a declaration from above a %% whose variables are kept until a redefinition.
type borrowedVar struct {
	*cell.Decl
	used []string // the names that went into its value
}

// noteLending finds the functions to which the cell's statements and vars hand a borrowed var, as a receiver or
// an argument. They use it without naming it, so what they depend on goes into its value too.
func (p *Plan) noteLending() {
	if len(p.Store.borrowed) == 0 {
		return
	}
	functionsIn := func(node ast.Node) []*cell.Decl {
		whole, _ := p.mentions(node)
		return filter(p.graph.Uses(whole), func(d *cell.Decl) bool { return d.Kind == token.FUNC })
	}
	p.Store.borrowed = slices.Clone(p.Store.borrowed)
	note := func(node ast.Node, _ []ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		_, lent := p.mentions(call)
		for i, b := range p.Store.borrowed {
			if overlap(b.Names, lent) && len(functionsIn(call.Fun)) > 0 {
				for _, f := range functionsIn(call) {
					b.used = slices.Concat(b.used, namesOf(p.graph.Uses(f)))
				}
				p.Store.borrowed[i].used = slices.Compact(slices.Sorted(slices.Values(b.used)))
			}
		}
		return true
	}
	for _, piece := range p.Pieces {
		if piece.Decl == p.Main || slices.Contains(p.taking, piece.Decl) {
			piece.Inspect(note)
		}
	}
}

// everything returns all declarations, with those that stand for saved values.
func (p *Plan) everything() program.Unit {
	all := p.Program.Whole(p.Store.literals...)
	for _, v := range p.Store.vars {
		all.Decls = append(all.Decls, v.holder)
	}
	return all
}

// handBack returns each borrowed var to its declaration, if it or a function that uses it depends on
// a redefined name. A memo must not outlive the rules by which it was filled.
func (p *Plan) handBack(redefined []string) {
	for _, cause := range redefined {
		var afresh []string
		for names := []string{cause}; len(names) > 0 && len(p.Store.borrowed) > 0; {
			all := p.everything()
			functions := filter(append(all.Users(names...), filter(all.Decls, func(d *cell.Decl) bool { return overlap(d.Names, names) })...),
				func(d *cell.Decl) bool { return d.Start().Label != "" && strings.Contains(d.Text(), "func") })
			used := namesOf(all.Reach(functions...))
			due := filter(p.Store.borrowed, func(d borrowedVar) bool { return overlap(d.used, names) || overlap(d.Names, used) })
			names = nil
			for _, d := range due {
				afresh, names = append(afresh, filter(d.Names, func(name string) bool { return p.Store.Type(name) != "" })...), append(names, d.Names...)
				rest := filter(p.Program.Decls(), func(other *cell.Decl) bool { return overlap(other.Names, d.Names) })
				p.Store, p.Program = p.Store.Remove(d.Names...), p.Program.Replace(rest, d.Decl).Change(d.Names...)
			}
		}
		if len(afresh) > 0 {
			p.Notes = append(p.Notes, fmt.Sprintf("%s has a new definition, so var %s starts afresh, without what cells did to it.",
				strings.Replace(cause, "~", ".", 1), strings.Join(afresh, ", ")))
		}
	}
}
