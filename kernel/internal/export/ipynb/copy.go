package ipynb

import (
	"maps"
	"slices"
	"strings"
)

// Clone returns a copy that can be edited apart. Its outputs have no Updater.
func (n *Notebook) Clone() *Notebook {
	copied := *n
	copied.fields, copied.Cells = clone(n.fields), nil
	delete(copied.fields, "cells") // Encode writes them anew
	copied.fields = deepCopy(copied.fields)
	for _, original := range n.Cells {
		cell := *original
		cell.fields, cell.Outputs = deepCopy(cell.fields), nil
		for _, original := range original.Outputs {
			output := *original
			output.Data, output.Updater = maps.Clone(output.Data), nil
			cell.Outputs = append(cell.Outputs, &output)
		}
		copied.Cells = append(copied.Cells, &cell)
	}
	return &copied
}

// deepCopy copies objects within objects. Lists are only ever replaced whole.
func deepCopy(fields object) object {
	copied := clone(fields)
	for key, value := range copied {
		if inner, ok := value.(object); ok {
			copied[key] = deepCopy(inner)
		}
	}
	return copied
}

// KeepKnown drops the fields, metadata and tags that mean nothing to export or to JupyterLab's own
// view. Other tools keep solutions there, and earlier outputs, and their widgets' values.
func (n *Notebook) KeepKnown() {
	keep := func(fields object, known string) {
		maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(strings.Fields(known), key) })
	}
	keep(n.fields, "metadata")
	keep(lookup[object](n.fields, "metadata"), "kernelspec language_info title")
	for _, cell := range n.Cells {
		keep(cell.fields, "id metadata attachments")
		keep(cell.Metadata(), "tags jupyter collapsed scrolled editable deletable slideshow format raw_mimetype jp-MarkdownHeadingCollapsed heading_collapsed")
		keep(lookup[object](cell.Metadata(), "slideshow"), "slide_type")
		if tags := cell.Labels(); len(tags) > 0 {
			cell.SetTags(slices.DeleteFunc(tags, func(tag string) bool { return !slices.Contains(knownTags, tag) })...)
		}
		for _, output := range cell.Outputs {
			output.fields = nil
		}
	}
}
