// Package export runs notebooks without Jupyter, and writes them as reports, notebooks or PDF files.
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

	"golang.org/x/sys/unix"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export/chrome"
	"github.com/takeaway/takeaway/kernel/internal/export/course"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/live"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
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
	Output        string   // a folder
	OutputNamed   bool     // the user chose it, so a notebook in it may be replaced by its result
	Format        string   // HTML, Notebook or PDF
	Student       bool     // write the worksheet
	Key           bool     // write the worksheet's key
	KeyTo         string   // with Student, the folder for its key
	ExercisesOnly bool     // leave the lesson out of the worksheet
	Live          bool     // let the reader run cells
	Include       []string // with Live, the data files that readers get
	Still         bool     // replace figures by pictures
	HideCode      bool
	NoExecute     bool
	AllowErrors   bool
	Timeout       time.Duration // for each cell; 0 means none
	Session       native.Config
	Log           io.Writer // takes progress and warnings
}

// An exporter holds what the notebooks of one export share.
type exporter struct {
	Options
	log       *log.Logger
	libraries func() (report.Libraries, error)
	linkIndex bool
	jobs      map[string]*job // by stem, in lower case, as a folder on macOS would tell them apart
	cores     chan struct{}   // holds a token for each notebook that is running, or being drawn
	live      *live.Folder    // nil without --live
	warned    *sync.Map       // the warnings that have been printed
	keys      *exporter       // writes the keys of these worksheets, or is nil
}

// A job is the export of one notebook.
type job struct {
	Input
	ran    chan struct{} // closed once its cells have run
	runErr error

	answered  bool             // its author has answered its boxes
	exercises []string         // their digests
	session   *session.Session // in which it has run
	run       string           // names the run, if another would have other answers
}

