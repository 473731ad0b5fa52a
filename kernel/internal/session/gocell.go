package session

import (
	"context"
	"errors"
	"go/token"
	"os/exec"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/process"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/toolchain"
)

// A plan is the code that is added to the remembered declarations to run a cell.
type plan struct {
	entries []*cell.Decl  // func main, if there is one, and its helpers
	imports []cell.Import // what generated code imports; dropped if unused
	env     []string      // added to the program's environment

	// rewrite may change the job, which is made from the finished plan, before it is built.
	rewrite func(job *toolchain.Job, final plan) error
	// after is called when the cell has built and its program, if it has
	// one, has ended with the given error. It returns the cell's error.
	after func(error) error
}

// runGo builds the cell's Go code with what it needs of earlier cells, remembers
// its declarations, and runs it.
func (x *execution) runGo(ctx context.Context) error {
	if err := x.prepare(ctx); err != nil {
		return err
	}
	x.tools.Log = x.out.notes("stderr")
	defer func() { x.tools.Log = nil }()
	next := x.program.Merge(x.cell)
	p, err := x.plan(ctx, next)
	if err != nil {
		return err
	}
	hasMain := slices.ContainsFunc(p.entries, isMain)
	x.runs = hasMain || x.test || acts(x.cell, next)
	if !hasMain {
		p.entries = append(p.entries, mainOf(cell.Position{}, nil, false))
	}
	if x.runs {
		effects, err := x.effectsOf(ctx, next)
		if err != nil {
			return err
		}
		p.imports = append(p.imports, effects...)
	}
	unit, err := x.unit(ctx, next, p)
	if err != nil {
		return err
	}
	job := toolchain.Job{Source: unit.Render(), Imports: unit.Paths(), Flags: x.goFlags, Test: x.test, Link: x.runs}
	if err := p.rewrite(&job, p); err != nil {
		return err
	}
	path, err := x.tools.Build(ctx, job)
	if err != nil {
		return err
	}
	x.program, x.built = next, true
	if x.runs {
		err = x.runProgram(ctx, path, p.env)
	}
	return p.after(err)
}

// acts reports whether a cell with no main does something all the same. An
// earlier cell's variables are not worth a run by themselves.
func acts(c *cell.Cell, prog program.Program) bool {
	return slices.ContainsFunc(c.Decls, func(d *cell.Decl) bool { return d.Acts }) ||
		slices.ContainsFunc(prog.Decls(), func(d *cell.Decl) bool { return d.Acts && d.Kind == token.FUNC }) ||
		slices.ContainsFunc(c.Imports, func(imp cell.Import) bool { return imp.Name == "_" })
}

func isMain(d *cell.Decl) bool { return d.Names[0] == "main" }

// plainPlan is the plan of a cell in GoNB's dialect: its own func main, the
// statements under its %%, the call that %exec names, or nothing.
func (x *execution) plainPlan() (plan, error) {
	c := x.cell
	p := plan{imports: []cell.Import{flagImport}}
	switch {
	case x.exec != nil && (c.Main != nil || c.Body != nil):
		return p, x.commandError(*x.exec, errors.New("a cell with %exec cannot also have %% or func main"))
	case x.exec != nil:
		name := x.exec.Args[0]
		call := &cell.Block{Statements: []cell.Fragment{{Position: x.exec.Position, Text: name + "()"}}, Refs: cell.Refs{name: nil}}
		if pkg, member, ok := strings.Cut(name, "."); ok {
			call.Refs = cell.Refs{pkg: {member}}
		}
		p.entries = []*cell.Decl{mainOf(x.exec.Position, call, true)}
	case c.Body != nil:
		p.entries = []*cell.Decl{mainOf(c.Body.Start, c.Body, true)}
	case c.Main != nil:
		p.entries = []*cell.Decl{c.Main}
	}
	return p, nil
}

// flagImport has a name that no cell's own can hide.
var flagImport = cell.Import{Name: "_takeaway_flag", Path: "flag"}

// mainOf wraps statements, which may be nil, in a func main placed at the given line.
func mainOf(at cell.Position, body *cell.Block, parseFlags bool) *cell.Decl {
	d := &cell.Decl{Kind: token.FUNC, Names: []string{"main"}, Refs: cell.Refs{}, Parts: []cell.Fragment{{Position: at, Text: "func main() {"}}}
	if parseFlags {
		d.Parts = append(d.Parts, cell.Generated(flagImport.Name+".Parse()"))
		d.Refs[flagImport.Name] = []string{"Parse"}
	}
	if body != nil {
		d.Refs.Add(body.Refs)
		for _, statement := range body.Statements {
			d.Parts = append(d.Parts, cell.Generated("\n"), statement)
		}
	}
	// Deferred calls run at the brace, so it stays on the last line of the cell.
	d.Parts = append(d.Parts, cell.Generated(" }"))
	return d
}

// unit returns the file that carries out a plan, with its imports.
func (x *execution) unit(ctx context.Context, prog program.Program, p plan) (program.Unit, error) {
	unit := x.needed(prog, p.entries...)
	var err error
	unit.Imports, err = x.importsOf(ctx, unit, slices.Concat(p.imports, prog.Imports()), x.tools.Load)
	return unit, err
}

// needed returns the entries and the declarations that they need, without imports.
func (x *execution) needed(prog program.Program, entries ...*cell.Decl) program.Unit {
	if x.test || x.tools.HasOtherSource() { // code that we cannot see may use anything
		return prog.Whole(entries...)
	}
	if !x.runs {
		return prog.Outline(entries...)
	}
	return prog.Unit(entries...)
}

func (x *execution) runProgram(ctx context.Context, path string, env []string) error {
	args := x.args
	if x.test && len(args) == 0 {
		args = testArgs(x.cell.Decls)
	}
	crash := &crashCatcher{out: x.out}
	err := x.keeper.Run(ctx, process.Command{Name: path, Args: args, Dir: x.dir, Env: slices.Concat(x.env, env)}, x.prompts(), crash)
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		if report := crash.report(); report != "" {
			return x.cells.crashError(report, exit)
		}
		err = exitError(x.request.Number, exit, x.test)
	}
	crash.release()
	return err
}

// prompts returns the input of a program: the reader's lines, where allowed.
func (x *execution) prompts() process.Input {
	if !x.request.AllowInput {
		return process.Input{}
	}
	return process.Input{Ask: func(ctx context.Context, prompt string, password bool) (string, error) {
		x.out.flush()
		return x.sink.Input(ctx, prompt, password)
	}}
}

// testArgs selects the tests and benchmarks that a cell declares, or all tests
// if it declares none.
func testArgs(decls []*cell.Decl) []string {
	var tests, benchmarks []string
	for _, d := range decls {
		switch name := d.Names[0]; {
		case d.Kind != token.FUNC || d.Receiver != "" || name == "TestMain":
		case strings.HasPrefix(name, "Benchmark"):
			benchmarks = append(benchmarks, name)
		case strings.HasPrefix(name, "Test"), strings.HasPrefix(name, "Example"), strings.HasPrefix(name, "Fuzz"):
			tests = append(tests, name)
		}
	}
	args := []string{"-test.v"}
	if len(tests)+len(benchmarks) > 0 {
		args = append(args, "-test.run=^("+strings.Join(tests, "|")+")$")
	}
	if len(benchmarks) > 0 {
		args = append(args, "-test.bench=^("+strings.Join(benchmarks, "|")+")$")
	}
	return args
}
