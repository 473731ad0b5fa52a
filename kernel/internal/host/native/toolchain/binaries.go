package toolchain

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

const (
	// cacheLimit bounds the folder of built programs, in bytes.
	cacheLimit = 1 << 30
	// trimEvery is how many bytes a kernel adds between two looks at that bound.
	trimEvery = cacheLimit / 32
	// block is what even the smallest file takes on a disk.
	block = 4 << 10
)

// binaries is the cache of built programs, shared by all of a user's kernels.
// KEY is a program, and KEY.ok says that its source compiles. Once the program is
// linked KEY.ok holds its checksum, so a damaged one is built again and not run.
type binaries struct {
	dir    string
	credit int64 // bytes that may be added before the next trim
}

func (b *binaries) open() (err error) {
	b.dir, err = cachedir.Dir("build")
	return err
}

func (b *binaries) path(key string) string { return filepath.Join(b.dir, key) }

// has reports whether key is known to compile and, if linked is set, whether
// its program is whole.
func (b *binaries) has(key string, linked bool) bool {
	sum, err := os.ReadFile(b.path(key) + ".ok")
	if err != nil || linked && (len(sum) == 0 || string(sum) != fileChecksum(b.path(key))) {
		return false
	}
	touch(b.path(key), b.path(key)+".ok")
	return true
}

// put records that key compiles, and moves its program in if there is one.
func (b *binaries) put(key, program string) error {
	sum, size := "", int64(block)
	if program != "" {
		info, err := os.Stat(program)
		if err != nil {
			return err
		}
		sum, size = fileChecksum(program), size+info.Size()
		if err := os.Rename(program, b.path(key)); err != nil {
			return err
		}
	}
	if b.credit -= size; b.credit < 0 {
		b.credit = trimEvery
		trim(b.dir, cacheLimit-trimEvery)
	}
	return os.WriteFile(b.path(key)+".ok", []byte(sum), 0o644) // half written, it reads as a miss
}

// trim removes the files used longest ago until the rest fit in limit bytes.
func trim(dir string, limit int64) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		switch {
		case err != nil:
		case !strings.HasPrefix(info.Name(), "."):
			files = append(files, info)
		case time.Since(info.ModTime()) > time.Hour: // left by a kernel that was killed
			os.Remove(filepath.Join(dir, info.Name()))
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if limit -= max(file.Size(), block); limit < 0 {
			os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

func touch(paths ...string) {
	now := time.Now()
	for _, path := range paths {
		_ = os.Chtimes(path, now, now) // at worst it is evicted early
	}
}

// fileChecksum gives "" for a file that cannot be run.
func fileChecksum(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Mode()&0o100 == 0 {
		return ""
	}
	return checksum(file)
}

func checksum(r io.Reader) string {
	hash := crc32.NewIEEE()
	size, _ := io.Copy(hash, r) // a short read gives another sum
	return fmt.Sprintf("%d %x", size, hash.Sum32())
}
