package session

import (
	"context"
	"fmt"
	"go/version"
	"runtime"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// news shows the toolchain's progress. It is no part of what the cell prints, and no error.
func (x *execution) news(text string) {
	x.out.Display(output.Display{Data: map[string]any{"text/plain": text}, Metadata: map[string]any{NewsKey: true}})
}

// fetchImports gets the packages that the cell imports and its build did not need,
// so that completion knows them, and warns of each that cannot be had.
func (x *execution) fetchImports(ctx context.Context, tools host.Tools, built []string) {
	for _, imp := range x.cell.Imports {
		if slices.Contains(built, imp.Path) {
			continue
		}
		if err := tools.Fetch(ctx, imp.Path); err != nil && ctx.Err() == nil {
			fmt.Fprintf(x.out.Notes("stderr"), "The import %q cannot be had, so a cell that uses it will fail:\n%v\n", imp.Path, err)
		}
	}
}

// rebuildAdvice returns a line for a syntax error, if the Go that builds cells is
// newer than the one whose parser is in this program.
func (s *Session) rebuildAdvice(ctx context.Context) []string {
	tools, err := s.Tools(ctx)
	if err != nil {
		return nil
	}
	built, _, _ := strings.Cut(runtime.Version(), " ")
	if have := tools.Language(); version.IsValid(built) && version.Compare(have, version.Lang(built)) > 0 {
		return []string{fmt.Sprintf("This takeaway was built with %s, and your Go is %s. If the cell uses newer syntax, "+
			"rebuild takeaway with your Go (go install), and start it again.", version.Lang(built), have)}
	}
	return nil
}
