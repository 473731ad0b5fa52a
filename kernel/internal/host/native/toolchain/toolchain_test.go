package toolchain

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
)

// Outside the notebook's module, the go on the PATH would not switch to the version that its go.mod asks for.
func TestSameGoIsTheOneThatTheModuleChose(t *testing.T) {
	root, scratch := t.TempDir(), t.TempDir()
	os.Mkdir(filepath.Join(root, "bin"), 0o755)
	if err := os.WriteFile(filepath.Join(root, "bin", "go"), []byte("#!/bin/sh\necho newer $GOTOOLCHAIN $1"), 0o755); err != nil {
		t.Fatal(err)
	}
	keeper, err := process.NewKeeper(scratch)
	if err != nil {
		t.Fatal(err)
	}
	defer keeper.Close()
	tools := New(scratch, nil, keeper)
	tools.Env, tools.settings = os.Environ(), &settings{goPath: "go", env: map[string]string{"GOROOT": root}}
	if said, err := tools.SameGo(t.Context(), nil, "version"); string(said) != "newer local version\n" {
		t.Errorf("it says %q, %v", said, err)
	}
}
