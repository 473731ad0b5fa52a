// Package cachedir finds the folder where takeaway keeps what it can make again.
package cachedir

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
)

// Dir returns the named folder of the user's cache, and creates it if need be.
// The cache is $TAKEAWAY_CACHE, or else "takeaway" in the system's cache folder.
func Dir(sub ...string) (string, error) {
	root := os.Getenv("TAKEAWAY_CACHE")
	if root == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", unusable(err)
		}
		root = filepath.Join(base, "takeaway")
	}
	dir, err := filepath.Abs(filepath.Join(root, filepath.Join(sub...)))
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return "", unusable(err)
	}
	return dir, nil
}

func unusable(err error) error {
	return fmt.Errorf("cannot use the cache folder (set TAKEAWAY_CACHE to one that you can write): %w", err)
}

// WriteFile replaces a file of the cache in one step, so that other processes
// see the old content or the new. It creates the file's folder if need be.
func WriteFile(name string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(name), 0o755)
	if err == nil {
		err = atomicfile.Write(name, data, 0o644)
	}
	if err != nil {
		return unusable(err)
	}
	return nil
}
