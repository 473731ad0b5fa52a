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
func Values(values ...any) error {
	if len(values) > 1 {
		texts := make([]string, len(values))
		for i, value := range values {
			texts[i] = bundle.Text(value)
		}
		return Text(strings.Join(texts, ", "))
	}
	if fmt.Sprintf("%T", values[0]) == "main._Ctype_void" { // what cgo gives for no value
		return nil
	}
	data, err := bundle.Of(values[0])
	if err != nil {
		return err
	}
	return send(data)
}

// Text shows a value that no Go variable could hold, such as a huge constant.
func Text(text string) error { return send(map[string]any{"text/plain": text}) }

// Failed stands in for carry.Failed where no variable is kept: it ends the program if err is not nil.
func Failed(err error) bool {
	if err != nil {
		fmt.Fprintln(os.Stderr, bundle.Text(err))
		os.Exit(1)
	}
	return false
}

func send(data map[string]any) error {
	return pipe.Send(pipe.Record{Data: data, Metadata: map[string]any{pipe.ResultKey: true}})
}
