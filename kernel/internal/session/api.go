// Package session runs a notebook's cells one after another, and helps with
// typing them. It has no sockets and no processes: output goes to a Sink, and a host builds and runs.
package session

import (
	"context"
	"errors"

	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// A Request is one cell to run.
type Request struct {
	Source     string
	Number     int      // the execution count, by which errors name the cell
	AllowInput bool     // whether the Sink can prompt the reader
	Env        []string // added to the environment of its program
	// BuildOnly builds the cell's program and does not run it, nor any command that reaches outside the session.
	// The declarations of a cell in GoNB's dialect are remembered. One that keeps variables changes nothing.
	BuildOnly bool
}

// ErrOutdated is the cause with which to cancel a run that another of the same cell is about to
// replace. The run then changes nothing, and no declaration is blamed for it.
var ErrOutdated = errors.New("a newer run takes its place")

// NewsKey is set in the metadata of a display that tells of a download, and is no output of the cell.
const NewsKey = "takeaway/news"

// A Sink takes a cell's output. Only Input may be called while another of its
// methods runs.
type Sink interface {
	output.Sink
	// Input prompts the reader. Any error ends the program's input.
	Input(ctx context.Context, prompt string, password bool) (string, error)
}
