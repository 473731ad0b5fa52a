package keep

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// An Environment is what planning needs of the toolchain.
type Environment interface {
	// Imports returns the imports, written or automatic, that a unit's free names call for.
	Imports(program.Unit) ([]cell.Import, error)
	// Packages returns those of the given packages that can be read.
	Packages(paths []string) []*types.Package
}

// An Input is a cell that is about to be built.
type Input struct {
	Cell    *cell.Cell
	Program program.Program // with the cell merged in
	// Unit returns the cell's declarations, its func main among them, and what extra needs too.
	Unit func(extra ...*cell.Decl) program.Unit
	Test bool
	// Unseen is whether the program has other source files, which may call any function.
	Unseen bool
}

// A Plan is how to run a cell that uses the short form.
type Plan struct {
	Source  []byte
	Imports []string

	store    Store
	input    Input
	env      Environment
	declared map[string]*cell.Decl // by name, without methods
	defined  []string              // the names that the cell's := statements make

	candidates map[string]*variable // the kept variables that the unit may mean, and those that share with them
	probes     []spelling           // what the candidates' restoring may have to write
	valid      map[spelling]types.Type
	unusable   map[string]string // why a candidate cannot be restored, as a clause that follows its name

	elders   map[string]elders
	needed   map[string]cell.Position // the kept variables that the run can reach, and their first uses
	restored map[string]*variable     // the needed ones and those that share with them
	idle     map[string]*variable     // those that only code that cannot run uses
	followed map[string]cell.Position // the names in defined that declarations use, and their first uses
	early    []string                 // the variables, and func init, that may use a kept variable before main starts

	packages aliases
	code     []spelling // the library code that the run can reach
	final    cell.Position
	checked  *file
}

// Plan returns how to run a cell, or nil if it has no statement outside a function and uses no
// kept variable. An error that is the cell's fault is a *cell.Error.
//
// The cell's file is checked and edited twice. The first pass finds which identifiers mean kept
// variables, and renames them. The second, in which all types are therefore known, adds the code
// that restores, saves and shows.
func (s Store) Plan(in Input, env Environment) (*Plan, error) {
	if in.Cell.Bare == nil && len(s.vars) == 0 {
		return nil, nil
	}
	p := &Plan{
		store: s, input: in, env: env, declared: map[string]*cell.Decl{}, candidates: map[string]*variable{},
		valid: map[spelling]types.Type{}, unusable: map[string]string{}, needed: map[string]cell.Position{},
		restored: map[string]*variable{}, idle: map[string]*variable{}, followed: map[string]cell.Position{},
		elders: map[string]elders{},
	}
	for _, d := range in.Program.Decls() {
		for _, name := range d.Names {
			p.declared[name] = d
		}
	}
	delete(p.declared, "init") // func init declares no name
	if in.Cell.Bare != nil {
		p.defined = slices.Compact(slices.Sorted(slices.Values(in.Cell.Bare.Locals)))
	}
	needs := p.gather()
	if in.Cell.Bare == nil && len(p.candidates) == 0 {
		return nil, nil
	}

	first, err := p.probe(needs)
	if err != nil {
		return nil, err
	}
	if err := p.bind(first); err != nil {
		return nil, err
	}
	if in.Cell.Bare == nil && len(p.restored)+len(p.idle) == 0 {
		return nil, nil
	}
	if p.checked, err = p.scope(first); err != nil {
		return nil, err
	}
	p.generate(p.checked)
	p.Source = p.checked.edited()
	p.Imports = slices.Compact(slices.Sorted(slices.Values(append(importPaths(p.checked.syntax), p.packages.paths...))))
	return p, nil
}

// gather finds the candidates, and returns the declarations that the unit must hold for them.
// Restoring a value brings in its types, whose methods may use more kept variables.
func (p *Plan) gather() (needs []string) {
	for _, d := range p.input.Program.Decls() {
		// As after any redefinition, what uses a declaration that := replaces must still compile.
		if slices.ContainsFunc(p.defined, func(name string) bool { _, uses := d.Refs[name]; return uses && p.declared[name] != nil }) {
			needs = append(append(needs, d.Names...), d.Receiver)
		}
	}
	for {
		needs = slices.DeleteFunc(needs, func(name string) bool { return p.declared[name] == nil })
		known := len(p.candidates)
		refs := cell.Refs{}
		for _, d := range p.input.Unit(generatedDecl("", needs)).Decls {
			refs.Add(d.Refs)
		}
		for name := range refs {
			if v := p.store.vars[name]; v != nil && p.candidates[name] == nil && p.declared[name] == nil {
				for _, other := range p.store.sharing(v) {
					if p.declared[other.name] == nil {
						p.candidates[other.name] = other
						needs = append(needs, p.store.ownNames(other)...)
					}
				}
			}
		}
		if len(p.candidates) == known {
			return needs
		}
	}
}

