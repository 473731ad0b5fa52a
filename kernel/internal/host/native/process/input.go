package process

import (
	"context"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// patience is how long Input.Eager waits to see a child read before it prompts
// all the same.
const patience = 500 * time.Millisecond

// Input says what a child reads. The zero value gives it an empty input.
type Input struct {
	Text string // all of the input, where Ask is nil

	// Ask prompts the reader for a line, when the child requests one or is seen
	// waiting for one. An error, or the answer Ctrl-D, ends the input. A browser
	// keeps that key for itself, so it may also be spelt ^D.
	Ask      func(ctx context.Context, prompt string, password bool) (string, error)
	Eager    bool // prompt even if the child is never seen to read
	Password bool // hide what is typed
}

// A feeder writes a child's standard input.
type feeder struct {
	Input
	ctx  context.Context // ends when the child does
	r, w *os.File
	pipe os.FileInfo

	jobs    sync.WaitGroup
	last    chan struct{} // closed when the latest prompt has been answered
	pending atomic.Int32  // prompts not yet answered
	closed  atomic.Bool

	seenReading bool
	waitedTicks int
	quietSince  time.Time
}

func newFeeder(ctx context.Context, in Input) (*feeder, error) {
	f := &feeder{Input: in, ctx: ctx, last: make(chan struct{}), quietSince: time.Now()}
	close(f.last)
	var err error
	if f.r, f.w, err = os.Pipe(); err != nil {
		return nil, err
	}
	f.pipe, _ = f.r.Stat()
	if in.Ask == nil {
		f.closed.Store(true)
		f.jobs.Go(func() {
			_, _ = io.WriteString(f.w, in.Text) // the child need not read it all
			f.w.Close()
		})
	}
	return f, nil
}

// ask prompts for one line after the earlier prompts, without waiting for it.
func (f *feeder) ask(request pipe.InputRequest) {
	if f.closed.Load() {
		return
	}
	earlier, done := f.last, make(chan struct{})
	f.last = done
	f.pending.Add(1)
	f.jobs.Go(func() {
		defer close(done)
		defer f.pending.Add(-1)
		<-earlier
		if f.closed.Load() {
			return
		}
		line, err := f.Ask(f.ctx, request.Prompt, request.Password)
		if err != nil || line == "\x04" || line == "^D" {
			f.closed.Store(true)
			// An interrupted child must not take the end of its input for an answer.
			if f.ctx.Err() == nil {
				f.w.Close()
			}
			return
		}
		_, _ = io.WriteString(f.w, line+"\n")
	})
}

// look prompts if the child waits for input that it has not requested. It must
// be seen waiting twice, which gives a request of its own the time to arrive.
func (f *feeder) look(pid int) {
	if f.closed.Load() || f.pending.Load() > 0 {
		f.waitedTicks, f.quietSince = 0, time.Now()
		return
	}
	if reading(pid, f.pipe) {
		f.seenReading = true
		f.waitedTicks++
	} else {
		f.waitedTicks = 0
	}
	if f.waitedTicks >= 2 || f.Eager && !f.seenReading && time.Since(f.quietSince) > patience {
		f.waitedTicks, f.quietSince = 0, time.Now()
		f.ask(pipe.InputRequest{Password: f.Password})
	}
}

// close waits for the prompts, which the end of ctx withdraws.
func (f *feeder) close() {
	f.r.Close()
	f.w.Close()
	f.jobs.Wait()
}
