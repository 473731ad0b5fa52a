package keep

import (
	"go/types"
	"slices"
	"strings"
)

// anchors returns the package-level variables that a kept value could point into: the notebook's
// own, the imported ones that the file uses, and the imported errors, which it may get from a call.
func (p *Plan) anchors(f *file) (own, imported []spelling) {
	for _, name := range f.pkg.Scope().Names() {
		// One that is computed from kept variables will share their memory again by itself.
		derived := slices.Contains(p.early, name)
		if object := f.pkg.Scope().Lookup(name); isVar(object) && !derived && !strings.HasPrefix(name, prefix) && !slices.Contains(p.defined, name) {
			own = append(own, spellObject(object))
		}
	}
	for _, object := range f.info.Uses {
		if isVar(object) && isImported(f, object) {
			imported = append(imported, spellObject(object))
		}
	}
	for _, pkg := range f.pkg.Imports() {
		for _, name := range pkg.Scope().Names() {
			if strings.HasPrefix(name, "Err") && isVar(pkg.Scope().Lookup(name)) {
				imported = append(imported, spellObject(pkg.Scope().Lookup(name)))
			}
		}
	}
	return own, slices.DeleteFunc(imported, func(s spelling) bool { return !s.nameable() })
}

func isImported(f *file, object types.Object) bool {
	return object.Pkg() != nil && object.Pkg() != f.pkg && object.Parent() == object.Pkg().Scope()
}

// libraryCode returns an expression for each imported function, method, variable and type that
// the file uses.
//
// A library can put a value of an unexported type into an interface, as rand.NewSource does. No
// later cell can name that type, and the linker drops it, or its methods, unless code that makes
// such a value is linked. Whatever made it, this file led to it. So a later program that mentions
// all of these has the type.
func libraryCode(f *file) (code []spelling) {
	for id, object := range f.info.Uses {
		if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
			// A call of an interface's method keeps that method in every type, the libraries' too.
			if receiver := method.Signature().Recv().Type(); method.Pkg() != f.pkg || types.IsInterface(receiver) {
				code = append(code, "("+spell(receiver)+")."+spelling(method.Name()))
			}
			continue
		}
		if !isImported(f, object) {
			continue
		}
		name := spellObject(object)
		if instance, ok := f.info.Instances[id]; ok {
			var arguments []string
			for t := range instance.TypeArgs.Types() {
				arguments = append(arguments, string(spell(t)))
			}
			name += spelling("[" + strings.Join(arguments, ", ") + "]")
		}
		switch object.(type) {
		case *types.Func:
			code = append(code, name)
		case *types.Var:
			code = append(code, "&"+name)
		case *types.TypeName:
			code = append(code, nilPointer(name))
		}
	}
	return code
}

// localTypes returns the names of the types that are declared inside functions.
func localTypes(f *file) (names []string) {
	for _, object := range f.info.Defs {
		if name, ok := object.(*types.TypeName); ok && name.Parent() != f.pkg.Scope() {
			if _, named := name.Type().(*types.Named); named && !name.IsAlias() {
				names = append(names, name.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// isConcrete reports whether an interface can hold a value of a declared type as it stands.
func isConcrete(name *types.TypeName) bool {
	named, ok := name.Type().(*types.Named)
	return ok && named.TypeParams() == nil && !types.IsInterface(named)
}
