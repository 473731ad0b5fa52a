//go:build js

package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/takeaway/takeaway/kernel/internal/host/browser"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// A Cell is a code cell as it now stands. web/machine.js explains its fields.
type Cell struct {
	Key, Source, Stamp string
	Number             int
	Original           *string
	Ignored            bool
	Env                []string
}

func (c Cell) unedited() bool { return c.Original != nil && *c.Original == c.Source }

// A notebook is a page's cells. Each sees what the cells above it leave, and nothing else.
//
// To find that, the session goes through those cells with nothing built or run (read.go). A cell that has
// been run is given the outcome that it then had, for as long as its text and all that it uses stay
// the same. Of any other, the declarations count, and its values wait until a cell below needs them.
type notebook struct {
	host      *browser.Host
	session   *session.Session
	libraries libraries
	start     *state
	runs      map[slot]*run
	// The steps taken since outdated was last called, and those between its last two calls.
	steps, olderSteps map[stepKey]*step
}

// A slot holds the latest run of a cell as the report has it, or the latest of any other.
type slot struct {
	key   string
	saved bool
}

func (c Cell) slot() slot { return slot{c.Key, c.unedited() && len(c.Env) == 0} }

// A run is one that was not stopped.
type run struct {
	*browser.Outcome
	source, stamp string
	failed        bool
	id            string
}

func newNotebook(contents browser.Contents) (*notebook, error) {
	h, err := browser.New(contents)
	n := &notebook{host: h, session: session.New(h), libraries: contents.Libraries, runs: map[slot]*run{}, steps: map[stepKey]*step{}}
	n.start = n.snapshot(map[string]writer{})
	return n, err
}

// savedStamps returns, by key, the stamps of the report's own outputs.
func (n *notebook) savedStamps(cells []Cell) map[string]string {
	var originals []Cell
	for _, c := range cells {
		if c.Original != nil {
			c.Source, c.Env = *c.Original, nil
			originals = append(originals, c)
		}
	}
	stamps := map[string]string{}
	for _, r := range n.read(originals) {
		stamps[r.Key] = r.stamp
	}
	return stamps
}

