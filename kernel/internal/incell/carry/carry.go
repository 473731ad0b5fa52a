// Package carry is linked into a cell's program, where it restores the kept variables that the
// cell needs and saves them again when the cell ends.
//
// What is saved is an image of memory, not a serialisation of values. A graph finds every piece
// of memory that the variables reach (graph.go). Pieces that overlap are merged into blocks
// (merge.go), and each pointer is written as a block and an offset (encode.go). Restoring
// allocates the blocks anew (decode.go), so interior pointers, cycles, shared maps and slices of
// one array all come back as they were. Variables that share memory form a group, and each group
// has one image. Whatever has no meaning in another process is refused (special.go). Memory that
// is shared with a package is found again in the next program (anchors.go, sentinels.go), or else
// the user is told that it is copied (owned.go).
//
// The package uses only the standard library, and little of it: cells wait for it to be linked.
package carry

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

// Limit is the most memory, in bytes, that one variable and those that share memory with it may
// reach. Each separately allocated object counts objectCost bytes more than its size.
const Limit = 1 << 30

// objectCost is about what the bookkeeping for one object takes.
const objectCost = 128

// DirVariable names the environment variable that holds the folder of one run's request, report
// and images.
const DirVariable = "TAKEAWAY_KEPT"

// A Var is a variable of the cell's program.
type Var struct {
	Name    string
	Pointer any // to the variable
}

// A Program is what the generated code knows about the program that it is part of.
type Program struct {
	// Main is a value of a type declared in package main, whose path differs under go test.
	Main any
	// Needed are the kept variables that the cell can reach. If one cannot be restored, the cell fails.
	Needed []Var
	// Sharing are kept variables that the cell cannot name but may change through shared memory.
	Sharing []Var
	// Anchors are package-level variables, named "path.Name", that kept values may point into.
	Anchors []Var
	// Types are nil pointers to the types that the images mention.
	Types []any
	// Code holds functions that are never called. Linking them links the unexported types that
	// they put into interfaces, and those types' methods.
	Code []any
	// Local are the names of types declared inside functions.
	Local []string
}

// The state of this process. Dir is read before any code of the cell can change the environment.
var (
	dir     = os.Getenv(DirVariable)
	mutex   sync.Mutex
	current *process
	failed  bool
)

// Restore fills the program's kept variables. If it cannot, it reports why and ends the program.
func Restore(program Program) bool {
	// A cell that starts its own executable again must not overwrite this run's files.
	os.Unsetenv(DirVariable)
	if dir == "" {
		fmt.Fprintln(os.Stderr, "this program uses a notebook's kept variables, so only its cell can run it")
		os.Exit(1)
	}
	defer pauseCollector()()
	current = newProcess(program, dir)
	if !current.restore() {
		current.report.write(dir)
		os.Exit(1)
	}
	Fence()
	return true
}

// Anchor adds anchors that did not yet have their values when Restore ran.
func Anchor(anchors []Var) {
	mutex.Lock()
	defer mutex.Unlock()
	current.program.Anchors = append(current.program.Anchors, anchors...)
}

// Define makes a variable a kept one, in place of any other of the same name. Its type is spelled
// as in Report.Defined, or left empty for reflection to spell.
func Define(name string, pointer any, spelling string) {
	mutex.Lock()
	defer mutex.Unlock()
	current.define(Var{name, pointer}, spelling)
}

// Save saves all kept variables. It is deferred by main, and does nothing during a panic.
func Save() {
	stack := callers()
	// Calling recover would tell too, but would change the message and the trace that the user sees.
	if stack[0] == "runtime.gopanic" {
		return
	}
	mutex.Lock()
	defer mutex.Unlock()
	if !failed {
		current.finished = runtime.NumGoroutine() == 1 && slices.Equal(stack, []string{"main.main", "runtime.main", "runtime.goexit"})
		current.save()
		current.report.write(dir)
	}
}

// Exit wraps os.Exit so that a successful exit saves the kept variables.
func Exit(exit func(int)) func(int) {
	return func(code int) {
		if code == 0 && current != nil {
			Save()
		}
		exit(code)
	}
}

// Current returns the variable that a function means by a name that this cell defines: the kept
// one, or else the declared one that it replaces. If neither is a T, the function has been called
// too early, and the program ends.
func Current[T any](name string, declared any) *T {
	mutex.Lock()
	defer mutex.Unlock()
	if i := slices.IndexFunc(current.vars, func(v Var) bool { return v.Name == name }); i >= 0 {
		declared = current.vars[i].Pointer
	}
	pointer, ok := declared.(*T)
	if !ok {
		current.report.Early = name
		current.report.write(dir)
		os.Exit(1)
	}
	return pointer
}

// Fail reports that the cell's final call returned an error. Nothing is saved after that.
func Fail(text string) {
	mutex.Lock()
	defer mutex.Unlock()
	failed = true
	Report{Failed: true, Failure: text}.write(dir)
}

// pauseCollector spares the garbage collector from marking, again and again, a heap that only grows.
func pauseCollector() (resume func()) {
	percent := debug.SetGCPercent(-1)
	return func() { debug.SetGCPercent(percent) }
}

// callers returns the names of the innermost functions that led to Save.
func callers() (names []string) {
	counters := make([]uintptr, 4)
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		names = append(names, frame.Function)
	}
	return names
}
