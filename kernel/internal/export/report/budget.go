package report

import (
	"errors"
	"strings"
	"time"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// For many shapes of Markdown the parser's time grows with the square of their size, and no list of
// them is complete. So the bound is on the time, for all of a notebook's Markdown together.
// Ordinary text takes a small part of it.
const (
	markdownTime        = 4 * time.Second
	markdownTimePerByte = 2 * time.Second >> 20
)

var errSlowMarkdown = errors.New("its Markdown passes the limit on the work of reading it; " +
	"put long data in a ``` code block, and break up very long paragraphs and tables")

// readMarkdown is markdownTree within the time that the notebook has left.
// The parser cannot be stopped, so one that overruns is left behind, to end with the command.
func (r *renderer) readMarkdown(source string) (*document, error) {
	var doc *document
	done := make(chan error, 1)
	go func() {
		var err error
		doc, err = markdownTree(source)
		done <- err
	}()
	start, allowed := time.Now(), r.markdownLeft+time.Duration(len(source))*markdownTimePerByte
	select {
	case err := <-done:
		r.markdownLeft = allowed - time.Since(start)
		return doc, err
	case <-time.After(allowed):
		return nil, errSlowMarkdown
	}
}

// Padding the short rows of a table would fill the memory before the time ran out.
const maxPadding = 100_000 // cells, in one text

var paddingKey = parser.NewContextKey()

// A paddingCounter sees each paragraph before it may become a table, and drops it once the padding passes the limit.
type paddingCounter struct{}

func (paddingCounter) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines, widest, all := paragraph.Lines(), 0, 0
	for i := range lines.Len() {
		line := lines.At(i)
		bars := strings.Count(string(line.Value(reader.Source())), "|")
		widest, all = max(widest, bars), all+bars
	}
	total := padding(context) + widest*lines.Len() - all
	context.Set(paddingKey, total)
	if total > maxPadding {
		paragraph.Parent().RemoveChild(paragraph.Parent(), paragraph)
	}
}

func padding(context parser.Context) int {
	cells, _ := context.Get(paddingKey).(int)
	return cells
}
