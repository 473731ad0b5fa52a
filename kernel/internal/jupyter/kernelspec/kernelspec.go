// Package kernelspec tells Jupyter how to start the kernel.
package kernelspec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
)

// DataDir returns the folder where Jupyter looks for kernels and other data:
// the one under prefix, or for an empty prefix the user's own.
func DataDir(prefix string) (string, error) {
	if prefix != "" {
		return filepath.Abs(filepath.Join(prefix, "share", "jupyter"))
	}
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), nil
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), nil
}

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*$`)

// Dir returns the folder of the named kernel in a data folder. Jupyter ignores the case of names.
func Dir(dataDir, name string) (string, error) {
	if !validName.MatchString(strings.ToLower(name)) {
		return "", fmt.Errorf("%q cannot name a kernel: begin with a letter or digit, and add only those and . _ -", name)
	}
	return filepath.Join(dataDir, "kernels", strings.ToLower(name)), nil
}

// Install writes a kernelspec that carries its own copy of program. The original
// may be one that "go run" is about to delete, or that only its owner can reach.
func Install(dir, program string) error {
	binary, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	program = filepath.Join(dir, "takeaway")
	if err := Publish(program, binary, 0o755); err != nil {
		return err
	}
	return Write(dir, program)
}

// Write writes a kernelspec that starts program where it is.
func Write(dir, program string) error {
	spec := map[string]any{
		"argv":           []string{program, "kernel", "-f", "{connection_file}"},
		"display_name":   "Go (takeaway)",
		"language":       "go",
		"interrupt_mode": "message", // else VS Code signals a cell's children too, and the cell may go on
	}
	// A server started by a desktop or a service manager seldom has Go on its PATH.
	if path, err := exec.LookPath("go"); err == nil {
		spec["env"] = map[string]string{"PATH": "${PATH}:" + strings.ReplaceAll(filepath.Dir(path), "$", "$$")}
	}
	data, err := json.MarshalIndent(spec, "", " ")
	if err != nil {
		return err
	}
	return Publish(filepath.Join(dir, "kernel.json"), append(data, '\n'), 0o644)
}

// Publish writes a file of a kernelspec, and any missing folders above it, so that
// other users can read them whatever the umask.
func Publish(path string, data []byte, perm fs.FileMode) error {
	if err := makePublicDir(filepath.Dir(path)); err != nil {
		return err
	}
	if err := atomicfile.Write(path, data, perm); err != nil {
		return err
	}
	return os.Chmod(path, perm)
}

func makePublicDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makePublicDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.Chmod(dir, 0o755)
}
