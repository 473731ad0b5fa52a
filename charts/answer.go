package charts

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/takeaway/takeaway/charts/internal/box"
	"github.com/takeaway/takeaway/charts/internal/page"
)

// An AnswerFigure is a question with a box for a number. [Answer] makes one.
type AnswerFigure struct {
	question string
	whole    bool // whether the answer's type is an integer's
	key      answerKey
	err      error
}

// Numbers travel as exact fractions, "numerator/denominator".
type answerKey struct {
	Want        string     `json:"want"`
	Tolerance   string     `json:"tolerance"`
	Hints       []string   `json:"hints"`
	Slips       []box.Slip `json:"slips"`
	Explanation string     `json:"explanation"`
}

// Answer asks a question and checks the number that the reader types: 12367, 12 367, 12,367, 1/3,
// 0.25, 25%, 1e9, or an expression such as 49/20 + 1/7. Each wrong answer brings the next hint. The
// box says how it read the number, and asks again where a form could mean two things. Its texts may
// hold mathematics between dollar signs. Package ask has the other kinds of question.
//
// Integers and fractions are compared exactly, up to about 10,000 digits. A float with a fractional
// part is matched to nine digits, unless [AnswerFigure.Within] says otherwise.
//
// The type of want, and never its value, tells the box whether a whole number is asked for, as 2,048
// then is. So a worksheet reads a number as its key will, and knows nothing else of the answer.
func Answer[N Number](question string, want N, hints ...string) AnswerFigure {
	return newAnswer(question, want, hints)
}

func newAnswer(question string, want any, hints []string) AnswerFigure {
	a := AnswerFigure{question: question, key: answerKey{Tolerance: "0/1", Hints: append([]string{}, hints...), Slips: []box.Slip{}}}
	value, exact, err := box.Fraction(want)
	if a.err = err; err != nil {
		return a
	}
	_, isBigInt := want.(*big.Int)
	v := reflect.ValueOf(want)
	a.key.Want, a.whole = value.String(), isBigInt || v.CanInt() || v.CanUint()
	if !exact {
		tolerance := new(big.Rat).Mul(value, big.NewRat(1, 2e8))
		a.key.Tolerance = tolerance.Abs(tolerance).String()
	}
	return a
}

// Within accepts every answer that is at most tolerance away.
func (a AnswerFigure) Within(tolerance float64) AnswerFigure {
	value, _, err := box.Fraction(tolerance)
	if err != nil || tolerance < 0 {
		a.err = fmt.Errorf("%v is not a tolerance", tolerance)
		return a
	}
	a.key.Tolerance, a.whole = value.String(), a.whole && tolerance == 0
	return a
}

// Slip answers one likely mistake, any [Number], with a remark of its own in place of the next hint.
func (a AnswerFigure) Slip(wrong any, remark string) AnswerFigure {
	value, _, err := box.Fraction(wrong)
	if err != nil {
		a.err = fmt.Errorf("the slip %q: %w", remark, err)
		return a
	}
	a.key.Slips = append(slices.Clip(a.key.Slips), box.Slip{Value: value.String(), Remark: remark})
	return a
}

// Explain sets a text that appears with the right answer.
func (a AnswerFigure) Explain(text string) AnswerFigure {
	a.key.Explanation = text
	return a
}

// HTML returns the box as a self-contained piece of HTML, or says why it cannot be made.
func (a AnswerFigure) HTML() (string, error) {
	if a.err == nil && a.key.Want == "" {
		a.err = errors.New("an answer box comes from charts.Answer")
	}
	if a.err != nil {
		return "", failure(a.question, a.err)
	}
	return page.RenderBox("answer", a.question, map[string]any{"question": a.question, "whole": a.whole}, a.key)
}

// String gives the question, and not the answer.
func (a AnswerFigure) String() string {
	return a.question + " (A box that checks your answer.)"
}
