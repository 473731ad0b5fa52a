package carry

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// tree is a recursive type, which reflection cannot make.
type tree struct {
	label    string
	parent   *tree
	Children []tree
	ByName   map[string]*tree
	Extra    any
}

func (t tree) String() string { return t.label }

var leafTypes = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[uint16](), reflect.TypeFor[int](),
	reflect.TypeFor[float64](), reflect.TypeFor[complex64](), reflect.TypeFor[string](), reflect.TypeFor[any](),
	reflect.TypeFor[struct{}](), reflect.TypeFor[tree](), reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[func()](),
}

// A generator makes the same variables from the same seed. It points to memory that it has made
// before as often as it makes new memory, so that the variables are full of sharing and cycles.
type generator struct {
	*rand.Rand
	types     []reflect.Type
	variables map[reflect.Type][]reflect.Value // every addressable value so far
	runs      map[reflect.Type][]reflect.Value // every slice and array so far, by the type of a slice of it
	maps      map[reflect.Type][]reflect.Value
	fuel      int
}

func generate(seed uint64) (vars []Var, types []any) {
	g := &generator{
		Rand: rand.New(rand.NewPCG(seed, 7)), fuel: 150,
		variables: map[reflect.Type][]reflect.Value{}, runs: map[reflect.Type][]reflect.Value{}, maps: map[reflect.Type][]reflect.Value{},
	}
	for range 3 {
		g.types = append(g.types, pick(g, leafTypes))
	}
	for range 10 {
		g.types = append(g.types, g.compound())
	}
	for _, t := range append(g.types, leafTypes...) {
		types = append(types, reflect.Zero(reflect.PointerTo(t)).Interface())
	}
	for i := range 6 {
		v := reflect.New(pick(g, g.types[3:]))
		g.fill(v.Elem(), true)
		vars = append(vars, Var{fmt.Sprint("v", i), v.Interface()})
	}
	return vars, types
}

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

func (g *generator) compound() reflect.Type {
	switch g.IntN(7) {
	case 0, 1:
		return reflect.PointerTo(pick(g, g.types))
	case 2, 3:
		return reflect.SliceOf(pick(g, g.types))
	case 4:
		return reflect.ArrayOf(g.IntN(4), pick(g, g.types))
	case 5:
		keys := []reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[string](), reflect.TypeFor[[2]int8]()}
		return reflect.MapOf(pick(g, keys), pick(g, g.types))
	}
	fields := make([]reflect.StructField, g.IntN(5))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("f", i), PkgPath: "generated", Type: pick(g, g.types)}
	}
	return reflect.StructOf(fields)
}

// fill gives v a value. A value that will be copied into a map or an interface is not shareable.
func (g *generator) fill(v reflect.Value, shareable bool) {
	t := v.Type()
	v = valueAt(t, v.Addr().UnsafePointer())
	if shareable {
		g.variables[t] = append(g.variables[t], v)
	}
	switch t.Kind() {
	case reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case reflect.Int, reflect.Int8:
		v.SetInt(g.Int64() >> g.IntN(64))
	case reflect.Uint16:
		v.SetUint(g.Uint64())
	case reflect.Float64:
		v.SetFloat(pick(g, []float64{math.NaN(), math.Copysign(0, -1), math.Inf(1), g.Float64()}))
	case reflect.Complex64:
		v.SetComplex(complex(g.Float64(), g.Float64()))
	case reflect.String:
		v.SetString(strings.Repeat(pick(g, []string{"", "é", "\xff\x00", "ab"}), g.IntN(50)))
	case reflect.Struct:
		for i := range t.NumField() {
			g.fill(v.Field(i), shareable)
		}
	case reflect.Array:
		if run := v.Slice(0, v.Len()); shareable {
			g.runs[run.Type()] = append(g.runs[run.Type()], run)
		}
		for i := range v.Len() {
			g.fill(v.Index(i), shareable)
		}
	default:
		if g.fuel--; g.fuel > 0 && g.IntN(8) > 0 {
			g.refer(v, g.IntN(2) == 0)
		}
	}
}

