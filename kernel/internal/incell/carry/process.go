package carry

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// A process holds one program's kept variables between restoring and saving.
type process struct {
	program   Program
	dir       string
	limit     int
	vars      []Var
	types     *typeIndex
	anchors   *anchors
	sentinels *sentinels
	restored  []piece
	chunks    map[chunkKey]string // the files of the restored chunks
	finished  bool                // none of the cell's code will run again
	report    Report
}

func newProcess(program Program, dir string) *process {
	p := &process{program: program, dir: dir, limit: Limit, types: newTypeIndex(program), chunks: map[chunkKey]string{}}
	p.anchors = &anchors{process: p}
	p.sentinels = newSentinels(p.anchors)
	p.report.Refused = map[string]string{}
	p.report.Defined = map[string]string{}
	return p
}

func (p *process) define(v Var, spelling string) {
	p.vars = append(slices.DeleteFunc(p.vars, func(old Var) bool { return old.Name == v.Name }), v)
	p.report.Defined[v.Name] = cmp.Or(spelling, p.types.key(v.value().Type()))
	delete(p.report.Refused, v.Name)
}

// notice tells the user, once, of a loss that does not warrant a refusal.
func (p *process) notice(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.report.Notices, text) {
		p.report.Notices = append(p.report.Notices, text)
	}
}

func (v Var) value() reflect.Value { return reflect.ValueOf(v.Pointer).Elem() }

// A refusal says why a value cannot be carried, as a clause that follows the variable's name.
// The codec panics with one, however deep it is, and attempt catches it.
type refusal string

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

// attempt runs f and returns its refusal, if any.
func attempt(f func()) (reason string) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			reason = string(r)
		default:
			panic(r)
		}
	}()
	f()
	return ""
}