// links returns the expressions that a program must hold to restore v: a nil pointer to each type,
// the code that stands in for types without names, and the address of each anchor.
func (s Store) links(v *variable) (pointers, code, anchors []spelling) {
	pointers = append(pointers, nilPointer(v.typ))
	if v.image == nil {
		return pointers, nil, nil
	}
	for _, key := range v.image.Types {
		pointers, code = append(pointers, nilPointer(spelling(key))), append(code, s.code[spelling(key)]...)
	}
	for _, name := range v.image.Anchors {
		anchors = append(anchors, spelling("&"+name))
	}
	return pointers, code, anchors
}

func nilPointer(typ spelling) spelling { return "(*" + typ + ")(nil)" }

func (s Store) allLinks(v *variable) []spelling {
	pointers, code, anchors := s.links(v)
	return slices.Concat(pointers, code, anchors)
}

func (s Store) ownNames(v *variable) (names []string) {
	for _, link := range s.allLinks(v) {
		names = append(names, link.ownNames()...)
	}
	return names
}

// probe checks the unit together with the candidates' links, to learn which still mean something.
// The file that it returns has the edits that take the links out again.
func (p *Plan) probe(needs []string) (*file, error) {
	for _, v := range p.candidates {
		p.probes = append(p.probes, p.store.allLinks(v)...)
	}
	p.probes = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(p.probes))), func(s spelling) bool { return !s.nameable() })
	var packages aliases
	var text strings.Builder
	for _, link := range p.probes {
		fmt.Fprintf(&text, "_ = %s\n", packages.source(link))
	}
	probes := generatedDecl("func "+probeName+"() {\n"+text.String()+"}", needs)
	// Whether one of these names means a package is for bind to say.
	probes.Names = slices.Concat(slices.Collect(maps.Keys(p.candidates)), p.defined)

	unit := p.input.Unit(probes)
	imports, err := p.env.Imports(unit)
	if err != nil {
		return nil, err
	}
	unit.Imports = append(imports, packages.imports()...)
	f, err := check(unit.Render(), p.env)
	if err != nil {
		return nil, err
	}

	function := f.function(probeName)
	for i, statement := range function.Body.List {
		if !f.faulty(statement) {
			p.valid[p.probes[i]] = f.info.TypeOf(statement.(*ast.AssignStmt).Rhs[0])
		}
	}
	f.syntax.Decls = slices.DeleteFunc(f.syntax.Decls, func(decl ast.Decl) bool {
		generated := decl == function
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			name := group.Specs[0].(*ast.ImportSpec).Name
			generated = name != nil && strings.HasPrefix(name.Name, packagePrefix)
		}
		if generated {
			f.replace(decl, "")
		}
		return generated
	})
	for name, v := range p.candidates {
		if reason := p.judge(f, v); reason != "" {
			p.unusable[name] = reason
		}
	}
	return f, nil
}

func (p *Plan) isValid(link spelling) bool {
	_, ok := p.valid[link]
	return ok
}

// judge says why a kept variable cannot be restored in this cell, if that is so.
func (p *Plan) judge(f *file, v *variable) string {
	if v.refusal != "" {
		return v.refusal
	}
	now := v.typ.definitions(f.pkg)
	for _, name := range slices.Sorted(maps.Keys(v.definitions)) {
		switch definition, ok := now[name]; {
		case !ok && p.declared[name] == nil:
			return fmt.Sprintf("holds a value of type %s, which is no longer declared", name)
		case ok && definition != v.definitions[name] && !f.blind:
			return fmt.Sprintf("holds a value of type %s, which was redefined after the value was made", name)
		}
	}
	if !p.isValid(nilPointer(v.typ)) {
		return fmt.Sprintf("holds a value of type %s, which was redefined after the value was made", v.typ)
	}
	return ""
}
