// Package session runs a notebook's cells one after another, and helps with
// typing them. It has no sockets and no processes: output goes to a Sink, and a host builds and runs.
package session

import (
	"context"

	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// A Request is one cell to run.
type Request struct {
	Source     string
	Number     int      // the execution count, by which errors name the cell
	AllowInput bool     // whether the Sink can prompt the reader
	Env        []string // added to the environment of its program
}

// A Sink takes a cell's output. Only Input may be called while another of its
// methods runs.
type Sink interface {
	output.Sink
	// Input prompts the reader. Any error ends the program's input.
	Input(ctx context.Context, prompt string, password bool) (string, error)
}
