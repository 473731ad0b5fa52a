package widgets

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/controls"
)

const (
	// grace is how long an outdated run may have taken before it is stopped. Quick runs end, so
	// that their results follow a drag.
	grace = 100 * time.Millisecond
	// slow is how long the old results stay while new ones are awaited.
	slow = 300 * time.Millisecond
	// drawTime is how long a browser may take to draw new figures before it loses the old ones.
	drawTime = 3 * time.Second
)

//go:embed controls.css
var style string

// A Cell is one execute request: its first run, and those that its controls cause.
// Until a control shows, its outputs only pass through.
type Cell struct {
	registry *Registry
	id       string // the front end's; "" from one that keeps no notebook
	execute  func(ctx context.Context, env []string) error
	home     Publisher // reaches the cell's ordinary outputs
	publish  Publisher // answers the latest request about the cell

	box, note     *model
	newest, older *model   // Output widgets
	foot          []*model // what the box holds below the rows
	rows          []*row
	values        map[string]string // that the reader has chosen, by key
	saved         []object          // the ordinary outputs that hold results
	displays      map[any]bool      // the display IDs of all its runs
	closed        bool

	// The present or last run.
	runs     int
	began    time.Time
	stop     context.CancelCauseFunc // nil once it has ended
	outdated bool
	shown    []*row
	results  []result
	due      time.Time // of the call that after has arranged
}

// NewCell returns a cell whose runs are calls of execute, and closes the controls that it had before.
func (r *Registry) NewCell(id string, home Publisher, execute func(ctx context.Context, env []string) error) *Cell {
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.cells[id]; old != nil {
		delete(r.cells, id)
		old.closed, old.publish = true, home
		old.close(old.box)
		old.close(old.foot...)
		old.dropRows(nil)
	}
	return &Cell{registry: r, id: id, execute: execute, home: home, publish: home, values: make(map[string]string), displays: make(map[any]bool)}
}

// Run runs the cell, and again for as long as its controls have changed meanwhile. It returns the last run's error.
func (c *Cell) Run(ctx context.Context) (err error) {
	c.registry.mu.Lock()
	defer c.registry.mu.Unlock()
	for !c.closed && (c.runs == 0 || c.outdated && ctx.Err() == nil) {
		err = c.runOnce(ctx)
	}
	c.outdated = false
	return err
}

// runOnce lets go of the registry's lock while the cell runs.
func (c *Cell) runOnce(ctx context.Context) error {
	ctx, c.stop = context.WithCancelCause(ctx)
	defer func() {
		c.stop(nil)
		c.stop = nil
	}()
	var env []string
	if c.runs++; c.runs > 1 {
		env = []string{controls.Env(c.values)}
		c.after(slow, c.tick)
	}
	c.began, c.outdated, c.shown, c.results = time.Now(), false, nil, nil
	err := func() error {
		c.registry.mu.Unlock()
		defer c.registry.mu.Lock()
		return c.execute(ctx, env)
	}()
	if c.box == nil || err != nil && context.Cause(ctx) == session.ErrOutdated {
		return err
	}
	if err == nil { // a failed run may not have come to every control
		c.dropRows(c.shown)
		c.arrange()
	}
	if c.note.set(object{"value": ""}); c.runs == 1 {
		c.save()
	} else {
		c.show()
		c.after(slow, c.tick)
	}
	return err
}

// outdate notes that a control has changed, and reports whether Run must be called for that.
func (c *Cell) outdate() bool {
	if c.outdated {
		return false
	}
	c.outdated = true
	c.after(slow, c.tick)
	if stop := c.stop; stop != nil {
		time.AfterFunc(grace-time.Since(c.began), func() { stop(session.ErrOutdated) })
	}
	return c.stop == nil
}

// Output takes a message that the running cell shows.
func (c *Cell) Output(msgType string, content map[string]any) {
	c.registry.mu.Lock()
	defer c.registry.mu.Unlock()
	data, _ := content["data"].(object)
	if d, ok := controls.Of(data); ok {
		c.showControl(d)
	}
	if !c.record(result{msgType, content}) || c.box == nil || c.id == "" && c.runs == 1 {
		c.home(msgType, content)
	} else if time.Now().After(c.due) {
		c.after(slow, c.tick)
	}
}

// after has f called in a while, in place of the call that was due.
func (c *Cell) after(wait time.Duration, f func()) {
	due := time.Now().Add(wait)
	c.due = due
	time.AfterFunc(wait, func() {
		c.registry.mu.Lock()
		defer c.registry.mu.Unlock()
		if c.due == due && !c.closed {
			f()
		}
	})
}

// tick shows how far a slow run has come, or saves the results once a drag is over.
func (c *Cell) tick() {
	switch running := c.stop != nil; {
	case running && c.runs > 1:
		c.note.set(object{"value": "Running…"})
		c.show()
	case !running && c.outdated:
		c.note.set(object{"value": "Waiting for another cell to end…"})
	case running:
		c.save()
	default:
		c.save()
		c.after(drawTime, func() { c.older.set(noResults()) })
	}
}

func (c *Cell) showControl(d controls.Description) {
	if c.box == nil {
		c.openBox()
	}
	i := slices.IndexFunc(c.rows, func(r *row) bool { return r.Key == d.Key && r.Kind == d.Kind })
	if i < 0 {
		i, c.rows = len(c.rows), append(c.rows, c.newRow(d))
		c.arrange()
	} else if !c.outdated {
		c.rows[i].Description = d
		c.rows[i].show()
	}
	c.shown = append(c.shown, c.rows[i])
}

func (c *Cell) openBox() {
	c.note = c.open("HTML", classes("takeaway-note"))
	c.newest, c.older = c.open("Output", noResults()), c.open("Output", noResults())
	c.foot = []*model{c.note, c.newest, c.older}
	c.box = c.open("VBox", object{"children": references(c.foot...), "_dom_classes": []string{"takeaway-controls"}})
	if c.id != "" {
		c.registry.cells[c.id] = c
		c.home("clear_output", object{"wait": true}) // save shows it all again
	}
	for _, data := range []object{{
		"text/html":  "<style>" + style + `</style><div class="takeaway-dead" style="display:none">Run this cell to use its controls.</div>`,
		"text/plain": "",
	}, {
		"application/vnd.jupyter.widget-view+json": object{"version_major": 2, "version_minor": 0, "model_id": c.box.comm},
		"text/plain": "To change this cell's controls, run it in a Jupyter that has jupyterlab_widgets (pip install jupyterlab_widgets).",
	}} {
		c.home("display_data", object{"data": data, "metadata": object{"takeaway/widget": true}, "transient": object{}})
	}
}

// dropRows closes all rows but those to keep.
func (c *Cell) dropRows(keep []*row) {
	for _, r := range c.rows {
		if !slices.Contains(keep, r) {
			c.close(r.box)
			c.close(r.parts...)
		}
	}
	c.rows = keep
}

func (c *Cell) arrange() {
	var children []*model
	for _, r := range c.rows {
		children = append(children, r.box)
	}
	c.box.set(object{"children": references(append(children, c.foot...)...)})
}
