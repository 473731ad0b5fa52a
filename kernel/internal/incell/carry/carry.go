// Package carry is linked into a cell's program, where it restores the kept variables that the
// cell needs and saves them again when the cell ends.
//
// What is saved is an image of memory, not a serialisation of values. A graph finds every piece
// of memory that the variables reach (graph.go). Pieces that overlap are merged into blocks
// (merge.go), and each pointer is written as a block and an offset (encode.go). Restoring
// allocates the blocks anew (decode.go), so interior pointers, cycles, shared maps and slices of
// one array all come back as they were. Variables that share memory form a group, and each group
// has one image. Funcs (funcs.go), a library's own pointers (sentinels.go) and open files (files.go)
// travel by name. Whatever has no meaning in another process is refused (special.go). What a cell does
// to the libraries is kept too (settings.go).
//
// The package uses only the standard library, and little of it: cells wait for it to be linked.
package carry

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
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
	// Edited names those whose types or funcs were redefined since they were saved.
	Edited []string
	// Exported are libraries' variables, named "path.Name".
	Exported []Var
	// Types are nil pointers to the types that the images mention.
	Types []any
	// Funcs and Methods are those that the images mention, or that the cell's code takes as values.
	Funcs   []Func
	Methods []Method
	// Code holds functions that are never called. Linking them links the unexported types and
	// functions that they put into values, and those types' methods.
	Code []any
	// Local are the names of types declared inside functions.
	Local []string
	// Patience is how long the program waits for the goroutines that it started while it recorded.
	Patience time.Duration
}

// The state of this process. Dir is read before any code of the cell can change the environment.
var (
	dir            = os.Getenv(DirVariable)
	firstFolder, _ = os.Getwd()
	firstEnv       = os.Environ()
	mutex          sync.Mutex
	current        *process
	failed         bool
)

// Start comes before any other call.
func Start(program Program) {
	// A cell that starts its own executable again must not overwrite this run's files.
	os.Unsetenv(DirVariable)
	if dir == "" {
		fmt.Fprintln(os.Stderr, "this program uses a notebook's kept variables, so only its cell can run it")
		os.Exit(1)
	}
	current = newProcess(program, dir)
}

// Restore gives the named variables their saved values, unless they are seen to have them still. If it
// cannot, it reports why and ends the program.
func Restore(names ...string) {
	defer pauseCollector()()
	if !current.restore(names) {
		current.report.write(dir)
		os.Exit(1)
	}
}

// Define makes a variable a kept one, in place of any other of the same name. Its type is spelled
// as in Report.Defined, or left empty for reflection to spell. Of a watched one, the report says
// what it was at this moment, and whether the cell changed it afterwards.
func Define(name string, pointer any, spelling string, watched bool) {
	mutex.Lock()
	defer mutex.Unlock()
	current.define(Var{name, pointer}, spelling, watched)
}

// Assign is Define for a variable that is about to be given a new value, and may not have been restored.
func Assign[T any](name string, pointer *T, spelling string) *T {
	Define(name, pointer, spelling, false)
	return pointer
}

// Save saves all kept variables. It is deferred by main, and does nothing during a panic.
func Save() {
	// Calling recover would tell too, but would change the message and the trace that the user sees.
	if caller, _, _, _ := runtime.Caller(1); runtime.FuncForPC(caller).Name() == "runtime.gopanic" {
		return
	}
	save(current.program.Patience)
}

func save(patience time.Duration) {
	if failed {
		return
	}
	places := current.await(max(patience, time.Millisecond)) // for those that are about to release their locks
	mutex.Lock()
	defer mutex.Unlock()
	if current.baseline != nil {
		current.report.Goroutines = places
		current.record(false)
	}
	if current.crowded = runtime.NumGoroutine() > 1; current.crowded {
		// On one processor the others mostly stand still. One that is caught in the middle of
		// writing a map still ends the program, and then this report stands.
		runtime.GOMAXPROCS(1)
		Report{Ending: Unsaved, Detail: "a goroutine was still changing them"}.write(dir)
	}
	current.save()
	current.report.write(dir)
}

// Exit wraps os.Exit so that a successful exit saves the kept variables.
func Exit(exit func(int)) func(int) {
	return func(code int) {
		if code == 0 && current != nil {
			save(0)
		}
		exit(code)
	}
}

// Early ends a program in which a function has used a variable before the line that makes it.
func Early(name string) {
	Report{Ending: UsedEarly, Detail: name}.write(dir)
	os.Exit(1)
}

// Failed fails the cell if err, from its final expression, is not nil. Nothing is saved after that.
func Failed(err error) bool {
	if err == nil {
		return false
	}
	text := fmt.Sprint(err)
	if head := fmt.Sprintf("%.4000s", text); head != text {
		text = head + "… and more"
	}
	mutex.Lock()
	defer mutex.Unlock()
	failed = true
	Report{Ending: FinalError, Detail: text}.write(dir)
	return true
}

// pauseCollector spares the garbage collector from marking, again and again, a heap that only grows.
func pauseCollector() (resume func()) {
	percent := debug.SetGCPercent(-1)
	return func() { debug.SetGCPercent(percent) }
}