func (g *generator) refer(v reflect.Value, reuse bool) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		if old := g.variables[t.Elem()]; reuse && len(old) > 0 {
			v.Set(pick(g, old).Addr())
			return
		}
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem(), true)
	case reflect.Slice:
		if len(g.runs[t]) == 0 || !reuse {
			size := g.IntN(6)
			run := reflect.MakeSlice(t, size, size)
			g.runs[t] = append(g.runs[t], run)
			for i := range size {
				g.fill(run.Index(i), true)
			}
		}
		run := pick(g, g.runs[t])
		low := g.IntN(run.Len() + 1)
		high := low + g.IntN(run.Len()-low+1)
		v.Set(run.Slice3(low, high, high+g.IntN(run.Len()-high+1)))
	case reflect.Map:
		if old := g.maps[t]; reuse && len(old) > 0 {
			v.Set(pick(g, old))
			return
		}
		m := reflect.MakeMap(t)
		v.Set(m)
		g.maps[t] = append(g.maps[t], m)
		for range g.IntN(4) {
			m.SetMapIndex(g.copied(t.Key()), g.copied(t.Elem()))
		}
	case reflect.Interface:
		held := pick(g, g.types)
		if t.NumMethod() > 0 {
			held = pick(g, []reflect.Type{reflect.TypeFor[tree](), reflect.TypeFor[*tree]()})
		}
		v.Set(g.copied(held))
	}
}

func (g *generator) copied(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	g.fill(v, false)
	return v
}

// A comparison is the oracle. It walks two sets of values in step, knowing nothing of the codec,
// and then checks that any two pieces of memory overlap in one set just as they do in the other.
type comparison struct {
	*testing.T
	pairs []pair
	seen  map[pair]bool
}

type pair struct {
	want, got, size uintptr
	typ             reflect.Type
}

func requireSame(t *testing.T, want, got []Var) {
	t.Helper()
	c := &comparison{T: t, seen: map[pair]bool{}}
	for i := range want {
		c.compare(want[i].Name, reflect.ValueOf(want[i].Pointer), reflect.ValueOf(got[i].Pointer))
	}
	overlap := func(a, aSize, b, bSize uintptr) bool { return a < b+bSize && b < a+aSize }
	for i, p := range c.pairs {
		for _, q := range c.pairs[:i] {
			shared := overlap(p.want, p.size, q.want, q.size)
			if shared != overlap(p.got, p.size, q.got, q.size) || shared && p.want-q.want != p.got-q.got {
				t.Fatalf("a %v and a %v no longer share memory as they did", p.typ, q.typ)
			}
		}
	}
}

// first notes a pair of references, and reports whether it is new.
func (c *comparison) first(want, got reflect.Value, size uintptr) bool {
	p := pair{want.Pointer(), got.Pointer(), size, want.Type()}
	if size == 0 || c.seen[p] {
		return false
	}
	c.seen[p], c.pairs = true, append(c.pairs, p)
	return true
}

func (c *comparison) compare(path string, want, got reflect.Value) {
	require := func(ok bool, what string) {
		if !ok {
			c.Fatalf("%s: the %s differs", path, what)
		}
	}
	require(got.IsValid() && want.Type() == got.Type(), "type")
	switch want.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func:
		if require(want.IsNil() == got.IsNil(), "nilness"); want.IsNil() {
			return
		}
	}
	switch t := want.Type(); t.Kind() {
	case reflect.Pointer:
		if c.first(want, got, t.Elem().Size()) {
			c.compare("*"+path, want.Elem(), got.Elem())
		}
	case reflect.Slice:
		require(want.Len() == got.Len() && want.Cap() == got.Cap(), "length or capacity")
		if size := want.Cap(); c.first(want, got, uintptr(size)*t.Elem().Size()) {
			for i := range size {
				c.compare(fmt.Sprintf("%s[%d]", path, i), want.Slice(0, size).Index(i), got.Slice(0, size).Index(i))
			}
		}
	case reflect.Map:
		if require(want.Len() == got.Len(), "length"); c.first(want, got, 1) {
			want, got = mapAt(t, want.UnsafePointer()), mapAt(t, got.UnsafePointer())
			for _, key := range want.MapKeys() {
				c.compare(fmt.Sprintf("%s[%v]", path, key), want.MapIndex(key), got.MapIndex(key))
			}
		}
	case reflect.Interface:
		c.compare(path, want.Elem(), got.Elem())
	case reflect.Array:
		for i := range want.Len() {
			c.compare(fmt.Sprintf("%s[%d]", path, i), want.Index(i), got.Index(i))
		}
	case reflect.Struct:
		for i := range want.NumField() {
			c.compare(path+"."+t.Field(i).Name, want.Field(i), got.Field(i))
		}
	case reflect.Float64:
		require(math.Float64bits(want.Float()) == math.Float64bits(got.Float()), "value")
	default:
		require(want.Equal(got), "value")
	}
}

// blank returns new zero variables like the given ones.
func blank(vars []Var) []Var {
	fresh := make([]Var, len(vars))
	for i, v := range vars {
		fresh[i] = Var{v.Name, reflect.New(valueOf(v).Type()).Interface()}
	}
	return fresh
}
