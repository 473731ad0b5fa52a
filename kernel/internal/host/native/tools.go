package native

import (
	"context"

	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// Tools is the toolchain as a host.Tools.
type Tools struct{ *toolchain.Toolchain }

func (t Tools) Catalog(ctx context.Context, fetch bool) program.Catalog {
	if fetch {
		return t.Toolchain.Catalog(ctx)
	}
	return t.OfflineCatalog(ctx)
}

func (t Tools) Load(ctx context.Context, paths []string, fetch bool) (assist.Packages, error) {
	load := t.LoadOffline
	if fetch {
		load = t.Toolchain.Load
	}
	listed, err := load(ctx, paths)
	pkgs := assist.Packages{}
	for path, p := range listed {
		pkgs[path] = &assist.Package{ImportPath: p.ImportPath, Dir: p.Dir, Export: p.Export, Files: p.Files}
	}
	return pkgs, err
}

// Members reads the packages and does not compile them, which may take long.
func (t Tools) Members(ctx context.Context, name string) (matches []assist.Match) {
	candidates, _ := t.Candidates(ctx, name)
	for _, candidate := range candidates {
		for export, kind := range t.Exports(candidate.Files) {
			matches = append(matches, assist.Match{Text: export, Kind: kind})
		}
	}
	return matches
}
