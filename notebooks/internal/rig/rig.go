// Package rig lets tests use the project as its users do: through the built
// command, a real JupyterLab and a real Chromium.
//
// A package that uses it has
//
//	func TestMain(m *testing.M) { rig.Main(m) }
//
// Each helper asks for the tools that it needs. Where one is missing the test is
// skipped, and "go test -v" says why; under CI=true it fails.
//
// The tests share the user's own cache, as builds share Go's. Set TAKEAWAY_CACHE
// to keep them apart.
package rig

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Patience bounds every wait. It allows for a cold build cache on a busy machine.
const Patience = 5 * time.Minute

var (
	scratch string // lasts as long as the test process
	noCDN   string // the address of a local server that has no files
)

// Main runs the package's tests and then removes what they shared.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "takeaway-rig-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	server := httptest.NewServer(http.NotFoundHandler())
	noCDN = server.URL
	code := m.Run()
	closeBrowser()
	server.Close()
	os.RemoveAll(scratch)
	os.Exit(code)
}

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

// Root returns the checkout's top folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	if err != nil {
		t.Fatalf("go env GOMOD: %v", err)
	}
	return dir
}

var build = sync.OnceValue(func() error {
	dir, err := root()
	if err != nil {
		return err
	}
	cmd := exec.Command("go", "build", "-o", filepath.Join(scratch, "takeaway"), ".")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
})

// Binary builds the command, once a process, and returns its path.
func Binary(t testing.TB) string {
	t.Helper()
	if scratch == "" {
		t.Fatal("this package's TestMain must call rig.Main")
	}
	// go test cannot see that the result depends on the command's source. Without its log of inputs, it caches none.
	if log := flag.Lookup("test.testlogfile").Value.String(); log != "" {
		os.Remove(log)
	}
	if err := build(); err != nil {
		t.Fatalf("building the command: %v", err)
	}
	return filepath.Join(scratch, "takeaway")
}

// Env returns the environment of a user who has no Jupyter settings or kernels,
// and for whom nothing is ever fetched from a CDN. Later entries win, so append
// to it to change a variable.
func Env(t testing.TB) []string {
	home := t.TempDir()
	return append(os.Environ(),
		"JUPYTER_CONFIG_DIR="+filepath.Join(home, "config"),
		"JUPYTER_DATA_DIR="+filepath.Join(home, "data"),
		"JUPYTER_RUNTIME_DIR="+filepath.Join(home, "runtime"),
		"JUPYTER_PATH=",
		"TAKEAWAY_CDN="+noCDN,
	)
}

// Program prepares any program to run in a new empty folder with a new Env.
// It is terminated when the test ends, or after twice Patience.
func Program(t testing.TB, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = t.TempDir(), Env(t)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 30 * time.Second
	return cmd
}

// Command is Program for the takeaway command.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	return Program(t, Binary(t), args...)
}

// Run runs cmd, which must succeed, and returns its output and error streams together.
func Run(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// InstallKernel installs the bundled kernel under name, in a folder of the test's,
// and returns the entry of the environment with which Jupyter finds it.
func InstallKernel(t testing.TB, name string) string {
	t.Helper()
	prefix := t.TempDir()
	Run(t, Command(t, "install", "--prefix", prefix, "--name", name))
	return "JUPYTER_PATH=" + filepath.Join(prefix, "share", "jupyter")
}

// Eventually waits until done reports true. What names the awaited event.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
