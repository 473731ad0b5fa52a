package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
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

// A step is a cell that has been read, in the scope of those above it.
type step struct {
	Cell
	fingerprint string // see [Engine.Fingerprints]
	below       scope
}

// read reads the cells in order. An edit costs only the cells from there down.
func (e *Engine) read(cells []Cell) []step {
	e.planning.Lock()
	defer e.planning.Unlock()
	for i, c := range cells {
		if i < len(e.steps) && e.steps[i].Cell == c {
			continue
		}
		var above scope
		if i > 0 {
			above = e.steps[i-1].below
		}
		e.steps = append(e.steps[:i:i], above.read(c, i+1, e.catalog))
	}
	return e.steps[:len(cells)]
}

func (s scope) read(c Cell, number int, catalog catalog) step {
	below, hash := s, sha256.New()
	fmt.Fprintf(hash, "%q %q", c.Source, s.env)
	parsed, err := cell.Parse(cell.NewSource(c.Source))
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		below.unread = append(slices.Clip(s.unread), fmt.Sprintf("Cell %d has a syntax error at line %d, so its declarations are left out.", number, fault.Line))
	} else {
		for _, command := range parsed.Commands {
			below, _, _ = below.obey(command) // what is refused stops only its own cell
		}
		next, _ := below.program.Merge(parsed).Checked()
		_, options := invocation(parsed)
		if plan, err := keep.Alone(below.program, parsed, options, catalog); err == nil {
			fmt.Fprintf(hash, "%q", plan.Unit.Paths())
			for _, d := range plan.Unit.Decls {
				fmt.Fprintf(hash, "%q", d.Text())
			}
			if !plan.Short { // else it has left out the vars that the kernel would keep
				next = plan.Program
			}
		}
		below.program, below.kept = below.kept.after(parsed, number, next)
	}
	if c.Ignored {
		below = s
	}
	return step{c, fmt.Sprintf("%.12x", hash.Sum(nil)), below}
}

// obey returns the scope after a command, and what the command prints.
func (s scope) obey(c cell.Command) (_ scope, said string, err error) {
	switch c.Name {
	case "%%", "%main", "%args": // these are for the cell's program
	case "%exec":
		if len(c.Args) == 0 {
			err = errors.New("%exec takes FUNC [ARG...]")
		}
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

// Generated lists the packages that the kernel's own code in a cell's file may import.
var Generated = []string{keep.ShowPackage, program.PicturePackage}

// Imports returns the paths that the cells import or use, by the kernel's own catalog.
func Imports(sources []string, catalog program.Catalog) (paths []string, err error) {
	var remembered program.Program
	for _, source := range sources {
		c, err := cell.Parse(cell.NewSource(source))
		if err != nil {
			continue
		}
		remembered = remembered.Merge(c)
		used, err := remembered.Whole(entries(c)...).ChooseImports(remembered.Imports(), catalog)
		if err != nil {
			return nil, err
		}
		paths = append(paths, program.Unit{Imports: slices.Concat(c.Imports, used)}.Paths()...)
	}
	return paths, nil
}
