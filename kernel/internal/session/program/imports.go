package program

import (
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Catalog knows the packages that cells can import.
type Catalog interface {
	// Candidates returns the paths of the packages that a name may mean with no
	// import, the likeliest first.
	Candidates(name string) ([]string, error)
	// Name returns a package's name, or "" if it cannot be had.
	Name(path string) string
	// Exports returns a package's exported names, or nil if it cannot be had.
	Exports(path string) []string
	// Foreign reports whether a package is neither standard nor part of takeaway's library.
	Foreign(path string) bool
}

// ChooseImports returns exactly the imports that the unit uses: those of the known
// ones, and then a package for each other name that is used like one.
func (u Unit) ChooseImports(known []cell.Import, catalog Catalog) ([]cell.Import, error) {
	free := u.Free()
	var used, spare []cell.Import
	for _, imp := range known {
		switch {
		case imp.Name == "_":
		case imp.Name == ".":
			// One that does not load is left to the build, which says why.
			if catalog.Name(imp.Path) != "" {
				exports, before := catalog.Exports(imp.Path), len(free)
				if maps.DeleteFunc(free, func(name string, _ []string) bool { return slices.Contains(exports, name) }); len(free) == before {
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
		path, err := find(catalog, name, free[name])
		if err != nil {
			return nil, err
		}
		// A package's name need not be the one that its path suggests.
		i := slices.IndexFunc(spare, func(imp cell.Import) bool {
			if path != "" {
				return imp.Path == path
			}
			return catalog.Name(imp.Path) == name
		})
		if i >= 0 {
			used = append(used, spare[i])
		} else if path != "" {
			used = append(used, cell.Import{Path: path})
		}
	}
	return used, nil
}

// find returns the path of the package that code means by name, given the members
// that it takes from it, or "".
func find(catalog Catalog, name string, members []string) (best string, err error) {
	candidates, err := catalog.Candidates(name)
	if name == "charts" { // not in the catalog, since it is slow to load, and ours mostly serves
		candidates = append(slices.Clip(candidates), goECharts+"charts")
	}
	if len(candidates) == 1 {
		return candidates[0], err
	}
	most := -1
	for _, path := range candidates {
		exports, found := catalog.Exports(path), 0
		for _, member := range members {
			if slices.Contains(exports, member) {
				found++
			}
		}
		if found == len(members) {
			return path, err
		} else if found > most {
			best, most = path, found
		}
	}
	return best, err
}

// effects returns, as blank imports, the packages that any remembered
// declaration uses and whose mere presence may matter. A cell's file leaves out
// the declarations that it does not need, but image/png must still register itself.
func (p Program) effects(catalog Catalog) ([]cell.Import, error) {
	used, err := p.Whole().ChooseImports(p.imports, catalog)
	var effects []cell.Import
	for _, imp := range used {
		if imp.Name != "_" && (registers.MatchString(imp.Path) || catalog.Foreign(imp.Path)) {
			effects = append(effects, cell.Import{Position: imp.Position, Name: "_", Path: imp.Path})
		}
	}
	return effects, err
}

// registers matches the standard packages that add themselves to another's tables.
var registers = regexp.MustCompile(`^(image/(gif|jpeg|png)|crypto/(md5|sha.*)|expvar|net/http/pprof)$`)
