package live

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

// A part is one file of the shared folder. A page on disk may not fetch its neighbours but
// may run them, so each is a script that hands the page one string, in a function. Its name ends in a digest
// of what it was made from. So pages of different exports and versions can share a folder,
// and no browser shows an old copy.
var partName = regexp.MustCompile(`[\w.]+-[0-9a-f]{12}\.js`)

// cacheLife is how long the cache keeps a part that no export has used.
const cacheLife = 60 * 24 * time.Hour

// A filling is what goes into a part.
type filling struct {
	data   []byte
	notice string // the licences of its code
}

func gzipped(data []byte) []byte {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	w.Write(data) // a Buffer takes every write
	w.Close()
	return zipped.Bytes()
}

// packed returns data at seven bits to a character. That is an eighth shorter than
// base64, and still ASCII, which reads the same whatever charset a web host declares.
func packed(data []byte) string {
	var text []byte
	bits, count := 0, 0
	for _, b := range data {
		for bits, count = bits<<8|int(b), count+8; count >= 7; count -= 7 {
			text = append(text, byte(bits>>(count-7))&0x7f)
		}
	}
	return string(append(text, byte(bits<<(7-count))&0x7f))
}

// A browser only skims the body of a function that is never called, and so makes no copy of the string.
const partStart, partEnd = `takeawayPart(function(){return"`, "\"});\n"

// quoted escapes all that JavaScript does not allow in a string.
var quoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// partFormat changes with the form of a part, so that the cache gives none of an older one.
const partFormat = "4"

var unsafeInName = regexp.MustCompile(`[^\w.]`)

// add puts a part in the folder, and returns its name. It comes from the cache, unless
// no export has yet made one of that label and key.
func (b *builder) add(label, key string, fill func() (filling, error)) (string, error) {
	name := fmt.Sprintf("%s-%.6x.js", unsafeInName.ReplaceAllString(label, "_"), sha256.Sum256([]byte(partFormat+key)))
	dir, err := cachedir.Dir("live")
	if err != nil {
		return "", err
	}
	cached := filepath.Join(dir, name)
	script, err := os.ReadFile(cached)
	if err != nil || !bytes.HasSuffix(script, []byte(partEnd)) {
		f, err := fill()
		if err != nil {
			return "", err
		}
		script = nil
		for line := range strings.Lines(f.notice) {
			script = fmt.Appendf(script, "// %s\n", strings.TrimSpace(line))
		}
		script = append(script, partStart+quoted.Replace(packed(f.data))+partEnd...)
		if err := cachedir.WriteFile(cached, script); err != nil {
			return "", err
		}
	}
	_ = os.Chtimes(cached, time.Now(), time.Now()) // at worst it is made again early
	b.page.Parts[name] = int64(len(script))
	return name, b.write(name, script)
}

func (b *builder) addBytes(label string, data []byte) (string, error) {
	return b.add(label, string(data), func() (filling, error) { return filling{data: gzipped(data)}, nil })
}

// write leaves a sound file alone, so that a folder that is synchronised is not sent again.
func (f *Folder) write(name string, data []byte) error {
	if old, err := os.ReadFile(f.path(name)); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(f.path(""), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(f.path(name), data, 0o666)
}

// Finish removes the parts that no page beside the folder names, and those that the cache
// has held too long. Call it when the pages are written.
func (f *Folder) Finish() error {
	entries, err := os.ReadDir(f.path(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	used, usedErr := f.usedParts()
	if err = errors.Join(err, usedErr); err != nil {
		return err
	}
	var size int64
	for _, entry := range entries {
		if name := entry.Name(); partName.FindString(name) == name && !used[name] {
			err = errors.Join(err, os.Remove(f.path(name)))
		} else if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	f.Log.Printf("Wrote %s (%d MB). Hand it out with the reports.", f.path(""), (size+999_999)/1e6)

	dir, _ := cachedir.Dir("live") // Add has used it
	for name := range used {
		// Another export may have removed it, before the page that names it was written.
		if _, missing := os.Stat(f.path(name)); missing != nil {
			if script, notCached := os.ReadFile(filepath.Join(dir, name)); notCached == nil {
				err = errors.Join(err, f.write(name, script))
			}
		}
	}
	entries, _ = os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	return err
}

func (f *Folder) usedParts() (map[string]bool, error) {
	used := map[string]bool{}
	entries, err := os.ReadDir(f.Output)
	for _, entry := range entries {
		if entry.IsDir() || !strings.HasPrefix(strings.ToLower(filepath.Ext(entry.Name())), ".htm") {
			continue
		}
		page, err := os.ReadFile(filepath.Join(f.Output, entry.Name()))
		if err != nil {
			return nil, err
		}
		_, data, _ := bytes.Cut(page, []byte(dataStart))
		for _, name := range partName.FindAll(data, -1) {
			used[string(name)] = true
		}
	}
	return used, err
}
