package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

const progressInterval = 5 * time.Second

// execute runs the notebook's cells in a new session, and replaces their outputs. Whatever the error, end must be called.
func (e *exporter) execute(ctx context.Context, input Input) (s *session.Session, end func(), err error) {
	var scratch string
	end = func() {
		if s != nil {
			s.Close()
		}
		os.RemoveAll(scratch)
	}
	config := e.Session
	if config.Dir = input.Notebook.Dir; config.Dir == "" {
		// A lesson's set-up looks for a checkout one folder up, so that must not be a folder that others can write.
		if scratch, err = os.MkdirTemp("", "takeaway-lesson-"); err == nil {
			config.Dir = filepath.Join(scratch, "lessons")
			err = os.Mkdir(config.Dir, 0o700)
		}
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, end, err
	}
	h, err := native.New(config)
	if err != nil {
		return nil, end, err
	}
	s = session.New(h)
	return s, end, e.runCells(ctx, s, input)
}

// runCells numbers the outputs as Run All does. Its messages give the cells' places in the notebook.
func (e *exporter) runCells(ctx context.Context, s *session.Session, input Input) error {
	cells := input.Notebook.Cells
	var running atomic.Int64
	e.log.Printf("Running %s.", input.Name)
	defer every(progressInterval, func() { e.log.Printf("Running %s: cell %d of %d.", input.Name, running.Load(), len(cells)) })()

	var ran []*ipynb.Cell
	out := newRecorder()
	for _, cell := range cells {
		if !runs(cell) {
			if cell.Blank() {
				cell.Count, cell.Outputs = 0, nil
			}
			continue
		}
		ran = append(ran, cell)
		cell.Count = len(ran)
		running.Store(int64(cell.Number))
		failure, timedOut := e.runCell(ctx, s, cell, out)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case failure == nil, cell.Tagged("raises-exception") && !timedOut:
		case e.AllowErrors:
			e.log.Printf("Warning: %s: %s", input.Name, byPlace(headline(failure, cell), ran))
		default:
			return errors.New(byPlace(headline(failure, cell)+details(failure, cell), ran))
		}
	}
	return nil
}

// runCell runs one cell and records its outputs, the last of which is its failure if it has one.
func (e *exporter) runCell(ctx context.Context, s *session.Session, cell *ipynb.Cell, out *recorder) (failure *traceback.Error, timedOut bool) {
	ctx, cancel := e.limit(ctx)
	defer cancel()
	out.cell = cell
	err := s.Execute(ctx, session.Request{Source: cell.Source, Number: cell.Count}, out)
	cell.Outputs = slices.DeleteFunc(out.take(), isAside)
	if plan := s.Plan(); plan != nil {
		cell.Reads, cell.Writes = slices.AppendSeq([]string{}, maps.Keys(plan.Flow().Reads)), plan.Flow().Writes
	}
	if err != nil && !errors.As(err, &failure) {
		failure = &traceback.Error{Name: "Error", Value: err.Error()}
	}
	// A program may catch the interrupt and end well. Its cell was still cut short.
	if timedOut = ctx.Err() == context.DeadlineExceeded; timedOut {
		message := fmt.Sprintf("timed out after %v; --timeout allows more", e.Timeout)
		stopped := &traceback.Error{Name: "Timeout", Value: message, Traceback: []string{message}}
		if failure != nil {
			stopped.Cell, stopped.Line = failure.Cell, failure.Line
		}
		failure = stopped
	}
	if failure != nil {
		cell.Outputs = append(cell.Outputs, &ipynb.Output{Type: ipynb.Error, Name: failure.Name, Text: failure.Value, Traceback: failure.Traceback})
	}
	return failure, timedOut
}

// headline says in one line where and why a cell failed.
func headline(failure *traceback.Error, cell *ipynb.Cell) string {
	why, _, _ := strings.Cut(failure.Value, "\n")
	origin := fmt.Sprintf("cell %d, line %d", failure.Cell, failure.Line)
	start := fmt.Sprintf("cell %d, line %d", cell.Count, startLine(cell))
	why = strings.TrimPrefix(strings.TrimPrefix(why, origin+": "), fmt.Sprintf("cell %d: ", cell.Count))
	switch {
	case failure.Line == 0:
		return start + ": " + why
	case failure.Cell == cell.Count:
		return origin + ": " + why
	}
	// The fault lies in an earlier cell's code. Name the call that led there, if the traceback has it.
	call := regexp.MustCompile(fmt.Sprintf(`\bcell %d, line \d+`, cell.Count)).FindString(strings.Join(failure.Traceback, "\n"))
	return fmt.Sprintf("%s: %s (at %s)", cmp.Or(call, start), why, origin)
}

var cellInError = regexp.MustCompile(`\bcell (\d+)(, line \d|: | was interrupted)`)

// byPlace rewrites an error, which counts the cells that ran, to count all cells as export's other messages do.
func byPlace(message string, ran []*ipynb.Cell) string {
	return cellInError.ReplaceAllStringFunc(message, func(match string) string {
		parts := cellInError.FindStringSubmatch(match)
		if count, _ := strconv.Atoi(parts[1]); 1 <= count && count <= len(ran) {
			return fmt.Sprint("cell ", ran[count-1].Number, parts[2])
		}
		return match
	})
}

// startLine returns the line at which a cell begins to run, for a failure that has no line of its own.
func startLine(cell *ipynb.Cell) int {
	for i, line := range strings.Split(cell.Source, "\n") {
		if strings.HasPrefix(line, "%%") || strings.HasPrefix(line, "func main(") {
			return i + 1
		}
	}
	return 1
}

// maxQuoted is how many lines of a failed cell's source or standard error a message quotes.
const maxQuoted = 10

// details returns what helps to find and mend a failure, as indented lines.
func details(failure *traceback.Error, cell *ipynb.Cell) string {
	var lines []string
	for _, output := range cell.Outputs {
		if output.Type == ipynb.Stream && output.Name == "stderr" { // where log.Fatal and shell commands give their reasons
			lines = append(lines, strings.Split(strings.TrimRight(output.Text, "\n"), "\n")...)
		}
	}
	lines = lines[max(0, len(lines)-maxQuoted):]
	if len(failure.Traceback) > 1 {
		lines = append(lines, failure.Traceback...)
	}
	if failure.Line == 0 {
		source := strings.Split(strings.TrimRight(cell.Source, "\n"), "\n")
		for i := startLine(cell); i <= len(source) && i < startLine(cell)+maxQuoted; i++ {
			lines = append(lines, fmt.Sprintf("%3d | %s", i, source[i-1]))
		}
	}
	return strings.Join(append([]string{""}, lines...), "\n    ")
}

// every calls f at each interval until stop is called.
func every(interval time.Duration, f func()) (stop func()) {
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				f()
			case <-done:
				return
			}
		}
	}()
	return func() { done <- struct{}{} }
}
