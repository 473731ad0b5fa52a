package assist

import (
	"os"
	"path/filepath"
	"testing"
)

// A newer toolchain's export data may be unreadable to this program.
func TestFallsBackOnSource(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"shed.go": "package shed\nfunc Tools() []string { return nil }", "shed.a": "!<arch>\nfrom the future"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pkgs := Packages{"a.test/shed": {ImportPath: "a.test/shed", Files: func() []string { return []string{filepath.Join(dir, "shed.go")} }, Export: filepath.Join(dir, "shed.a")}}
	checked := new(Checker).Check([]byte("package main\nimport \"a.test/shed\"\nvar x = shed.Tools()"), pkgs)
	if got := checked.Package.Scope().Lookup("x").Type().String(); got != "[]string" || len(checked.Errors) > 0 {
		t.Errorf("x has the type %s; errors: %v", got, checked.Errors)
	}
}
