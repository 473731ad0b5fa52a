package keep

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"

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
	Notes []string // for the user, once the cell is remembered
	// Folder and Env are what the cell leaves to later ones: the working folder if it changed that, and
	// its changes to the environment, each as NAME=VALUE or, if it was unset, as NAME.
	Folder string
	Env    []string

	env        Environment
	cell       *cell.Cell             // with its later var lines among its statements
	starts     map[cell.Position]bool // of the statements
	defined    []string               // the names that the statements make
	mayReuse   bool                   // a := may assign to older variables
	reused     []string               // the older variables that a := assigns to
	mayBeShort bool                   // for a var that seems to use a kept variable
	reserves   bool                   // the cell is in GoNB's dialect, and saves the values of its lone vars
	opens      bool                   // the cell is in GoNB's dialect, and a var of its may open a file for writing

	resolved
	vars     map[string]*variable     // the store's variables that the cell's names can mean
	graph    program.Unit             // all that the cell could reach: declarations, literals and kept variables
	variable map[*cell.Decl]*variable // those of the graph's declarations that stand for kept variables
	unsound  []*cell.Decl             // the store's literals that do not compile
	older    map[string][]cell.Position

	taking   []*cell.Decl             // the var declarations that the run computes and saves
	setUp    []*cell.Decl             // those that a cell in the short form computes for their settings
	restored map[string]*variable     // the variables that the run reaches, and those that share memory with them
	needed   map[string]cell.Position // the first use of each that it reads
	assigned []string                 // the variables that it gives a value without reading the one that they had
	literals map[string]*cell.Decl    // made for this run, by name
	funcs    []link                   // their methods
	code     []link                   // the library code that the run can reach
	final    cell.Position
	flow     Flow
}

// Plan returns how to run a cell after those that made the store and the program. An error that is
// the cell's fault is a *cell.Error.
func (s Store) Plan(before program.Program, c *cell.Cell, o program.Options, env Environment) (*Plan, error) {
	// The first plan reuses older variables as Go does, and takes a name in a var at its face value.
	// Only go/types can tell whether that was right.
	for mayReuse, mayBeShort := true, true; ; {
		p := &Plan{Plan: program.Plan{Options: o}, Store: s, env: env, mayReuse: mayReuse, mayBeShort: mayBeShort}
		switch err := p.plan(before, c); {
		case err == errNotShort:
			mayBeShort = false
		case len(p.reused) > 0 && (err != nil || !p.reusesWell()):
			mayReuse = false
		default:
			return p, err
		}
	}
}

var errNotShort = errors.New("the cell is not in the short form")

// Kept returns the names of the variables that the cell adds to the kept ones.
func (p *Plan) Kept() []string { return slices.Concat(p.defined, namesOf(p.taking)) }

// AllOrNothing reports whether the cell's declarations too are forgotten if it fails.
func (p *Plan) AllOrNothing() bool { return p.Short || p.opens }

// plan sorts the cell's lines and merges its declarations, and checks what it may reach until no older
// declaration there is broken.
func (p *Plan) plan(before program.Program, c *cell.Cell) error {
	p.cell = p.inOrder(c, before)
	begun, err := before.Begin(p.cell, p.Options)
	if err != nil {
		return err
	}
	p.Plan = *begun
	defer p.trace()
	if c.Main != nil {
		p.Store.main = c.Main.Renamed("main", calledMain)
	}
	isOld := func(name string) bool {
		return p.Store.vars[name] != nil || before.Find(name) != nil || slices.Contains(before.Changed(), name)
	}
	redefined, remade := filter(p.Program.Changed(), isOld), filter(p.defined, isOld)
	p.Store = p.Store.Remove(namesOf(filter(p.cell.Decls, func(d *cell.Decl) bool { return !d.IsInit() }))...)
	p.handBack(redefined)
	p.Program = p.Program.Change(p.defined...)
	edited := p.markEdited(slices.Concat(redefined, remade), p.Program.Changed())
	var suspects []*cell.Decl
	p.Program, suspects = p.Program.Checked()
	p.chooseForm()

	var usesKept bool
	for again := true; again; {
		p.makeGraph()
		decls := p.mayReach(slices.Concat(suspects, edited))
		if usesKept = p.Short || p.reserves || p.opens || slices.ContainsFunc(decls, p.isKept); !usesKept && len(suspects) == 0 {
			break
		}
		if err := p.resolve(decls); err != nil {
			return err
		}
		again = p.setAsideBroken()
	}
	if p.Short && !p.isShort() {
		return errNotShort
	}
	p.Notes = append(p.Notes, p.Program.BrokenSince(before)...)
	if !usesKept {
		return p.Complete(p.env)
	}
	return p.rewrite()
}

