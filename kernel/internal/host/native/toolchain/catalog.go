package toolchain

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Catalog is the toolchain as a program.Catalog.
type Catalog struct {
	t    *Toolchain
	ctx  context.Context
	load func(context.Context, []string) (Packages, error)
}

// Catalog returns a catalog that fetches and compiles what it is asked about.
func (t *Toolchain) Catalog(ctx context.Context) Catalog { return Catalog{t, ctx, t.Load} }

// OfflineCatalog returns a catalog that fetches nothing.
func (t *Toolchain) OfflineCatalog(ctx context.Context) Catalog {
	return Catalog{t, ctx, t.LoadOffline}
}

// Candidates looks in the standard library and takeaway's, and then in the other
// modules of go.mod and go.work.
func (c Catalog) Candidates(name string) (paths []string, err error) {
	found, err := c.t.Candidates(c.ctx, name)
	if err == nil && len(found) == 0 {
		err = c.t.searchModules(c.ctx, name)
	}
	for _, candidate := range c.t.table.Index[name] {
		paths = append(paths, candidate.Path)
	}
	return paths, err
}

func (c Catalog) Name(importPath string) string {
	load := c.load
	if c.t.absent[importPath] { // not worth a wait for the network at every undefined name
		load = c.t.LoadOffline
	}
	if pkgs, _ := load(c.ctx, []string{importPath}); pkgs[importPath] != nil {
		return pkgs[importPath].Name
	}
	return ""
}

// Exports reads a package of the index without compiling it, which may take long.
func (c Catalog) Exports(importPath string) []string {
	var files []string
	for _, candidate := range c.t.table.Index[cell.Import{Path: importPath}.Key()] {
		if candidate.Path == importPath {
			files = candidate.Files
		}
	}
	if files == nil {
		if pkgs, _ := c.load(c.ctx, []string{importPath}); pkgs[importPath] != nil {
			files = pkgs[importPath].Files()
		}
	}
	return slices.Collect(maps.Keys(c.t.Exports(files)))
}

func (c Catalog) Foreign(importPath string) bool {
	info, err := os.Stat(filepath.Join(c.t.settings.env["GOROOT"], "src", importPath))
	standard := err == nil && info.IsDir() || importPath == "C"
	return !standard && !within(importPath, library.Module) && !within(importPath, library.ECharts)
}
