// Package ipynb reads and writes Jupyter notebooks of format 4.
//
// The reader takes notebooks as tools really save them, and the writer gives back
// valid nbformat. Each value keeps the JSON object that it was read from, so
// fields that this package does not know survive the round trip.
package ipynb

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"
)

// An object is a JSON object, with numbers as json.Number so that none loses digits.
type object = map[string]any

// A Notebook is a list of cells.
type Notebook struct {
	Cells  []*Cell
	Dir    string            // the folder of its file, where its cells run; "" for a built-in lesson
	Sum    [sha256.Size]byte // of the bytes that it was read from
	minor  int
	fields object
}

// The types of cell. Later minor versions of the format may add more.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// A Cell is one cell of a notebook.
type Cell struct {
	Number        int // its place, from 1, in the file that was read; messages name it so
	Type          string
	Source        string    // lines end in "\n", however they were saved
	Count         int       // a code cell's execution count, or 0
	Outputs       []*Output // of a code cell
	Reads, Writes []string  // the names that the kernel saw it use, and make or change; nil unless export has run it
	Exercise      *Exercise // that it is part of, once an edition has been made
	fields        object
}

// An Exercise is what the cells of one share.
type Exercise struct {
	ID     string  // stays the same when other exercises are added
	Label  string  // its number
	Points float64 // or 0, if the author has not said
}

// NewCell returns a cell with no outputs. With the id "", Encode supplies one if the notebook needs it.
func NewCell(kind, id, source string) *Cell {
	cell := &Cell{Type: kind, Source: source, fields: object{}}
	if id != "" {
		cell.fields["id"] = id
	}
	return cell
}

// The types of output.
const (
	Stream  = "stream"
	Display = "display_data"
	Result  = "execute_result"
	Error   = "error"
)

// An Output is one output of a code cell.
type Output struct {
	Type      string
	Name      string         // the stream's or the error's
	Text      string         // the stream's text, or the error's message
	Traceback []string       // of an error
	Data      Bundle         // of a display or result
	Metadata  map[string]any // likewise
	Updater   *Cell          // the last to update it, while export ran the notebook
	fields    object
}

// A Bundle holds one value in several forms, by MIME type. Binary forms are in base64.
type Bundle map[string]any

// Text returns the form with the given MIME type, if it is there and is text.
func (b Bundle) Text(mime string) (string, bool) { return multiline(b[mime]) }

// Title returns the title in the notebook's metadata, if any.
func (n *Notebook) Title() string { return lookup[string](n.fields, "metadata", "title") }

// HasOutputs reports whether any cell has an output.
func (n *Notebook) HasOutputs() bool {
	return slices.ContainsFunc(n.Cells, func(c *Cell) bool { return len(c.Outputs) > 0 })
}

// ClearOutputs leaves the notebook as if it had never run.
func (n *Notebook) ClearOutputs() {
	for _, cell := range n.Cells {
		cell.Count, cell.Outputs = 0, nil
	}
}

// ID returns the cell's id. Notebooks before format 4.5 have none.
func (c *Cell) ID() string { return lookup[string](c.fields, "id") }

// Slide returns the cell's part in a slide show, such as "slide", "fragment" or "skip", or "" for none.
func (c *Cell) Slide() string {
	return strings.TrimPrefix(lookup[string](c.fields, "metadata", "slideshow", "slide_type"), "-")
}

// Metadata returns the cell's own metadata, so that a change to it is a change to the cell.
func (c *Cell) Metadata() map[string]any {
	if lookup[object](c.fields, "metadata") == nil {
		c.fields["metadata"] = object{}
	}
	return lookup[object](c.fields, "metadata")
}

// UnfoldSection unfolds the cells under the cell's heading.
func (c *Cell) UnfoldSection() {
	delete(c.Metadata(), "heading_collapsed")
	delete(c.Metadata(), "jp-MarkdownHeadingCollapsed")
}

// SectionCollapsed reports whether the author collapsed the cell's heading in JupyterLab.
func (c *Cell) SectionCollapsed() bool {
	return lookup[bool](c.fields, "metadata", "jp-MarkdownHeadingCollapsed") || lookup[bool](c.fields, "metadata", "heading_collapsed")
}

// RawFormat returns the MIME type that a raw cell is meant for, or "" for any.
func (c *Cell) RawFormat() string {
	if format := lookup[string](c.fields, "metadata", "raw_mimetype"); format != "" {
		return format
	}
	return lookup[string](c.fields, "metadata", "format")
}

// Attachment returns the file of that name that was pasted into the cell, or nil.
func (c *Cell) Attachment(name string) Bundle { return lookup[object](c.fields, "attachments", name) }

// Attachments returns the cell's own table of attachments, by name, or nil.
func (c *Cell) Attachments() map[string]any { return lookup[object](c.fields, "attachments") }

// Blank reports whether the cell holds only white space.
func (c *Cell) Blank() bool { return strings.TrimSpace(c.Source) == "" }

// lookup follows keys through nested objects. It gives zero where one is missing or the value is no T.
func lookup[T any](value any, keys ...string) T {
	for _, key := range keys {
		parent, _ := value.(object)
		value = parent[key]
	}
	result, _ := value.(T)
	return result
}

// multiline reads text that is saved as a string or as a list of strings.
func multiline(value any) (string, bool) {
	if text, ok := value.(string); ok {
		return text, true
	}
	lines, ok := stringList(value)
	return strings.Join(lines, ""), ok
}

func stringList(value any) ([]string, bool) {
	items, ok := value.([]any)
	list := make([]string, len(items))
	for i := 0; ok && i < len(items); i++ {
		list[i], ok = items[i].(string)
	}
	return list, ok
}

// natural reads a whole number that is not negative, also where a tool wrote it as 4.0 or "4".
func natural(value any) (int, bool) {
	number, _ := value.(json.Number)
	if text, ok := value.(string); ok {
		number = json.Number(text)
	}
	x, err := number.Float64()
	if err != nil || !(x >= 0 && x < 1<<31) || x != float64(int(x)) {
		return 0, false
	}
	return int(x), true
}
