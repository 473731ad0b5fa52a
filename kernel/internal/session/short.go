package session

import (
	"context"
	"fmt"
	"go/types"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// shortForm is the state of the short form: bare statements and the variables
// that they keep. It is part of memory, so it is copied as a snapshot and must
// be changed only by replacing it. The zero value is what %reset leaves.
type shortForm struct {
	keep.Store
	// lost gives, for a variable that ended with its cell, the advice to show
	// where its name is undefined.
	lost map[string]string
}

// keptDir is the folder of the kept variables' files.
func (s *Session) keptDir() string { return filepath.Join(s.scratch, ".kept") }

// environment lends the toolchain to package keep.
type environment struct {
	toolchain.Catalog
	s   *Session
	ctx context.Context
}

func (e environment) Packages(paths []string) []*types.Package {
	var unit program.Unit
	for _, path := range paths {
		unit.Imports = append(unit.Imports, cell.Import{Name: "_", Path: path})
	}
	pkgs, err := e.s.tools.Load(e.ctx, paths)
	if err != nil {
		return nil // the build will say why
	}
	return e.s.checker.Check(unit.Render(), pkgs).Package.Imports()
}

// readNegation reads a last line such as !ok as Go, where it can only be meant so.
func (x *execution) readNegation() {
	other, name := x.cell.AsNegation()
	if other == nil || other.Body != nil {
		return
	}
	known := x.short.Type(name) != "" || x.program.Merge(other).Find(name) != nil || other.Bare != nil && slices.Contains(other.Bare.Locals, name)
	calls := strings.HasSuffix(strings.TrimSpace(other.Source.Text), ")") && !strings.HasPrefix(x.cell.Commands[len(other.Commands)].Text, "(")
	if _, noCommand := exec.LookPath(name); calls || known && noCommand != nil || x.short.Type(name) == "bool" {
		x.cell = other
	}
}

// noteLost records the variables that ended with the cell, given the names that it would have kept
// and whether it did.
func (x *execution) noteLost(names []string, kept bool) {
	lost := maps.Collect(maps.All(x.short.lost))
	for _, name := range names {
		if delete(lost, name); !kept {
			lost[name] = fmt.Sprintf("%s was made in cell %d, but that cell failed, so it kept nothing.", name, x.request.Number)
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
