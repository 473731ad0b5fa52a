// Package display shows figures, tables, fractions and other values under a notebook cell. It works
// on the takeaway kernel and on GoNB. Outside a notebook it prints plain text instead.
//
// Nothing here returns an error that a cell could drop unseen: a value that cannot be shown panics,
// which fails the cell with the cause.
package display

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/bundle"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// A Figure is a value that can give its own HTML, as the figures of package charts do. If it also has
// a String method, that text stands in wherever HTML cannot be shown.
type Figure interface {
	HTML() (string, error)
}

// The kernel's end of the pipe; tests replace it.
var (
	connected = pipe.Connected
	send      = pipe.Send
	ask       = pipe.Ask
)

// Show shows each value in turn: a [Figure] or [Table] as HTML, a *big.Rat as a typeset fraction, and
// anything else as text, with big numbers in full and huge values abbreviated.
//
// Show(f()) also takes a function that returns a value and an error: it shows the value, or panics
// with the error.
func Show(values ...any) {
	if last := len(values) - 1; last > 0 {
		switch err := values[last].(type) {
		case nil:
			values = values[:last]
		case error:
			panic(err)
		}
	}
	for _, value := range values {
		data, err := bundle.Of(value)
		if err != nil {
			panic(err)
		}
		publish(pipe.Record{Data: data})
	}
}

// Markdown shows text as Markdown, with the mathematics between dollar signs typeset.
func Markdown(text string) {
	publishText("text/markdown", text)
}

// HTML shows a piece of HTML as it is, scripts included. Use [Show] for text that is not yours.
func HTML(html string) {
	publishText("text/html", html)
}

// PNG shows an image, such as image/png encodes.
func PNG(image []byte) {
	if !bytes.HasPrefix(image, []byte("\x89PNG\r\n\x1a\n")) {
		panic("display.PNG: these bytes are not a PNG image")
	}
	publish(pipe.Record{Data: map[string]any{
		"image/png":  image,
		"text/plain": fmt.Sprintf("A PNG image of %d bytes.", len(image)),
	}})
}

func publishText(mimeType, text string) {
	text = strings.ToValidUTF8(text, "\uFFFD")
	publish(pipe.Record{Data: map[string]any{mimeType: text, "text/plain": text}})
}

func publish(record pipe.Record) {
	if !connected() {
		fmt.Println(record.Data["text/plain"])
		return
	}
	if err := send(record); err != nil {
		panic(fmt.Errorf("display: %w", err))
	}
}

// asText opens an element whose content the notebook's maths typesetter leaves alone, so that a
// dollar sign stays one. The caller ends the tag.
const asText = `<div class="mathjax_ignore tex2jax_ignore"`
