package carry

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A typeIndex names types so that another program can find them, and finds those that another
// program named. A type is known by its key, and told from a redefined namesake by its shape.
type typeIndex struct {
	program  Program
	mainPath string
	keys     map[reflect.Type]string
	dynamics map[reflect.Type]heldType
	declared map[string][]reflect.Type // what the generated code mentions, by key
	linked   map[string][]reflect.Type // everything in the executable, by key; filled on first need
}

func newTypeIndex(program Program) *typeIndex {
	x := &typeIndex{program: program, keys: map[reflect.Type]string{}, declared: map[string][]reflect.Type{}}
	x.dynamics = map[reflect.Type]heldType{}
	x.mainPath = reflect.TypeOf(program.Main).PkgPath()
	for _, v := range slices.Concat(program.Needed, program.Sharing) {
		x.index(x.declared, reflect.TypeOf(v.Pointer).Elem())
	}
	for _, pointer := range program.Types {
		x.index(x.declared, reflect.TypeOf(pointer).Elem())
	}
	return x
}

// index adds t and the types that it is made of.
func (x *typeIndex) index(byKey map[string][]reflect.Type, t reflect.Type) {
	key := x.key(t)
	if slices.Contains(byKey[key], t) {
		return
	}
	byKey[key] = append(byKey[key], t)
	for _, part := range parts(t) {
		x.index(byKey, part)
	}
}

// parts returns the types of the values that a t holds or points to.
func parts(t reflect.Type) []reflect.Type {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		return []reflect.Type{t.Elem()}
	case reflect.Map:
		return []reflect.Type{t.Key(), t.Elem()}
	case reflect.Struct:
		fields := make([]reflect.Type, t.NumField())
		for i := range fields {
			fields[i] = t.Field(i).Type
		}
		return fields
	}
	return nil
}

// key spells t as Go does, but with an import path before each declared name: []*math/big.Int.
func (x *typeIndex) key(t reflect.Type) string {
	key, ok := x.keys[t]
	if !ok {
		key = x.spell(t)
		x.keys[t] = key
	}
	return key
}

func (x *typeIndex) spell(t reflect.Type) string {
	if t.PkgPath() != "" {
		return strings.ReplaceAll(t.PkgPath()+"."+t.Name(), x.mainPath+".", "main.")
	}
	if t.Name() != "" {
		return t.Name()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + x.key(t.Elem())
	case reflect.Slice:
		return "[]" + x.key(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + x.key(t.Elem())
	case reflect.Map:
		return "map[" + x.key(t.Key()) + "]" + x.key(t.Elem())
	case reflect.Chan:
		return t.ChanDir().String() + " (" + x.key(t.Elem()) + ")"
	case reflect.Struct:
		fields := make([]string, t.NumField())
		for i := range fields {
			f := t.Field(i)
			if fields[i] = x.key(f.Type); !f.Anonymous {
				fields[i] = f.Name + " " + fields[i]
			}
			if f.Tag != "" {
				fields[i] += " " + strconv.Quote(string(f.Tag))
			}
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	case reflect.Func:
		var in, out []string
		for i := range t.NumIn() {
			in = append(in, x.key(t.In(i)))
		}
		for i := range t.NumOut() {
			out = append(out, x.key(t.Out(i)))
		}
		if t.IsVariadic() {
			in[len(in)-1] = "..." + in[len(in)-1][len("[]"):]
		}
		return strings.TrimSuffix("func("+strings.Join(in, ", ")+") ("+strings.Join(out, ", ")+")", " ()")
	}
	// That leaves interfaces, whose parts no image mentions.
	// String gives package names, not paths, so a key that has any is made unfit to be Go source.
	return strings.ReplaceAll(t.String(), ".", "·")
}

// A savedType tells a type from all others. Shape is a digest of its structure: the names and types
// of its fields, to any depth.
type savedType struct {
	Key   string
	Shape int
}

func (x *typeIndex) describe(t reflect.Type) savedType {
	digest := fnv.New64a()
	seen := map[reflect.Type]bool{}
	var walk func(reflect.Type)
	walk = func(t reflect.Type) {
		fmt.Fprintln(digest, x.key(t))
		if seen[t] {
			return
		}
		seen[t] = true
		fmt.Fprintln(digest, t.Kind(), t.Size())
		for i, part := range parts(t) {
			if t.Kind() == reflect.Struct {
				fmt.Fprintln(digest, t.Field(i).Name)
			}
			walk(part)
		}
	}
	walk(t)
	return savedType{x.key(t), int(uint(digest.Sum64()) >> 1)}
}

// withKey returns this program's types that have a key.
func (x *typeIndex) withKey(key string) []reflect.Type {
	if declared := x.declared[key]; len(declared) > 0 {
		return declared
	}
	if x.linked == nil {
		x.linked = map[string][]reflect.Type{}
		for _, t := range linkedTypes() {
			x.index(x.linked, t)
		}
	}
	return slices.DeleteFunc(slices.Clone(x.linked[key]), x.isLocal)
}

// find returns this program's type with the key and shape of a saved one.
func (x *typeIndex) find(saved savedType) reflect.Type {
	key := saved.Key
	candidates := x.withKey(key)
	if len(candidates) == 0 && !isLiteral(key) {
		refuse(Outdated, "holds a value of type %s, which this cell's program does not have", key)
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(t reflect.Type) bool { return x.describe(t) != saved })
	switch len(candidates) {
	case 0:
		refuseRedefined(key)
	case 1:
	default:
		refuse(Outdated, "holds a value of type %s, and several types have that name", key)
	}
	return candidates[0]
}

// isLocal reports whether t is, or is spelled with, a type declared inside one of the cell's
// functions. Reflection does not tell such a type from a package-level one of the same name, so
// the generated code lists the names, and mentions the package-level namesakes.
func (x *typeIndex) isLocal(t reflect.Type) bool {
	if t.Name() == "" {
		return slices.ContainsFunc(parts(t), x.isLocal)
	}
	if strings.Contains(t.Name(), "·") { // how the compiler marks a local type among type arguments
		return true
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return t.PkgPath() == x.mainPath && slices.Contains(x.program.Local, name) && !slices.Contains(x.declared[x.key(t)], t)
}

// A heldType is a type as an interface holds it.
type heldType struct {
	layout       *layout
	boxed, local bool
}

func (x *typeIndex) held(t reflect.Type) heldType {
	held, ok := x.dynamics[t]
	if !ok {
		held = heldType{layoutOf(t), boxed(t), x.isLocal(t)}
		x.dynamics[t] = held
	}
	return held
}
