package session

import (
	"context"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/toolchain"
)

// A loader is Toolchain.Load or Toolchain.LoadOffline.
type loader func(context.Context, []string) (toolchain.Packages, error)

// importsOf returns exactly the imports that a unit uses: those of the known
// ones, and then a package for each other name that is used like one.
func (s *Session) importsOf(ctx context.Context, unit program.Unit, known []cell.Import, load loader) ([]cell.Import, error) {
	free := unit.Free()
	var used, spare []cell.Import
	for _, imp := range known {
		switch {
		case imp.Name == "_":
		case imp.Name == ".":
			// One that does not load is left to the build, which says why.
			if pkgs, _ := load(ctx, []string{imp.Path}); pkgs[imp.Path] != nil {
				exports, before := s.tools.Exports(pkgs[imp.Path].Files()), len(free)
				if maps.DeleteFunc(free, func(name string, _ []string) bool { return exports[name] != "" }); len(free) == before {
					continue
				}
			}
		case len(free[imp.Key()]) > 0:
			delete(free, imp.Key())
		default:
			if imp.Name == "" && strings.ContainsAny(imp.Path, "./") {
				spare = append(spare, imp)
			}
			continue
		}
		used = append(used, imp)
	}

	for _, name := range slices.Sorted(maps.Keys(free)) {
		if len(free[name]) == 0 || types.Universe.Lookup(name) != nil {
			continue
		}
		path, err := s.tools.Find(ctx, name, free[name])
		if err != nil {
			return nil, err
		}
		// A package's name need not be the one that its path suggests.
		i := slices.IndexFunc(spare, func(imp cell.Import) bool {
			if path != "" {
				return imp.Path == path
			}
			pkgs, _ := load(ctx, []string{imp.Path})
			return pkgs[imp.Path] != nil && pkgs[imp.Path].Name == name
		})
		if i >= 0 {
			used = append(used, spare[i])
		} else if path != "" {
			used = append(used, cell.Import{Path: path})
		}
	}
	return used, ctx.Err()
}

// effectsOf returns, as blank imports, the packages that any remembered
// declaration uses and whose mere presence may matter. A cell's file leaves out
// the declarations that it does not need, but image/png must still register itself.
func (s *Session) effectsOf(ctx context.Context, prog program.Program) ([]cell.Import, error) {
	used, err := s.importsOf(ctx, prog.Whole(), prog.Imports(), s.tools.Load)
	var effects []cell.Import
	for _, imp := range used {
		if imp.Name != "_" && mayRegister(imp.Path, s.tools.IsStandard(imp.Path)) {
			effects = append(effects, cell.Import{Position: imp.Position, Name: "_", Path: imp.Path})
		}
	}
	return effects, err
}

// registers matches the standard packages that add themselves to another's tables.
var registers = regexp.MustCompile(`^(image/(gif|jpeg|png)|crypto/(md5|sha.*)|expvar|net/http/pprof)$`)

func mayRegister(path string, standard bool) bool {
	if standard || path == "C" {
		return registers.MatchString(path)
	}
	return !strings.HasPrefix(path, library.Module+"/") && !strings.HasPrefix(path, library.ECharts+"/")
}

// check type-checks a unit whose imports are set. Errors in the unit itself are
// in the result; the error is for an import that does not load.
func (s *Session) check(ctx context.Context, unit program.Unit) (*assist.Checked, error) {
	pkgs, err := s.tools.Load(ctx, unit.Paths())
	if err != nil {
		return nil, err
	}
	return s.checker.Check(unit.Render(), pkgs), nil
}
