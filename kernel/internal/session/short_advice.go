package session

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// noteLost records the variables that ended with the cell, given its error.
func (x *execution) noteLost(err error) {
	if x.cell.Bare == nil && (x.cell.Body == nil || len(x.cell.Body.Locals) == 0) {
		return
	}
	lost := make(map[string]string)
	maps.Copy(lost, x.short.lost)
	if bare := x.cell.Bare; bare != nil {
		for _, name := range bare.Locals {
			if delete(lost, name); err != nil {
				lost[name] = fmt.Sprintf("%s was made in cell %d, but that cell failed, so it kept nothing.", name, x.request.Number)
			}
		}
	}
	if body := x.cell.Body; body != nil {
		for _, name := range body.Locals {
			lost[name] = fmt.Sprintf("%s was a local variable under %%%% in cell %d, and ended with that cell. "+
				"To keep it for later cells, use the short form: write %[1]s := … with no %%%% line above it.", name, x.request.Number)
		}
	}
	x.short.lost = lost
}

var undefinedName = regexp.MustCompile(`^undefined: ([\pL\pN_]+)`)

// advice returns lines to add below a compiler's message, such as "undefined: x".
func (f shortForm) advice(message string) []string {
	if m := undefinedName.FindStringSubmatch(strings.TrimSpace(message)); m != nil && f.lost[m[1]] != "" {
		return []string{f.lost[m[1]]}
	}
	return nil
}

// noteAssigned records the declared variables that the cell's statements assigned to.
func (x *execution) noteAssigned(names []string) {
	for _, d := range x.program.Decls() {
		if !slices.Contains(x.short.assigned, d) && slices.ContainsFunc(d.Names, func(name string) bool { return slices.Contains(names, name) }) {
			x.short.assigned = append(slices.Clip(x.short.assigned), d)
		}
	}
}

// remind tells of each var that the cell uses without an earlier cell's assignment.
func (x *execution) remind() {
	x.short.assigned = slices.DeleteFunc(slices.Clone(x.short.assigned), func(d *cell.Decl) bool {
		if !slices.Contains(x.program.Decls(), d) {
			return true
		}
		for _, block := range []*cell.Block{x.cell.Bare, x.cell.Body} {
			if block == nil {
				continue
			}
			if i := slices.IndexFunc(d.Names, func(name string) bool { _, uses := block.Refs[name]; return uses }); i >= 0 {
				fmt.Fprintf(x.out.Notes("stderr"), "%s is declared with var, so every cell computes it afresh, without earlier cells' changes. "+
					"For a variable that lasts, write %[1]s := … instead.\n", d.Names[i])
				return true
			}
		}
		return false
	})
}
