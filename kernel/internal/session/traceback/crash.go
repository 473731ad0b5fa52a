package traceback

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

var goroutineStart = regexp.MustCompile(`(?m)^goroutine \d+ .*\[(.*)\]:$`)

// IsCrash reports whether text holds the runtime's account of a crash.
func IsCrash(text []byte) bool { return goroutineStart.Match(text) }

// Crash retells a report, which [IsCrash] accepts, with only the frames that the
// user can act on. Status, such as "exit status 2", is its last line.
func (cs Cells) Crash(report, status string) *Error {
	e := &Error{Name: "Panic"}
	starts := goroutineStart.FindAllStringSubmatchIndex(report, -1)
	header, _, _ := strings.Cut(report[:starts[0][0]], "\nruntime stack:")
	for line := range strings.Lines(abbreviate(strings.TrimSpace(header))) {
		if !strings.HasPrefix(line, "[signal ") && !strings.HasPrefix(line, "runtime: sp=") {
			e.Traceback = append(e.Traceback, cs.Number(strings.TrimRight(line, "\n")))
		}
	}
	e.Value = e.Traceback[max(slices.IndexFunc(e.Traceback, func(line string) bool { return !strings.HasPrefix(line, "runtime: ") }), 0)]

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
	e.Traceback = append(e.Traceback, status)
	return e
}

// abbreviate cuts the text of a panic down to what a reader can use.
func abbreviate(text string) string {
	const maxLines, maxBytes = 200, 60_000
	head := text[:min(len(text), maxBytes)]
	if lines := strings.SplitAfterN(head, "\n", maxLines+1); len(lines) > maxLines {
		head = strings.Join(lines[:maxLines], "")
	}
	if head == text {
		return text
	}
	return strings.ToValidUTF8(head, "") + "… and more"
}

// framePattern matches a function, its arguments, its file and its line.
var framePattern = regexp.MustCompile(`(?m)^(created by )?(\S+?)(?:\([^()]*\)| in goroutine \d+)?\n\t(.*?):(\d+)(?: .*)?$`)

// frames describes one goroutine's stack, the innermost call first. Of a
// library's frames it keeps the one that a cell called, and of a recursion one turn.
func (cs Cells) frames(e *Error, stack string) (lines []string) {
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
			path.Base(file) != program.GeneratedLabel && !strings.Contains(m[2], "/takeaway/kernel/internal/"):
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
