//go:build js

// Worker is the kernel of a live report: a session on the browser's host, and the page's cells as
// one notebook that reads from top to bottom. web/worker.js starts it.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/host/browser"
	"github.com/takeaway/takeaway/kernel/internal/session/controls"
)

// A request holds the arguments of any method of web/machine.js.
type request struct {
	Part        string
	Cells       []Cell
	Key         string
	Cursor      int
	Description controls.Description
	Typed       string
}

// A server's goroutines take turns only where they wait, so its own fields need no lock.
type server struct {
	turn     sync.Mutex // at the notebook
	notebook *notebook
	stop     context.CancelFunc // nil unless a cell runs
	warm     bool
}

func main() {
	var s server
	js.Global().Set("takeawayEngine", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { // a call from a script must not wait for the browser
			answer, err := s.serve(args[0].String(), []byte(args[1].String()))
			reply := map[string]any{"answer": answer}
			if err != nil {
				reply["error"] = err.Error()
			}
			encoded, _ := json.Marshal(reply) // of strings, numbers and their containers
			args[2].Invoke(string(encoded))
		}()
		return nil
	}))
	select {}
}

func (s *server) serve(method string, body []byte) (answer any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is a fault in the page, not in your cell: %v", cause)
		}
	}()
	var r request
	if err := json.Unmarshal(body, &r); err != nil {
		return nil, err
	}
	ctx := context.Background()
	switch method {
	case "open":
		var contents browser.Contents
		data, err := browser.Read(r.Part)
		if err == nil {
			err = json.Unmarshal(data, &contents)
		}
		if err == nil {
			s.notebook, err = newNotebook(contents)
		}
		return nil, err
	case "load":
		if err = s.notebook.host.Load(ctx); err == nil && !s.warm {
			s.warm = true
			go s.notebook.host.Warm(ctx)
		}
		return nil, err
	case "read":
		value, err := r.Description.Read(r.Typed)
		if err != nil {
			return map[string]string{"problem": err.Error()}, nil
		}
		return map[string]string{"value": value}, nil
	case "stop":
		if s.stop != nil {
			s.stop()
		}
		return nil, nil
	case "run":
		ctx, s.stop = context.WithCancel(ctx)
		defer func() { s.stop(); s.stop = nil }()
		s.warm = true
		go s.notebook.host.Load(ctx) // the linker loads while the cell compiles
	case "complete":
		if s.stop != nil {
			return completion{Matches: []match{}}, nil
		}
	}

	s.turn.Lock()
	defer s.turn.Unlock()
	switch method {
	case "run":
		return s.notebook.run(ctx, upTo(r.Cells, r.Key)), nil
	case "complete":
		return s.notebook.complete(ctx, upTo(r.Cells, r.Key), r.Cursor), nil
	}
	return s.notebook.outdated(r.Cells), nil
}

// upTo returns the cells down to the one that has a key.
func upTo(cells []Cell, key string) []Cell {
	return cells[:slices.IndexFunc(cells, func(c Cell) bool { return c.Key == key })+1]
}
