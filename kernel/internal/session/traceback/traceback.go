// Package traceback turns the complaints of Go's tools and runtime into errors that
// name a cell and quote its line. It does no I/O.
package traceback

import (
	"fmt"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// An Error says why a cell failed.
type Error struct {
	Name       string   // the kind of failure
	Value      string   // one line on the cause
	Traceback  []string // the whole account, as lines of plain text
	Cell, Line int      // the first place named, or 0
}

func (e *Error) Error() string { return e.Value }

// New returns an error with no place.
func New(name, message string) *Error {
	lines := strings.Split(message, "\n")
	return &Error{Name: name, Value: lines[0], Traceback: lines}
}

// At returns an error with the source at a place and a caret.
func (cs Cells) At(name string, at cell.Position, message string) *Error {
	e := &Error{Name: name}
	cs.addMessage(e, at, message)
	return e
}

func (cs Cells) addMessage(e *Error, at cell.Position, message string) {
	place, quote, ok := cs.place(e, at)
	if ok {
		message = place + ": " + message
	}
	lines := strings.Split(message, "\n")
	if e.Value == "" {
		e.Value = lines[0]
	}
	e.Traceback = append(append(append(e.Traceback, lines[0]), quote...), lines[1:]...)
}

// InCell returns an error that names a cell, and no line of it.
func InCell(name string, number int, message string) *Error {
	e := New(name, fmt.Sprintf("cell %d: %s", number, message))
	e.Cell = number
	return e
}
