//go:build js

package main

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/export/live/engine"
)

// browser is the engine.Browser that web/machine.js serves.
type browser struct{}

var host = js.Global().Get("takeawayHost")

func call(args ...any) js.Value { return host.Call("call", args...) }

func (browser) Read(part string) ([]byte, error) {
	content, err := await(context.Background(), host.Call("read", part))
	if err != nil {
		return nil, err
	}
	return bytesOf(content), nil
}

func (browser) Tool(ctx context.Context, t engine.Tool, input any) (engine.Outcome, error) {
	result, err := await(ctx, call("tool", object(t), input))
	if err != nil {
		return engine.Outcome{}, err
	}
	return engine.Outcome{Exit: *exitOf(result), Output: text(result, "output"), Product: result.Get("product")}, nil
}

func (browser) Start(c engine.Command, program engine.File) { call("start", object(c), program) }

func (browser) Take() ([]engine.Event, error) {
	list, err := await(context.Background(), call("take"))
	if err != nil {
		return nil, err
	}
	events := make([]engine.Event, list.Length())
	for i := range events {
		e := list.Index(i)
		events[i] = engine.Event{Stream: text(e, "stream"), Bytes: bytesOf(e.Get("bytes")), Exit: exitOf(e.Get("exit"))}
	}
	return events, nil
}

func (browser) Reply(data []byte) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	call("reply", array)
}

func (browser) Stop()             { call("stop") }
func (browser) Phase(name string) { call("phase", name) }

// Draw waits for the page, so that a flood of output cannot run ahead of it.
func (browser) Draw(index int, html string) { await(context.Background(), call("draw", index, html)) }

// await waits for a promise.
func await(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var receive js.Func
	receive = js.FuncOf(func(_ js.Value, args []js.Value) any {
		receive.Release()
		settled <- args[0]
		return nil
	})
	promise.Call("then", receive, receive)
	select {
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	case value := <-settled:
		if value.InstanceOf(js.Global().Get("Error")) {
			return value, errors.New(text(value, "message"))
		}
		return value, nil
	}
}

func object(value any) js.Value { return js.Global().Get("JSON").Call("parse", encode(value)) }

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func text(object js.Value, field string) string {
	if value := object.Get(field); value.Truthy() {
		return value.String()
	}
	return ""
}

func exitOf(exit js.Value) *engine.Exit {
	if !exit.Truthy() {
		return nil
	}
	return &engine.Exit{Status: exit.Get("status").Int(), Limit: text(exit, "limit")}
}
