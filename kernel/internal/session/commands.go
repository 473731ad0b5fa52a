package session

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/host"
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

	"!":              {"", 0, 0, (*execution).pass},
	"!*":             {"", 0, 0, (*execution).pass},
	"%%bash":         {"[ARG...]", 0, many, (*execution).pass},
	"%%sh":           {"[ARG...]", 0, many, (*execution).pass},
	"%%script":       {"PROGRAM [ARG...]", 1, many, (*execution).pass},
	"%%writefile":    {"[-a] FILE", 1, 2, (*execution).writeFile},
	"%capture":       {"[-a] FILE", 1, 2, (*execution).capture},
	"%with_inputs":   {"", 0, 0, (*execution).withInput},
	"%with_password": {"", 0, 0, (*execution).withInput},

	"%env":       {"NAME VALUE, or NAME=VALUE, with double quotes around a value that has spaces", 1, 2, (*execution).setEnv},
	"%cd":        {"[FOLDER]", 0, 1, (*execution).changeDir},
	"%goflags":   {"[FLAG...]", 0, many, (*execution).setGoFlags},
	"%autoget":   {"", 0, 0, (*execution).setAutoGet},
	"%noautoget": {"", 0, 0, (*execution).setAutoGet},
	"%goworkfix": {"", 0, 0, (*execution).pass},
	"%track":     {"[PATH...]", 0, many, (*execution).track},
	"%untrack":   {"[PATH...]", 0, many, (*execution).track},

	"%ls":     {"", 0, 0, (*execution).list},
	"%list":   {"", 0, 0, (*execution).list},
	"%rm":     {"NAME...", 1, many, (*execution).remove},
	"%remove": {"NAME...", 1, many, (*execution).remove},
	"%reset":  {"[go.mod]", 0, 1, (*execution).reset},

	"?":           {"", 0, 0, (*execution).describe},
	"%%time":      {"", 0, 0, (*execution).timeCell},
	"%fmt":        {"", 0, 0, (*execution).format},
	"%widgets":    {"", 0, 0, (*execution).connectPage},
	"%widgets_hb": {"", 0, 0, (*execution).connectPage},
	"%help":       {"", 0, 0, (*execution).help},
	"%version":    {"", 0, 0, (*execution).pass},
}

// refused holds the commands of GoNB and of IPython that this kernel lacks.
var refused = map[string]string{
	"%wasm": "it does not compile cells to WebAssembly",
	"%%gx":  "it does not run the GX language",
	"%time": "it times a whole cell, whose first line is %%time",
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
	name, value, err := c.Setting()
	if err == nil {
		x.settings.Setenv(name, value)
		x.say("Set: %s=%q", name, value)
	}
	return err
}

// pass gives a command to the host.
func (x *execution) pass(ctx context.Context, c cell.Command) error {
	order := host.Order{Command: c, Settings: x.settings, Out: x.out}
	if x.nextInput != "" && c.Name[0] == '!' {
		order.Ask, order.Password, x.nextInput = x.prompts(), x.nextInput == "%with_password", ""
	}
	return x.host.Obey(ctx, order)
}

// withInput is %with_inputs and %with_password.
func (x *execution) withInput(_ context.Context, c cell.Command) error {
	x.nextInput = c.Name
	return nil
}

func (x *execution) setGoFlags(_ context.Context, c cell.Command) error {
	if len(c.Args) > 0 {
		x.settings.GoFlags = slices.DeleteFunc(slices.Clone(c.Args), func(flag string) bool { return flag == "" })
	}
	x.say("%%goflags=%q", x.settings.GoFlags)
	return nil
}

func (x *execution) setAutoGet(_ context.Context, c cell.Command) error {
	x.settings.NoAutoGet = c.Name == "%noautoget"
	return nil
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
