package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// prebuildLessons builds the programs of the lessons that config.Dir has. It needs a process of its own,
// which cannot raise its priority again.
func prebuildLessons(ctx context.Context, config native.Config) error {
	process.Yield()
	names, err := fs.Glob(lessons(config), "*.ipynb")
	for _, name := range names {
		if _, missing := os.Stat(filepath.Join(config.Dir, name)); missing == nil && err == nil {
			err = prebuild(ctx, config, name)
		}
	}
	return err
}

// prebuild fills the cache with a lesson's programs, and runs none. It takes the built-in lesson,
// since even to build a user's notebook could fetch modules or run tools.
func prebuild(ctx context.Context, config native.Config, name string) error {
	data, err := fs.ReadFile(lessons(config), name)
	if err != nil {
		return err
	}
	notebook, err := ipynb.Parse(data)
	if err != nil {
		return err
	}
	h, err := native.New(config)
	if err != nil {
		return err
	}
	s := session.New(h)
	for _, cell := range notebook.Cells {
		if cell.Type == ipynb.Code && ctx.Err() == nil {
			// A cell that does not build says so when it is run.
			_ = s.Execute(ctx, session.Request{Source: cell.Source, Number: cell.Number, BuildOnly: true}, unheard{})
		}
	}
	return errors.Join(ctx.Err(), s.Close())
}

// unheard is a session.Sink with no reader.
type unheard struct{}

func (unheard) Stream(string, string)                               {}
func (unheard) Display(output.Display)                              {}
func (unheard) Input(context.Context, string, bool) (string, error) { return "", io.EOF }
