package output

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

const (
	// crashWait is how long a program may live on after what looks like the lines of a panic.
	crashWait = 2 * time.Second
	// maxCrash bounds the text kept of a crash, which lists every goroutine.
	maxCrash = 1 << 20
)

// crashStart matches how the Go runtime begins its last words. It writes each
// of these by itself, so one can also follow an unfinished line.
var crashStart = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: goroutine stack exceeds |runtime: out of memory)`)

// A CrashCatcher holds back a program's standard error from where it looks like
// a panic, so that a real one is shown once, as the cell's error. If the program
// goes on, the text was its own and is passed on.
type CrashCatcher struct {
	out   *Outlet
	mu    sync.Mutex
	held  []byte
	full  bool // no more is held
	timer *time.Timer
}

// CatchCrash returns a CrashCatcher in front of o, for one program.
func (o *Outlet) CatchCrash() *CrashCatcher { return &CrashCatcher{out: o} }

// Print takes what the program has written.
func (c *CrashCatcher) Print(stream string, text []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if stream != "stderr" {
		c.releaseLocked() // a crash stops all other output
		c.out.Print(stream, text)
		return
	}
	if c.held == nil {
		at := crashStart.FindIndex(text)
		if at == nil {
			c.out.Print(stream, text)
			return
		}
		c.out.Print(stream, text[:at[0]])
		text, c.timer = text[at[0]:], time.AfterFunc(crashWait, c.Release)
		if bytes.HasPrefix(text, []byte("runtime: ")) {
			c.timer.Stop() // it takes seconds to walk a stack that has overflowed
		}
	}
	// The runtime can take seconds over one long line, or over many, which it indents.
	if (bytes.Contains(text, []byte("\t")) || !bytes.Contains(text, []byte("\n"))) && c.timer.Stop() {
		c.timer.Reset(crashWait)
	}
	c.hold(text)
}

// hold keeps the start of a panic's text, and then the first goroutines.
func (c *CrashCatcher) hold(text []byte) {
	if c.full {
		return
	}
	c.held = append(c.held, text...)
	if len(c.held) <= 2*maxCrash {
		return
	}
	if c.full = traceback.IsCrash(c.held[:maxCrash+maxCrash/2]); c.full {
		c.held = append(c.held, leftOut...)
	} else {
		c.held = slices.Replace(c.held, maxCrash/4, maxCrash+maxCrash/4, []byte(leftOut)...)
	}
}

const leftOut = "\n[…]\n"

// Sync is the outlet's.
func (c *CrashCatcher) Sync() { c.out.Sync() }

// Show takes the program's display.
func (c *CrashCatcher) Show(r pipe.Record) {
	c.Release()
	c.out.Show(r)
}

// Release passes on what is held.
func (c *CrashCatcher) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.releaseLocked()
}

func (c *CrashCatcher) releaseLocked() {
	if c.held != nil {
		c.timer.Stop()
		c.out.Print("stderr", c.held)
		c.held, c.full = nil, false
	}
}

// Report takes what is held, if it is the runtime's account of a crash.
func (c *CrashCatcher) Report() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !traceback.IsCrash(c.held) {
		return ""
	}
	c.timer.Stop()
	report := string(bytes.ToValidUTF8(c.held, []byte("\uFFFD")))
	c.held, c.full = nil, false
	return report
}
