package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
	"github.com/takeaway/takeaway/kernel/internal/export/previous"
)

// The record is stored in users' folders, and docs/reports.md describes it. A change to its fields needs a new format number.
const (
	recordFile   = ".takeaway-export.json"
	recordFormat = 1
)

// A record says what export has written into a folder. Whatever is not in it is the user's,
// so a record that is lost or damaged costs only some needless copies.
type record struct {
	Format int                `json:"format"`
	Files  map[string]written `json:"files"` // by name
}

type written struct {
	Sum       string `json:"sha256"`
	Worksheet bool   `json:"worksheet,omitempty"`
}

func sum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func readRecord(dir string) record {
	var r record
	data, err := os.ReadFile(filepath.Join(dir, recordFile))
	if err != nil || json.Unmarshal(data, &r) != nil || r.Format != recordFormat || r.Files == nil {
		return record{Format: max(r.Format, recordFormat), Files: map[string]written{}}
	}
	return r
}

func (r record) save(dir string) error {
	if r.Format > recordFormat { // a newer takeaway's
		return nil
	}
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, recordFile), append(data, '\n'), 0o666)
}

// writeResult writes a file into the output folder, and records that it did.
func (e *exporter) writeResult(path string, content []byte, worksheet bool) error {
	e.recordLock.Lock()
	defer e.recordLock.Unlock()
	r, name := readRecord(e.Output), filepath.Base(path)
	if err := e.replace(path, content, r.Files[name].Sum); err != nil {
		return err
	}
	if r.Files[name].Worksheet && !worksheet {
		e.log.Printf("Warning: %s was a worksheet, and now has the answers.", path)
	}
	r.Files[name] = written{Sum: sum(content), Worksheet: worksheet}
	return r.save(e.Output)
}

// replace writes content at path. The file there is kept, unless it has the checksum of a version that may go.
func (e *exporter) replace(path string, content []byte, expendable string) error {
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (sum(old) == expendable || bytes.Equal(old, content)) {
		return atomicfile.Write(path, content, 0o666)
	}
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		return err
	}
	kept, err := previous.Replace(path, content)
	if err != nil {
		return fmt.Errorf("cannot keep a copy of %s, so it is left as it is: %w", path, err)
	}
	why := "is not known to be export's own"
	if expendable != "" {
		why = "had been changed"
	}
	e.log.Printf("Kept the earlier %s, which %s, as %s.", path, why, kept)
	return nil
}
