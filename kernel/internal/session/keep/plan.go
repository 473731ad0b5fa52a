package keep

import (
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// An Environment is what planning needs of the toolchain.
type Environment = draft.Environment

// A Plan is how to run a cell. Its Program and Store are what is remembered once the cell has
// compiled or, for a cell in the short form, once Finish has taken in its variables.
type Plan struct {
	program.Plan
	Store Store
	Short bool
	// Warnings are for the user before the cell runs, and Notes once it is remembered.
	Warnings, Notes []string

	env      Environment
	alone    bool         // nothing is restored or saved
	cell     *cell.Cell   // with varLines among its statements
	varLines []*cell.Decl // the var declarations that run as statements
	defined  []string     // the names that the statements make
	mayReuse bool         // a := may assign to older variables
	reused   []string     // the older variables that a := assigns to

	resolved
	graph    program.Unit             // all that the cell could reach: declarations, literals and kept variables
	variable map[*cell.Decl]*variable // those of the graph's declarations that stand for kept variables
	older    map[string][]cell.Position

	taking   []*cell.Decl             // the var declarations that the run computes and then keeps
	restored map[string]*variable     // the variables that the run reaches, and those that share memory with them
	needed   map[string]cell.Position // the first use of each that it reaches
	literals map[string]*cell.Decl    // made for this run, by name
	funcs    []link                   // their methods
	code     []link                   // the library code that the run can reach
	final    cell.Position
	flow     Flow
}

// Plan returns how to run a cell after those that made the store and the program. An error that is
// the cell's fault is a *cell.Error.
func (s Store) Plan(before program.Program, c *cell.Cell, o program.Options, env Environment) (*Plan, error) {
	return Plan{Plan: program.Plan{Options: o}, Store: s, env: env}.first(before, c)
}

// Alone is Plan for a cell that runs where no variable is kept from one cell to the next.
func Alone(before program.Program, c *cell.Cell, o program.Options, env Environment) (*Plan, error) {
	return Plan{Plan: program.Plan{Options: o}, env: env, alone: true}.first(before, c)
}

// first returns the first plan that works: one that reuses older variables as Go does, or one that makes them anew.
func (blank Plan) first(before program.Program, c *cell.Cell) (*Plan, error) {
	p := blank
	p.mayReuse = true
	if err := p.plan(before, c); len(p.reused) == 0 || err == nil && p.reusesWell() {
		return &p, err
	}
	return &blank, blank.plan(before, c)
}

// Kept returns the names of the variables that the cell adds to the kept ones.
func (p *Plan) Kept() []string {
	names := slices.Clone(p.defined)
	for _, d := range p.taking {
		names = append(names, variablesOf(d)...)
	}
	return names
}

// plan sorts the cell's lines and merges its declarations, and checks what it may reach until no older
// declaration there is broken.
func (p *Plan) plan(before program.Program, c *cell.Cell) error {
	p.cell = p.inOrder(c, before)
	kept := p.Store.vars
	begun, err := before.Begin(p.cell, p.Options)
	if err != nil {
		return err
	}
	p.Plan = *begun
	defer p.trace()
	if c.Main != nil {
		p.Store.main = c.Main.Renamed("main", calledMain)
	}
	for _, d := range p.cell.Decls {
		if !d.IsInit() {
			p.Store = p.Store.Remove(d.Names...)
		}
	}
	p.handBack(p.Program.Changed())

	var suspects []*cell.Decl
	p.Program = p.Program.Change(p.defined...)
	p.markEdited(filter(p.Program.Changed(), func(name string) bool {
		return kept[name] != nil || before.Find(name) != nil || slices.Contains(before.Changed(), name) // and so is not new
	}))
	p.Program, suspects = p.Program.Checked()
	var usesKept bool
	for again := true; again; {
		p.makeGraph()
		decls := p.mayReach(suspects)
		if usesKept = p.Short || slices.ContainsFunc(decls, p.isKept); !usesKept && len(suspects) == 0 {
			break
		}
		if err := p.resolve(decls); err != nil {
			return err
		}
		again = p.setAsideBroken()
	}
	p.Notes = append(p.Notes, p.Program.BrokenSince(before)...)
	if !usesKept {
		p.warnOfRecomputed(p.reach(false))
		return p.Complete(p.env)
	}
	return p.rewrite()
}

// handBack returns each var that was taken over to its declaration, if a name that its initialiser
// used has changed.
func (p *Plan) handBack(changed []string) {
	for ; len(changed) > 0; changed = changed[1:] {
		for _, d := range filter(p.Store.taken, func(d takenVar) bool { return slices.Contains(d.used, changed[0]) }) {
			for _, name := range d.Names {
				if v := p.Store.vars[name]; v != nil && v.changed {
					p.Notes = append(p.Notes, fmt.Sprintf("%s has a new definition, so var %s is computed afresh, without the changes that cells had made to it.",
						strings.Replace(changed[0], "~", ".", 1), name))
				}
			}
			recomputed := filter(p.Program.Decls(), func(other *cell.Decl) bool { return overlap(other.Names, d.Names) })
			p.Store, p.Program, changed = p.Store.Remove(d.Names...), p.Program.Replace(recomputed, d.Decl), slices.Concat(changed, d.Names)
		}
	}
}

// markEdited marks the kept variables whose types or funcs lead to one of the redefined names.
func (p *Plan) markEdited(names []string) {
	if len(names) == 0 || len(p.Store.vars) == 0 {
		return
	}
	for i := range names {
		names[i], _, _ = strings.Cut(names[i], "~") // a method changes its type
	}
	p.makeGraph()
	p.Store.vars = maps.Clone(p.Store.vars)
	declarations := filter(names, func(name string) bool { return p.Store.vars[name] == nil })
	for d, v := range p.variable {
		if len(d.Refs) == 1 {
			continue // it refers only to itself
		}
		users := filter(p.graph.Reach(d), func(used *cell.Decl) bool { return refersTo(used, names...) })
		if len(users) > 0 {
			marked := *v
			marked.edited = true
			marked.doubtful = v.doubtful || slices.ContainsFunc(users, func(used *cell.Decl) bool { return refersTo(used, declarations...) })
			p.Store.vars[v.name] = &marked
		}
	}
}

// makeGraph adds a declaration for each kept variable to the program's. It refers to all that
// restoring the variable takes, and to the variables that are restored with it.
func (p *Plan) makeGraph() {
	p.variable = map[*cell.Decl]*variable{}
	p.graph = program.Unit{Decls: slices.Clone(p.Store.literals)}
	for _, name := range slices.Sorted(maps.Keys(p.Store.vars)) {
		v := p.Store.vars[name]
		d := p.Store.declare(v)
		p.variable[d], p.graph.Decls = v, append(p.graph.Decls, d)
	}
	p.graph.Decls = append(p.graph.Decls, p.Program.Whole().Decls...)
	if p.callsMain() {
		p.graph.Decls = append(p.graph.Decls, p.Store.main)
	}
}

func (p *Plan) callsMain() bool {
	return p.cell.Bare != nil && p.Store.main != nil && p.Store.vars["main"] == nil
}

func (p *Plan) isKept(d *cell.Decl) bool { return p.variable[d] != nil }

// isTakeable reports whether a cell in the short form that computes d keeps its variables.
func isTakeable(d *cell.Decl) bool { return isVar(d) && !definesFlag(d) }

// isShort reports whether the cell is in the short form.
func (p *Plan) isShort() bool {
	return p.cell.Bare != nil || len(p.Store.vars) > 0 && slices.ContainsFunc(p.cell.Decls, func(d *cell.Decl) bool {
		return isTakeable(d) && slices.ContainsFunc(p.graph.Uses(d), p.isKept)
	})
}

// mayReach returns what must be type-checked to learn what the cell reaches, and whether the
// suspects still compile.
func (p *Plan) mayReach(suspects []*cell.Decl) []*cell.Decl {
	if p.Test || p.OtherSource {
		return p.graph.Decls
	}
	p.Short = p.isShort()
	roots := slices.Concat(p.cell.Decls, suspects, p.reach(p.Short))
	if p.cell.Bare == nil && p.Short { // it may turn out not to be
		roots = append(roots, p.reach(false)...)
	}
	return p.graph.Reach(roots...)
}

var testName = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)`)

// entries returns where the cell's program may start.
func (p *Plan) entries() []*cell.Decl {
	roots := []*cell.Decl{p.Main}
	for _, d := range p.Program.Whole().Decls {
		if p.OtherSource || p.Test && d.Kind == token.FUNC && testName.MatchString(d.Names[0]) {
			roots = append(roots, d)
		}
	}
	return roots
}

// reach returns what the cell's program holds, and sets p.taking. It is as exact as the graph is.
func (p *Plan) reach(short bool, more ...*cell.Decl) []*cell.Decl {
	roots := append(more, p.entries()...)
	switch p.taking = nil; {
	case !short && !p.Runs:
		return p.graph.Reach(append(roots, p.cell.Decls...)...)
	case !short:
		return p.graph.Reach(append(roots, p.Program.Acting()...)...)
	}

	roots = append(roots, filter(p.cell.Decls, isTakeable)...)
	for _, name := range p.defined {
		if old := p.Program.Find(name); old != nil && isVar(old) && len(old.Names) > 1 {
			roots = append(roots, old) // or its other variables would go with it
		}
	}
	// A var that is computed from one that is taken over must be too, or they would drift apart.
	for count := 0; count != len(roots); {
		count, p.taking = len(roots), filter(p.graph.Reach(roots...), isTakeable)
		for _, d := range filter(p.graph.Decls, isTakeable) {
			_, recomputed := p.Store.recomputed[d]
			if len(p.taking) > 0 && !recomputed && !slices.Contains(p.taking, d) && overlap(p.graph.Uses(d), p.taking) && !p.Program.CallsBroken(d) {
				roots = append(roots, d)
			}
		}
	}
	return p.graph.Reach(append(roots, filter(p.Program.Acting(), func(d *cell.Decl) bool { return !isTakeable(d) })...)...)
}

// setAsideBroken sets aside the older declarations that do not compile, and reports whether there were any.
func (p *Plan) setAsideBroken() (found bool) {
	if p.Blind || p.OtherSource {
		return false // the faults may be the checker's
	}
	for _, piece := range p.Pieces {
		switch d := piece.Decl; {
		case len(piece.Faults) == 0 || d == p.Main || d == p.Store.main || slices.Contains(p.cell.Decls, d):
		case slices.Contains(p.Store.literals, d):
			found, p.Store.literals = true, filter(p.Store.literals, func(other *cell.Decl) bool { return other != d })
		case d.Kind != token.ILLEGAL: // not one that this package wrote
			fault := piece.Faults[0]
			found, p.Program = true, p.Program.Break(d, cell.Error{Position: p.At(fault.Pos), Message: Explain(fault.Msg)})
		}
	}
	return found
}

func (p *Plan) warnOfRecomputed(reached []*cell.Decl) {
	for _, d := range reached {
		if refusal, ok := p.Store.recomputed[d]; ok && p.Runs {
			p.Warnings = append(p.Warnings, fmt.Sprintf("var %s is computed again, without any earlier changes: it could not be kept, since it %s.", strings.Join(d.Names, ", "), reason(refusal)))
		}
	}
}

// rewrite makes the file from the draft, now that go/types has told what each declaration uses.
func (p *Plan) rewrite() error {
	p.Short = p.isShort()
	p.Runs = p.Runs || p.Short
	faulty := filter(p.cell.Decls, func(d *cell.Decl) bool { return len(p.Piece(d).Faults) > 0 }) // for the compiler to explain
	reached := p.reach(p.Short, faulty...)
	p.warnOfRecomputed(reached)
	p.Pieces = filter(p.Pieces, func(piece *draft.Piece) bool { return piece.Decl == p.Main || slices.Contains(reached, piece.Decl) })

	p.restored, p.needed = map[string]*variable{}, map[string]cell.Position{}
	for _, piece := range p.Pieces {
		maps.Copy(p.needed, p.named[piece.Decl]) // func main is last, and the best place to name
	}
	for _, d := range filter(reached, p.isKept) {
		v := p.variable[d]
		refusal := p.refusal(v)
		if at, needed := p.needed[v.name]; needed && refusal.Cause != 0 {
			return refusalError(at, v.name, refusal)
		} else if refusal.Cause != 0 {
			p.Pieces = filter(p.Pieces, func(piece *draft.Piece) bool { return piece.Decl != d })
		} else if p.Runs {
			p.restored[v.name] = v
		}
	}
	unit, err := p.generate()
	if err != nil {
		return err
	}
	return p.Use(unit, p.env)
}

// refusal says why a kept variable cannot be restored in this cell, if that is so.
func (p *Plan) refusal(v *variable) carry.Refusal {
	if v.refusal.Cause == 0 && !p.valid[typeLink(v.typ)] && !p.Blind {
		return carry.Refusal{Cause: carry.Outdated, Text: fmt.Sprintf("holds a value of type %s, which is no longer declared", string(v.typ))}
	}
	return v.refusal
}
