package program

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A redefinition may break older declarations. That must not fail the cell, or nobody could change
// a signature one cell at a time. So each older declaration that no longer compiles is set aside,
// and fails only where it is used.

// A Fault says why a declaration no longer compiles.
type Fault struct {
	Name string // as %rm takes it
	cell.Error

	standIn *cell.Decl
}

// Advice says what is wrong and what to do. It names the cell by its label.
func (f Fault) Advice() string {
	return fmt.Sprintf("%s no longer compiles (%s, line %d: %s). Mend it and run its cell again, or forget it with %%rm %[1]s.", f.Name, f.Label, f.Line, f.Message)
}

// Changed returns the names whose meaning has changed since the last call of Checked.
func (p Program) Changed() []string { return p.changed }

// Change notes that names which p does not declare have a new meaning.
func (p Program) Change(names ...string) Program {
	p.changed = slices.Concat(p.changed, names)
	return p
}

// Checked returns the older declarations that the changes may have broken or mended, and p with
// none of them set aside. The caller is to check them, and to call Break for those that fail.
func (p Program) Checked() (Program, []*cell.Decl) {
	if len(p.changed) == 0 {
		return p, nil
	}
	suspects := append(Unit{Decls: p.decls}.Users(p.changed...), slices.Collect(maps.Keys(p.faults))...)
	p.changed, p.faults = nil, nil
	return p, slices.DeleteFunc(suspects, func(d *cell.Decl) bool { return slices.Contains(p.added, d) })
}

// Break sets aside a declaration of [Program.Whole] that does not compile. A function gives way to
// one that panics with the advice. Anything else, and such a stand-in itself, is left out.
func (p Program) Break(d *cell.Decl, cause cell.Error) Program {
	faults := map[*cell.Decl]Fault{}
	maps.Copy(faults, p.faults)
	if p.faults = faults; !slices.Contains(p.decls, d) {
		for original, fault := range faults {
			if fault.standIn == d {
				faults[original] = Fault{Name: fault.Name, Error: fault.Error}
			}
		}
		return p
	}
	cause.Message, _, _ = strings.Cut(cause.Message, "\n")
	fault := Fault{Name: d.Names[0], Error: cause}
	if d.Receiver != "" {
		fault.Name = strings.Replace(fault.Name, "~", ".", 1)
	}
	if first, ok := p.Missing(cause.Message); ok {
		fault.Message = fmt.Sprintf("it needs %s, which fails at %s, line %d: %s", first.Name, first.Label, first.Line, first.Message)
	}
	if d.Kind == token.FUNC && d.Stub != nil && !d.Acts {
		standIn, body := *d.Stub, "{ panic(%q) }"
		if _, method, _ := strings.Cut(d.Names[0], "~"); slices.Contains([]string{"String", "GoString", "Error", "Format"}, method) {
			body = "{ go panic(%q); select {} }" // out of the reach of package fmt, which would recover
		}
		standIn.Parts = []cell.Fragment{standIn.Parts[0], cell.Generated(fmt.Sprintf(body, fault.Advice()))}
		fault.standIn = &standIn
	}
	faults[d] = fault
	return p
}

// Faults lists the declarations that are set aside, in source order.
func (p Program) Faults() (faults []Fault) {
	for _, d := range p.decls {
		if fault, broken := p.faults[d]; broken {
			faults = append(faults, fault)
		}
	}
	return faults
}

// BrokenSince returns a note on the declarations that p has set aside and an earlier program had not, if any.
func (p Program) BrokenSince(earlier Program) []string {
	var list string
	for _, fault := range p.Faults() {
		if !slices.ContainsFunc(earlier.Faults(), func(old Fault) bool { return old.Name == fault.Name }) {
			list += fmt.Sprintf("\n  %s (%s, line %d: %s)", fault.Name, fault.Label, fault.Line, fault.Message)
		}
	}
	if list == "" {
		return nil
	}
	return []string{"These no longer compile, and will fail where they are used, until you mend them or forget them with %rm:" + list}
}

// Missing returns the fault of the declaration whose absence a compiler's message complains of.
func (p Program) Missing(message string) (Fault, bool) {
	for _, phrase := range []string{"undefined: ", "no field or method ", "missing method "} {
		if _, rest, found := strings.Cut(message, phrase); found {
			name := rest[:strings.IndexFunc(rest+" ", func(r rune) bool { return r == ')' || r == ',' || unicode.IsSpace(r) })]
			for _, d := range p.decls {
				if fault, broken := p.faults[d]; broken && (slices.Contains(d.Names, name) || d.Names[0] == d.Receiver+"~"+name) {
					return fault, true
				}
			}
		}
	}
	return Fault{}, false
}

// CallsBroken reports whether a declaration uses a function that is set aside.
func (p Program) CallsBroken(d *cell.Decl) bool {
	if len(p.faults) == 0 {
		return false
	}
	used := p.Whole().Uses(d)
	return slices.ContainsFunc(p.Faults(), func(f Fault) bool { return slices.Contains(used, f.standIn) })
}
