package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTrimDropsWhatWasUsedLongestAgo(t *testing.T) {
	b := binaries{dir: t.TempDir(), credit: cacheLimit}
	for i := range 4 {
		key, program := fmt.Sprint(i), filepath.Join(b.dir, ".new")
		if err := os.WriteFile(program, make([]byte, 10*block), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := b.put(key, program); err != nil {
			t.Fatal(err)
		}
		when := time.Unix(1e9+int64(i), 0)
		os.Chtimes(b.path(key), when, when)
		os.Chtimes(b.path(key)+".ok", when, when)
	}
	b.has("0", true)
	trim(b.dir, 22*block)
	for key, want := range map[string]bool{"0": true, "1": false, "2": false, "3": true} {
		if b.has(key, true) != want {
			t.Errorf("program %s is kept: %v, want %v", key, !want, want)
		}
	}
}
