package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

const progressInterval = 5 * time.Second

// execute runs the notebook's cells in a new session, and replaces their outputs.
// Cells are numbered as Run All numbers them, which is how the session's errors name them.
func (e *exporter) execute(ctx context.Context, input Input) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	config := e.Session
	if config.Dir = input.dir; config.Dir == "" {
		// A lesson's set-up looks for a checkout one folder up, so that must not be a folder that others can write.
		parent, err := os.MkdirTemp("", "takeaway-lesson-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(parent)
		config.Dir = filepath.Join(parent, "lessons")
		if err := os.Mkdir(config.Dir, 0o700); err != nil {
			return err
		}
	}
	s, err := session.New(config)
	if err != nil {
		return err
	}
	defer s.Close()

	total := 0
	for _, cell := range input.Notebook.Cells {
		if runs(cell) {
			total++
		}
	}
	var count atomic.Int64
	e.log.Printf("Running %s.", input.Name)
	defer every(progressInterval, func() { e.log.Printf("Running %s: cell %d of %d.", input.Name, count.Load(), total) })()

	out := newRecorder()
	for position, cell := range input.Notebook.Cells {
		if !runs(cell) {
			if cell.Blank() {
				cell.Count, cell.Outputs = 0, nil
			}
			continue
		}
		cell.Count = int(count.Add(1))
		failure, timedOut := e.runCell(ctx, s, cell, out)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case failure == nil, cell.Tagged("raises-exception") && !timedOut:
		case e.AllowErrors:
			e.log.Printf("Warning: %s: %s", input.Name, headline(failure, cell, position))
		default:
			return errors.New(headline(failure, cell, position) + details(failure, cell))
		}
	}
	return nil
}

// runCell runs one cell and records its outputs, the last of which is its failure if it has one.
func (e *exporter) runCell(ctx context.Context, s *session.Session, cell *ipynb.Cell, out *recorder) (failure *traceback.Error, timedOut bool) {
	if e.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, e.Timeout)
		defer cancel()
	}
	err := s.Execute(ctx, session.Request{Source: cell.Source, Number: cell.Count}, out)
	cell.Outputs = out.take()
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

// headline says in one line where and why a cell failed. Its position counts from 0.
func headline(failure *traceback.Error, cell *ipynb.Cell, position int) string {
	line := failure.Line
	if failure.Cell != cell.Count || line == 0 {
		line = startLine(cell)
	}
	place := fmt.Sprintf("cell %d, line %d", cell.Count, line)
	if position+1 != cell.Count {
		place += fmt.Sprintf(" (cell %d if text cells are counted)", position+1)
	}
	why, _, _ := strings.Cut(failure.Value, "\n")
	for _, said := range []string{fmt.Sprintf("cell %d, line %d: ", cell.Count, line), fmt.Sprintf("cell %d: ", cell.Count)} {
		why = strings.TrimPrefix(why, said)
	}
	return place + ": " + why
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
