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
	"sync"

	"golang.org/x/sys/unix"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
	"github.com/takeaway/takeaway/kernel/internal/export/previous"
)

// The record is stored in users' folders, so a change to what its fields mean needs a new format number.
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
	Sum       string   `json:"sha256"`
	Worksheet bool     `json:"worksheet,omitempty"`
	Key       bool     `json:"key,omitempty"`
	Exercises []string `json:"exercises,omitempty"` // the digests of their statements
}

// entry returns what the record is to say of a job's file, but for its sum.
func (e *exporter) entry(j *job) written {
	return written{Worksheet: e.Student, Key: e.Key, Exercises: j.exercises}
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

var writing sync.Mutex

// lock keeps all other exports from writing into a folder until unlock is called. Some network drives have no locks.
func lock(dir string) (unlock func()) {
	writing.Lock()
	folder, err := os.Open(dir)
	for err == nil && unix.Flock(int(folder.Fd()), unix.LOCK_EX) == unix.EINTR {
	}
	return func() {
		folder.Close()
		writing.Unlock()
	}
}

// writeResult writes a job's file into the output folder.
func (e *exporter) writeResult(j *job, content []byte) error {
	defer lock(e.Output)()
	if err := e.keepApart(j); err != nil { // another export may have been there since this one began
		return err
	}
	switch target := e.target(j.Input); {
	case !j.isFile(target):
		return e.writeRecorded(target, content, e.entry(j))
	case j.answered: // the result lacks the answers, so the notebook is kept
		return e.replace(target, content, "")
	default: // it stays the user's own file, and so is not recorded
		return e.replace(target, content, fmt.Sprintf("%x", j.Notebook.Sum))
	}
}

// writeRecorded writes a file into the output folder, which is locked, and records that it did.
func (e *exporter) writeRecorded(path string, content []byte, entry written) error {
	r, name := readRecord(e.Output), filepath.Base(path)
	if err := e.replace(path, content, r.Files[name].Sum); err != nil {
		return err
	}
	if r.Files[name].Worksheet && !entry.Worksheet {
		e.log.Printf("Warning: %s was a worksheet, and is none now.", path)
	}
	entry.Sum = sum(content)
	r.Files[name] = entry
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
