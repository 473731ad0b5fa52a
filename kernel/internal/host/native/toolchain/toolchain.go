// Package toolchain owns a notebook's scratch module, and turns one Go file into
// a program.
//
// The go command spends longer finding out that nothing has changed than the
// compiler spends on a cell. So it is asked once for the compiled imports
// (packages.go), and cells go straight to the compiler and the linker
// (build.go). What the go command would have checked is checked here by digest:
// the settings (settings.go) and the source of every package that can be edited.
package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
)

// A Toolchain builds in one scratch module. It is not safe for concurrent use.
type Toolchain struct {
	Env     []string     // the environment of the go command
	AutoGet bool         // whether to fetch the modules that imports need
	Log     func(string) // takes news of downloads; may be nil

	dir       string
	library   *library.Library
	keeper    *process.Keeper
	settings  *settings       // nil until Refresh
	overrides []string        // see foreign.go
	absent    map[string]bool // the imports that Fetch could not get
	table     *table
	leanTable *table // see lean.go
	leanReady []string
	binaries  binaries
	exports   map[string]map[string]string // by the digest of a package's files
}

// New returns the toolchain of the scratch module in dir. It runs nothing yet.
func New(dir string, lib *library.Library, keeper *process.Keeper) *Toolchain {
	return &Toolchain{AutoGet: true, dir: dir, library: lib, keeper: keeper, absent: make(map[string]bool), exports: make(map[string]map[string]string)}
}

// run runs a tool in the scratch module and returns its standard output.
func (t *Toolchain) run(ctx context.Context, env []string, name string, args ...string) ([]byte, error) {
	// What an interrupted build leaves behind then goes with the scratch folder.
	temp := filepath.Join(t.dir, ".tmp")
	if err := os.MkdirAll(temp, 0o700); err != nil {
		return nil, err
	}
	env = slices.Concat(t.Env, t.overrides, env, []string{"TMPDIR=" + temp})
	stdout, stderr, err := t.keeper.Output(ctx, process.Command{Name: name, Args: args, Dir: t.dir, Env: env})
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		output := strings.TrimSpace(string(stderr) + string(stdout))
		if output == "" {
			output = fmt.Sprintf("%s: %v", name, err)
		}
		return nil, &host.Failure{Output: output}
	}
	return stdout, err
}

// Go runs the go command that Refresh found, with env added to its environment.
func (t *Toolchain) Go(ctx context.Context, env []string, args ...string) ([]byte, error) {
	return t.run(ctx, env, t.settings.goPath, args...)
}

// SameGo is Go for work in another module, with the version of Go that the notebook's go.mod has chosen.
func (t *Toolchain) SameGo(ctx context.Context, env []string, args ...string) ([]byte, error) {
	root := t.GoEnv("GOROOT")
	return t.run(ctx, slices.Concat(env, []string{"GOTOOLCHAIN=local", "GOROOT=" + root}), filepath.Join(root, "bin", "go"), args...)
}

// digest hashes a list of values unambiguously.
func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:", len(part))
		io.WriteString(hash, part)
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}
