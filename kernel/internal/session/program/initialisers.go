package program

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A var is computed in every cell, so one whose initialiser panics, exits or never ends would fail
// them all. To find it, a program leaves a mark when it starts on its variables, and after each.

// MarksVariable names the environment variable that holds the folder for the marks.
const MarksVariable = "TAKEAWAY_MARKS"

func mayFail(d *cell.Decl) bool { return d.Acts && d.Kind == token.VAR }

// WithMarks returns the unit with code that makes a folder named 0 before the first initialiser, and
// one named i+1 once Decls[i] is computed.
func (u Unit) WithMarks() Unit {
	if !slices.ContainsFunc(u.Decls, mayFail) {
		return u
	}
	mark := func(number int, after string) *cell.Decl {
		return &cell.Decl{Parts: []cell.Fragment{cell.Generated(fmt.Sprintf(`var _ = _takeaway_mark("/%d", %s)`, number, after))}}
	}
	// Go computes the earliest variable that waits for no other. So a mark that stands first and waits
	// for one variable is made right after it.
	first := []*cell.Decl{mark(0, "0"), {Parts: []cell.Fragment{cell.Generated(fmt.Sprintf(`func _takeaway_mark(name string, _ interface{}) error {
	dir, _ := _takeaway_syscall.Getenv(%q)
	return _takeaway_syscall.Mkdir(dir+name, 0o700)
}`, MarksVariable))}}}
	var rest []*cell.Decl
	for i, d := range u.Decls {
		if rest = append(rest, d); mayFail(d) && strings.HasPrefix(d.Names[0], "_~") {
			rest = append(rest, mark(i+1, "0"))
		} else if mayFail(d) {
			first = append(first, mark(i+1, "&"+d.Names[0]))
		}
	}
	u.Imports = append(slices.Clip(u.Imports), cell.Import{Name: "_takeaway_syscall", Path: "syscall"})
	u.Decls = append(first, rest...)
	return u
}

// Unfinished returns the variable that the program of u.WithMarks() was computing when it ended, or nil.
func (u Unit) Unfinished(marked func(name string) bool) *cell.Decl {
	var open []*cell.Decl
	for i, d := range u.Decls {
		if mayFail(d) && marked("0") && !marked(fmt.Sprint(i+1)) {
			open = append(open, d)
		}
	}
	for _, d := range open {
		if !slices.ContainsFunc(u.Uses(d), func(used *cell.Decl) bool { return used != d && slices.Contains(open, used) }) {
			return d
		}
	}
	return nil
}
