package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// writeFile is %%writefile.
func (x *execution) writeFile(_ context.Context, c cell.Command) error {
	file, err := x.create(c)
	if err != nil {
		return err
	}
	_, err = file.WriteString(c.Text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	fmt.Fprintf(x.out.Notes("stderr"), "Wrote %d bytes to %s\n", len(c.Text), file.Name())
	return nil
}

// capture is %capture.
func (x *execution) capture(_ context.Context, c cell.Command) error {
	file, err := x.create(c)
	if err != nil {
		return err
	}
	return x.out.CopyTo(file)
}

// create opens the file of a command that takes "[-a] FILE".
func (x *execution) create(c cell.Command) (*os.File, error) {
	mode := os.O_TRUNC
	if appends := c.Args[0] == "-a"; appends != (len(c.Args) == 2) {
		return nil, fmt.Errorf("%s takes [-a] FILE, with double quotes around a name that has spaces", c.Name)
	} else if appends {
		mode = os.O_APPEND
	}
	return os.OpenFile(x.path(c.Args[len(c.Args)-1]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
}

// path resolves a path as a user types it, with ~ and variables.
func (s *Session) path(typed string) string {
	if typed == "~" || strings.HasPrefix(typed, "~/") {
		typed = "${HOME}" + typed[1:]
	}
	return s.abs(os.Expand(typed, s.settings.Getenv))
}

func (s *Session) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.settings.Dir, path)
}

func (x *execution) changeDir(_ context.Context, c cell.Command) error {
	if len(c.Args) == 0 {
		x.say("Current directory: %q", x.settings.Dir)
		return nil
	}
	dir := x.abs(c.Args[0])
	if _, err := os.Stat(dir); err != nil { // a folder's own name may hold a $
		dir = x.path(c.Args[0])
	}
	if _, err := os.Stat(dir + "/."); err != nil {
		return fmt.Errorf("cannot change to %s: %w", dir, errors.Unwrap(err))
	}
	x.settings.Dir = dir
	x.settings.Setenv("GONB_DIR", dir)
	x.say("Changed directory to %q", dir)
	return nil
}
