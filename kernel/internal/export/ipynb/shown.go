package ipynb

import (
	"regexp"
	"slices"
	"strings"
)

// A Medium is where a notebook is read. In each, a reader can do all that they could in the one before.
type Medium int

const (
	PageWithoutCode Medium = iota - 1
	Page
	LivePage
	Jupyter // a notebook that is handed out
)

// A Showing is how a part of a cell stands in a medium.
type Showing int

const (
	Open    Showing = iota
	Folded          // closed until the reader opens it
	Removed         // not in the file
)

// Shown says what of a cell is shown. Neither part is more open than the whole.
type Shown struct {
	Cell, Source, Outputs Showing
	cell                  *Cell
	onlyErrors            bool
}

// Shown is the one reading of the tags and settings that fold a cell or leave it out.
func (c *Cell) Shown(in Medium) Shown {
	part := func(name string, collapsed bool) Showing {
		switch {
		case c.Tagged("remove-" + name):
			return Removed
		case c.Tagged("hide-" + name), collapsed:
			return Folded
		}
		return Open
	}
	s := Shown{cell: c, onlyErrors: in < Jupyter && c.IsSetup(), Cell: part("cell", false),
		Source:  part("input", lookup[bool](c.fields, "metadata", "jupyter", "source_hidden")),
		Outputs: part("output", lookup[bool](c.fields, "metadata", "jupyter", "outputs_hidden") || lookup[bool](c.fields, "metadata", "collapsed"))}
	switch {
	case in < c.leastMedium():
		s.Cell = Removed
	case c.Type != Code:
		s.Cell = max(s.Cell, s.Source)
	case in == PageWithoutCode, s.onlyErrors:
		s.Source = Removed
	}
	s.Source, s.Outputs = max(s.Source, s.Cell), max(s.Outputs, s.Cell)
	return s
}

// SetShown overrules what the author folded or removed of the cell.
func (c *Cell) SetShown(cell, source, outputs Showing) {
	delete(c.Metadata(), "collapsed")
	delete(lookup[object](c.Metadata(), "jupyter"), "source_hidden")
	delete(lookup[object](c.Metadata(), "jupyter"), "outputs_hidden")
	if source == Folded { // JupyterLab knows no tag
		c.Metadata()["jupyter"] = object{"source_hidden": true}
	}
	tags := c.Labels()
	for i, part := range []string{"cell", "input", "output"} {
		tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "hide-"+part || tag == "remove-"+part })
		if showing := []Showing{cell, source, outputs}[i]; showing != Open {
			tags = append(tags, map[Showing]string{Folded: "hide-", Removed: "remove-"}[showing]+part)
		}
	}
	c.SetTags(tags...)
}

// leastMedium returns the first medium in which the cell makes sense.
func (c *Cell) leastMedium() Medium {
	switch {
	case c.Tagged("live"):
		return LivePage
	case c.Tagged("notebook-only"):
		return Jupyter
	case c.Tagged("with-code"):
		return Page
	}
	return PageWithoutCode
}

// Has reports whether one of the cell's outputs is in the file, open or folded.
func (s Shown) Has(output *Output) bool {
	if s.Outputs == Removed || output.Type == Stream && s.cell.Tagged("remove-"+output.Name) {
		return false
	}
	return output.Type == Error || !s.onlyErrors
}

var workInit = regexp.MustCompile(`^!\*.*\bgo work init\b`)

// IsSetup recognises a cell that must run and is nothing to a reader, such as the one that makes a lesson run on GoNB.
func (c *Cell) IsSetup() bool {
	if c.Type != Code || c.Tagged("setup") {
		return c.Type == Code
	}
	found := false
	for line := range strings.Lines(c.Source) {
		switch line = strings.TrimPrefix(strings.TrimSpace(line), "//gonb:"); {
		case workInit.MatchString(line):
			found = true
		case line != "" && line != "%noautoget" && !strings.HasPrefix(line, "//"):
			return false
		}
	}
	return found
}
