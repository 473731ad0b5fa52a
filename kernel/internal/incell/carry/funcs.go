package carry

import (
	"reflect"
	"runtime"
	"strings"
	"unsafe"
)

// A func value points to the address of its code, and then to whatever it has captured. Two kinds
// can be carried. A declared function captures nothing, and travels by name. A method value x.M
// captures only x, and travels as x and the name M. The kernel turns the notebook's own func
// literals into method values (see package keep), so they are of the second kind. One that a library
// has taken is known by the name of its code.

// A Func is a declared function, or an instance of a generic one.
type Func struct {
	Name  string // spelled as types are: "cmp.Less[int]"
	Value any
}

// A Method makes the method values of one method.
type Method struct {
	Name     string
	Receiver any                   // a nil pointer to the receiver's type
	Bind     func(pointer any) any // returns (*pointer).Name
}

// LiteralMethod is the name of the method that stands for a func literal.
const LiteralMethod = "_takeaway_call"

// A funcName says what some code is. Receiver is nil for a function.
type funcName struct {
	receiver reflect.Type
	name     string
}

// A funcIndex names a program's funcs so that another can find them, and the other way round.
type funcIndex struct {
	types  *typeIndex
	names  map[uintptr]funcName // by the address of the code
	values map[string]any
	binds  map[funcName]func(any) any
	linked map[string]uintptr // every function in the executable; filled on first need
}

func newFuncIndex(program Program, types *typeIndex) *funcIndex {
	x := &funcIndex{types: types, names: map[uintptr]funcName{}, values: map[string]any{}, binds: map[funcName]func(any) any{}}
	for _, f := range program.Funcs {
		x.names[codeOf(f.Value)], x.values[f.Name] = funcName{name: f.Name}, f.Value
		types.index(types.declared, reflect.TypeOf(f.Value))
	}
	for _, m := range program.Methods {
		name := funcName{reflect.TypeOf(m.Receiver).Elem(), m.Name}
		sample := reflect.New(name.receiver)
		if name.receiver.Kind() == reflect.Interface {
			(*interfaceHeader)(sample.UnsafePointer()).table = nowhere // binding asks only that it is not nil
		}
		value := m.Bind(sample.Interface())
		x.names[codeOf(value)], x.binds[name] = name, m.Bind
		types.index(types.declared, name.receiver)
		types.index(types.declared, reflect.TypeOf(value))
	}
	return x
}

func codeOf(f any) uintptr { return *(*uintptr)(headerOf(f).data) }

// identify returns the name of the func value f, and the address of its receiver if it has one.
func (x *funcIndex) identify(f unsafe.Pointer, s *step) (funcName, unsafe.Pointer) {
	code := *(*uintptr)(f)
	name, known := x.names[code]
	if !known {
		name.name = functionAt(code).Name()
		if receiver := libraryMethod(name.name); receiver != "" && strings.HasSuffix(name.name, "-fm") {
			if found := x.types.withKey(receiver); len(found) == 1 {
				name.receiver = found[0]
			}
		}
		x.names[code] = name
	}
	switch text := name.name; {
	case name.receiver != nil:
		return name, unsafe.Add(f, wordSize)
	case strings.HasSuffix(text, "."+LiteralMethod+"-fm"):
		// A literal in generic code is bound through an interface, which alone knows the type arguments.
		receiver := *(*error)(unsafe.Add(f, wordSize))
		return funcName{reflect.TypeOf(receiver).Elem(), LiteralMethod}, errorHeader(receiver).data
	case x.values[text] == nil && !isDeclared(text) && (libraryMethod(text) == "" || strings.HasSuffix(text, "-fm")):
		s.refuse(UnknownFunc, "a closure that cannot be made again")
	}
	return name, nil
}

// isDeclared reports whether the runtime's name for some code is a path and a plain name. Those
// of closures, methods and instances have more. The two in package reflect are closures in disguise.
func isDeclared(name string) bool {
	base := name[strings.LastIndexByte(name, '/')+1:]
	return strings.Count(base, ".") == 1 && !strings.ContainsAny(base, "[-") && name != "reflect.makeFuncStub" && name != "reflect.methodValueCall"
}

// libraryMethod returns the receiver's type, if the runtime's name for some code is that of a library's
// method on a pointer: path.(*T).M as a method expression, or path.(*T).M-fm as a method value.
func libraryMethod(name string) (receiver string) {
	path, rest, _ := strings.Cut(name, ".(*")
	typ, method, ok := strings.Cut(rest, ").")
	if !ok || path == "main" || strings.ContainsAny(typ+strings.TrimSuffix(method, "-fm"), ".[-") {
		return ""
	}
	return "*" + path + "." + typ
}

// function returns the func value, of type t, that has a name.
func (x *funcIndex) function(name string, t reflect.Type) unsafe.Pointer {
	if value, ok := x.values[name]; ok {
		return asFunc(value, t, name)
	}
	if x.linked == nil {
		x.linked = linkedFunctions()
	}
	code, ok := x.linked[name]
	if !ok || strings.HasPrefix(name, "main.") {
		refuse(Outdated, "holds the func %s, which is no longer declared", name)
	}
	return unsafe.Pointer(&code)
}

// method returns the method value, of type t, for the receiver at p.
func (x *funcIndex) method(name funcName, p unsafe.Pointer, t reflect.Type) unsafe.Pointer {
	bind := x.binds[name]
	if bind == nil && libraryMethod(name.name) != "" {
		return unsafe.Pointer(&struct {
			code     uintptr
			receiver unsafe.Pointer
		}{*(*uintptr)(x.function(name.name, t)), *(*unsafe.Pointer)(p)})
	} else if bind == nil {
		refuse(Outdated, "holds the method %s, which is no longer declared", name.name)
	}
	return asFunc(bind(reflect.NewAt(name.receiver, p).Interface()), t, name.name)
}

func asFunc(value any, t reflect.Type, name string) unsafe.Pointer {
	if !reflect.TypeOf(value).ConvertibleTo(t) {
		refuse(Outdated, "holds the func %s, whose signature has changed since", name)
	}
	return headerOf(value).data
}

// functionAt returns the function around an address. Where another is inlined into it, FuncForPC
// describes that one, in a new Func each time.
func functionAt(address uintptr) *runtime.Func {
	for address = runtime.FuncForPC(address).Entry(); ; address++ {
		if f := runtime.FuncForPC(address); f == runtime.FuncForPC(address) {
			return f
		}
	}
}

// linkedFunctions finds the end of the executable's code, and walks back from function to function.
func linkedFunctions() map[string]uintptr {
	linked, address := map[string]uintptr{}, codeOf(codeOf)
	for step := uintptr(1) << (4*wordSize + 10); step > 0; step /= 2 {
		if runtime.FuncForPC(address+step) != nil {
			address += step
		}
	}
	for ; runtime.FuncForPC(address) != nil; address-- {
		f := functionAt(address)
		address, linked[f.Name()] = f.Entry(), f.Entry()
	}
	return linked
}
