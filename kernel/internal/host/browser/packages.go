//go:build js

package browser

import (
	"context"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// tools are the packages of the shared folder, its compiler and its linker. The index is that of the
// machine that wrote the folder, so a name means the same package here as there, even if the folder lacks it.
type tools struct {
	host     *Host
	contents Contents
	importer types.Importer
	compiles map[string]bool // by the digest of a source
	programs []built         // the latest last
}

func newTools(h *Host, c Contents) *tools {
	t := &tools{host: h, contents: c, compiles: map[string]bool{}}
	t.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		if err := t.Fetch(context.Background(), path); err != nil {
			return nil, err
		}
		return os.Open(t.archive(path))
	})
	return t
}

// archive returns the name of a package's file, as web/host.js has it.
func (t *tools) archive(path string) string { return "/packages/" + t.contents.Compiled[path].Archive }

// Fetch makes a package's export data a file.
func (t *tools) Fetch(ctx context.Context, path string) error {
	p, have := t.contents.Compiled[path]
	switch {
	case have:
		_, err := Await(ctx, script.Call("mount", p.Archive))
		return err
	case path == "unsafe":
		return nil
	}
	return errors.New(absence(path))
}

// absence says why a cell cannot import a package that the folder lacks.
func absence(path string) string {
	if path == "C" {
		return `import "C" needs cgo, which a browser cannot run: ` + useJupyter
	}
	return fmt.Sprintf("the package %s is not in this page's folder, which has the common packages and those that the notebook imports: %s", path, useJupyter)
}

func (t *tools) Load(ctx context.Context, paths []string, _ bool) (assist.Packages, error) {
	pkgs := assist.Packages{}
	for _, path := range paths {
		if err := t.Fetch(ctx, path); err != nil {
			return nil, err
		}
		pkgs[path] = &assist.Package{ImportPath: path, Export: t.archive(path), Files: func() []string { return nil }}
	}
	return pkgs, nil
}

// closure returns those of the packages that the folder has, and all that they import, in the order in which the linker reads them.
func (t *tools) closure(paths []string) (all []string) {
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		if p, have := t.contents.Compiled[queue[0]]; have && !slices.Contains(all, queue[0]) {
			all, queue = append(all, queue[0]), append(queue, p.Imports...)
		}
	}
	return all
}

func (t *tools) Exports(path string) []string {
	pkg, err := t.importer.Import(path)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
}

func (t *tools) Names(context.Context) ([]string, error) {
	return slices.Collect(maps.Keys(t.contents.Index)), nil
}

func (t *tools) Catalog(context.Context, bool) program.Catalog { return t }
func (t *tools) Candidates(name string) ([]string, error)      { return t.contents.Index[name], nil }
func (t *tools) Name(path string) string                       { return t.contents.Compiled[path].Name }
func (t *tools) Foreign(path string) bool                      { return t.contents.Compiled[path].Foreign }
func (t *tools) Language() string                              { return t.contents.Language }
func (t *tools) GoEnv(name string) string                      { return t.contents.Env[name] }
func (t *tools) HasOtherSource() bool                          { return false }

// Members leaves the answer to go/types, since every package here is compiled already.
func (t *tools) Members(context.Context, string) []assist.Match { return nil }
