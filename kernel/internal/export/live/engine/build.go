package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	// maxBuilds is how many programs are kept, so that a lesson's cells can all
	// run again without compiling. One takes 2 to 8 MB.
	maxBuilds = 48
	// maxToolMemory is far above what a tool takes for any cell that a person types.
	maxToolMemory = 2 << 30
	// toolReserve is about what the linker takes for a cell that draws.
	toolReserve = 256 << 20
)

// A job is a file of package main to build.
type job struct {
	source  string
	imports []string
	link    bool // if not, it is enough that it compiles
}

// A build is a job that has succeeded.
type build struct {
	job
	program File
}

// A refusedBuild is what a tool said as it failed.
type refusedBuild string

func (r refusedBuild) Error() string { return string(r) }

// build returns a job's program, from the kept ones if it can.
func (e *Engine) build(ctx context.Context, j job) (File, error) {
	b := build{job: j}
	if i := slices.IndexFunc(e.built, func(old build) bool { return old.source == j.source && old.link == j.link }); i >= 0 {
		b = e.built[i]
		e.built = slices.Delete(e.built, i, i+1)
	} else {
		e.browser.Phase("Compiling")
		var err error
		if b.program, err = e.compile(ctx, j); err != nil {
			return nil, err
		}
	}
	e.built = append(e.built[max(0, len(e.built)+1-maxBuilds):], b)
	return b.program, nil
}

// compile has the flags of the kernel's direct build, in session/toolchain.
func (e *Engine) compile(ctx context.Context, j job) (File, error) {
	c := e.catalog.Contents
	archive, err := e.tool(ctx, c.Compiler, j.imports, j.source,
		"compile", "-p", "main", "-lang", c.Language, "-complete", "-nolocalimports", "-dwarf=false", "-pack", "./main.go")
	if err != nil || !j.link {
		return nil, err
	}
	return e.tool(ctx, c.Linker, slices.Collect(maps.Keys(c.Compiled)), archive, "link", "-buildmode", "exe", "-s", "-w", "main.a")
}

// tool runs a part, which can read the given packages. It runs for a moment only, so it collects no garbage until it grows large.
func (e *Engine) tool(ctx context.Context, part string, packages []string, input any, name string, args ...string) (File, error) {
	t := Tool{Program: part, Archives: []string{}, Command: Command{
		Args:      slices.Concat([]string{name, "-o", "product", "-importcfg", "importcfg"}, args),
		Env:       map[string]string{"GOGC": "off", "GOMEMLIMIT": "1GiB"},
		MaxMemory: maxToolMemory,
		Reserve:   toolReserve,
	}}
	maps.Copy(t.Env, e.catalog.Env)
	for _, path := range packages {
		if p, ok := e.catalog.Compiled[path]; ok {
			t.Config += fmt.Sprintf("packagefile %s=%s\n", path, p.Archive)
			t.Archives = append(t.Archives, p.Archive)
		}
	}
	switch outcome, err := e.browser.Tool(ctx, t, input); {
	case err != nil:
		return nil, err
	case outcome.Limit != "":
		return nil, errors.New("it is too large or too deeply nested to " + name + " in a browser: " + useJupyter)
	case outcome.Status != 0:
		return nil, refusedBuild(strings.TrimSpace(outcome.Output))
	default:
		return outcome.Product, nil
	}
}

// Warm builds a small program, for the tools' first run is several times as slow as the
// next: the browser translates their functions as they are first called.
func (e *Engine) Warm(ctx context.Context) error {
	const source = `package main; import "fmt"; func main() { for i := range []int{1} { fmt.Println(i) } }`
	_, err := e.compile(ctx, job{source, []string{"fmt"}, true})
	return err
}
