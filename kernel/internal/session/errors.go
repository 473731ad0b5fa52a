package session

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// explain turns any error of a cell into what the user reads.
func (x *execution) explain(ctx context.Context, err error) *traceback.Error {
	if e, ok := errors.AsType[*traceback.Error](err); ok {
		return e
	}
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		e := x.cells.At("SyntaxError", fault.Position, fault.Message)
		e.Traceback = append(e.Traceback, x.rebuildAdvice(ctx)...)
		return e
	}
	if failure, ok := errors.AsType[*host.Failure](err); ok && err.Error() == failure.Output {
		return x.cells.Build(keep.Explain(failure.Output), x.advice)
	}
	return traceback.New("Error", fmt.Sprintf("cell %d: %v", x.request.Number, err))
}

// advice returns lines to add below a tool's message.
func (x *execution) advice(message string) []string {
	if x.settings.NoAutoGet && strings.Contains(message, "no required module provides") {
		return []string{"%noautoget is on: use %autoget, or fetch the module with !*go get."}
	}
	if strings.Contains(message, "undefined: charts.") {
		return []string{`go-echarts has a package charts too. To use both, name it: import echarts "github.com/go-echarts/go-echarts/v2/charts"`}
	}
	if fault, ok := x.planned.Missing(message); ok {
		return []string{x.inWords(fault.Advice())}
	}
	return x.short.advice(message)
}

// inWords replaces the labels in a text of ours by "cell 7".
func (x *execution) inWords(text string) string {
	return numberedLabel.ReplaceAllString(x.cells.Number(text), "cell $1")
}

var numberedLabel = regexp.MustCompile(`\bcell-(\d+)\b`)

// placed keeps a fault that has a place from being called a syntax error.
func (x *execution) placed(err error) error {
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		return x.cells.At("Error", fault.Position, fault.Message)
	}
	return err
}

func (x *execution) commandError(c cell.Command, err error) *traceback.Error {
	return x.cells.At("CommandError", c.Position, err.Error()+cell.Lookalike(x.cell.Source.Line(c.Line)))
}

func exitError(number int, exit *host.Exit, test bool) *traceback.Error {
	message := fmt.Sprintf("the program ended with exit status %d", exit.Status)
	switch {
	case exit.Text == "signal: killed":
		message = "the program was killed (signal: killed), as happens when it runs out of memory"
	case exit.Status < 0:
		message = fmt.Sprintf("the program was ended by %v", exit)
	case test:
		message = fmt.Sprintf("the tests failed with exit status %d", exit.Status)
	}
	return traceback.InCell("ExitError", number, message)
}

func interrupted(number int, cause error) *traceback.Error {
	message := fmt.Sprintf("cell %d was interrupted", number)
	if !errors.Is(cause, context.Canceled) {
		message += ": " + cause.Error()
	}
	e := traceback.New("Interrupted", message)
	e.Cell = number
	return e
}

func kernelBug(cause any, stack []byte) *traceback.Error {
	return traceback.New("KernelError", fmt.Sprintf("this is a fault in the kernel, not in your cell: %v\n%s", cause, stack))
}
