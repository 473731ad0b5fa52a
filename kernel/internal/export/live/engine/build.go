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
)

// A build is a Go file that has compiled.
type build struct {
	source  string
	program File // nil unless it was linked
}

// A refusedBuild is what a tool said as it failed.
type refusedBuild string

func (r refusedBuild) Error() string { return string(r) }

// build compiles a file of package main, and with link returns its program.
func (e *Engine) build(ctx context.Context, source string, link bool) (File, error) {
	b := build{source: source}
	if i := slices.IndexFunc(e.built, func(old build) bool { return old.source == source && (old.program != nil || !link) }); i >= 0 {
		b = e.built[i]
		e.built = slices.Delete(e.built, i, i+1)
	} else {
		e.browser.Phase("Compiling")
		var err error
		if b.program, err = e.compile(ctx, source, link); err != nil {
			return nil, err
		}
	}
	e.built = append(e.built[max(0, len(e.built)+1-maxBuilds):], b)
	return b.program, nil
}

// compile has the flags of the kernel's direct build, in session/toolchain.
func (e *Engine) compile(ctx context.Context, source string, link bool) (File, error) {
	c := e.catalog.Contents
	archive, err := e.tool(ctx, c.Compiler, compilerMemory, source,
		"compile", "-p", "main", "-lang", c.Language, "-complete", "-nolocalimports", "-dwarf=false", "-pack", "./main.go")
	if err != nil || !link {
		return nil, err
	}
	return e.tool(ctx, c.Linker, linkerMemory, archive, "link", "-buildmode", "exe", "-s", "-w", "main.a")
}

const (
	compilerMemory = 128 << 20
	linkerMemory   = 256 << 20
)

func (e *Engine) tool(ctx context.Context, part string, reserve int, input any, name string, args ...string) (File, error) {
	c := e.catalog.Contents
	t := Tool{Program: part, Reserve: reserve, Command: Command{
		Args:      slices.Concat([]string{name, "-o", "product", "-importcfg", "importcfg"}, args),
		Env:       map[string]string{"GOGC": "off", "GOMEMLIMIT": "1GiB"},
		MaxMemory: maxToolMemory,
	}}
	maps.Copy(t.Env, c.Env)
	var config strings.Builder
	for path, p := range c.Packages {
		fmt.Fprintf(&config, "packagefile %s=%s\n", path, p.Archive)
		t.Archives = append(t.Archives, p.Archive)
	}
	t.Config = config.String()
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
	_, err := e.compile(ctx, `package main; import "fmt"; func main() { for i := range []int{1} { fmt.Println(i) } }`, true)
	return err
}
