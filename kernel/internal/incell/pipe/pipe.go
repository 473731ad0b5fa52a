// Package pipe speaks GoNB's display protocol, by which a cell's program asks
// its kernel to show something or to prompt the reader.
//
// The program gob-encodes Records to the FIFO named by $GONB_PIPE, with one
// encoder a process. The kernel acknowledges sync requests, and passes on what
// the page sends, as bare comm values on the FIFO named by $GONB_PIPE_BACK.
package pipe

import (
	"encoding/gob"
	"errors"
	"sync"
)

// The environment variables that name the two FIFOs.
const (
	Env     = "GONB_PIPE"
	BackEnv = "GONB_PIPE_BACK"
)

// A control describes itself under ControlMIME. The values that the reader has chosen come in
// the variable ControlsEnv, as a URL's query.
const (
	ControlMIME = "application/vnd.takeaway.control+json"
	ControlsEnv = "TAKEAWAY_CONTROLS"
)

// ResultKey, set to true in a Record's Metadata, marks the value of a cell's
// final expression, which Jupyter shows as an execute_result.
const ResultKey = "takeaway/result"

// StoppedKey, with a MIME type after it, names a string in a Record's Metadata. The Record
// shows work under way, and those strings replace it if it is its ID's last when the cell ends.
const StoppedKey = "takeaway/stopped:"

// A Record is one thing to show.
type Record struct {
	Data      map[string]any // by MIME type: a string, or []byte for an image
	Metadata  map[string]any
	DisplayID string // a Record with an ID seen before replaces the earlier one
}

// Requests travel in a Record's Data under these keys.
const (
	inputKey     = "gonb/jupyter_input"
	valueKey     = "gonb/comm_value"
	subscribeKey = "gonb/comm_subscribe"
)

const (
	syncAddress  = "#gonbui/sync"
	ackAddress   = "#gonbui/sync_ack"
	startAddress = "#comms/start"
)

// An InputRequest asks the kernel to prompt the reader and to write the answer
// to the program's standard input.
type InputRequest struct {
	Prompt   string
	Password bool
}

type commValue struct {
	Address string
	Request bool
	Value   any
}

type commSubscription struct {
	Address     string
	Unsubscribe bool
}

// register gives our types the names that they have on the wire. It waits for
// first use because gob panics when GoNB's own library has taken those names.
var register = sync.OnceValue(func() (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("this program uses both takeaway's display and GoNB's gonbui, which cannot share the kernel's pipe: use one of them in a cell")
		}
	}()
	const prefix = "github.com/janpfeifer/gonb/gonbui/protocol."
	gob.RegisterName(prefix+"CommValue", commValue{})
	gob.RegisterName(prefix+"InputRequest", InputRequest{})
	gob.RegisterName(prefix+"CommSubscription", commSubscription{})
	// A record may hold the maps that GoNB's library sends, and JSON-like trees.
	for _, v := range []any{map[string]int{}, map[string]float64{}, map[string]string{}, map[string]any{}, []any{}} {
		gob.Register(v)
	}
	return nil
})
