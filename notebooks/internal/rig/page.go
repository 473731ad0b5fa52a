package rig

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// A Page is a browser tab that can reach only this machine. It has all of rod's
// methods, and the Must ones fail the test.
type Page struct {
	*rod.Page
	t testing.TB

	mu         sync.Mutex
	requests   []string
	exceptions []string
}

// Open loads a URL, or the file with that absolute path, in a window of 1280 by 900.
func Open(t testing.TB, address string) *Page {
	t.Helper()
	if filepath.IsAbs(address) {
		address = (&url.URL{Scheme: "file", Path: address}).String()
	}
	tab, err := newProfile(t).Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	p := &Page{t: t, Page: tab.Timeout(2 * Patience).WithPanic(func(err any) { t.Fatalf("in the browser: %v", err) })}
	t.Cleanup(func() { p.CancelTimeout() })
	record := func(list *[]string, entry string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		*list = append(*list, entry)
	}
	go p.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		if u := e.Request.URL; u != address && !strings.HasPrefix(u, "data:") && !strings.HasPrefix(u, "blob:") {
			record(&p.requests, u)
		}
	}, func(e *proto.RuntimeExceptionThrown) {
		text := e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			text += " " + thrown.Description
		}
		record(&p.exceptions, text)
	})()
	p.Resize(1280, 900)
	p.MustNavigate(address)
	p.awaitLoad()
	return p
}

// Reload loads the page again, as F5 does.
func (p *Page) Reload() {
	p.MustReload()
	p.awaitLoad()
}

// awaitLoad stands in for rod's WaitLoad, which returns the load event and fails if that is too deep to copy.
func (p *Page) awaitLoad() {
	p.MustEval(`() => document.readyState === "complete" || new Promise(done => addEventListener("load", () => done()))`)
}

// OpenHTML opens a page with the given source.
func OpenHTML(t testing.TB, source string) *Page {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return Open(t, path)
}

// Requests returns the URLs that the page has asked for, but for its own and those of inline data.
func (p *Page) Requests() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Outside returns those of the Requests that were for another machine, and so were blocked.
func (p *Page) Outside() []string {
	return slices.DeleteFunc(p.Requests(), func(address string) bool {
		u, err := url.Parse(address)
		return err == nil && slices.Contains([]string{"", "127.0.0.1", "localhost"}, u.Hostname())
	})
}

// Exceptions returns the errors that the page's scripts threw and did not catch.
func (p *Page) Exceptions() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.exceptions)
}

// Resize sets the window's size in CSS pixels.
func (p *Page) Resize(width, height int) { p.MustSetViewport(width, height, 1, false) }

// PreferDark sets the system's colour scheme, as the page sees it.
func (p *Page) PreferDark(dark bool) {
	p.t.Helper()
	scheme := &proto.EmulationMediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	if err := (proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{scheme}}).Call(p); err != nil {
		p.t.Fatal(err)
	}
}

// AsPrinted gives the page the styles that it has on paper.
func (p *Page) AsPrinted() {
	p.t.Helper()
	if err := (proto.EmulationSetEmulatedMedia{Media: "print"}).Call(p); err != nil {
		p.t.Fatal(err)
	}
}

// Until waits for a JavaScript function, such as `() => document.title !== ""`, to return a true value.
func (p *Page) Until(function string, args ...any) {
	p.t.Helper()
	Eventually(p.t, function, func() bool {
		p.t.Helper()
		return p.MustEval(fmt.Sprintf(`async (...args) => Boolean(await (%s)(...args))`, function), args...).Bool()
	})
}

// Count returns how many elements match a CSS selector now.
func (p *Page) Count(selector string) int {
	return p.MustEval(`selector => document.querySelectorAll(selector).length`, selector).Int()
}

// Text returns the text that a reader can see.
func (p *Page) Text() string { return p.MustEval(`() => document.body.innerText`).Str() }

// Snap saves the window as NAME.png in the folder $TAKEAWAY_SCREENSHOTS, if that is set.
func (p *Page) Snap(name string) {
	if dir := os.Getenv("TAKEAWAY_SCREENSHOTS"); dir != "" {
		p.MustScreenshot(filepath.Join(dir, name+".png"))
	}
}
