package livetest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const folder = "takeaway-live"

type object = map[string]any

func prose(source string, tags ...string) object {
	return object{"cell_type": "markdown", "source": source, "metadata": object{"tags": append([]string{}, tags...)}}
}

func code(source string, tags ...string) object {
	c := prose(source, tags...)
	c["cell_type"], c["outputs"], c["execution_count"] = "code", []any{}, nil
	return c
}

// export runs the command in a folder that is no checkout, and returns where it wrote.
// With no browser it skips the test before anything is built.
func export(t testing.TB, args ...string) string {
	t.Helper()
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	out := t.TempDir()
	rig.Run(t, rig.Command(t, append([]string{"export", "--live", "-o", out}, args...)...))
	return out
}

// notebook saves cells as NAME.ipynb, and returns its path.
func notebook(t testing.TB, name string, cells ...object) string {
	t.Helper()
	data, _ := json.Marshal(object{"nbformat": 4, "nbformat_minor": 4, "cells": cells, "metadata": object{}})
	path := filepath.Join(t.TempDir(), name+".ipynb")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// A cell is a code cell of an open page. Its buttons are pressed by script, since a pause may hide them.
type cell struct {
	*rod.Element
	page *rig.Page
}

func cellsOf(page *rig.Page) (cells []cell) {
	for _, element := range page.MustElements(".report-cell:has(textarea)") {
		cells = append(cells, cell{element, page})
	}
	return cells
}

func (c cell) press(label string) {
	c.MustEval(`label => [...this.querySelectorAll("button")].find(b => b.textContent === label && !b.hidden).click()`, label)
}

func (c cell) edit(source string) cell {
	c.MustEval(`source => {
		const box = this.querySelector("textarea");
		box.value = source;
		box.dispatchEvent(new Event("input"));
	}`, source)
	return c
}

func (c cell) source() string { return c.MustEval(`() => this.querySelector("textarea").value`).Str() }
func (c cell) state() string  { return c.MustEval(`() => this.dataset.state`).Str() }

func (c cell) heavy() bool {
	return c.MustEval(`() => this.closest("[data-tags~=heavy]") !== null`).Bool()
}

// wait returns the cell's outputs once it has ended.
func (c cell) wait() string {
	c.MustEval(`() => new Promise(done => {
		const check = () => this.dataset.state !== "running" && done();
		new MutationObserver(check).observe(this, { attributes: true });
		check();
	})`)
	return c.outputs()
}

func (c cell) run() string {
	c.press("Run")
	return c.wait()
}

// outputs returns printed text, errors and tables, and the kind of each figure, one to a line.
func (c cell) outputs() string {
	return c.MustEval(`() => [...this.querySelectorAll(".report-output :is(pre, table, .takeaway):not(.takeaway *)")]
		.map(e => e.matches(".takeaway") ? "figure: " + e.dataset.kind : e.textContent).join("\n")`).Str()
}

func (c cell) addBelow() cell {
	c.press("Add cell")
	return cell{c.page.MustElementByJS(`block => block.closest(".report-block").nextElementSibling.querySelector(".report-cell")`, c.Object), c.page}
}

func notice(page *rig.Page) string {
	return page.MustEval(`() => document.querySelector(".live-notice").innerText`).Str()
}

// confirm presses a button, and answers yes to the question that it asks.
func confirm(page *rig.Page, press func()) {
	page.MustEval(`() => { window.confirm = () => true }`)
	press()
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%.2000s", part, text)
		}
	}
}

func wantQuiet(t testing.TB, page *rig.Page) {
	t.Helper()
	for _, address := range page.Requests() {
		if !strings.Contains(address, "/"+folder+"/") {
			t.Errorf("the page asked for %s", address)
		}
	}
	if thrown := page.Exceptions(); len(thrown) > 0 {
		t.Errorf("the page's scripts threw %q", thrown)
	}
}