// Run exports the notebooks, as many at once as there are cores. One that fails
// is not written, and does not stop the others; the error tells of each.
func Run(ctx context.Context, inputs []Input, o Options) error {
	e := &exporter{Options: o, log: log.New(o.Log, "", 0), linkIndex: len(inputs) > 1 && o.Format == HTML,
		jobs: make(map[string]*job), warned: new(sync.Map), cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
	e.libraries = sync.OnceValues(func() (report.Libraries, error) {
		cache, err := assets.Open()
		if err != nil {
			return nil, err
		}
		return cache, cache.Ensure(ctx, o.Log)
	})
	if o.Live {
		e.live = &live.Folder{Output: o.Output, Session: o.Session, Include: o.Include, Log: e.log}
	}
	if o.KeyTo != "" {
		keys := *e
		keys.Output, keys.Student, keys.Key, keys.Live, keys.live, keys.Still = o.KeyTo, false, true, false, nil, false
		if o.Format == Notebook {
			keys.Format = HTML
		}
		e.keys = &keys
	}
	if err := e.prepare(ctx, inputs); err != nil {
		return err
	}
	failures := make([]error, len(inputs))
	var group sync.WaitGroup
	for i, input := range inputs {
		e.cores <- struct{}{}
		group.Go(func() {
			if err := e.export(ctx, e.jobs[strings.ToLower(input.stem())]); err != nil {
				failures[i] = fmt.Errorf("%s: %w", input.Name, err)
			}
		})
	}
	group.Wait()
	for _, e := range e.editions() {
		if e.Format == HTML && slices.Contains(failures[:len(inputs)], nil) {
			failures = append(failures, e.writeIndex())
		}
	}
	if e.live != nil && ctx.Err() == nil {
		failures = append(failures, e.live.Finish())
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Join(failures...)
}

// target returns the file that an input is written to.
func (e *exporter) target(input Input) string {
	extension := map[string]string{HTML: ".html", Notebook: ".ipynb", PDF: ".pdf"}[e.Format]
	return filepath.Join(e.Output, input.stem()+extension)
}

// editions returns the exporters that write each notebook: this one, and that of its key.
func (e *exporter) editions() []*exporter {
	if e.keys == nil {
		return []*exporter{e}
	}
	return []*exporter{e, e.keys}
}

// prepare finds, before any cell runs, all that would stop the results from being written.
func (e *exporter) prepare(ctx context.Context, inputs []Input) error {
	if e.Format == PDF || e.Still {
		if _, err := chrome.Find(); err != nil {
			return err
		}
	}
	if e.keys != nil && isWithin(e.KeyTo, e.Output) {
		return fmt.Errorf("the key would be handed out with the worksheet; choose a folder for --key-to that is outside %s", e.Output)
	}
	for _, input := range inputs {
		if other := e.jobs[strings.ToLower(input.stem())]; other != nil {
			return fmt.Errorf("%s and %s would both be written to %s; export them to different folders", other.Name, input.Name, e.target(input))
		}
		if input.isFile(e.target(input)) && (e.Format != Notebook || !e.OutputNamed || e.Student) {
			return fmt.Errorf("%s would be replaced by its own export; choose another folder with -o", input.Name)
		}
		j := &job{Input: input, ran: make(chan struct{}), answered: input.adopt(), exercises: course.Exercises(input.Notebook)}
		e.jobs[strings.ToLower(input.stem())] = j
		for _, e := range e.editions() {
			if err := e.keepApart(j); err != nil {
				return err
			}
		}
	}
	for _, e := range e.editions() {
		err := os.MkdirAll(e.Output, 0o777)
		if err == nil {
			err = unix.Access(e.Output, unix.W_OK)
		}
		if err != nil {
			return fmt.Errorf("cannot write to the folder %s: %w; choose another with -o", e.Output, err)
		}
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

// export runs a notebook on the core that was taken for it, and writes it.
func (e *exporter) export(ctx context.Context, j *job) error {
	start := time.Now()
	e.review(j.Input)
	executes := !e.NoExecute && j.hasCode()
	if executes {
		var end func()
		j.session, end, j.runErr = e.execute(ctx, j.Input)
		if e.live == nil {
			end()
		} else {
			defer end()
		}
	}
	if j.runErr == nil {
		j.runErr = e.checkQuestions(ctx, j.Input)
	}
	if j.runErr == nil && executes && (e.Student || e.Key) {
		j.runErr = e.checkSteady(ctx, j)
	}
	close(j.ran)
	<-e.cores // its report may have to wait for a notebook that has not begun
	if j.runErr != nil {
		return j.runErr
	}
	// Neither edition is written unless both can be made. The key comes first, while the notebook is whole.
	contents := map[*exporter][]byte{}
	for _, edition := range slices.Backward(e.editions()) {
		its := *j
		if edition != e {
			its.Notebook = j.Notebook.Clone()
		}
		var err error
		if contents[edition], err = edition.encode(ctx, &its); err != nil {
			return err
		}
	}
	for _, e := range e.editions() {
		if err := e.writeResult(j, contents[e]); err != nil {
			return err
		}
		e.log.Printf("Wrote %s (%d kB, %.1f s).", e.target(j.Input), (len(contents[e])+999)/1000, time.Since(start).Seconds())
	}
	return nil
}

// review warns of what the author probably did not mean.
func (e *exporter) review(input Input) {
	warn, cells := e.warner(input), input.Notebook.Cells
	for _, cell := range cells {
		for _, miss := range cell.NearMisses() {
			warn(fmt.Sprintf("cell %d: the tag %q does nothing; did you mean %q?", cell.Number, miss.Has, miss.Meant))
		}
	}
	if e.Student && input.isFile(filepath.Join(e.Output, filepath.Base(input.Name))) {
		warn("it is in the worksheet's folder, so hand out the worksheet alone")
	}
	if e.NoExecute && (e.Format != Notebook || e.Still) && input.hasCode() && !input.Notebook.HasOutputs() {
		warn("it has no saved outputs, so there are none to show; leave out --no-execute to run it")
	}
}

// limit returns a context that ends after the time that --timeout allows.
func (e *exporter) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if e.Timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, e.Timeout)
}

// warner returns the function that prints warnings about input.
func (e *exporter) warner(input Input) func(message string) {
	return func(message string) {
		line := fmt.Sprintf("Warning: %s: %s", input.Name, message)
		if _, said := e.warned.LoadOrStore(line, true); !said { // as of a worksheet and again of its key
			e.log.Print(line)
		}
	}
}

// Warm is native.Warm, with a word on log if it takes long enough to need one.
func Warm(ctx context.Context, config native.Config, log io.Writer) error {
	done := make(chan error, 1)
	go func() { done <- native.Warm(ctx, config) }()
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
