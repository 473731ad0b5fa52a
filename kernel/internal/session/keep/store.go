// Package keep gives a meaning to statements outside functions: they run, a final expression is
// shown, and a variable made by := lasts.
//
// A Store remembers each kept variable's type and the file that holds its value. For a cell that
// has such statements or names such a variable, it makes a Plan: the cell's Go file, rewritten to
// declare and restore the variables that it uses, and to save them at its end. The saving and
// restoring themselves are done inside the cell's program, by package carry.
package keep

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Store holds a notebook's kept variables, as an immutable value. The zero value is empty.
type Store struct {
	vars map[string]*variable
	// code gives, for each saved type that no cell can name, code that makes the linker keep it.
	code map[spelling][]spelling
}

// A variable has either an image or a refusal.
type variable struct {
	name string
	typ  spelling
	// definitions are those of the notebook's own types in typ when the value was saved.
	definitions map[string]string
	image       *carry.Group
	refusal     string // a clause that follows the name
	elders      elders
}

// A Variable describes a kept variable to the user.
type Variable struct {
	Name, Type string
	Refusal    string // why it cannot be used, as a clause that follows its name, or ""
}

// Variables lists the kept variables by name.
func (s Store) Variables() []Variable {
	var list []Variable
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		list = append(list, Variable{name, s.vars[name].typ.String(), s.vars[name].refusal})
	}
	return list
}

// Declarations returns a var declaration for each kept variable whose type can be named, and the
// imports that they need, for help while typing.
func (s Store) Declarations() ([]*cell.Decl, []cell.Import) {
	var packages aliases
	var decls []*cell.Decl
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		if typ := s.vars[name].typ; typ.nameable() {
			d := generatedDecl("var "+name+" "+packages.source(typ), typ.ownNames())
			d.Names = []string{name}
			typ.replace(func(path, member string) string {
				if path != mainPath {
					d.Refs.Add(cell.Refs{packages.name(path): {member}})
				}
				return ""
			})
			decls = append(decls, d)
		}
	}
	return decls, packages.imports()
}

// Remove returns s without a variable, and whether s had it.
func (s Store) Remove(name string) (Store, bool) {
	_, found := s.vars[name]
	if found {
		s.vars = maps.Clone(s.vars)
		delete(s.vars, name)
	}
	return s, found
}

// Yield returns s without the variables whose names the declarations take.
func (s Store) Yield(decls []*cell.Decl) Store {
	for _, d := range decls {
		for _, name := range d.Names {
			if name != "init" { // func init declares no name
				s, _ = s.Remove(name)
			}
		}
	}
	return s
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

// sharing returns v and the variables that share memory with it.
func (s Store) sharing(v *variable) []*variable {
	if v.image == nil {
		return []*variable{v}
	}
	var group []*variable
	for _, name := range v.image.Names {
		if other := s.vars[name]; other != nil && other.image == v.image {
			group = append(group, other)
		}
	}
	return group
}
