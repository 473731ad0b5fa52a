//go:build js

package browser

import (
	"context"
	"encoding/json"
	"errors"
	"syscall/js"
)

// script is what newHost in web/host.js returns.
var script = js.Global().Get("takeawayHost")

// Read returns a part of the shared folder.
func Read(part string) ([]byte, error) {
	content, err := Await(context.Background(), script.Call("read", part))
	if err != nil {
		return nil, err
	}
	defer script.Call("release", content)
	return bytesOf(content), nil
}

// Await waits for a promise.
func Await(ctx context.Context, promise js.Value) (js.Value, error) {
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

// Object returns a value, which JSON must be able to hold, as a script's.
func Object(value any) js.Value {
	encoded, _ := json.Marshal(value)
	return js.Global().Get("JSON").Call("parse", string(encoded))
}

// Strings returns the items of an array.
func Strings(array js.Value) (items []string) {
	for i := range array.Length() {
		items = append(items, array.Index(i).String())
	}
	return items
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func arrayOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func text(object js.Value, field string) string {
	if value := object.Get(field); value.Truthy() {
		return value.String()
	}
	return ""
}
