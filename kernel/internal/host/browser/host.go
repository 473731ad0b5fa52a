//go:build js

package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/host"
)

const (
	notebookDir = "/notebook"
	scratchDir  = "/scratch"
	useJupyter  = "download the notebook, and run it in JupyterLab"
)

// A Host serves the one session of its worker.
type Host struct {
	Phase func(name string) // is told what a cell waits for

	tools *tools
	zones js.Value
	// outcome is that of the present cell. While replaying it is read, and otherwise written.
	outcome   *Outcome
	replaying bool
}

// An Outcome is all that came of building and running a cell's program. The zero value is a success that changes nothing.
type Outcome struct {
	Built           bool
	refused, failed error
	changes         js.Value // to the files
}

// New makes the notebook's folder, with its data files.
func New(c Contents) (*Host, error) {
	h := &Host{zones: arrayOf(nil)}
	h.tools = newTools(h, c)
	var err error
	if c.Zones != "" {
		h.zones, err = Await(context.Background(), script.Call("read", c.Zones))
	}
	err = errors.Join(err, os.Mkdir(notebookDir, 0o755), os.Mkdir(scratchDir, 0o700), os.Mkdir(os.TempDir(), 0o755))
	for name, part := range c.Files {
		data, readErr := Read(part)
		name = path.Join(notebookDir, name)
		err = errors.Join(err, readErr, os.MkdirAll(path.Dir(name), 0o755), os.WriteFile(name, data, 0o644))
	}
	return h, err
}

// Record makes the host build and run the next cell, and returns where it notes what comes of that.
func (h *Host) Record() *Outcome {
	h.outcome, h.replaying = &Outcome{}, false
	return h.outcome
}

// Replay makes the host build and run nothing, and give the next cell an earlier outcome.
func (h *Host) Replay(o *Outcome) { h.outcome, h.replaying = o, true }

func (o *Outcome) paths() []string {
	if !o.changes.Truthy() {
		return nil
	}
	return Strings(script.Call("paths", o.changes))
}

func isScratch(name string) bool { return strings.HasPrefix(name, scratchDir+"/") }

// WroteFiles reports whether the program changed any file but the session's own.
func (o *Outcome) WroteFiles() bool {
	return slices.ContainsFunc(o.paths(), func(name string) bool { return !isScratch(name) })
}

// Same reports whether two runs of one program both ended well, and left the same. The
// files of kept values have random names, which the one file of a fixed name lists.
func (o *Outcome) Same(other *Outcome) bool {
	return errors.Join(o.refused, o.failed, other.refused, other.failed) == nil && slices.EqualFunc(o.paths(), other.paths(), func(a, b string) bool {
		return isScratch(a) && a == b || (a == b || isScratch(a) && isScratch(b)) && script.Call("sameBytes", o.changes, a, other.changes, b).Bool()
	})
}

// Files is a snapshot of the whole file system. It costs little, since it shares their bytes.
type Files js.Value

func (*Host) Snapshot() Files        { return Files(script.Call("snapshot")) }
func (*Host) Restore(to Files)       { script.Call("restore", js.Value(to)) }
func (*Host) Scratch() string        { return scratchDir }
func (*Host) HasProgram(string) bool { return false }
func (*Host) Close() error           { return nil }

func (*Host) Settings() host.Settings {
	return host.Settings{Dir: notebookDir, Env: []string{"HOME=" + notebookDir, "GONB_DIR=" + notebookDir, "GONB_TMP_DIR=" + scratchDir}}
}

func (h *Host) Tools(context.Context, host.Settings, func(string)) (host.Tools, error) {
	return h.tools, nil
}

func (*Host) Obey(_ context.Context, o host.Order) error {
	switch o.Name {
	case "%reset":
		return nil
	case "!", "!*":
		return errors.New("a shell line cannot run in a browser: " + useJupyter)
	}
	return fmt.Errorf("%s is not a command that a browser can run: %s", o.Name, useJupyter)
}
