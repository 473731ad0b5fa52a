package session

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// A command is one kind of % or ! line.
type command struct {
	usage    string // its arguments, as the user would write them
	min, max int    // how many it takes
	run      func(x *execution, ctx context.Context, c cell.Command) error
}

const many = 1 << 30

var commands = map[string]command{
	"%%":    {"[ARG...]", 0, many, (*execution).setArgs},
	"%main": {"[ARG...]", 0, many, (*execution).setArgs},
	"%args": {"[ARG...]", 0, many, (*execution).setArgs},
	"%test": {"[FLAG...]", 0, many, (*execution).setArgs},
	"%exec": {"FUNC [ARG...]", 1, many, (*execution).setArgs},

	"!":              {"", 0, 0, (*execution).shell},
	"!*":             {"", 0, 0, (*execution).shell},
	"%%bash":         {"[ARG...]", 0, many, (*execution).script},
	"%%sh":           {"[ARG...]", 0, many, (*execution).script},
	"%%script":       {"PROGRAM [ARG...]", 1, many, (*execution).script},
	"%%writefile":    {"[-a] FILE", 1, 2, (*execution).writeFile},
	"%capture":       {"[-a] FILE", 1, 2, (*execution).capture},
	"%with_inputs":   {"", 0, 0, (*execution).withInput},
	"%with_password": {"", 0, 0, (*execution).withInput},

	"%env":       {envUsage, 1, 2, (*execution).setEnv},
	"%cd":        {"[FOLDER]", 0, 1, (*execution).changeDir},
	"%goflags":   {"[FLAG...]", 0, many, (*execution).setGoFlags},
	"%autoget":   {"", 0, 0, (*execution).setAutoGet},
	"%noautoget": {"", 0, 0, (*execution).setAutoGet},
	"%goworkfix": {"", 0, 0, (*execution).fixWork},
	"%track":     {"[PATH...]", 0, many, (*execution).track},
	"%untrack":   {"[PATH...]", 0, many, (*execution).track},

	"%ls":     {"", 0, 0, (*execution).list},
	"%list":   {"", 0, 0, (*execution).list},
	"%rm":     {"NAME...", 1, many, (*execution).remove},
	"%remove": {"NAME...", 1, many, (*execution).remove},
	"%reset":  {"[go.mod]", 0, 1, (*execution).reset},

	"%help":    {"", 0, 0, (*execution).help},
	"%version": {"", 0, 0, (*execution).version},
}

// refused holds the commands of GoNB that this kernel lacks.
var refused = map[string]string{
	"%wasm":       "it does not compile cells to WebAssembly",
	"%widgets":    "it has none of GoNB's widgets; the charts package has boards and sliders",
	"%widgets_hb": "it has none of GoNB's widgets; the charts package has boards and sliders",
	"%%gx":        "it does not run the GX language",
}

func checkCommand(c cell.Command) error {
	if reason, ok := refused[c.Name]; ok {
		return fmt.Errorf("%s is not supported by this kernel: %s", c.Name, reason)
	}
	spec, ok := commands[c.Name]
	if !ok {
		return fmt.Errorf("unknown command %s: %%help lists the commands", c.Name)
	}
	// GoNB passes over words after a command that takes none, such as a comment.
	if len(c.Args) < spec.min || len(c.Args) > spec.max && spec.max > 0 {
		return fmt.Errorf("%s takes %s", c.Name, spec.usage)
	}
	return nil
}

// say prints a command's own message.
func (x *execution) say(format string, args ...any) {
	fmt.Fprintf(x.out.Notes("stdout"), format+"\n", args...)
}

func (x *execution) setArgs(_ context.Context, c cell.Command) error {
	switch args := c.Args; {
	case c.Name == "%exec" && x.exec != nil:
		return errors.New("a cell can have only one %exec line")
	case c.Name == "%exec":
		x.exec, x.args = &c, args[1:]
	case len(args) > 0:
		x.args = args
	}
	x.test = x.test || c.Name == "%test"
	return nil
}

func (x *execution) setEnv(_ context.Context, c cell.Command) error {
	name, value, ok := strings.Cut(c.Args[0], "=")
	if len(c.Args) == 2 {
		value, ok = c.Args[1], !ok
	}
	if !ok || name == "" || strings.ContainsRune(name+value, 0) {
		return fmt.Errorf("%%env takes %s", envUsage)
	}
	x.setenv(name, value)
	x.say("Set: %s=%q", name, value)
	return nil
}

const envUsage = "NAME VALUE, or NAME=VALUE, with double quotes around a value that has spaces"

// path resolves a path as a user types it, with ~ and variables.
func (s *Session) path(typed string) string {
	getenv := func(name string) string { return process.Getenv(s.env, name) }
	if typed == "~" || strings.HasPrefix(typed, "~/") {
		typed = "${HOME}" + typed[1:]
	}
	return s.abs(os.Expand(typed, getenv))
}

func (s *Session) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.dir, path)
}

func (x *execution) changeDir(_ context.Context, c cell.Command) error {
	if len(c.Args) == 0 {
		x.say("Current directory: %q", x.dir)
		return nil
	}
	dir := x.abs(c.Args[0])
	if _, err := os.Stat(dir); err != nil { // a folder's own name may hold a $
		dir = x.path(c.Args[0])
	}
	if _, err := os.Stat(dir + "/."); err != nil {
		return fmt.Errorf("cannot change to %s: %w", dir, errors.Unwrap(err))
	}
	x.dir = dir
	x.setenv("GONB_DIR", dir)
	x.say("Changed directory to %q", dir)
	return nil
}

func (x *execution) setGoFlags(_ context.Context, c cell.Command) error {
	if len(c.Args) > 0 {
		x.goFlags = slices.DeleteFunc(slices.Clone(c.Args), func(flag string) bool { return flag == "" })
	}
	x.say("%%goflags=%q", x.goFlags)
	return nil
}

func (x *execution) setAutoGet(_ context.Context, c cell.Command) error {
	x.noAutoGet = c.Name == "%noautoget"
	return nil
}

func (x *execution) fixWork(ctx context.Context, _ cell.Command) error {
	if err := x.openModule(ctx); err != nil {
		return err
	}
	rules, err := x.tools.FixWork(ctx)
	for _, rule := range rules {
		x.say("replace %s", rule)
	}
	return err
}

func (x *execution) track(_ context.Context, c cell.Command) error {
	if len(c.Args) == 0 {
		x.say("Nothing needs tracking: this kernel sees every edit to an imported package.")
	}
	return nil
}

//go:embed help.md
var helpText string

func (x *execution) help(context.Context, cell.Command) error {
	x.out.Display(output.Display{Data: map[string]any{"text/markdown": helpText, "text/plain": helpText}})
	return nil
}

func (x *execution) version(ctx context.Context, _ cell.Command) error {
	x.say("takeaway %s, which speaks the dialect of GoNB v0.11.4", x.config.Version)
	if err := x.prepare(ctx); err != nil {
		return err
	}
	x.say("Cells are built with %s", x.tools.GoEnv("GOVERSION"))
	return nil
}
