package figuretest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/kernel/display"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// htmlOf returns each figure's HTML inside <div id="f0">, <div id="f1"> and so on.
func htmlOf(t *testing.T, figures ...display.Figure) string {
	t.Helper()
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	var b strings.Builder
	for i, figure := range figures {
		html, err := figure.HTML()
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&b, `<div id="f%d">%s</div>`, i, html)
	}
	return b.String()
}

// open shows body, and waits until each figure in it is drawn or has given up.
func open(t *testing.T, body string) *rig.Page {
	t.Helper()
	page := rig.OpenHTML(t, `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">`+
		`<style>:root { color-scheme: light dark } body { max-width: 860px; margin: auto; padding: 8px }</style><body>`+body)
	settle(page)
	t.Cleanup(func() {
		if thrown := page.Exceptions(); len(thrown) > 0 {
			t.Errorf("scripts threw %q", thrown)
		}
	})
	return page
}

// show opens the figures, which must all draw without the network.
func show(t *testing.T, figures ...display.Figure) *rig.Page {
	t.Helper()
	page := open(t, htmlOf(t, figures...))
	if page.Count(".takeaway-problem") > 0 {
		t.Fatal(text(page, ".takeaway-problem"))
	}
	if requests := page.Requests(); len(requests) > 0 {
		t.Errorf("the page asked for %q", requests)
	}
	return page
}

// watchTimers keeps in the global timers those that may yet fire.
const watchTimers = `<script>{
	const real = {setTimeout, setInterval, clearTimeout}, call = (name, ...args) => real[name].apply(window, args);
	const note = id => (timers.add(id), id);
	window.timers = new Set();
	setInterval = (...args) => note(call("setInterval", ...args));
	setTimeout = (f, delay) => { const id = call("setTimeout", () => (timers.delete(id), f()), delay); return note(id) };
	clearTimeout = clearInterval = id => (timers.delete(id), call("clearTimeout", id));
}</script>`

// settle waits for the figures to load, and for the redrawing that a change of size or theme brings.
func settle(page *rig.Page) {
	page.Until(`() => !document.querySelector(".takeaway[data-state=loading]")`)
	page.MustEval(`() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}

// text returns the text of the elements that match, each on a line, with runs of white space as one space.
func text(page *rig.Page, selector string) string {
	return page.MustEval(`s => [...document.querySelectorAll(s)].map(e => (e.innerText ?? e.textContent).replace(/\s+/g, " ").trim()).join("\n")`, selector).Str()
}

// wantText fails unless the text of the elements that match holds each of parts.
func wantText(t *testing.T, page *rig.Page, selector string, parts ...string) {
	t.Helper()
	got := text(page, selector)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%s reads %q, want %q in it", selector, got, part)
		}
	}
}

// data returns a data attribute of the first figure.
func data(page *rig.Page, name string) string {
	return page.MustEval(`name => document.querySelector(".takeaway").dataset[name] ?? ""`, name).Str()
}

func press(page *rig.Page, action string) {
	page.MustElement(`[data-action="` + action + `"]`).MustClick()
}

// tap touches the middle of an element with a finger.
func tap(t *testing.T, page *rig.Page, selector string) {
	t.Helper()
	if err := (proto.EmulationSetTouchEmulationEnabled{Enabled: true}).Call(page); err != nil {
		t.Fatal(err)
	}
	settle(page) // buttons grow for a finger
	box := page.MustElement(selector).MustScrollIntoView().MustShape().Box()
	page.Touch.MustTap(box.X+box.Width/2, box.Y+box.Height/2)
}
