// Package show is linked into a cell's program to show the value of its final expression.
package show

import (
	"fmt"
	"os"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/bundle"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// Values shows one value in its richest form, or several as a line of text.
func Values(values ...any) {
	if len(values) == 1 {
		if fmt.Sprintf("%T", values[0]) == "main._Ctype_void" { // what cgo gives for no value
			return
		}
		if data, err := bundle.Of(values[0]); !Failed(err) {
			send(data)
		}
		return
	}
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = bundle.Text(value)
	}
	Text(strings.Join(texts, ", "))
}

// Text shows a value that no Go variable could hold, such as a huge constant.
func Text(text string) { send(map[string]any{"text/plain": text}) }

// Fail fails the cell with a text. The kernel puts in one that lets the deferred calls run.
var Fail = func(text string) {
	fmt.Fprintln(os.Stderr, text)
	os.Exit(1)
}

// Failed fails the cell if err is not nil, and reports whether it did.
func Failed(err error) bool {
	if err != nil {
		Fail(bundle.Text(err))
	}
	return err != nil
}

func send(data map[string]any) {
	Failed(pipe.Send(pipe.Record{Data: data, Metadata: map[string]any{pipe.ResultKey: true}}))
}
