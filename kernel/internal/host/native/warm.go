package native

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// Warm does what would make a first cell slow, or need the network: it checks
// the Go installation, fetches go-echarts, and compiles the library. Where the
// lessons' set-up cell would choose the checkout above c.Dir, it compiles that too.
func Warm(ctx context.Context, c Config) (err error) {
	h, err := New(c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.Close()) }()
	if err := h.compileLibrary(ctx); err != nil {
		return err
	}
	checkout := filepath.Dir(h.config.Dir)
	if mod, _ := os.ReadFile(filepath.Join(checkout, "go.mod")); modfile.ModulePath(mod) != library.Module {
		return nil
	}
	if err := h.tools.UseWork(ctx, checkout); err != nil {
		return err
	}
	return h.compileLibrary(ctx)
}

func (h *Host) compileLibrary(ctx context.Context) error {
	if _, err := h.Tools(ctx, h.Settings(), nil); err != nil {
		return err
	}
	if _, err := h.tools.Names(ctx); err != nil { // which saves the index of packages
		return err
	}
	paths := slices.Concat(h.tools.Library().Packages, host.CommonPackages, []string{keep.ShowPackage, keep.CarryPackage, program.PicturePackage})
	if err := h.tools.Precompile(ctx, paths); err != nil {
		return fmt.Errorf("cannot compile the packages that the lessons import: %w", err)
	}
	return nil
}
