package toolchain

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host"
)

// A Candidate is a package that a cell can use without importing it.
type Candidate struct {
	Path  string
	Files []string // none for the library, which go.work may replace
}

// Names lists the names of the standard packages and of the library's.
func (t *Toolchain) Names(ctx context.Context) ([]string, error) {
	err := t.loadIndex(ctx)
	return slices.Sorted(maps.Keys(t.table.Index)), err
}

// Candidates returns the standard and library packages of the given name.
func (t *Toolchain) Candidates(ctx context.Context, name string) ([]Candidate, error) {
	err := t.loadIndex(ctx)
	return t.table.Index[name], err
}

func (t *Toolchain) loadIndex(ctx context.Context) error {
	if t.table.Index != nil {
		return nil
	}
	// Outside any module, so that neither go.mod nor the network has a say.
	listed, err := t.list(ctx, []string{"GO111MODULE=off", "GOWORK=off", "GOFLAGS=-buildvcs=false"}, []string{"std"}, "-find")
	if err != nil {
		return err
	}
	t.table.Index = make(map[string][]Candidate)
	t.index(listed)
	for _, importPath := range slices.Concat(t.library.Packages, []string{library.ECharts + "/opts", library.ECharts + "/components"}) {
		name := path.Base(importPath)
		t.table.Index[name] = append(t.table.Index[name], Candidate{Path: importPath})
	}
	t.save(t.table)
	return nil
}

// searchModules adds to the index the packages of the given name in the modules
// that the user has added.
func (t *Toolchain) searchModules(ctx context.Context, name string) error {
	var modules, patterns []string
	for _, require := range readModule(t.dir).Require {
		modules = append(modules, require.Mod.Path)
	}
	for _, dir := range workFolders(t.settings.env["GOWORK"], false) {
		if mod := readModule(dir).Module; mod != nil {
			modules = append(modules, mod.Mod.Path)
		}
	}
	for _, path := range modules {
		if !within(path, library.Module) && path != library.ECharts {
			patterns = append(patterns, path+"/...")
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	listed, err := t.list(ctx, []string{"GOPROXY=off"}, patterns, "-find")
	if _, failed := err.(*host.Failure); failed {
		return nil
	}
	t.index(slices.DeleteFunc(listed, func(p *Package) bool { return p.Name != name }))
	return err
}

// preferred wins among packages of one name that all have the members used.
var preferred = []string{"math/rand", "math/rand/v2", "text/template", "text/scanner", "runtime/pprof"}

func (t *Toolchain) index(listed []*Package) {
	rank := func(p *Package) int {
		return (slices.Index(preferred, p.ImportPath) + len(preferred) + 1) % (len(preferred) + 1)
	}
	slices.SortStableFunc(listed, func(a, b *Package) int { return cmp.Or(rank(a)-rank(b), len(a.ImportPath)-len(b.ImportPath)) })
	for _, p := range listed {
		elements := strings.Split(p.ImportPath, "/")
		if p.Name != "" && p.Name != "main" && !slices.Contains(elements, "internal") && !slices.Contains(elements, "vendor") {
			t.table.Index[p.Name] = append(t.table.Index[p.Name], Candidate{p.ImportPath, p.Files()})
		}
	}
}

// Files returns the paths of the package's Go files.
func (p *Package) Files() []string {
	var files []string
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		files = append(files, filepath.Join(p.Dir, name))
	}
	return files
}

// Exports returns the exported names that a package's files declare, each with
// its kind: "const", "var", "type" or "func".
func (t *Toolchain) Exports(files []string) map[string]string {
	key := stamps(files)
	if exports, ok := t.exports[key]; ok {
		return exports
	}
	exports := make(map[string]string)
	for _, name := range files {
		file, _ := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if file == nil || file.Scope == nil {
			continue
		}
		for name, object := range file.Scope.Objects {
			if ast.IsExported(name) {
				exports[name] = object.Kind.String()
			}
		}
	}
	t.exports[key] = exports
	return exports
}
