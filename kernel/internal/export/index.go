package export

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// writeIndex lists all the reports in the output folder, from earlier exports too.
func (e *exporter) writeIndex() error {
	defer lock(e.Output)()
	files, err := os.ReadDir(e.Output)
	if err != nil {
		return err
	}
	path := filepath.Join(e.Output, report.IndexFile)
	var entries []report.Entry
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".html" {
			continue
		}
		entry, ours := describe(e.Output, file.Name())
		switch {
		case strings.EqualFold(file.Name(), report.IndexFile) && !entry.IsIndex:
			if !ours { // else it is the report of an index.ipynb
				e.log.Printf("Warning: %s is not a page of takeaway's, so it is kept and no index is written.", path)
			}
			return nil
		case ours && !entry.IsIndex:
			entries = append(entries, entry)
		}
	}
	page, err := report.Index(entries)
	if err != nil {
		return err
	}
	if err := e.writeRecorded(path, page, written{}); err != nil {
		return err
	}
	e.log.Printf("Wrote %s.", path)
	return nil
}

func describe(dir, name string) (entry report.Entry, ours bool) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return entry, false
	}
	defer file.Close()
	return report.Describe(name, file)
}

// findReport returns the file that a link to STEM.ipynb leads to. If that notebook is one of this
// export's, it has a report only if its cells run well, so this waits for them.
func (e *exporter) findReport(stem string) (file string, ok bool) {
	file = stem + ".html"
	if j := e.jobs[strings.ToLower(stem)]; j != nil {
		file = filepath.Base(e.target(j.Input))
		if <-j.ran; j.runErr == nil {
			return file, true
		}
	}
	_, err := os.Stat(filepath.Join(e.Output, file))
	return file, err == nil
}
