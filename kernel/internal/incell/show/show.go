// Package show is linked into a cell's program to show the value of its final expression.
package show

import (
	"fmt"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/bundle"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// several is the value of a last line such as a, b. Package cell writes it, and so cannot give its type a name.
type several = struct{ TakeawayValues []any }

// Values shows each value in its richest form. Several that have only text share a line.
func Values(values ...any) error {
	if list, ok := values[0].(several); ok {
		values = list.TakeawayValues
	}
	if fmt.Sprintf("%T", values[0]) == "main._Ctype_void" { // what cgo gives for no value
		return nil
	}
	var texts []string
	bundles := make([]map[string]any, len(values))
	for i, value := range values {
		data, err := bundle.Of(value)
		if err != nil {
			return err
		}
		if bundles[i] = data; len(data) == 1 || data["text/latex"] != nil && len(values) > 1 {
			texts = append(texts, data["text/plain"].(string))
		}
	}
	if len(texts) == len(values) {
		return Text(strings.Join(texts, ", "))
	}
	for _, data := range bundles {
		if err := send(data); err != nil {
			return err
		}
	}
	return nil
}

// Text shows a value that no Go variable could hold, such as a huge constant.
func Text(text string) error { return send(map[string]any{"text/plain": text}) }

func send(data map[string]any) error {
	return pipe.Send(pipe.Record{Data: data, Metadata: map[string]any{pipe.ResultKey: true}})
}
