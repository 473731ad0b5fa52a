package lessontest

import (
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// A box is two answers to a question, worked out without the lesson's code. Steps and an Order have
// a line for each step, and an Order gives just how each begins. A Choice gives the option's number.
type box struct {
	kind  string
	wrong string
	reply string // part of what the box says to the wrong answer
	right string
}

// awaitBoxes waits for the whole lesson to be in the page, since its last figure is a box.
func (l lesson) awaitBoxes(page *rig.Page) {
	page.Until(`n => document.querySelectorAll("[data-box]").length === n`, len(l.questions))
}

// answerBoxes answers each box wrongly and then rightly, which in a report also passes every pause.
func (l lesson) answerBoxes(t *testing.T, page *rig.Page) {
	t.Helper()
	l.awaitBoxes(page)
	for i, shown := range page.Boxes() {
		row := l.questions[i]
		try := func(typed, want, reply string) {
			if row.kind == "order" {
				typed = shown.Pick(strings.Split(typed, "\n")...)
			}
			if verdict, message := shown.Answer(typed); verdict != want || !strings.Contains(message, reply) {
				t.Errorf("%s\n%q is judged %s: %s\nwant %s: …%s…", shown.Question(), typed, verdict, message, want, reply)
			}
		}
		if row.kind == "prose" {
			try("Since $a < b$, it follows.", "recorded", "")
			continue
		}
		try(row.wrong, "wrong", row.reply)
		try(row.right, "right", "")
	}
}
