package engine

import "context"

// A Browser does for the engine what processes and files do for the kernel.
type Browser interface {
	// Read returns a part of the shared folder.
	Read(part string) ([]byte, error)
	// Tool runs the compiler or the linker on its input, a string or a File.
	Tool(ctx context.Context, t Tool, input any) (Outcome, error)
	// Start starts a cell's program. Only one runs at a time.
	Start(c Command, program File)
	// Take waits for the program to do something, and returns all that it has done.
	Take() ([]Event, error)
	// Reply writes to the program's reply pipe.
	Reply(data []byte)
	// Stop ends the program, if it still runs.
	Stop()

	// Phase tells the reader what the running cell waits for.
	Phase(name string)
	// Draw replaces the running cell's output of that index, or adds it.
	Draw(index int, html string)
}

// A File is a tool's product. The browser holds its bytes.
type File any

// A Command says how to run a Go program.
type Command struct {
	Args      []string          `json:"args"`
	Env       map[string]string `json:"env"`
	MaxMemory int64             `json:"maxMemory"`
	Reserve   int               `json:"reserve"` // memory that it gets at the start, since each growth is slow
	MaxText   int               `json:"maxText"` // of a cell's two streams together
}

// A Tool is a run of the compiler or the linker. Its last argument names its
// input, and it writes the file "product".
type Tool struct {
	Command
	Program  string   `json:"program"`  // a part
	Archives []string `json:"archives"` // parts, which it finds under their own names
	Config   string   `json:"config"`   // the file "importcfg"
}

// An Exit is how a program ended.
type Exit struct {
	Status int
	Limit  string // if the browser ended it, one of the keys of limits
}

// An Outcome is what a Tool leaves.
type Outcome struct {
	Exit
	Output  string
	Product File
}

// An Event is a write to "stdout", "stderr" or "display", or else the program's end.
type Event struct {
	Stream string
	Bytes  []byte
	Exit   *Exit
}
