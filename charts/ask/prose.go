package ask

import (
	"fmt"

	"github.com/takeaway/takeaway/charts/internal/page"
)

// maxRoom is about a page of ruled lines.
const maxRoom = 28

// A ProseQuestion is a box for an answer in words. [Prose] makes one.
type ProseQuestion struct {
	question, explanation string
	lines                 int
}

// Prose asks for a proof or an explanation, of up to 20,000 characters. What the student puts between
// dollar signs is typeset. The box keeps the text and does not judge it: a teacher marks it in the key.
func Prose(question string) ProseQuestion { return ProseQuestion{question: question, lines: 8} }

// Lines sets the room to write, on the screen and on paper, from 1 to 28 lines. It is 8 otherwise.
func (q ProseQuestion) Lines(n int) ProseQuestion {
	q.lines = n
	return q
}

// Explain sets a model answer, which appears when the student is done, and in the key.
func (q ProseQuestion) Explain(text string) ProseQuestion {
	q.explanation = text
	return q
}

// HTML returns the box as a self-contained piece of HTML, or says why it cannot be made.
func (q ProseQuestion) HTML() (string, error) {
	if q.lines < 1 || q.lines > maxRoom {
		return "", fmt.Errorf("ask: %q: a box from Prose has room for 1 to %d lines, not %d", q.question, maxRoom, q.lines)
	}
	return page.RenderBox("prose", q.question, map[string]any{"question": q.question, "rows": q.lines}, map[string]string{"explanation": q.explanation})
}

// String gives the question.
func (q ProseQuestion) String() string { return q.question + " (A box for your answer in words.)" }
