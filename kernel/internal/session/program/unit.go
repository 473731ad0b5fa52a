package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Unit is the content of one Go file.
type Unit struct {
	Settings []string // //go:debug lines
	Imports  []cell.Import
	Decls    []*cell.Decl
	// Exact holds what go/types has found declarations to use. For the others their Refs serve,
	// which may hold too much.
	Exact map[*cell.Decl]cell.Refs
}

// Whole returns a Unit, without imports, of all declarations and then the given ones.
// A broken declaration is left out, or a stand-in has its place (see [Program.Break]).
func (p Program) Whole(entries ...*cell.Decl) Unit {
	var decls []*cell.Decl
	for _, d := range p.decls {
		if fault, broken := p.faults[d]; !broken {
			decls = append(decls, d)
		} else if fault.standIn != nil {
			decls = append(decls, fault.standIn)
		}
	}
	return Unit{Decls: append(decls, entries...)}
}

// Unit returns a Unit, without imports, of the given declarations, such as a func
// main, after all that they need. The rest is left out, so that a late cell of
// a long notebook compiles as quickly as an early one. Also kept are what acts by
// itself and what the last Merge added.
func (p Program) Unit(entries ...*cell.Decl) Unit {
	return Unit{Decls: append(p.Reach(slices.Concat(entries, p.added, p.Acting())...), entries...)}
}

// Acting returns the declarations that run though nothing uses them, such as init functions.
// One that would call a broken function waits until it is used.
func (p Program) Acting() (acting []*cell.Decl) {
	whole := p.Whole()
	for _, d := range whole.Decls {
		if calledFromOutside(d) || d.Acts && (slices.Contains(p.added, d) || !p.CallsBroken(d)) {
			acting = append(acting, d)
		}
	}
	return acting
}

// Outline is Unit for a program that will be compiled and not run. A function
// that the last Merge left alone has been checked, so its stub stands in for it.
func (p Program) Outline(entries ...*cell.Decl) Unit {
	all := p.Whole()
	for i, d := range all.Decls {
		if !slices.Contains(p.added, d) {
			all.Decls[i] = cmp.Or(d.Stub, d)
		}
	}
	return Unit{Decls: append(all.Reach(slices.Concat(entries, p.added)...), entries...)}
}

// Reach returns, in source order, the declarations that the roots need, whether or not others act.
func (p Program) Reach(roots ...*cell.Decl) []*cell.Decl { return p.Whole().Reach(roots...) }

// Reach returns, in order, those of the unit's declarations that are among the roots or that those
// need. A type brings all its methods, since an interface can call one without naming it.
func (u Unit) Reach(roots ...*cell.Decl) []*cell.Decl {
	providers := make(map[string][]*cell.Decl)
	for _, d := range u.Decls {
		for _, name := range provides(d) {
			providers[name] = append(providers[name], d)
		}
	}
	for _, d := range u.Decls {
		// The methods declared on an alias are those of the type that it stands for.
		if d.Alias && len(providers[d.Names[0]]) > 1 {
			for name := range d.Refs {
				providers[name] = append(providers[name], d)
			}
		}
	}
	needed := make(map[*cell.Decl]bool)
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !needed[d] {
			needed[d] = true
			for name := range u.Refs(d) {
				queue = append(queue, providers[name]...)
				delete(providers, name)
			}
			if d.Alias {
				queue = append(queue, providers[d.Names[0]]...)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(u.Decls), func(d *cell.Decl) bool { return !needed[d] })
}

// Users returns those of the unit's declarations that use one of the names, directly or through others.
func (u Unit) Users(names ...string) []*cell.Decl {
	users := make(map[string][]*cell.Decl)
	for _, d := range u.Decls {
		for name := range u.Refs(d) {
			users[name] = append(users[name], d)
		}
	}
	seen := make(map[*cell.Decl]bool)
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		name, _, _ := strings.Cut(queue[0], "~") // a method stands for its type
		for _, d := range users[name] {
			seen[d], queue = true, append(queue, provides(d)...)
		}
		delete(users, name)
	}
	return slices.DeleteFunc(slices.Clone(u.Decls), func(d *cell.Decl) bool { return !seen[d] })
}

// Uses is Reach with only the methods that the code which it reaches spells out. It tells what
// went into a variable's initial value, where Reach tells what must be compiled with it.
func (u Unit) Uses(root *cell.Decl) []*cell.Decl {
	reached, text := u.Reach(root), root.Text()
	for count := -1; ; {
		u.Decls = slices.DeleteFunc(slices.Clone(reached), func(d *cell.Decl) bool {
			return d.Receiver != "" && !strings.Contains(text, "."+strings.TrimPrefix(d.Names[0], d.Receiver+"~"))
		})
		used := u.Reach(root)
		if len(used) == count {
			return used
		}
		count, text = len(used), root.Text()+string(Unit{Decls: used}.Render())
	}
}

// Refs returns the names that one of the unit's declarations uses.
func (u Unit) Refs(d *cell.Decl) cell.Refs {
	if exact, ok := u.Exact[d]; ok {
		return exact
	}
	return d.Refs
}

// provides returns the names through which other code reaches d.
func provides(d *cell.Decl) []string {
	if d.Receiver != "" {
		return []string{d.Receiver}
	}
	return d.Names
}

// calledFromOutside reports whether a directive offers d to C or to another package.
func calledFromOutside(d *cell.Decl) bool {
	text := d.Parts[0].Text
	return strings.HasPrefix(text, "//") && (strings.Contains(text, "//export ") || strings.Contains(text, "//go:linkname "))
}

// Free returns the names that the unit uses and does not declare: packages,
// Go's predeclared names, and mistakes.
func (u Unit) Free() cell.Refs {
	free := cell.Refs{}
	for _, d := range u.Decls {
		free.Add(d.Refs)
	}
	for _, d := range u.Decls {
		for _, name := range d.Names {
			delete(free, name)
		}
	}
	return free
}

// Paths returns the paths that the unit imports.
func (u Unit) Paths() []string {
	var paths []string
	for _, imp := range u.Imports {
		paths = append(paths, imp.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
