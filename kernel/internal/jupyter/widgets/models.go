// Package widgets shows a cell's controls as Jupyter's standard widgets, and runs the cell again
// when one changes.
//
// A widget is a model, whose state the kernel and the front ends keep equal over a comm. The
// controls of a cell are in one box, which is an output of the cell. The box also has Output widgets, which
// take the results of every run after the first: nothing else reaches a page that has been
// reloaded, or Voilà's. A notebook's file holds no widget's state, so results also go into the
// cell's ordinary outputs, which are hidden while a widget shows them.
package widgets

import (
	"crypto/rand"
	"maps"
	"reflect"
	"slices"
	"sync"
)

// Target is the target of the widgets' comms.
const Target = "jupyter.widget"

// An object is the content of a message, or a part of it.
type object = map[string]any

// A Publisher sends a message on IOPub, in answer to one request.
type Publisher = func(msgType string, content map[string]any)

// A Registry holds the widgets of one kernel. It is safe for concurrent use.
type Registry struct {
	mu     sync.Mutex
	models map[string]*model // by comm
	cells  map[string]*Cell  // those with controls, by the front end's id
}

// NewRegistry returns a Registry with no widgets.
func NewRegistry() *Registry {
	return &Registry{models: make(map[string]*model), cells: make(map[string]*Cell)}
}

// Comms lists the ids of the open comms.
func (r *Registry) Comms() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.models))
}

// Receive takes a front end's message on a comm. It returns a cell that now waits for a call of
// its Run, or nil.
func (r *Registry) Receive(comm string, data map[string]any, publish Publisher) *Cell {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.models[comm]
	if m == nil {
		return nil
	}
	m.cell.publish = publish
	state, _ := data["state"].(object)
	switch value, changed := state[m.input]; {
	case data["method"] == "request_state":
		m.send("update", m.state)
	case data["method"] == "update" && changed && m.change != nil:
		m.state[m.input] = value
		m.send("echo_update", object{m.input: value}) // for the notebook's other windows
		if m.change(value) && m.cell.outdate() {
			return m.cell
		}
	}
	return nil
}

// A model is the kernel's copy of a widget's state.
type model struct {
	cell  *Cell
	comm  string
	state object

	input  string         // the field that the reader can change
	change func(any) bool // takes that field's new value, and reports whether it is good
}

// open makes a widget of one of the standard kinds, such as "Checkbox".
func (c *Cell) open(kind string, state object) *model {
	module, version := "@jupyter-widgets/controls", "2.0.0"
	if kind == "Output" {
		module, version = "@jupyter-widgets/output", "1.0.0"
	}
	maps.Copy(state, object{
		"_model_name": kind + "Model", "_model_module": module, "_model_module_version": version,
		"_view_name": kind + "View", "_view_module": module, "_view_module_version": version,
	})
	m := &model{cell: c, comm: rand.Text(), state: state}
	c.registry.models[m.comm] = m
	c.publish("comm_open", object{"comm_id": m.comm, "target_name": Target, "data": object{"state": state, "buffer_paths": []any{}}})
	return m
}

// set sends only what has changed, so that it leaves alone what the reader is typing or dragging.
func (m *model) set(state object) {
	maps.DeleteFunc(state, func(field string, value any) bool { return reflect.DeepEqual(m.state[field], value) })
	if maps.Copy(m.state, state); len(state) > 0 {
		m.send("update", state)
	}
}

func (m *model) send(method string, state object) {
	m.cell.publish("comm_msg", object{"comm_id": m.comm, "data": object{"method": method, "state": state, "buffer_paths": []any{}}})
}

func (c *Cell) close(models ...*model) {
	for _, m := range models {
		delete(c.registry.models, m.comm)
		c.publish("comm_close", object{"comm_id": m.comm, "data": object{}})
	}
}

// classes returns the state that gives a widget's element these classes.
func classes(names ...string) object { return object{"_dom_classes": append([]string{}, names...)} }

// references returns the children of a box.
func references(models ...*model) (list []string) {
	for _, m := range models {
		list = append(list, "IPY_MODEL_"+m.comm)
	}
	return list
}
