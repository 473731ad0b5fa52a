package engine

import (
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// file returns the Go file that carries out a plan.
func (x *execution) file(c *cell.Cell, plan *program.Plan) (string, error) {
	source, _ := program.WithAdapters(plan.Unit.Render(), plan.Unit.Paths(), x.catalog)
	return string(source), nil
}

var Generated = []string{"github.com/takeaway/takeaway/kernel/internal/incell/bundle"}
