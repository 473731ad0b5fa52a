package rig

import (
	"os"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"
)

// Press clicks the first button with that text that the reader can see.
func (p *Page) Press(label string) {
	p.MustElementByJS(`label => [...document.querySelectorAll("button")].find(b => b.textContent === label && b.checkVisibility({visibilityProperty: true})) ?? null`, label).MustClick()
}

// PressAndReload presses a button that loads the page anew, and says yes if it asks.
func (p *Page) PressAndReload(label string) {
	p.MustEval(`() => { window.confirm = () => true }`)
	wait := p.WaitEvent(&proto.PageLoadEventFired{})
	p.Press(label)
	wait()
}

// Download presses a button, and returns the path of the file that it saves.
func (p *Page) Download(label string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	wait := p.Browser().WaitDownload(dir)
	p.Press(label)
	download := wait()
	path := filepath.Join(dir, download.SuggestedFilename)
	if err := os.Rename(filepath.Join(dir, download.GUID), path); err != nil {
		p.t.Fatal(err)
	}
	return path
}

// SecondTab opens the page again in a tab that shares its storage. That records no requests or exceptions.
func (p *Page) SecondTab() *Page {
	tab := &Page{t: p.t, Page: p.Browser().MustPage().Timeout(2 * Patience).WithPanic(func(err any) { p.t.Fatalf("in the browser: %v", err) })}
	p.t.Cleanup(func() { tab.CancelTimeout() })
	tab.Resize(1280, 900)
	tab.MustNavigate(p.MustInfo().URL)
	tab.awaitLoad()
	return tab
}
