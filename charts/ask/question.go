package ask

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/charts/internal/box"
	"github.com/takeaway/takeaway/charts/internal/page"
)

// A Question is a box that checks what a student enters. Its methods return a changed copy. A mistake
// in making one, such as a method that does not suit its kind, is reported when it is shown.
type Question struct {
	kind string
	spec spec
	key  key
	err  error
}

// A spec is the part of a question that a student may see.
type spec struct {
	Question  string   `json:"question"`
	Variables []string `json:"variables,omitempty"`
	Functions []string `json:"functions,omitempty"`
	Start     string   `json:"start,omitempty"`
	Lines     []string `json:"lines,omitempty"`

	// A worksheet needs these to read an answer as the key will. They are part of what is asked.
	Words       []string     `json:"words,omitempty"`
	Without     []string     `json:"without,omitempty"`
	Definitions []definition `json:"definitions,omitempty"`
	Relation    string       `json:"relation,omitempty"`
	Unknown     string       `json:"unknown,omitempty"`
	Where       string       `json:"where,omitempty"`
	Steps       int          `json:"steps,omitempty"`
}

type definition struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A key is all that judges an answer or gives it away. web/box/types.d.ts describes its fields.
type key struct {
	Cases       [][]any    `json:"cases,omitempty"`
	Values      []string   `json:"values,omitempty"`
	Holds       string     `json:"holds,omitempty"`
	Tables      []table    `json:"tables,omitempty"`
	Goal        string     `json:"goal,omitempty"`
	Also        []string   `json:"also,omitempty"`
	Via         []string   `json:"via,omitempty"`
	Lines       []lineKey  `json:"lines,omitempty"`
	Model       string     `json:"model,omitempty"`
	Slips       []box.Slip `json:"slips,omitempty"`
	Hints       []string   `json:"hints,omitempty"`
	Explanation string     `json:"explanation,omitempty"`
}

// typed are the kinds of question whose answer is typed mathematics.
var typed = []string{"formula", "rule", "steps", "chain", "solve"}

// fail keeps the first error.
func (q *Question) fail(err error) {
	if q.err == nil {
		q.err = err
	}
}

// only fails unless the question is of one of the kinds that a method suits.
func (q *Question) only(method string, kinds ...string) {
	if !slices.Contains(kinds, q.kind) {
		q.fail(fmt.Errorf("%s is only for these kinds of question: %s", method, strings.Join(kinds, ", ")))
	}
}

// declare fails unless name can be one more of the question's names.
func (q *Question) declare(name string) {
	names := slices.Concat(q.spec.Variables, q.spec.Functions, strings.Fields(q.spec.Unknown), []string{name})
	for _, d := range q.spec.Definitions {
		names = append(names, d.Name)
	}
	q.fail(checkNames(names))
}

// Hints adds hints. Each new wrong answer brings the next.
func (q Question) Hints(hints ...string) Question {
	q.key.Hints = slices.Concat(q.key.Hints, hints)
	return q
}

// Explain sets a text that appears with the right answer.
func (q Question) Explain(text string) Question {
	q.key.Explanation = text
	return q
}

// Model gives the right answer that a teacher's key shows: for a [Formula] or a [Rule] as a student
// would type it, and for [Steps], a [Chain] or [Solve] the lines between the start and the goal. If
// the box would not call it right, the box shows an error in place of the question, and export fails.
func (q Question) Model(lines ...string) Question {
	q.only("Model", typed...)
	q.key.Model = strings.Join(lines, "\n")
	return q
}

// Slip answers one likely mistake in a [Formula] or a [Rule] with a remark of its own, in place of the
// next hint. It catches every answer that agrees with wrong on all the cases.
func (q Question) Slip(wrong, remark string) Question {
	q.only("Slip", "formula", "rule")
	q.key.Slips = append(slices.Clip(q.key.Slips), box.Slip{Value: wrong, Remark: remark})
	return q
}

// Using lets a typed answer call the given functions.
func (q Question) Using(functions ...Function) Question {
	q.only("Using", typed...)
	for _, f := range functions {
		q.fail(f.err)
		q.declare(f.name)
		q.spec.Functions = append(slices.Clip(q.spec.Functions), f.name)
		q.key.Tables = append(slices.Clip(q.key.Tables), f.table)
	}
	return q
}

// Let gives an expression a name that answers may use, as in Let("c", "e^(10 - gamma)"). The box shows it.
func (q Question) Let(name, value string) Question {
	q.only("Let", typed...)
	q.declare(name)
	q.spec.Definitions = append(slices.Clip(q.spec.Definitions), definition{name, value})
	return q
}

// Without refuses answers that would beg the question. A name, such as "sum" or "mod", may not be
// used at all. A call of a supplied function, such as "E(x)", may not be looked up in any disguise,
// though E(x − 1) still may. In a derivation this holds for the last line only.
// A worksheet warns of these forms, so they are no secret.
func (q Question) Without(forms ...string) Question {
	q.only("Without", typed...)
	q.spec.Without = slices.Concat(q.spec.Without, forms)
	return q
}

// HTML returns the box as a self-contained piece of HTML, or says why it cannot be made.
func (q Question) HTML() (html string, err error) {
	if q.kind == "" {
		return "", errors.New("ask: a question comes from Formula, Rule, Steps, Chain, Solve, Order or Choice")
	}
	if err = q.err; err == nil {
		html, err = page.RenderBox(q.kind, q.text(), q.spec, q.key)
	}
	if err != nil {
		return "", fmt.Errorf("ask: %q: %w", q.spec.Question, err)
	}
	return html, nil
}

// String gives the question, and not the answer.
func (q Question) String() string {
	return q.text() + " (A box that checks your answer.)"
}

// text is the whole question, for where there is no box.
func (q Question) text() string {
	lines := []string{q.spec.Question}
	for _, d := range q.spec.Definitions {
		lines = append(lines, "Here "+d.Name+" = "+d.Value)
	}
	if q.spec.Start != "" {
		lines = append(lines, "Start from "+q.spec.Start)
	}
	if q.spec.Where != "" {
		lines = append(lines, "where "+q.spec.Where)
	}
	for i, line := range q.spec.Lines {
		lines = append(lines, q.label(i)+". "+line)
	}
	return strings.Join(lines, "\n")
}
