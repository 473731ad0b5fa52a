//go:build js

package browser

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/host"
)

const (
	// maxKept is the size of the earlier programs that are kept to run again without compiling. One takes 2 to 8 MB.
	maxKept = 8 << 20
	// maxToolMemory is far above what a tool takes for any cell that a person types.
	maxToolMemory = 2 << 30
)

// A built is a program, whose bytes are the script's.
type built struct {
	name  string
	bytes js.Value
}

func (t *tools) Build(ctx context.Context, job host.Job) (name string, _ error) {
	o := t.host.outcome
	if !t.host.replaying {
		name, o.refused = t.build(ctx, job)
		o.Built = o.refused == nil
	}
	return name, o.refused
}

func (t *tools) build(ctx context.Context, job host.Job) (string, error) {
	// The go command sees to these, and not the compiler. Its other flags change nothing that a cell can see.
	switch flags := strings.Join(job.Flags, " "); {
	case job.Test:
		return "", errors.New("%test is not a command that a browser can run: " + useJupyter)
	case bytes.HasPrefix(job.Source, []byte("//go:debug")):
		return "", errors.New("a //go:debug line cannot take effect in a browser: " + useJupyter)
	case strings.Contains(flags, "-ldflags"), strings.Contains(flags, "-tags"):
		return "", fmt.Errorf("%%goflags %s cannot take effect in a browser: %s", flags, useJupyter)
	}
	name := fmt.Sprintf("%x", sha256.Sum256(job.Source))
	if i := t.find(name); i >= 0 {
		t.programs = append(slices.Concat(t.programs[:i], t.programs[i+1:]), t.programs[i])
		return name, nil
	}
	if t.compiles[name] && !job.Link {
		return "", nil
	}
	t.host.Phase("Compiling")
	program, err := t.compile(ctx, job)
	if t.compiles[name] = err == nil; err != nil || !job.Link {
		return "", err
	}
	kept := 0
	for _, p := range t.programs {
		kept += p.bytes.Length()
	}
	for ; kept > maxKept; t.programs = t.programs[1:] {
		kept -= t.programs[0].bytes.Length()
		script.Call("release", t.programs[0].bytes)
	}
	t.programs = append(t.programs, built{name, program})
	return name, nil
}

func (t *tools) find(name string) int {
	return slices.IndexFunc(t.programs, func(p built) bool { return p.name == name })
}

// compile has the flags of the direct build in host/native/toolchain.
func (t *tools) compile(ctx context.Context, job host.Job) (js.Value, error) {
	c, linked := t.contents, t.closure(slices.Concat(job.Imports, []string{"runtime"}))
	for _, path := range job.Imports {
		t.Fetch(ctx, path) // or the compiler would wait behind all the rest. It reports what is absent.
	}
	for _, path := range linked {
		if job.Link {
			script.Call("prepare", c.Compiled[path].Archive) // while the compiler works
		}
	}
	archive, err := t.run(ctx, c.Compiler, job.Imports, arrayOf(job.Source),
		"compile", "-p", "main", "-lang", c.Language, "-complete", "-nolocalimports", "-dwarf=false", "-pack", "./main.go")
	if err != nil || !job.Link {
		return archive, err
	}
	return t.run(ctx, c.Linker, linked, archive, "link", "-buildmode", "exe", "-s", "-w", "main.a")
}

// A tool is a run of the compiler or the linker. Its last argument names its input, and it writes the file "product".
type tool struct {
	command
	Program  string   `json:"program"`  // a part
	Archives []string `json:"archives"` // parts
	Links    bool     `json:"links"`
	Config   string   `json:"config"` // the file "importcfg"
}

var notImported = regexp.MustCompile(`could not import (\S+) \(.*`)

// run runs a tool, which can read the given packages. It runs for a moment only, so it collects no garbage until it grows large.
func (t *tools) run(ctx context.Context, part string, packages []string, input js.Value, name string, args ...string) (js.Value, error) {
	c := tool{Program: part, Archives: []string{}, Links: name == "link", command: command{
		Args: slices.Concat([]string{name, "-o", "product", "-importcfg", "importcfg"}, args),
		Env:  map[string]string{"GOGC": "off", "GOMEMLIMIT": "1GiB"},
		Dir:  "/", MaxMemory: maxToolMemory, MaxText: maxText,
	}}
	maps.Copy(c.Env, t.contents.Env)
	for _, path := range packages {
		if p, have := t.contents.Compiled[path]; have {
			c.Config += fmt.Sprintf("packagefile %s=%s\n", path, t.archive(path))
			c.Archives = append(c.Archives, p.Archive)
		}
	}
	switch result, err := Await(ctx, script.Call("tool", Object(c), input)); {
	case err != nil:
		return result, err
	case text(result, "limit") != "":
		return result, errors.New("it is too large or too deeply nested to " + name + " in a browser: " + useJupyter)
	case result.Get("status").Int() != 0:
		return result, &host.Failure{Output: notImported.ReplaceAllStringFunc(strings.TrimSpace(text(result, "output")), func(message string) string {
			return absence(notImported.FindStringSubmatch(message)[1])
		})}
	default:
		return result.Get("product"), nil
	}
}

// Load starts to load the compiler and the linker, and waits for them.
func (h *Host) Load(ctx context.Context) error {
	compiler, linker := script.Call("moduleOf", h.tools.contents.Compiler), script.Call("moduleOf", h.tools.contents.Linker)
	_, err := Await(ctx, js.Global().Get("Promise").Call("all", []any{compiler, linker}))
	return err
}

// Warm builds a small program, for the tools' first run is several times as slow as the
// next: the browser translates their functions as they are first called.
func (h *Host) Warm(ctx context.Context) {
	const source = `package main; import "fmt"; func main() { for i := range []int{1} { fmt.Println(i) } }`
	h.tools.compile(ctx, host.Job{Source: []byte(source), Imports: []string{"fmt"}, Link: true}) // a cell's build will meet any fault again
}
