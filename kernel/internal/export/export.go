// Package export runs notebooks without Jupyter, and writes them as reports or as notebooks.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
	"github.com/takeaway/takeaway/kernel/internal/session"
)

// The formats that export writes.
const (
	HTML     = "html"
	Notebook = "notebook"
	PDF      = "pdf"
)

// Options are the export command's flags, and what it works with.
type Options struct {
	Output      string // a folder
	OutputNamed bool   // the user chose it, so a notebook in it may be replaced by its result
	Format      string // HTML, Notebook or PDF
	Student     bool   // write the worksheet
	Key         bool   // write the worksheet's key
	Live        bool   // let the reader run cells
	Still       bool   // replace figures by pictures
	HideCode    bool
	NoExecute   bool
	AllowErrors bool
	Timeout     time.Duration // for each cell; 0 means none
	Session     session.Config
	Log         io.Writer // takes progress and warnings
}

// An exporter holds what the notebooks of one export share.
type exporter struct {
	Options
	log       *log.Logger
	libraries func() (report.Libraries, error)
	linkIndex bool
}

// Run exports the notebooks, as many at once as there are cores. One that fails
// is not written, and does not stop the others; the error tells of each.
func Run(ctx context.Context, inputs []Input, o Options) error {
	e := &exporter{Options: o, log: log.New(o.Log, "", 0), linkIndex: len(inputs) > 1}
	e.libraries = sync.OnceValues(func() (report.Libraries, error) {
		cache, err := assets.Open()
		if err != nil {
			return nil, err
		}
		return cache, cache.Ensure(ctx, o.Log)
	})
	if err := e.prepare(ctx, inputs); err != nil {
		return err
	}
	failures := make([]error, len(inputs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, input := range inputs {
		group.Go(func() error {
			if err := e.export(ctx, input); err != nil {
				failures[i] = fmt.Errorf("%s: %w", input.Name, err)
			}
			return nil
		})
	}
	group.Wait()
	if o.Format == HTML && slices.Contains(failures, nil) {
		failures = append(failures, e.writeIndex())
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Join(failures...)
}

// target returns the file that an input is written to.
func (e *exporter) target(input Input) string {
	if e.Format == Notebook {
		return filepath.Join(e.Output, input.stem()+".ipynb")
	}
	return filepath.Join(e.Output, input.stem()+".html")
}

// prepare finds, before any cell runs, all that would stop the results from being written.
func (e *exporter) prepare(ctx context.Context, inputs []Input) error {
	writers := make(map[string]Input)
	for _, input := range inputs {
		target := e.target(input)
		key := strings.ToLower(target) // macOS ignores case
		if other, ok := writers[key]; ok {
			return fmt.Errorf("%s and %s would both be written to %s; export them to different folders", other.Name, input.Name, target)
		}
		writers[key] = input
		if input.isFile(target) && (e.Format != Notebook || !e.OutputNamed || e.Student) {
			return fmt.Errorf("%s would be replaced by its own export; choose a folder with -o", input.Name)
		}
	}
	err := os.MkdirAll(e.Output, 0o777)
	if err == nil {
		err = unix.Access(e.Output, unix.W_OK)
	}
	if err != nil {
		return fmt.Errorf("cannot write to the folder %s: %w; choose another with -o", e.Output, err)
	}
	if e.NoExecute || !slices.ContainsFunc(inputs, Input.hasCode) {
		return nil
	}
	// Charts embed ECharts from the cache as their cells run. Whether a notebook has any is not yet known.
	if _, err := e.libraries(); err != nil && ctx.Err() == nil {
		e.log.Printf("Warning: %v", err)
	}
	return Warm(ctx, e.Session, e.Log)
}

func (e *exporter) export(ctx context.Context, input Input) error {
	start := time.Now()
	if !e.NoExecute && input.hasCode() {
		if err := e.execute(ctx, input); err != nil {
			return err
		}
	}
	// Encoding a huge notebook takes long and cannot be stopped, so Ctrl-C leaves it behind.
	var content []byte
	encoded := make(chan error, 1)
	go func() {
		var err error
		content, err = e.encode(input)
		encoded <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-encoded:
		if err != nil {
			return err
		}
	}
	target := e.target(input)
	if err := atomicfile.Write(target, content, 0o666); err != nil {
		return err
	}
	e.log.Printf("Wrote %s (%d kB, %.1f s).", target, (len(content)+999)/1000, time.Since(start).Seconds())
	return nil
}

func (e *exporter) encode(input Input) ([]byte, error) {
	extras, err := e.edit(input)
	if err != nil {
		return nil, err
	}
	if e.Format == Notebook {
		return input.Notebook.Encode()
	}
	return report.Render(input.Notebook, report.Options{
		Name:      input.stem(),
		Dir:       input.dir,
		HideCode:  e.HideCode,
		LinkIndex: e.linkIndex,
		Libraries: e.libraries,
		Warn:      e.warner(input),
		Extras:    extras,
	})
}

// warner returns the function that prints warnings about input.
func (e *exporter) warner(input Input) func(message string) {
	return func(message string) { e.log.Printf("Warning: %s: %s", input.Name, message) }
}

// writeIndex lists all the reports in the output folder, from earlier exports too.
func (e *exporter) writeIndex() error {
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
	if err := atomicfile.Write(path, page, 0o666); err != nil {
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

// Warm is session.Warm, with a word on log if it takes long enough to need one.
func Warm(ctx context.Context, config session.Config, log io.Writer) error {
	done := make(chan error, 1)
	go func() { done <- session.Warm(ctx, config) }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		fmt.Fprintln(log, "Compiling the packages that lessons use. The first time, this takes up to a minute.")
		return <-done
	}
}

// hasCode reports whether there is any cell to run.
func (in Input) hasCode() bool { return slices.ContainsFunc(in.Notebook.Cells, runs) }

func runs(cell *ipynb.Cell) bool {
	return cell.Type == ipynb.Code && !cell.Blank() && !cell.Tagged("skip-execution")
}
