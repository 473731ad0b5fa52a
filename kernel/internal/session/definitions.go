package session

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// list is %ls.
func (x *execution) list(context.Context, cell.Command) error {
	var imports []string
	for _, imp := range x.program.Imports() {
		imports = append(imports, fmt.Sprintf("%s %q", imp.Key(), imp.Path))
	}
	names := make(map[token.Token][]string)
	for _, d := range x.program.Decls() {
		names[d.Kind] = append(names[d.Kind], d.Names...)
	}
	empty := true
	for _, group := range []struct {
		title string
		lines []string
	}{
		{"Imports", imports}, {"Constants", names[token.CONST]}, {"Types", names[token.TYPE]},
		{"Variables", names[token.VAR]}, {"Functions", names[token.FUNC]}, {"Kept values", x.short.Listing()},
	} {
		if len(group.lines) > 0 {
			x.say("%s:\n  %s", group.title, strings.Join(slices.Sorted(slices.Values(group.lines)), "\n  "))
			empty = false
		}
	}
	if empty {
		x.say("Nothing is remembered.")
	}
	return nil
}

// remove is %rm. As on GoNB an unknown name is no error, so that a cell with
// %rm in it can be run twice.
func (x *execution) remove(_ context.Context, c cell.Command) error {
	for _, name := range c.Args {
		declared, kept := false, x.short.Type(name) != ""
		if x.program, declared = x.program.Remove(name); !declared {
			x.program, declared = x.program.Remove(strings.Replace(name, ".", "~", 1)) // Type.Method
		}
		if x.short.Store = x.short.Remove(name); declared || kept {
			x.say("Removed %s", name)
		} else {
			fmt.Fprintf(x.out.Notes("stderr"), "%s is not remembered, so it was not removed\n", name)
		}
	}
	return nil
}

// reset is %reset.
func (x *execution) reset(ctx context.Context, c cell.Command) error {
	if len(c.Args) == 1 && c.Args[0] != "go.mod" {
		return errors.New("%reset takes go.mod or nothing")
	}
	if len(c.Args) == 0 {
		x.memory = memory{}
		x.say("All declarations are forgotten.")
	}
	return x.pass(ctx, c)
}
