// Package keep plans how a cell runs among the variables that earlier cells have kept, by the
// rules in docs/short-form.md.
//
// A Store remembers each kept variable's type and the file that holds its value. A Plan (plan.go)
// sorts a cell's lines (lines.go, reuse.go), decides what becomes of each var (vars.go, borrowed.go), has
// package draft type-check what the cell may reach, finds which names mean kept variables (names.go) and which
// of those are refused (refusals.go), and rewrites the file to restore and save them (generate.go,
// literals.go, settings.go). The saving and restoring themselves are done inside the cell's program,
// by package carry. What that reports makes the next Store (finish.go, goroutines.go).
package keep

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// A Store holds a notebook's kept variables, as an immutable value. The zero value is empty.
type Store struct {
	vars map[string]*variable
	// lone holds the names of the vars that were declared in a cell with no %% or main.
	lone map[string]bool
	// borrowed holds the var declarations from above a %% whose variables are kept until a redefinition.
	borrowed []borrowedVar
	// literals holds the declarations that stand for the func literals in kept values.
	literals []*cell.Decl
	// code gives, for each saved type or function that no cell can name, code that makes the linker keep it.
	code map[string][]link
	// reusing holds each older variable that a := has assigned to, with that statement's left side.
	reusing map[string]bool
	main    *cell.Decl // the latest func main, which a statement may call
	// surroundings is the last change that a cell made to the working folder or the environment.
	surroundings Origin
}

// A variable has either an image or a refusal.
type variable struct {
	name    string
	typ     spelling
	image   *carry.Group
	refusal carry.Refusal
	origin  Origin
	preview string
	holder  *cell.Decl        // what stands for it among the declarations
	shapes  map[string]string // of the notebook's types and funcs in it, when it was saved
	// waits is whether it is a var's saved value that no cell in the short form has used yet. The var is
	// then still declared, and only such a cell sees this.
	waits bool
	sets  bool // the run that computed it made a setting
	// edited is whether something that its types or funcs use was redefined after it was saved, and
	// outdated says why that makes it unusable, if it does. Undoing the redefinition mends it.
	edited   bool
	outdated carry.Refusal
	// olderUsers are the declarations that used the name before it was that of a kept variable.
	// Where they meant a package or one of Go's own names, they still do.
	olderUsers []cell.Position
}

// Listing returns a line for %ls on each kept variable and setting.
func (s Store) Listing() (lines []string) {
	for name, v := range s.vars {
		line := name + " " + v.typ.String() + " = " + v.preview
		refusal := cmp.Or(v.refusal, v.outdated)
		if isSetting(name) {
			line = name + ", a setting"
		}
		if refusal.Cause != 0 {
			line, _, _ = strings.Cut(line, " = ")
			line += " (not kept: it " + reason(refusal) + ")"
		}
		if !v.waits {
			lines = append(lines, line)
		}
	}
	return lines
}

// Type returns the type of a kept variable, or "" if there is none of that name.
func (s Store) Type(name string) string {
	if v := s.vars[name]; v != nil && !v.waits {
		return v.typ.String()
	}
	return ""
}

// Declarations returns a var declaration for each kept variable whose type can be named, and the
// imports that they need, for help while typing.
func (s Store) Declarations() (decls []*cell.Decl, imports []cell.Import) {
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		if typ := s.vars[name].typ; typ.nameable() && !s.vars[name].waits && !isSetting(name) {
			text := "var " + name + " " + typ.source()
			decls, imports = append(decls, cell.Written(cell.Position{}, text, name)), append(imports, draft.AliasesIn(text)...)
		}
	}
	return decls, imports
}

// Remove returns s without some variables, and without the declarations that made them.
func (s Store) Remove(names ...string) Store {
	s.vars, s.lone = union(s.vars, nil), union(s.lone, nil)
	for _, name := range names {
		delete(s.vars, name)
		delete(s.lone, name)
	}
	s.borrowed = filter(s.borrowed, func(d borrowedVar) bool { return !overlap(d.Names, names) })
	return s
}

// change replaces a variable by a copy, which the caller may change. The map must be the caller's own.
func (s Store) change(name string) *variable {
	s.vars[name] = new(*s.vars[name])
	return s.vars[name]
}

// Sweep deletes every file in dir but the store's images. Earlier stores are of no use after that.
func (s Store) Sweep(dir string) {
	used := map[string]bool{}
	for _, v := range s.vars {
		if v.image != nil {
			used[filepath.Base(v.image.File)] = true
			for _, chunk := range v.image.Chunks {
				used[filepath.Base(chunk)] = true
			}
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

// sharing returns the names of the variables that share memory with v, and its own.
func (s Store) sharing(v *variable) []string {
	if v.image == nil {
		return []string{v.name}
	}
	return filter(v.image.Names, func(name string) bool { return s.vars[name] != nil && s.vars[name].image == v.image })
}

// union returns a new map with the entries of a and then of b.
func union[K comparable, V any](a, b map[K]V) map[K]V {
	all := make(map[K]V, len(a)+len(b))
	maps.Copy(all, a)
	maps.Copy(all, b)
	return all
}

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

// filter returns a copy of the items that pass a test.
func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}
