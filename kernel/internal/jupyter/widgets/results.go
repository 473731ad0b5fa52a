package widgets

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// A result is one output of a run.
type result struct {
	kind    string // the type of its message
	content object
}

func (r result) displayID() any {
	transient, _ := r.content["transient"].(object)
	return transient["display_id"]
}

// record does to the results what a message does to a cell's outputs. It reports
// false for the update of a display that is not among them.
func (c *Cell) record(r result) bool {
	last := len(c.results) - 1
	switch {
	case r.kind == "update_display_data":
		r.kind = "display_data"
		if i := slices.IndexFunc(c.results, func(old result) bool { return old.displayID() == r.displayID() }); i >= 0 {
			c.results[i] = r
			return true
		}
		if !c.displays[r.displayID()] {
			return false
		} // else an earlier run showed it
	case r.kind == "stream" && last >= 0 && c.results[last].content["name"] == r.content["name"]:
		c.results[last].content = object{"name": r.content["name"], "text": fmt.Sprint(c.results[last].content["text"], r.content["text"])}
		return true
	}
	c.results, c.displays[r.displayID()] = append(c.results, r), true
	return true
}

// show puts the results in an Output widget, all at once. Two take turns, so that
// the style sheet can leave the older results in view until the new figures are drawn.
func (c *Cell) show() {
	outputs := []object{}
	for _, r := range c.results {
		if data, _ := r.content["data"].(object); data[pipe.ControlMIME] == nil {
			output := maps.Clone(r.content)
			delete(output, "transient")
			output["output_type"], outputs = r.kind, append(outputs, output)
		}
	}
	c.older.set(classes())
	c.newest.set(classes("takeaway-older"))
	c.newest, c.older = c.older, c.newest
	c.newest.set(object{"outputs": outputs, "_dom_classes": []string{"takeaway-newest"}})
}

// noResults returns the state of an empty Output widget.
func noResults() object { return object{"outputs": []object{}, "_dom_classes": []string{}} }

// save puts the results in the cell's ordinary outputs. To clear those would take the controls
// from under the reader's hand, so each is a display that is updated, or left empty.
func (c *Cell) save() {
	if c.id == "" {
		return
	}
	for i := range max(len(c.results), len(c.saved)) {
		display := object{"data": object{}, "metadata": object{}, "transient": object{"display_id": fmt.Sprint(c.box.comm, "-", i)}}
		if i < len(c.results) {
			maps.Copy(display, c.results[i].asDisplay())
		}
		if i == len(c.saved) {
			c.home("display_data", display)
			c.saved = append(c.saved, display)
		} else if !reflect.DeepEqual(c.saved[i], display) {
			c.home("update_display_data", display)
			c.saved[i] = display
		}
	}
}

func (r result) asDisplay() object {
	if r.content["data"] != nil {
		return object{"data": r.content["data"], "metadata": r.content["metadata"]}
	}
	traceback, _ := r.content["traceback"].([]string)
	text := cmp.Or(r.content["text"], any(strings.Join(traceback, "\n")))
	data := object{"text/plain": text}
	if r.content["name"] != "stdout" {
		data["application/vnd.jupyter.stderr"] = text
	}
	return object{"data": data}
}
