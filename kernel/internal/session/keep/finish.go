package keep

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// Start prepares dir, the folder of the store's images, for the program to run. The program finds
// it through the environment entry that Env returns.
func (p *Plan) Start(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	files := map[string]string{}
	for name, v := range p.restored {
		files[name] = v.image.File
	}
	return carry.WriteRequest(dir, files)
}

// Env returns the environment entry that leads a planned program to dir.
func Env(dir string) string { return carry.DirVariable + "=" + dir }

// An Outcome is what a run leaves.
type Outcome struct {
	Store    Store
	Replaced []string // the declarations whose names are now those of kept variables
	Assigned []string // the declared variables that the statements assign to, in vain for later cells
	Notices  []string // of losses, for the user
}

// EndedWell reports whether a program that failed did so only after the cell's code had ended well.
func (p *Plan) EndedWell(dir string) bool {
	report, err := carry.ReadReport(dir)
	return err == nil && report.Provisional && !p.input.Test // failed tests are told only by the exit status
}

// Finish takes in what the program saved. If the program failed, the store stays as it was. The
// error, if any, is a cause of failure that only the program's report tells.
func (p *Plan) Finish(dir string, succeeded bool) (Outcome, error) {
	unchanged := Outcome{Store: p.store, Assigned: p.assigned(p.checked)}
	report, err := carry.ReadReport(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) && succeeded {
		return unchanged, err
	}
	if err := p.fault(report); err != nil || !succeeded || !p.saves() {
		return unchanged, err
	}
	if !report.Saved {
		return unchanged, errors.New("the program ended before its variables were saved, so none has changed: " +
			"let the cell run to its end, or end it with return or os.Exit(0)")
	}
	replaced := slices.DeleteFunc(slices.Sorted(maps.Keys(report.Defined)), func(name string) bool { return p.declared[name] == nil })
	return Outcome{p.commit(report), replaced, unchanged.Assigned, report.Notices}, nil
}

func (p *Plan) fault(report carry.Report) error {
	switch name := report.Early; {
	case report.Failed:
		return &cell.Error{Position: p.final, Message: report.Failure}
	case name != "":
		return &cell.Error{Position: p.followed[name], Message: fmt.Sprintf(
			"%s is used here before the := that makes it has run: move the := up, or forget this declaration with %%rm", name)}
	case report.Saved:
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(p.needed)) {
		if reason := report.Refused[name]; reason != "" {
			return refusalError(p.needed[name], p.restored[name], reason)
		}
	}
	return nil
}

// commit returns the store with all that the run could have changed replaced.
func (p *Plan) commit(report carry.Report) Store {
	s := Store{vars: map[string]*variable{}, code: map[spelling][]spelling{}}
	maps.Copy(s.vars, p.store.vars)
	maps.Copy(s.code, p.store.code)
	next := map[string]*variable{}
	for _, restored := range p.restored {
		for _, v := range s.sharing(restored) {
			// One that was not restored has missed the cell's changes to the memory that it shared.
			changed := *v
			changed.image, changed.refusal = nil, cmp.Or(p.unusable[v.name], "was declared anew")
			next[v.name] = &changed
		}
	}
	for name, key := range report.Defined {
		typ := spelling(key)
		next[name] = &variable{name: name, typ: typ, definitions: typ.definitions(p.checked.pkg), elders: p.elders[name]}
	}
	for name, reason := range report.Refused {
		next[name].refusal = reason
	}
	for i := range report.Groups {
		group := &report.Groups[i]
		for _, name := range group.Names {
			if v := next[name]; v.typ.nameable() {
				v.image, v.refusal = group, ""
			} else {
				v.refusal = fmt.Sprintf("has the type %s, %s", v.typ, unnameable)
			}
		}
		for _, key := range group.Types {
			if typ := spelling(key); !typ.nameable() && !alwaysLinked[typ] && !p.hasCode(typ) {
				s.code[typ] = p.code
			}
		}
	}
	maps.Copy(s.vars, next)
	return s
}

// alwaysLinked are the unexported types that package carry itself uses.
var alwaysLinked = map[spelling]bool{"*errors.errorString": true, "errors.errorString": true}

// hasCode reports whether the run restored a type, which shows that the code on record still links it.
func (p *Plan) hasCode(typ spelling) bool {
	for _, v := range p.restored {
		if slices.Contains(v.image.Types, string(typ)) {
			return true
		}
	}
	return false
}

// assigned returns the declared variables that the cell's statements assign to, whole or in part.
func (p *Plan) assigned(f *file) (names []string) {
	var targets []ast.Expr
	for _, statement := range p.statements(f) {
		for node := range ast.Preorder(statement) {
			switch node := node.(type) {
			case *ast.AssignStmt:
				targets = append(targets, node.Lhs...)
			case *ast.IncDecStmt:
				targets = append(targets, node.X)
			}
		}
	}
	for _, target := range targets {
		for node := range ast.Preorder(target) {
			if id, ok := node.(*ast.Ident); ok { // the x of x.y[i]
				if p.declared[id.Name] != nil && f.info.Uses[id] == f.pkg.Scope().Lookup(id.Name) {
					names = append(names, id.Name)
				}
				break
			}
		}
	}
	return names
}
