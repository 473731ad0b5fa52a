package charts

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/takeaway/takeaway/charts/internal/page"
)

var answerRuntime = page.Runtime{Mount: "mountAnswer", Files: "box/reading box/answer"}

// maxAnswerBits is the size of about 10,000 digits, the most that the box reads.
const maxAnswerBits = 33_000

// An AnswerFigure is a question with a box for a number. [Answer] makes one.
type AnswerFigure struct {
	spec answerSpec
	err  error
}

// Numbers travel as exact fractions, "numerator/denominator".
type answerSpec struct {
	Question    string   `json:"question"`
	Want        string   `json:"want"`
	Tolerance   string   `json:"tolerance"`
	Hints       []string `json:"hints"`
	Slips       []slip   `json:"slips"`
	Explanation string   `json:"explanation"`
}

type slip struct {
	Value  string `json:"value"`
	Remark string `json:"remark"`
}

// Answer asks a question and checks the number that the reader types: 12367, 12 367, 12,367, 1/3,
// 0.25, 25%, 1e9 or 10^9. Each wrong answer brings the next hint. The box says how it read the number,
// and asks again where a form could mean two things.
//
// Integers and fractions are compared exactly, up to about 10,000 digits. A float with a fractional
// part is matched to nine digits, unless [AnswerFigure.Within] says otherwise. The answer is in the
// page's source, so the box is for practice and not for marking.
func Answer[N Number](question string, want N, hints ...string) AnswerFigure {
	a := AnswerFigure{spec: answerSpec{Question: question, Tolerance: "0/1", Hints: append([]string{}, hints...), Slips: []slip{}}}
	value, exact, err := fraction(want)
	if a.err = err; err != nil {
		return a
	}
	a.spec.Want = value.String()
	if !exact {
		tolerance := new(big.Rat).Mul(value, big.NewRat(1, 2e8))
		a.spec.Tolerance = tolerance.Abs(tolerance).String()
	}
	return a
}

// fraction returns the value of a [Number], a float being the shortest decimal that identifies it.
// exact is false for a float with a fractional part.
func fraction(n any) (value *big.Rat, exact bool, err error) {
	v := reflect.ValueOf(n)
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, false, errors.New("the number is nil")
	}
	text, float := "", false
	switch x := n.(type) {
	case *big.Int:
		value = new(big.Rat).SetInt(x)
	case *big.Rat:
		value = x
	case *big.Float:
		text, float = x.Text('g', -1), true
	default:
		switch {
		case v.CanInt():
			text = strconv.FormatInt(v.Int(), 10)
		case v.CanUint():
			text = strconv.FormatUint(v.Uint(), 10)
		case v.CanFloat():
			text, float = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), true
		default:
			return nil, false, fmt.Errorf("a %T is not a number", n)
		}
	}
	if value == nil {
		var ok bool
		if value, ok = new(big.Rat).SetString(text); !ok {
			return nil, false, fmt.Errorf("nobody can type the number %s", text)
		}
	}
	if value.Num().BitLen()+value.Denom().BitLen() > maxAnswerBits {
		return nil, false, errors.New("the number has more than the limit of about 10,000 digits")
	}
	return value, !float || value.IsInt(), nil
}

// Within accepts every answer that is at most tolerance away.
func (a AnswerFigure) Within(tolerance float64) AnswerFigure {
	value, _, err := fraction(tolerance)
	if err != nil || tolerance < 0 {
		a.err = fmt.Errorf("%v is not a tolerance", tolerance)
		return a
	}
	a.spec.Tolerance = value.String()
	return a
}

// Slip answers one likely mistake, any [Number], with a remark of its own in place of the next hint.
func (a AnswerFigure) Slip(wrong any, remark string) AnswerFigure {
	value, _, err := fraction(wrong)
	if err != nil {
		a.err = fmt.Errorf("the slip %q: %w", remark, err)
		return a
	}
	a.spec.Slips = append(slices.Clip(a.spec.Slips), slip{value.String(), remark})
	return a
}

// Explain sets a text that appears with the right answer.
func (a AnswerFigure) Explain(text string) AnswerFigure {
	a.spec.Explanation = text
	return a
}

// HTML returns the box as a self-contained piece of HTML, or says why it cannot be made.
func (a AnswerFigure) HTML() (string, error) {
	if a.err == nil && a.spec.Want == "" {
		a.err = errors.New("an answer box comes from charts.Answer")
	}
	if a.err != nil {
		return "", failure(a.spec.Question, a.err)
	}
	return render(answerRuntime, "answer", a.spec.Question, a.String(), a.spec)
}

// String gives the question, and not the answer.
func (a AnswerFigure) String() string {
	return a.spec.Question + " (A box that checks your answer.)"
}