// outdated returns the keys of the cells whose text, or something that they use, has changed since their outputs were made.
func (n *notebook) outdated(cells []Cell) []string {
	n.steps, n.olderSteps = map[stepKey]*step{}, n.steps
	keys, saved := []string{}, n.savedStamps(cells)
	for _, r := range n.read(cells) {
		if r.stamp != cmp.Or(r.Stamp, saved[r.Key]) {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// needs returns the keys of the last cell and of all that it uses, directly or not.
func needs(cells []reading) map[string]bool {
	needed := map[string]bool{cells[len(cells)-1].Key: true}
	for _, r := range slices.Backward(cells) {
		for _, key := range r.uses {
			needed[key] = needed[key] || needed[r.Key]
		}
	}
	return needed
}

// run runs the last of the cells, after those of the cells that it needs whose values are missing
// or whose edits have not been tried. Each run may show that fewer or more are needed.
func (n *notebook) run(ctx context.Context, cells []Cell) (result string) {
	for tried := map[string]bool{}; ; {
		all := n.read(cells)
		needed := needs(all)
		next := slices.IndexFunc(all, func(r reading) bool {
			earlier := n.runs[r.slot()]
			builds := r.unedited() || earlier != nil && earlier.source == r.Source && !earlier.failed
			return needed[r.Key] && r.run == nil && !tried[r.Key] && (r.acts || !builds)
		})
		if next < 0 {
			next = len(all) - 1
		}
		tried[all[next].Key] = true
		if result = n.execute(ctx, all[next], n.sound(all[:next+1])); next == len(all)-1 || result == "stopped" {
			return result
		}
	}
}

// sound reads the cells again without those that are out of date and that the last does not need.
// A var is computed in every cell, so one that is mistyped would break them all.
func (n *notebook) sound(all []reading) []reading {
	var cells []Cell
	for _, r := range all {
		cells = append(cells, r.Cell)
	}
	needed, saved, left := needs(all), n.savedStamps(cells), map[string]bool{}
	for _, r := range all {
		current := r.run != nil || !r.acts && r.stamp == saved[r.Key]
		left[r.Key] = !needed[r.Key] && (!current || slices.ContainsFunc(r.uses, func(key string) bool { return left[key] }))
	}
	return n.read(slices.DeleteFunc(cells, func(c Cell) bool { return left[c.Key] }))
}

// execute runs a cell, which is the last of the cells, and draws its outputs.
func (n *notebook) execute(ctx context.Context, r reading, cells []reading) (result string) {
	page := newPage(r.Key, n.libraries)
	n.restore(cells[len(cells)-1].above)
	n.host.Phase = func(name string) { tell("phase", r.Key, name) }
	latest := &run{Outcome: n.host.Record(), source: r.Source, stamp: r.stamp, id: rand.Text()}
	failure, failed := n.session.Execute(ctx, session.Request{Source: r.Source, Number: r.Number, Env: r.Env}, page).(*traceback.Error)
	latest.failed = failed
	switch result = "ok"; {
	case ctx.Err() != nil:
		if failed && page.count > 0 {
			page.fail(failure)
		}
		tell("ended", r.Key, "stopped", "stopped")
		return "stopped"
	case failed:
		failure.Traceback, result = append(failure.Traceback, blame(failure, r.above.failed)...), "failed"
		page.fail(failure)
	}
	// Where the report's own cell has a command that a browser refuses, its declarations still count.
	refused := failed && failure.Name == "CommandError" && r.unedited()
	// A run that leaves the same as the last one outdates nothing. The files do not show its folder and environment.
	plan := n.session.Plan()
	same := r.run != nil && r.run.Same(latest.Outcome) && (plan == nil || !slices.Contains(plan.Flow().Writes, keep.Surroundings))
	if !refused && !same {
		n.runs[r.slot()] = latest
	}
	tell("ended", r.Key, result, r.stamp)
	return result
}

var undefined = regexp.MustCompile(`undefined: ([\pL\pN_]+)`)

// blame names the failed cells that might have declared a name that is undefined.
func blame(e *traceback.Error, failed []Cell) (lines []string) {
	name := undefined.FindStringSubmatch(e.Value)
	for _, c := range failed {
		if name != nil && regexp.MustCompile(`\b`+name[1]+`\b`).MatchString(c.Source) {
			lines = append(lines, fmt.Sprintf("Cell %d has an error, so the cells below it have nothing that it declares.", c.Number))
		}
	}
	return lines
}

type completion struct {
	Start   int     `json:"start"`
	Matches []match `json:"matches"`
}

type match struct {
	Text string `json:"text"`
	Kind string `json:"kind"`
}

// complete finishes the name before an offset of the last cell, which counts UTF-16 units.
func (n *notebook) complete(ctx context.Context, cells []Cell, cursor int) completion {
	source := cells[len(cells)-1].Source
	before := string(utf16.Decode(utf16.Encode([]rune(source))[:cursor]))
	cells[len(cells)-1].Source = "" // it is not worth reading at every key
	above := n.read(cells)[len(cells)-1].above
	n.restore(above)
	found := n.session.Complete(ctx, source, len(before))
	c := completion{len(utf16.Encode([]rune(source[:found.Start]))), []match{}}
	for _, m := range found.Matches {
		c.Matches = append(c.Matches, match{m.Text, m.Kind})
	}
	for name, w := range above.writers {
		offered := slices.ContainsFunc(c.Matches, func(m match) bool { return m.Text == name })
		if w.waits && !offered && token.IsIdentifier(name) && strings.HasPrefix(name, before[found.Start:]) && !strings.HasSuffix(before[:found.Start], ".") {
			c.Matches = append(c.Matches, match{name, "var"})
		}
	}
	return c
}
