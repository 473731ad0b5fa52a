package toolchain

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
	"github.com/takeaway/takeaway/kernel/internal/cache/library"
)

// Most of the wait for a cell is the linker, which reads every symbol of every
// imported package, debugging symbols too. Lean archives have none, and link
// about a sixth faster. But Go's cache holds the usual kind, and compiling a
// package anew takes seconds. So lean archives serve only the cells whose
// imports Precompile has made ready.
const leanFlag = "-gcflags=all=-dwarf=false"

// Precompile makes lean archives of the packages and all that they import.
func (t *Toolchain) Precompile(ctx context.Context, paths []string) error {
	pkgs, err := t.loadInto(ctx, t.leanTable, nil, paths)
	if err != nil {
		return err
	}
	maps.DeleteFunc(pkgs, func(_ string, p *Package) bool { return !p.Standard })
	ready := slices.Sorted(maps.Keys(pkgs))
	if slices.Equal(ready, t.leanReady) {
		return nil
	}
	file, err := cacheFile(t.settings.tools + ".lean")
	if err != nil {
		return err
	}
	t.leanReady = ready
	return cachedir.WriteFile(file, []byte(strings.Join(ready, "\n")))
}

// readLean lists the standard packages that have lean archives.
func readLean(s *settings) []string {
	file, _ := cacheFile(s.tools + ".lean")
	list, _ := os.ReadFile(file)
	touch(file)
	return strings.Fields(string(list))
}

// tableFor chooses the kind of archives for a program's imports.
func (t *Toolchain) tableFor(paths []string) *table {
	unready := func(path string) bool {
		return !slices.Contains(t.leanReady, path) && !within(path, library.Module) && !within(path, library.ECharts)
	}
	if len(t.leanReady) == 0 || slices.ContainsFunc(paths, unready) {
		return t.table
	}
	return t.leanTable
}
