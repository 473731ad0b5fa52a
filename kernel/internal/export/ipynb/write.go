package ipynb

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// minorWithIDs is the version of the format from which every cell has an id, and before which none may.
const minorWithIDs = 5

// Encode returns the notebook as Jupyter lays it out. It supplies the fields that
// the format requires and the original lacked.
func (n *Notebook) Encode() ([]byte, error) {
	minor := n.minor
	cells := make([]object, len(n.Cells))
	for i, cell := range n.Cells {
		cells[i] = cell.encode()
		if _, ok := cells[i]["id"]; ok {
			minor = max(minor, minorWithIDs)
		}
	}
	if minor >= minorWithIDs {
		supplyIDs(cells)
	}
	fields := clone(n.fields)
	fields["nbformat"], fields["nbformat_minor"], fields["cells"] = 4, minor, cells
	fields["metadata"] = encodeMetadata(fields["metadata"])

	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(fields)
	return out.Bytes(), err
}

func encodeMetadata(value any) object {
	metadata := clone(value)
	if value, ok := metadata["kernelspec"]; ok {
		kernel := clone(value)
		kernel["name"] = cmp.Or(lookup[string](kernel, "name"), "gonb")
		kernel["display_name"] = cmp.Or(lookup[string](kernel, "display_name"), "Go")
		metadata["kernelspec"] = kernel
	}
	if value, ok := metadata["language_info"]; ok {
		info := clone(value)
		info["name"] = cmp.Or(lookup[string](info, "name"), "go")
		metadata["language_info"] = info
	}
	return metadata
}

var validID = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// supplyIDs gives an id to each cell that has none, a malformed one, or an earlier cell's.
func supplyIDs(cells []object) {
	taken := make(map[string]bool)
	var needy []object
	for _, cell := range cells {
		if id := lookup[string](cell, "id"); validID.MatchString(id) && !taken[id] {
			taken[id] = true
		} else {
			needy = append(needy, cell)
		}
	}
	for n := 1; len(needy) > 0; n++ {
		if id := fmt.Sprint("cell-", n); !taken[id] {
			needy[0]["id"], needy = id, needy[1:]
		}
	}
}

func (c *Cell) encode() object {
	fields := clone(c.fields)
	metadata := clone(fields["metadata"])
	if _, ok := metadata["tags"]; ok {
		metadata["tags"] = append([]string{}, c.Tags()...)
	}
	source, _ := multiline(fields["source"]) // with its own line ends
	if lineEnds.Replace(source) != c.Source {
		source = c.Source
	}
	fields["cell_type"], fields["metadata"], fields["source"] = c.Type, metadata, lines(source)
	if len(lookup[object](fields, "attachments")) == 0 {
		delete(fields, "attachments")
	}
	switch c.Type {
	case Markdown, Raw: // some tools leave these behind when a cell changes its type
		delete(fields, "outputs")
		delete(fields, "execution_count")
	case Code:
		var count any // null in a cell that has not run
		if c.Count > 0 {
			count = c.Count
		}
		outputs := make([]object, len(c.Outputs))
		for i, output := range c.Outputs {
			outputs[i] = output.encode(count)
		}
		fields["outputs"], fields["execution_count"] = outputs, count
	}
	return fields
}

func (o *Output) encode(count any) object {
	fields := clone(o.fields)
	fields["output_type"] = o.Type
	switch o.Type {
	case Stream:
		fields["name"], fields["text"] = o.Name, lines(o.Text)
	case Result:
		fields["execution_count"] = count
		fallthrough
	case Display:
		fields["data"], fields["metadata"] = clone(object(o.Data)), clone(o.Metadata)
	case Error:
		fields["ename"], fields["evalue"], fields["traceback"] = o.Name, o.Text, append([]string{}, o.Traceback...)
	}
	return fields
}

// clone returns a shallow copy of value, or an empty object if value is no object.
func clone(value any) object {
	result := object{}
	maps.Copy(result, lookup[object](value))
	return result
}

func lines(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }
