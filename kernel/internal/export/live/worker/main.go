//go:build js

// Worker is package engine as a program for the browser. web/worker.js starts it.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/export/live/engine"
)

// A request holds the arguments of any method.
type request struct {
	Part   string
	Cells  []engine.Cell
	InPage []string
}

type server struct {
	*engine.Engine
	interrupt context.CancelFunc
}

func main() {
	s := &server{interrupt: func() {}}
	js.Global().Set("takeawayEngine", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { // a call from a script must not wait for the browser
			answer, err := s.serve(args[0].String(), []byte(args[1].String()))
			reply := map[string]any{"answer": answer}
			if err != nil {
				reply["error"] = err.Error()
			}
			args[2].Invoke(encode(reply))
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
	switch method {
	case "open":
		var contents engine.Contents
		data, err := browser{}.Read(r.Part)
		if err == nil {
			err = json.Unmarshal(data, &contents)
		}
		s.Engine = engine.New(contents, browser{})
		return nil, err
	case "warm":
		return nil, s.Warm(context.Background())
	case "fingerprints":
		return s.Fingerprints(r.Cells), nil
	case "run":
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		s.interrupt = cancel
		return s.Run(ctx, r.Cells, r.InPage), nil
	case "interrupt":
		s.interrupt()
		return nil, nil
	}
	return nil, fmt.Errorf("the engine has no method %s", method)
}

func encode(value any) string {
	text, _ := json.Marshal(value) // of strings, numbers and their containers
	return string(text)
}
