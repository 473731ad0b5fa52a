package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// CommonPackages are the standard packages that lessons and first cells use.
var CommonPackages = []string{
	"bufio", "cmp", "container/heap", "container/list", "context", "flag", "fmt", "log", "maps", "math", "math/big", "math/bits",
	"math/cmplx", "math/rand", "math/rand/v2", "os", "slices", "sort", "strconv", "strings", "text/tabwriter", "time",
}

// Warm does what would make a first cell slow, or need the network: it checks
// the Go installation, fetches go-echarts, and compiles the library. Where the
// lessons' set-up cell would choose the checkout above c.Dir, it compiles that too.
func Warm(ctx context.Context, c Config) (err error) {
	s, err := New(c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.compileLibrary(ctx); err != nil {
		return err
	}
	checkout := filepath.Dir(s.dir)
	if mod, _ := os.ReadFile(filepath.Join(checkout, "go.mod")); modfile.ModulePath(mod) != library.Module {
		return nil
	}
	if err := s.tools.UseWork(ctx, checkout); err != nil {
		return err
	}
	return s.compileLibrary(ctx)
}

func (s *Session) compileLibrary(ctx context.Context) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	if _, err := s.tools.Names(ctx); err != nil { // which saves the index of packages
		return err
	}
	paths := slices.Concat(s.tools.Library().Packages, CommonPackages, []string{keep.ShowPackage, keep.CarryPackage, program.PicturePackage})
	if err := s.tools.Precompile(ctx, paths); err != nil {
		return fmt.Errorf("cannot compile the packages that the lessons import: %w", err)
	}
	return nil
}

// Tools returns the toolchain of the notebook's module, as its cells have left it.
func (s *Session) Tools(ctx context.Context) (*toolchain.Toolchain, error) {
	err := s.prepare(ctx)
	return s.tools, err
}
