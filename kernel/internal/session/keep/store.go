// Package keep plans how a cell runs among the variables that earlier cells have kept, by the
// rules in docs/short-form.md.
//
// A Store remembers each kept variable's type and the file that holds its value. A Plan (plan.go)
// sorts a cell's lines (lines.go, reuse.go), has package draft type-check what the cell may reach, finds which
// names mean kept variables (names.go), and rewrites the file to restore and save them (generate.go,
// literals.go). The saving and restoring themselves are done inside the cell's program, by package
// carry. What that reports makes the next Store (finish.go).
package keep

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// A Store holds a notebook's kept variables, as an immutable value. The zero value is empty.
type Store struct {
	vars map[string]*variable
	// taken holds the var declarations that were taken over, and that a redefinition hands back.
	taken []takenVar
	// recomputed holds the program's var declarations whose values could not be kept, and why.
	recomputed map[*cell.Decl]carry.Refusal
	// literals holds the declarations that stand for the func literals in kept values.
	literals []*cell.Decl
	// code gives, for each saved type or function that no cell can name, code that makes the linker keep it.
	code map[string][]link
	// reusing holds each older variable that a := has assigned to, with that statement's left side.
	reusing map[string]bool
	main    *cell.Decl // the latest func main, which a statement may call
}

type takenVar struct {
	*cell.Decl
	used []string // the names that went into its value
}

// A variable has either an image or a refusal.
type variable struct {
	name    string
	typ     spelling
	image   *carry.Group
	refusal carry.Refusal
	origin  Origin
	changed bool // since its var declaration computed it
	edited  bool // something that its types or funcs use was redefined after it was saved
	// doubtful is edited by a redefined declaration, not just by a kept variable made anew, so the image may no longer fit.
	doubtful bool
	// olderUsers are the declarations that used the name before it was that of a kept variable.
	// Where they meant a package or one of Go's own names, they still do.
	olderUsers []cell.Position
}

// Listing returns a line for %ls on each kept variable.
func (s Store) Listing() (lines []string) {
	for name, v := range s.vars {
		line := name + " " + v.typ.String()
		if v.refusal.Cause != 0 {
			line += " (not kept: it " + reason(v.refusal) + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// Type returns the type of a kept variable, or "" if there is none of that name.
func (s Store) Type(name string) string {
	if v := s.vars[name]; v != nil {
		return v.typ.String()
	}
	return ""
}

// Declarations returns a var declaration for each kept variable whose type can be named, and the
// imports that they need, for help while typing.
func (s Store) Declarations() (decls []*cell.Decl, imports []cell.Import) {
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		if typ := s.vars[name].typ; typ.nameable() {
			text := "var " + name + " " + typ.source()
			decls, imports = append(decls, cell.Written(cell.Position{}, text, name)), append(imports, draft.AliasesIn(text)...)
		}
	}
	return decls, imports
}

// Remove returns s without some variables, and without the declarations that made them.
func (s Store) Remove(names ...string) Store {
	s.vars = maps.Clone(s.vars)
	for _, name := range names {
		delete(s.vars, name)
	}
	s.taken = slices.DeleteFunc(slices.Clone(s.taken), func(d takenVar) bool { return overlap(d.Names, names) })
	return s
}

// isTaken reports whether a kept variable may yet be handed back to its declaration.
func (s Store) isTaken(name string) bool {
	return slices.ContainsFunc(s.taken, func(d takenVar) bool { return slices.Contains(d.Names, name) })
}

// Files returns the paths of the files that hold the kept variables. No such file is ever changed.
func (s Store) Files() (paths []string) {
	for _, v := range s.vars {
		if v.image != nil {
			paths = append(append(paths, v.image.File), v.image.Chunks...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// Sweep deletes every file in dir but those of s and of the spared stores. Any other store is of no use after that.
func (s Store) Sweep(dir string, spared ...Store) {
	used := map[string]bool{}
	for _, store := range append([]Store{s}, spared...) {
		for _, path := range store.Files() {
			used[filepath.Base(path)] = true
		}
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !used[entry.Name()] {
			// A large file takes a while to free. Held open, it is freed after the cell has ended.
			path := filepath.Join(dir, entry.Name())
			if file, err := os.Open(path); err == nil {
				defer func() { go file.Close() }()
			}
			os.Remove(path)
		}
	}
}

// sharing returns v and the variables that share memory with it.
func (s Store) sharing(v *variable) []*variable {
	return filter(slices.Collect(maps.Values(s.vars)), func(other *variable) bool {
		return other == v || v.image != nil && other.image == v.image
	})
}

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

// filter returns a copy of the items that pass a test.
func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}
