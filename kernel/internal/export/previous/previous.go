// Package previous replaces a file of the user's, and keeps the old one in the subfolder "previous".
package previous

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
)

// Replace puts content at path, and returns where the file that was there has gone.
func Replace(path string, content []byte) (kept string, err error) {
	folder := filepath.Join(filepath.Dir(path), "previous")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	kept = Unused(filepath.Join(folder, filepath.Base(path)))
	if err := os.Rename(path, kept); err != nil {
		return "", err
	}
	if err := atomicfile.Write(path, content, 0o666); err != nil {
		return "", errors.Join(err, os.Rename(kept, path))
	}
	return kept, nil
}

// Unused returns the first of NAME.EXT, NAME-2.EXT and so on that does not exist.
func Unused(path string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}
