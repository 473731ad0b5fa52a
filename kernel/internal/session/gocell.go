package session

import (
	"context"
	"errors"
	"go/token"
	"os/exec"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/process"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/toolchain"
)

// runGo takes the cell's Go code all the way: into one file with what it needs of
// earlier cells, through the compiler, into memory, and to the end of its program.
func (x *execution) runGo(ctx context.Context) error {
	if err := x.prepare(ctx); err != nil {
		return err
	}
	x.tools.Log = x.news
	defer func() { x.tools.Log = nil }()
	if x.exec != nil && (x.cell.Main != nil || x.cell.Body != nil) {
		return x.commandError(*x.exec, errors.New("a cell with %exec cannot also have %% or func main"))
	}

	options := program.Options{Exec: x.exec, Test: x.test, OtherSource: x.tools.HasOtherSource()}
	plan, err := x.program.Plan(x.cell, options, x.tools.Catalog(ctx))
	if err != nil {
		return err
	}
	job := toolchain.Job{Source: plan.Unit.Render(), Imports: plan.Unit.Paths(), Flags: x.goFlags, Test: x.test, Link: plan.Runs}
	kept, err := x.planKept(ctx, plan)
	if err != nil {
		return err
	}
	if kept != nil {
		job.Source, job.Imports = kept.Source, kept.Imports
	}
	job.Source, job.Imports = program.WithAdapters(job.Source, job.Imports, x.tools.Catalog(ctx))

	path, err := x.tools.Build(ctx, job)
	if err != nil {
		return err
	}
	x.program, x.built = plan.Program, true
	x.fetchImports(ctx, job.Imports)

	if plan.Runs {
		err = x.runProgram(ctx, path)
	}
	x.remind()
	if plan.Runs && kept != nil {
		err = x.takeKept(ctx, kept, err)
	}
	x.tidyKept(err)
	return err
}

func (x *execution) runProgram(ctx context.Context, path string) error {
	args := x.args
	if x.test && len(args) == 0 {
		args = testArgs(x.cell.Decls)
	}
	crash := x.out.CatchCrash()
	err := x.keeper.Run(ctx, process.Command{Name: path, Args: args, Dir: x.dir, Env: append(slices.Clip(x.env), keep.Env(x.keptDir()))}, x.prompts(), crash)
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		if report := crash.Report(); report != "" {
			return x.cells.Crash(report, exit.String())
		}
		err = exitError(x.request.Number, exit, x.test)
	}
	crash.Release()
	return err
}

// prompts returns the input of a program: the reader's lines, where allowed.
func (x *execution) prompts() process.Input {
	if !x.request.AllowInput {
		return process.Input{}
	}
	return process.Input{Ask: func(ctx context.Context, prompt string, password bool) (string, error) {
		x.out.Flush()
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
