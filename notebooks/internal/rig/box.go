package rig

import (
	"strings"
	"testing"

	"github.com/go-rod/rod"
)

// A Box is a question in a page: a charts.Answer, or one of package ask.
type Box struct {
	*rod.Element
	t testing.TB
}

// Boxes returns the page's boxes in order, once each is ready. One that cannot be built fails the test.
func (p *Page) Boxes() []Box {
	p.t.Helper()
	p.Until(`() => [...document.querySelectorAll("[data-box]")].every(root => root.box || root.dataset.state === "failed")`)
	var boxes []Box
	for _, root := range p.MustElements("[data-box]") {
		if root.MustEval(`() => !this.box`).Bool() {
			p.t.Fatal(root.MustEval(`() => [...this.querySelectorAll(":scope > p")].map(p => p.textContent).join("\n")`).Str())
		}
		boxes = append(boxes, Box{root, p.t})
	}
	return boxes
}

// Box returns the first box whose question holds the given text.
func (p *Page) Box(part string) Box {
	p.t.Helper()
	for _, box := range p.Boxes() {
		if strings.Contains(box.Question(), part) {
			return box
		}
	}
	p.t.Fatalf("no box asks %q", part)
	return Box{}
}

// Kind is answer, formula, rule, steps, order or choice.
func (b Box) Kind() string { return b.MustEval(`() => this.dataset.kind`).Str() }

// Question returns the question as its author wrote it.
func (b Box) Question() string { return b.MustEval(`() => this.box.question`).Str() }

// Model returns the box's own right answer, if it has one.
func (b Box) Model() string { return b.MustEval(`() => this.box.model()`).Str() }

// Answer enters text, presses the box's button and returns the reply. The box need not be on the
// screen. Steps take lines joined by "\n", an Order takes letters, and a Choice takes a number.
func (b Box) Answer(text string) (verdict, message string) {
	b.MustEval(`text => { this.box.restore(text, false); this.querySelector("[data-action=check]").click() }`, text)
	return b.Reply()
}

// Reply returns the verdict and the message that the box shows now.
func (b Box) Reply() (verdict, message string) {
	reply := b.MustEval(`() => [this.dataset.verdict ?? "", this.querySelector(".takeaway-status").textContent]`).Arr()
	return reply[0].Str(), reply[1].Str()
}

// Pick returns the answer that picks the lines of an Order, or the option of a Choice, whose texts
// start as given, as their author wrote them.
func (b Box) Pick(starts ...string) string {
	b.t.Helper()
	var labels []string
	for _, start := range starts {
		found := b.MustEval(`start => [...this.querySelectorAll("[data-line]")]
			.filter(line => line.dataset.line.startsWith(start)).map(line => line.dataset.label)`, start).Arr()
		if len(found) != 1 {
			b.t.Fatalf("%d lines of %q start with %q", len(found), b.Question(), start)
		}
		labels = append(labels, found[0].Str())
	}
	return strings.Join(labels, " ")
}
