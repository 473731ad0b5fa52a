package session

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/toolchain"
)

// explain turns any error of a cell into what the user reads.
func (x *execution) explain(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		return x.errorAt("SyntaxError", fault.Position, fault.Message)
	}
	if failure, ok := errors.AsType[*toolchain.Failure](err); ok && err.Error() == failure.Output {
		return x.buildError(keep.Explain(failure.Output))
	}
	return newError("Error", fmt.Sprintf("cell %d: %v", x.request.Number, err))
}

func newError(name, message string) *Error {
	lines := strings.Split(message, "\n")
	return &Error{Name: name, Value: lines[0], Traceback: lines}
}

// errorAt returns an error with the source at a place and a caret.
func (x *execution) errorAt(name string, at cell.Position, message string) *Error {
	e := &Error{Name: name}
	x.addMessage(e, at, message)
	return e
}

func (x *execution) addMessage(e *Error, at cell.Position, message string) {
	place, quote, ok := x.cells.place(e, at)
	if ok {
		message = place + ": " + message
	}
	lines := strings.Split(message, "\n")
	if e.Value == "" {
		e.Value = lines[0]
	}
	e.Traceback = append(append(append(e.Traceback, lines[0]), quote...), lines[1:]...)
}

func (x *execution) commandError(c cell.Command, err error) *Error {
	return x.errorAt("CommandError", c.Position, err.Error()+cell.Lookalike(x.cell.Source.Line(c.Line)))
}

// toolMessage matches a tool's line about a cell or generated code.
var toolMessage = regexp.MustCompile(`^(\s*)(?:.*/)?(` + cell.LabelPattern + `|` + program.GeneratedLabel + `|main(?:_test)?\.go):(\d+)(?::(\d+))?(?:\[.*?\])?: (.*)`)

// positionInText matches a place named inside a message.
var positionInText = regexp.MustCompile(`cell-(\d+):(\d+)(?::\d+)?(?:\[\S*?\.go:[\d:]+\])?`)

// buildError rewrites the output of the compiler or the go command.
func (x *execution) buildError(output string) *Error {
	e := &Error{Name: "BuildError"}
	var advice []string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\n")
		var at cell.Position
		if m := toolMessage.FindStringSubmatch(line); m != nil && !(strings.HasSuffix(m[2], ".go") && strings.Contains(line, "../")) {
			at.Label, line = m[2], m[5]
			at.Line, _ = strconv.Atoi(m[3])
			if at.Col, _ = strconv.Atoi(m[4]); at.Col == 255 { // the compiler counts no further
				at.Col = 0
			}
			advice = append(advice, x.advice(line)...)
		}
		switch {
		case strings.HasPrefix(line, "# "), strings.HasPrefix(line, "FAIL\t"), line == "FAIL":
		case line == "too many errors":
			e.Traceback = append(e.Traceback, "… and more errors")
		default:
			x.addMessage(e, at, positionInText.ReplaceAllString(x.cells.number(line), "cell $1, line $2"))
		}
	}
	if x.noAutoGet && strings.Contains(output, "no required module provides") {
		advice = append(advice, "%noautoget is on: use %autoget, or fetch the module with !*go get.")
	}
	seen := make(map[string]bool)
	for _, line := range advice {
		if !seen[line] {
			e.Traceback, seen[line] = append(e.Traceback, line), true
		}
	}
	return e
}

func exitError(number int, exit *exec.ExitError, test bool) *Error {
	message := fmt.Sprintf("the program ended with exit status %d", exit.ExitCode())
	switch status, _ := exit.Sys().(syscall.WaitStatus); {
	case status.Signaled() && status.Signal() == syscall.SIGKILL:
		message = "the program was killed (signal: killed), as happens when it runs out of memory"
	case status.Signaled():
		message = fmt.Sprintf("the program was ended by %v", exit)
	case test:
		message = fmt.Sprintf("the tests failed with exit status %d", exit.ExitCode())
	}
	e := newError("ExitError", fmt.Sprintf("cell %d: %s", number, message))
	e.Cell = number
	return e
}

func interrupted(number int, cause error) *Error {
	message := fmt.Sprintf("cell %d was interrupted", number)
	if !errors.Is(cause, context.Canceled) {
		message += ": " + cause.Error()
	}
	e := newError("Interrupted", message)
	e.Cell = number
	return e
}

func kernelBug(cause any, stack []byte) *Error {
	return newError("KernelError", fmt.Sprintf("this is a fault in the kernel, not in your cell: %v\n%s", cause, stack))
}
