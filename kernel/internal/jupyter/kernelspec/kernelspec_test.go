package kernelspec

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestInstallOutlivesTheProgramAndIgnoresTheUmask(t *testing.T) {
	program, prefix := filepath.Join(t.TempDir(), "temporary"), filepath.Join(t.TempDir(), "new prefix")
	if err := os.WriteFile(program, []byte("binary"), 0o700); err != nil {
		t.Fatal(err)
	}
	defer syscall.Umask(syscall.Umask(0o077))
	data, _ := DataDir(prefix)
	dir, _ := Dir(data, "My-Go")
	if err := Install(dir, program); err != nil {
		t.Fatal(err)
	}
	os.Remove(program)

	var spec struct{ Argv []string }
	text, _ := os.ReadFile(filepath.Join(prefix, "share/jupyter/kernels/my-go/kernel.json"))
	if err := json.Unmarshal(text, &spec); err != nil {
		t.Fatal(err)
	}
	if binary, err := os.ReadFile(spec.Argv[0]); string(binary) != "binary" {
		t.Errorf("the kernelspec starts %s, which holds %q (%v)", spec.Argv[0], binary, err)
	}
	filepath.WalkDir(prefix, func(path string, entry fs.DirEntry, _ error) error {
		want := fs.FileMode(0o755)
		if entry.Name() == "kernel.json" {
			want = 0o644
		}
		if info, _ := entry.Info(); info.Mode().Perm() != want {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return nil
	})
}

func TestRefusesNamesThatJupyterWould(t *testing.T) {
	for _, name := range []string{"", "..", "a/b", "my kernel", "é"} {
		if dir, err := Dir("data", name); err == nil {
			t.Errorf("%q gives %s", name, dir)
		}
	}
}
