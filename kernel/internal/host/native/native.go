// Package native is the host that builds cells with the machine's Go, and runs them as processes.
package native

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
)

// Config says where a session runs.
type Config struct {
	Files   fs.FS    // this module's source, from which cells import the library
	Dir     string   // where cells run; empty means the current folder
	Version string   // the command's version, for %version
	Env     []string // added to the environment of every cell
}

// A Host is a scratch module and the processes that run for it.
type Host struct {
	config  Config
	scratch string // the folder of the notebook's go.mod
	keeper  *process.Keeper
	tools   *toolchain.Toolchain // nil until openModule succeeds
}

// New needs no Go yet: a missing one is the error of the first cell, where the user can read it.
func New(c Config) (_ *Host, err error) {
	if c.Dir, err = filepath.Abs(c.Dir); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "takeaway-")
	if err == nil {
		scratch, err = filepath.Abs(scratch)
	}
	if err == nil {
		scratch, err = filepath.EvalSymlinks(scratch)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	keeper, err := process.NewKeeper(scratch)
	if err != nil {
		return nil, errors.Join(err, os.Remove(scratch))
	}
	return &Host{config: c, scratch: scratch, keeper: keeper}, nil
}

func (h *Host) Close() error    { return h.keeper.Close() }
func (h *Host) Scratch() string { return h.scratch }

func (h *Host) Settings() host.Settings {
	s := host.Settings{Dir: h.config.Dir, Env: slices.Concat(os.Environ(), h.config.Env)}
	s.Setenv("GONB_DIR", s.Dir)
	s.Setenv("GONB_TMP_DIR", h.scratch)
	s.Setenv("GONB_VERSION", "takeaway "+h.config.Version)
	s.Setenv("GONB_GIT_COMMIT", commit())
	return s
}

func commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown"
}

// openModule makes the scratch module on first use, and again if it or the cache that
// holds the library has been emptied.
func (h *Host) openModule(ctx context.Context, s host.Settings) error {
	if os.Mkdir(h.scratch, 0o700) == nil { // a cleaner of temporary files had removed it
		h.tools = nil
	}
	if h.tools != nil {
		h.tools.Env, h.tools.AutoGet, h.tools.Log = s.Env, !s.NoAutoGet, nil
		if h.tools.HasLibrary() {
			return nil
		}
	}
	lib, err := library.Unpack(h.config.Files)
	if err != nil || h.tools != nil {
		return err
	}
	tools := toolchain.New(h.scratch, lib, h.keeper)
	tools.Env, tools.AutoGet = s.Env, !s.NoAutoGet
	if err := tools.ResetModule(ctx); err != nil {
		return err
	}
	h.tools = tools
	return nil
}

// Tools returns a [Tools].
func (h *Host) Tools(ctx context.Context, s host.Settings, news func(string)) (host.Tools, error) {
	if err := h.openModule(ctx, s); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(h.scratch, "go.mod")); err != nil { // a shell line has removed it
		if err := h.tools.ResetModule(ctx); err != nil {
			return nil, err
		}
	}
	err := h.tools.Refresh(ctx)
	h.tools.Log = news
	return Tools{h.tools}, err
}

func (h *Host) Run(ctx context.Context, p host.Process) error {
	err := h.keeper.Run(ctx, process.Command{Name: p.Program, Args: p.Args, Dir: p.Dir, Env: p.Env}, process.Input{Ask: p.Ask}, p.Out)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &host.Exit{Status: exit.ExitCode(), Text: exit.String()}
	}
	return err
}

func (h *Host) HasProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}
