// Package session runs a notebook's cells one after another, and helps with
// typing them. It has no sockets: output goes to a Sink.
package session

import (
	"context"
	"io/fs"

	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// Config says where a session runs.
type Config struct {
	Files   fs.FS    // this module's source, from which cells import the library
	Dir     string   // where cells run; empty means the current folder
	Version string   // the command's version, for %version
	Env     []string // added to the environment of every cell
}

// A Request is one cell to run.
type Request struct {
	Source     string
	Number     int  // the execution count, by which errors name the cell
	AllowInput bool // whether the Sink can prompt the reader
}

// A Sink takes a cell's output. Only Input may be called while another of its
// methods runs.
type Sink interface {
	output.Sink
	// Input prompts the reader. Any error ends the program's input.
	Input(ctx context.Context, prompt string, password bool) (string, error)
}