// makeGraph joins the program's declarations with those that stand for kept variables and literals.
func (p *Plan) makeGraph() {
	p.vars, p.variable = map[string]*variable{}, map[*cell.Decl]*variable{}
	p.graph = program.Unit{Decls: filter(p.Store.literals, func(d *cell.Decl) bool { return !slices.Contains(p.unsound, d) })}
	for _, name := range slices.Sorted(maps.Keys(p.Store.vars)) {
		v := p.Store.vars[name]
		if p.Short || !v.waits {
			p.vars[name] = v
		} else if !p.reserves || v.image == nil {
			continue
		}
		p.variable[v.holder], p.graph.Decls = v, append(p.graph.Decls, v.holder)
	}
	p.graph.Decls = append(p.graph.Decls, filter(p.Program.Whole().Decls, func(d *cell.Decl) bool { return !p.isReplaced(d) })...)
	if p.callsMain() {
		p.graph.Decls = append(p.graph.Decls, p.Store.main)
	}
}

// isReplaced reports whether a var's saved value stands in for its declaration.
func (p *Plan) isReplaced(d *cell.Decl) bool { return isVar(d) && p.vars[d.Names[0]] != nil }

func (p *Plan) callsMain() bool {
	return p.cell.Bare != nil && p.Store.main != nil && p.Store.vars["main"] == nil
}

func (p *Plan) isKept(d *cell.Decl) bool { return p.variable[d] != nil }

// mayReach returns what must be type-checked to learn what the cell reaches, and whether the
// suspects still compile.
func (p *Plan) mayReach(suspects []*cell.Decl) []*cell.Decl {
	replaced := filter(p.Program.Whole().Decls, func(d *cell.Decl) bool { return p.isReplaced(d) && slices.Contains(suspects, d) })
	if p.Test || p.OtherSource {
		return slices.Concat(p.graph.Decls, replaced)
	}
	return append(p.graph.Reach(slices.Concat(p.cell.Decls, suspects, p.reach())...), replaced...)
}

var testName = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)`)

// entries returns where the cell's program may start.
func (p *Plan) entries() []*cell.Decl {
	roots := []*cell.Decl{p.Main}
	for _, d := range p.Program.Whole().Decls {
		if !p.isReplaced(d) && (p.OtherSource || p.Test && d.Kind == token.FUNC && testName.MatchString(d.Names[0])) {
			roots = append(roots, d)
		}
	}
	return roots
}

// reach returns what the cell's program holds, and sets p.taking. It is as exact as the graph is.
func (p *Plan) reach(more ...*cell.Decl) []*cell.Decl {
	roots := append(more, p.entries()...)
	if !p.Runs {
		return p.graph.Reach(append(roots, p.cell.Decls...)...)
	}
	p.take(roots)
	acting := filter(p.Program.Acting(), func(d *cell.Decl) bool { return !p.Short || !isTakeable(d) })
	return p.graph.Reach(slices.Concat(roots, p.taking, acting, p.setUp, p.settings())...)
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
			found, p.unsound = true, append(p.unsound, d)
		case d.Kind != token.ILLEGAL: // not one that this package wrote
			fault := piece.Faults[0]
			found, p.Program = true, p.Program.Break(d, cell.Error{Position: p.At(fault.Pos), Message: Explain(fault.Msg)})
		}
	}
	return found
}

// rewrite makes the file from the draft, now that go/types has told what each declaration uses.
func (p *Plan) rewrite() error {
	outdated := p.findOutdated()
	faulty := filter(p.cell.Decls, func(d *cell.Decl) bool { return len(p.Piece(d).Faults) > 0 }) // for the compiler to explain
	reached := p.reach(faulty...)
	p.Pieces = filter(p.Pieces, func(piece *draft.Piece) bool { return piece.Decl == p.Main || slices.Contains(reached, piece.Decl) })
	if err := p.chooseRestored(reached); err != nil {
		return err
	}
	for _, name := range filter(outdated, func(name string) bool { return !slices.Contains(slices.Concat(p.defined, p.assigned), name) }) {
		refusal := p.Store.vars[name].outdated
		p.Notes = append(p.Notes, fmt.Sprintf("%s can no longer be used: it %s. %s", name, reason(refusal), adviceOn(name, refusal)))
	}
	unit, err := p.generate()
	if err != nil {
		return err
	}
	return p.Use(unit, p.env)
}
