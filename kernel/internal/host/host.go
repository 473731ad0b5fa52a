// Package host says what a session asks of the place where it runs: packages, a compiler, a way to
// run a program, and the commands that need an operating system. Files are no part of it, since
// package os has them on every host.
package host

import (
	"context"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A Host serves one session.
type Host interface {
	// Settings returns those with which the session starts.
	Settings() Settings
	// Scratch returns a folder for the session's own files.
	Scratch() string
	// Tools returns the tools, ready for a build under the settings. News, if not nil, takes word of downloads.
	Tools(ctx context.Context, s Settings, news func(string)) (Tools, error)
	// Run runs a program to its end. A failure of the program's own is an *Exit.
	Run(context.Context, Process) error
	// Obey carries out a shell line, a script cell, %goworkfix, %version, or the host's part of %reset.
	Obey(context.Context, Order) error
	// HasProgram reports whether a shell line could run a program of that name.
	HasProgram(name string) bool
	// Close ends whatever cells have left running, and removes the session's files.
	Close() error
}

// Settings are what a notebook's commands have set. A copy is a snapshot: replace the slices, and never change them.
type Settings struct {
	Dir       string // where cells run
	Env       []string
	GoFlags   []string
	NoAutoGet bool
}

// Getenv returns the value of a variable in Env.
func (s Settings) Getenv(name string) string {
	for _, entry := range slices.Backward(s.Env) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// Setenv sets a variable in Env.
func (s *Settings) Setenv(name, value string) {
	s.Env = slices.DeleteFunc(slices.Clone(s.Env), func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
	s.Env = append(s.Env, name+"="+value)
}

// Tools know the packages that a cell can import, and build its program.
type Tools interface {
	// Catalog and Load fetch a missing module only if asked to.
	Catalog(ctx context.Context, fetch bool) program.Catalog
	Load(ctx context.Context, paths []string, fetch bool) (assist.Packages, error)
	// Fetch makes sure that a package can be imported.
	Fetch(ctx context.Context, path string) error
	// Names lists the packages that need no import.
	Names(context.Context) ([]string, error)
	// Members lists what the packages of that name among them export.
	Members(ctx context.Context, name string) []assist.Match
	// Build returns the name of a job's program, which may be empty unless the job links. What the tools refuse is a *Failure.
	Build(context.Context, Job) (string, error)
	// HasOtherSource reports whether the user has put source files beside the cell's.
	HasOtherSource() bool
	// Language returns the version of Go that builds cells, such as "go1.26".
	Language() string
	// GoEnv returns a value of "go env".
	GoEnv(name string) string
}

// A Job is one file of package main to build.
type Job struct {
	Source  []byte
	Imports []string
	Flags   []string // for go build
	Test    bool     // build it as a test
	Link    bool     // if not, it is enough that it compiles
}

// A Failure is the complaint of the compiler, the linker or the go command.
type Failure struct{ Output string }

func (f *Failure) Error() string { return f.Output }

// Ask prompts the reader for a line. An error ends the input.
type Ask func(ctx context.Context, prompt string, password bool) (string, error)

// A Process is a run of a program that [Tools.Build] has named.
type Process struct {
	Program string
	Args    []string
	Dir     string
	Env     []string
	Ask     Ask // nil if it gets no input
	Out     Output
}

// Output takes what a program writes, in order and from one goroutine.
type Output interface {
	// Print takes bytes of "stdout" or "stderr", and must not keep them.
	Print(stream string, text []byte)
	Show(pipe.Record)
	// Sync is called before the program is told that its displays have been shown.
	Sync()
}

// An Exit is the end of a program that failed.
type Exit struct {
	Status int    // -1 if a signal ended it
	Text   string // such as "exit status 2" or "signal: killed"
}

func (e *Exit) Error() string { return e.Text }

// An Order is a command for the host.
type Order struct {
	cell.Command
	Settings
	Ask      Ask  // for a shell line after %with_inputs or %with_password, and else nil
	Password bool // after the latter
	Out      *output.Outlet
}

// CommonPackages are the standard packages that lessons and first cells use.
var CommonPackages = []string{
	"bufio", "cmp", "container/heap", "container/list", "context", "flag", "fmt", "log", "maps", "math", "math/big", "math/bits",
	"math/cmplx", "math/rand", "math/rand/v2", "os", "slices", "sort", "strconv", "strings", "text/tabwriter", "time",
}
