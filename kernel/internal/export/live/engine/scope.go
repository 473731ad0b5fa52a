package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A Cell is a code cell as it now stands. Cells are numbered in order, from 1.
type Cell struct {
	Source  string
	Ignored bool // the kernel skipped or refused it, so the cells below do not see it
}

// A scope is what a cell sees of the cells above it. Those are read and never run.
// It is a value: its maps are replaced, not changed.
type scope struct {
	program program.Program
	env     map[string]string
	kept    kept
	unread  []string // a note on each cell that does not parse
}

// after returns the scope of the cell below the given one.
func (s scope) after(c Cell, number int) scope {
	if c.Ignored {
		return s
	}
	parsed, err := cell.Parse(cell.NewSource(c.Source))
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		s.unread = append(slices.Clip(s.unread), fmt.Sprintf("Cell %d has a syntax error at line %d, so its declarations are left out.", number, fault.Line))
		return s
	}
	for _, command := range parsed.Commands {
		s, _, _ = s.obey(command) // what is refused stops only its own cell
	}
	s.program, s.kept = s.kept.after(parsed, number, s.program.Merge(parsed))
	return s
}

// obey returns the scope after a command, and what the command prints.
func (s scope) obey(c cell.Command) (_ scope, said string, err error) {
	switch c.Name {
	case "%%", "%main", "%args", "%exec": // these are for the cell's program
	case "%autoget", "%noautoget", "%track", "%untrack":
	case "%env":
		name, value, err := c.Setting()
		if err != nil {
			return s, "", err
		}
		env := map[string]string{}
		maps.Copy(env, s.env)
		s.env, env[name] = env, value
		said = fmt.Sprintf("Set: %s=%q\n", name, value)
	case "%rm", "%remove":
		for _, name := range c.Args {
			var found bool
			if s.program, found = s.program.Remove(strings.Replace(name, ".", "~", 1)); found {
				said += "Removed " + name + "\n"
			}
		}
	case "%reset":
		if len(c.Args) == 0 {
			s, said = scope{env: s.env}, "All declarations are forgotten.\n"
		}
	case "!", "!*":
		err = errors.New("a shell line cannot run in a browser: " + useJupyter)
	default:
		err = fmt.Errorf("%s is not a command that a browser can run: %s", c.Name, useJupyter)
	}
	return s, said, err
}

// invocation returns the arguments of a cell's program, and what else its commands say about it.
func invocation(c *cell.Cell) (args []string, o program.Options) {
	for _, command := range c.Commands {
		switch {
		case command.Name == "%exec" && len(command.Args) > 0:
			o.Exec, args = &command, command.Args[1:]
		case (command.OpensBody() || command.Name == "%args") && len(command.Args) > 0:
			args = command.Args
		}
	}
	return args, o
}

// Imports returns the paths that the cells import or use, by the kernel's own catalog.
func Imports(cells []Cell, catalog program.Catalog) ([]string, error) {
	var s scope
	var paths []string
	for i, c := range cells {
		if parsed, err := cell.Parse(cell.NewSource(c.Source)); err == nil {
			_, options := invocation(parsed)
			plan, err := s.program.Plan(parsed, options, catalog)
			if _, fault := errors.AsType[*cell.Error](err); fault {
				continue
			} else if err != nil {
				return nil, err
			}
			paths = append(paths, program.Unit{Imports: slices.Concat(parsed.Imports, plan.Unit.Imports)}.Paths()...)
		}
		s = s.after(c, i+1)
	}
	return paths, nil
}
