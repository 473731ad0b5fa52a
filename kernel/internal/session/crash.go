package session

import (
	"bytes"
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

const (
	// crashWait is how long a program may live on after what looks like a panic.
	crashWait = 2 * time.Second
	// maxCrash bounds the text kept of a crash, which lists every goroutine.
	maxCrash = 1 << 20
)

var (
	// crashStart matches how the Go runtime begins its last words. It writes each
	// of these by itself, so one can also follow an unfinished line.
	crashStart     = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: goroutine stack exceeds |runtime: out of memory)`)
	goroutineStart = regexp.MustCompile(`(?m)^goroutine \d+ .*\[(.*)\]:$`)
)

// A crashCatcher holds back a program's standard error from where it looks like
// a panic, so that a real one is shown once, as the cell's error. If the program
// goes on, the text was its own and is passed on.
type crashCatcher struct {
	out   *outlet
	mu    sync.Mutex
	held  []byte
	timer *time.Timer
}

func (c *crashCatcher) Print(stream string, text []byte) {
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
		text, c.timer = text[at[0]:], time.AfterFunc(crashWait, c.release)
		if bytes.HasPrefix(text, []byte("runtime: ")) {
			c.timer.Stop() // it takes seconds to walk a stack that has overflowed
		}
	}
	if len(c.held) < maxCrash || !goroutineStart.Match(c.held) {
		c.held = append(c.held, text...)
	}
	if len(c.held) > 2*maxCrash {
		c.releaseLocked()
	}
}

func (c *crashCatcher) Show(r pipe.Record) {
	c.release()
	c.out.Show(r)
}

// release passes on what is held.
func (c *crashCatcher) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.releaseLocked()
}

func (c *crashCatcher) releaseLocked() {
	if c.held != nil {
		c.timer.Stop()
		c.out.Print("stderr", c.held)
		c.held = nil
	}
}

// report takes what is held, if it is the runtime's account of a crash.
func (c *crashCatcher) report() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !goroutineStart.Match(c.held) {
		return ""
	}
	c.timer.Stop()
	report := string(bytes.ToValidUTF8(c.held, []byte("\uFFFD")))
	c.held = nil
	return report
}

// crashError retells a crash with only the frames that the user can act on.
func (cs cells) crashError(report string, exit *exec.ExitError) *Error {
	e := &Error{Name: "Panic"}
	starts := goroutineStart.FindAllStringSubmatchIndex(report, -1)
	header, _, _ := strings.Cut(report[:starts[0][0]], "\nruntime stack:")
	for line := range strings.Lines(strings.TrimSpace(header)) {
		if !strings.HasPrefix(line, "[signal ") && !strings.HasPrefix(line, "runtime: sp=") {
			e.Traceback = append(e.Traceback, cs.number(strings.TrimRight(line, "\n")))
		}
	}
	cause := e.Traceback[max(slices.IndexFunc(e.Traceback, func(line string) bool { return !strings.HasPrefix(line, "runtime: ") }), 0)]

	const mostGoroutines = 4
	shown := 0
	for i, start := range starts {
		end := len(report)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		frames := cs.frames(e, report[start[1]:end])
		if len(frames) == 0 {
			continue
		}
		if shown++; shown > mostGoroutines {
			e.Traceback = append(e.Traceback, "… and more goroutines")
			break
		}
		if state := report[start[2]:start[3]]; shown > 1 || !strings.HasPrefix(state, "running") {
			e.Traceback = append(e.Traceback, fmt.Sprintf("a goroutine [%s]", state))
		}
		e.Traceback = append(e.Traceback, frames...)
	}
	e.Traceback = append(e.Traceback, exit.String())
	if e.Value = cause; e.Line > 0 {
		e.Value = fmt.Sprintf("cell %d, line %d: %s", e.Cell, e.Line, cause)
	}
	return e
}

// framePattern matches a function, its arguments, its file and its line.
var framePattern = regexp.MustCompile(`(?m)^(created by )?(\S+?)(?:\([^()]*\)| in goroutine \d+)?\n\t(.*?):(\d+)(?: .*)?$`)

// frames describes one goroutine's stack, the innermost call first. Of a
// library's frames it keeps the one that a cell called, and of a recursion one turn.
func (cs cells) frames(e *Error, stack string) (lines []string) {
	var called string
	seen, repeats := make(map[string]bool), false
	for _, m := range framePattern.FindAllStringSubmatch(stack, -1) {
		function, file := path.Base(m[2]), m[3]
		line, _ := strconv.Atoi(m[4])
		place, quote, ours := cs.place(e, cell.Position{Label: path.Base(file), Line: line})
		switch {
		case ours && seen[place+function]:
			if !repeats {
				lines, repeats = append(lines, "… and the same calls again"), true
			}
		case ours:
			seen[place+function] = true
			if called != "" {
				lines = append(lines, called)
			}
			if _, name, _ := strings.Cut(function, "."); m[1] != "" {
				place = "in the goroutine started at " + place
			} else if place = "at " + place; !isWrapper(name) {
				place += ", in " + name
			}
			lines, called = append(append(lines, place), quote...), ""
		case function == "panic":
			called = "" // what ran above it was deferred
		case m[1] == "" && !strings.HasPrefix(function, "runtime.") && !strings.HasPrefix(m[2], "internal/") &&
			path.Base(file) != program.GeneratedLabel && !strings.HasPrefix(m[2], library.Module+"/kernel/internal/"):
			called = fmt.Sprintf("in %s (%s:%d)", function, path.Base(file), line)
		}
	}
	return lines
}

// isWrapper reports whether a function is one that we or the compiler put around
// the user's code.
func isWrapper(name string) bool {
	outer, _, _ := strings.Cut(name, ".")
	return outer == "main" || outer == "init" || strings.HasPrefix(outer, "_")
}
