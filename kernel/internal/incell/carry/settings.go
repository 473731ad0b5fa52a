package carry

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"strings"
)

// A setting is what a cell in the short form did to a library, kept as a variable whose name has a
// dot in it. Each of its entries is one change: its place in the order of all changes, and then either
// a func and its arguments, or a pointer into the library and a pointer to what was put there.
type setting = [][]any

// A baseline is the state of the process when it began to record.
type baseline struct {
	folder string
	env    []string
	places map[string]place
}

// A place is a library's variable, or the object that one points to, and what it held.
type place struct {
	Var
	bytes  string
	digest uint64
}

func (p *process) look(v Var) place {
	at := place{Var: v, bytes: string(bytesAt(addressOf(v), int(valueOf(v).Type().Size())))}
	if valueOf(v).Type() != reflect.TypeFor[error]() {
		at.digest = p.digest(v, glanceLimit)
	}
	return at
}

// Record starts or stops the recording of settings and goroutines. It is off while the code runs that
// runs in every cell anyway, such as init functions.
func Record(on bool) {
	mutex.Lock()
	defer mutex.Unlock()
	current.record(on)
}

func (p *process) record(on bool) {
	if p.baseline != nil {
		p.noteChanges()
	}
	p.sortGoroutines(p.baseline != nil)
	if p.baseline = nil; on {
		folder, _ := os.Getwd()
		p.baseline = &baseline{folder, os.Environ(), map[string]place{}}
		for _, v := range p.sentinels.places {
			p.baseline.places[v.Name] = p.look(v)
		}
	}
}

// noteChanges turns what differs from the baseline into settings.
func (p *process) noteChanges() {
	if folder, err := os.Getwd(); err == nil && folder != p.baseline.folder {
		p.report.Folder = folder
	}
	env := os.Environ()
	for _, entry := range slices.Concat(p.baseline.env, env) {
		is := slices.Contains(env, entry)
		if is && slices.Contains(p.baseline.env, entry) {
			continue
		}
		name, value, _ := strings.Cut(entry, "=")
		// If an init function sets it in every cell, it must be set again after that.
		inCell := steersTools(name) || slices.Contains(p.replayed, "os.Setenv:"+name) || slices.ContainsFunc(p.baseline.env, func(old string) bool {
			return strings.HasPrefix(old, name+"=") && !slices.Contains(firstEnv, old)
		})
		switch {
		case !is && (strings.HasPrefix(name, "GONB_") || strings.HasPrefix(name, "TAKEAWAY_")): // later cells need them, also after os.Clearenv
		case inCell && is:
			p.set("os.Setenv:"+name, true, os.Setenv, name, value)
		case inCell:
			p.set("os.Setenv:"+name, true, os.Unsetenv, name)
		case is:
			p.report.Env = append(p.report.Env, entry)
		default:
			p.report.Env = append(p.report.Env, name)
		}
	}
	for _, v := range p.sentinels.places {
		switch before, now := p.baseline.places[v.Name], p.look(v); {
		case now == before:
		case now.digest == 0 && strings.HasPrefix(v.Name, "*"):
			// Using an object may change it too, as a transport gathers connections. So it is no setting.
			p.sentinels.spoilt[addressOf(v)] = true
		default:
			value := reflect.New(valueOf(v).Type())
			value.Elem().Set(valueOf(v))
			p.set(v.Name, true, v.Pointer, value.Interface())
		}
	}
}

// steersTools reports whether an environment variable bears on how cells are built. The kernel must
// not take over a change to one, so it is made again inside each cell.
func steersTools(name string) bool {
	return slices.Contains([]string{"PATH", "HOME", "TMPDIR", "CC"}, name) ||
		slices.ContainsFunc([]string{"GO", "CGO_", "XDG_"}, func(start string) bool { return strings.HasPrefix(name, start) })
}

// set adds a change to a setting, or puts it in the place of the earlier ones.
func (p *process) set(name string, replaces bool, change ...any) {
	var entries setting
	if i := slices.IndexFunc(p.vars, func(v Var) bool { return v.Name == name }); i >= 0 && !replaces && slices.Contains(p.replayed, name) {
		entries = *p.vars[i].Pointer.(*setting)
	}
	if p.changes++; !slices.Contains(p.replayed, name) {
		p.replayed = append(p.replayed, name)
	}
	entries = append(entries, append([]any{p.changes}, change...))
	p.keep(Var{name, &entries}, 0)
	p.report.Defined[name] = "[][]any"
}

// Setting returns a library's function with its calls recorded under a name.
func Setting[F any](name string, replaces bool, function F) F {
	return recorded(name, replaces, function).(F)
}

func recorded(name string, replaces bool, function any) any {
	if current == nil {
		return function
	}
	return reflect.MakeFunc(reflect.TypeOf(function), func(arguments []reflect.Value) []reflect.Value {
		mutex.Lock()
		current.record(current.baseline != nil) // what came before the call comes first
		mutex.Unlock()
		results, change := call(reflect.ValueOf(function), arguments), []any{function}
		for _, argument := range arguments {
			change = append(change, argument.Interface())
		}
		mutex.Lock()
		defer mutex.Unlock()
		if current.baseline != nil {
			current.set(name, replaces, change...)
			for _, v := range current.sentinels.places {
				// What the call did is not recorded twice. But a place that is saved anyway holds it, so must come after it.
				if !slices.Contains(current.replayed, v.Name) {
					current.baseline.places[v.Name] = current.look(v)
				}
			}
		}
		return results
	}).Interface()
}

func call(function reflect.Value, arguments []reflect.Value) []reflect.Value {
	if function.Type().IsVariadic() {
		return function.CallSlice(arguments)
	}
	return function.Call(arguments)
}

// Replay makes the changes of those named settings that were restored, in their first order.
func Replay(names ...string) {
	var entries setting
	current.replayed = append(current.replayed, names...)
	for _, v := range current.vars {
		if slices.Contains(names, v.Name) {
			entries = append(entries, *v.Pointer.(*setting)...)
		}
	}
	slices.SortFunc(entries, func(a, b []any) int { return cmp.Compare(a[0].(int), b[0].(int)) })
	for _, entry := range entries {
		target := reflect.ValueOf(entry[1])
		if current.changes = max(current.changes, entry[0].(int)); target.Kind() == reflect.Pointer {
			target.Elem().Set(reflect.ValueOf(entry[2]).Elem())
			continue
		}
		var arguments []reflect.Value
		for i, argument := range entry[2:] {
			if arguments = append(arguments, reflect.ValueOf(argument)); argument == nil {
				arguments[i] = reflect.Zero(target.Type().In(i))
			}
		}
		call(target, arguments)
	}
}
