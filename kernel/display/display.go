// Package display shows figures, tables, fractions and other values under a notebook cell. It works
// on the takeaway kernel and on GoNB. Outside a notebook it prints plain text instead.
//
// Nothing here returns an error that a cell could drop unseen: a value that cannot be shown panics,
// which fails the cell with the cause.
package display

import (
	"bytes"
	"errors"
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

// Show shows each value in turn: a [Figure] or [Table] as HTML, a *big.Rat as a typeset fraction, and a
// gonum plot as a drawing. A slice of structs or of rows, a map of over 12 entries, and a matrix with the
// methods Dims and At are tables. Anything else is text, with big numbers in full and huge values abbreviated. A value may choose its
// form with a method HTML() string, SVG() string, PNG() []byte, JPEG() []byte, Format or String.
// On takeaway's kernel it also draws an image.Image, and a go-echarts chart or page.
//
// Show(f()) also takes a function that returns a value and an error: it shows the value, or panics
// with the error.
func Show(values ...any) {
	if last := len(values) - 1; last > 0 {
		switch err := values[last].(type) {
		case nil:
			values = values[:last]
		case error:
			if text := bundle.Text(err); len(text) < len(fmt.Sprint(err)) {
				err = errors.New(text)
			}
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
	publishImage("PNG", "image/png", image, len(image), bytes.HasPrefix(image, []byte("\x89PNG\r\n\x1a\n")))
}

// JPEG shows an image, such as image/jpeg encodes.
func JPEG(image []byte) {
	publishImage("JPEG", "image/jpeg", image, len(image), bytes.HasPrefix(image, []byte("\xff\xd8\xff")))
}

// SVG shows a drawing, given the text of its file.
func SVG[Text ~string | ~[]byte](drawing Text) {
	text := strings.ToValidUTF8(string(drawing), "\uFFFD")
	// A notebook shows it as an image, and so only with the namespace that a page lets one leave out.
	if before, after, ok := strings.Cut(text, "<svg"); ok && !strings.Contains(after, "http://www.w3.org/2000/svg") {
		text = before + `<svg xmlns="http://www.w3.org/2000/svg"` + after
	}
	publishImage("SVG", "image/svg+xml", text, len(drawing), strings.Contains(text, "<svg"))
}

func publishImage(format, mimeType string, content any, size int, valid bool) {
	if !valid {
		panic(fmt.Sprintf("display.%s: these bytes are not a %[1]s image", format))
	}
	publish(pipe.Record{Data: map[string]any{mimeType: content, "text/plain": fmt.Sprintf("A %s image of %d bytes.", format, size)}})
}

func publishText(mimeType, text string) {
	text = strings.ToValidUTF8(text, "\uFFFD")
	plain := text
	if connected() { // a second whole copy would count against the limit of a display
		plain = bundle.Text(text)
	}
	publish(pipe.Record{Data: map[string]any{mimeType: text, "text/plain": plain}})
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
