package ask

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// once is the cases of a question that has no variables.
var once = [][0]int{{}}

// Steps asks for a derivation from the expression start, a line at a time. Each line must equal the
// one above it for every value of the variable from first to last.
//
// The goal is not shown, so the question should say in words what to aim for. A line reaches it if it
// is the goal, or a form given to [Question.Also], with its terms and factors in any order. Sound work
// that stops elsewhere is called close.
func Steps(question, variable string, first, last int, start, goal string) Question {
	cases, err := span(first, last, maxCases)
	return StepsOver(question, variable, cases, start, goal).blame(err)
}

// StepsOver is [Steps] for any cases and several variables, as in [FormulaOver].
func StepsOver[P any](question, variables string, cases []P, start, goal string) Question {
	return derivation("steps", question, variables, cases, start, goal)
}

func derivation[P any](kind, question, variables string, cases []P, start, goal string) Question {
	q, _ := over(kind, question, variables, cases)
	q.spec.Start, q.key.Goal = start, goal
	if strings.TrimSpace(start) == "" || strings.TrimSpace(goal) == "" || start == goal {
		q.fail(errors.New("it needs a start, and a goal that differs from it"))
	}
	return q
}

// Chain asks for a chain of equalities and inequalities from the expression start to a bound, such as
// "< 10" or ">= ax". A false step is answered with a counterexample. The chain is finished when its
// last line has the bound's value, and for < or > one step is strict.
func Chain(question, start, bound string) Question {
	return ChainOver(question, "", once, start, bound)
}

// ChainOver is [Chain] with variables and cases, as in [FormulaOver]. Each step must hold in all the cases.
func ChainOver[P any](question, variables string, cases []P, start, bound string) Question {
	bound = strings.NewReplacer("<=", "≤", ">=", "≥").Replace(strings.TrimSpace(bound))
	for _, relation := range []string{"<", "≤", ">", "≥"} {
		if goal, ok := strings.CutPrefix(bound, relation); ok {
			q := derivation("chain", question, variables, cases, start, strings.TrimSpace(goal))
			q.spec.Relation = relation
			return q
		}
	}
	return Question{kind: "chain", spec: spec{Question: question}, err: fmt.Errorf("the bound %q does not start with <, <=, > or >=", bound)}
}

// Solve asks for an equation to be solved for an unknown, a line at a time. The goal gives all its real
// solutions, as in "c = 2 or c = -1". A line is sound if it has just those, and the reply names the
// first that loses one or gains one. Any line in which the unknown stands alone finishes the question.
func Solve(question, unknown, start, goal string) Question {
	return SolveOver(question, unknown, "", once, start, goal)
}

// SolveOver is [Solve] for an equation with other variables, as in [FormulaOver].
func SolveOver[P any](question, unknown, variables string, cases []P, start, goal string) Question {
	q := derivation("solve", question, variables, cases, start, goal)
	q.declare(unknown)
	q.spec.Unknown = unknown
	return q
}

// Where limits the unknown of [Solve] by a condition, such as "c > 0". The box shows it.
func (q Question) Where(condition string) Question {
	q.only("Where", "solve")
	q.spec.Where = condition
	return q
}

// Also lists other forms of the goal that finish [Steps].
func (q Question) Also(forms ...string) Question {
	q.only("Also", "steps")
	q.key.Also = slices.Concat(q.key.Also, forms)
	return q
}

// Via makes a [Chain] pass through expressions, each in any form that has its value.
func (q Question) Via(stops ...string) Question {
	q.only("Via", "chain")
	q.key.Via = slices.Concat(q.key.Via, stops)
	return q
}

// RequireSteps asks for at least count different lines between the start and the goal of [Steps], a
// [Chain] or [Solve], so that a goal which the question states cannot just be copied. It needs a
// [Question.Model] that has them.
func (q Question) RequireSteps(count int) Question {
	q.only("RequireSteps", "steps", "chain", "solve")
	if count < 0 || count >= maxSteps {
		q.fail(fmt.Errorf("RequireSteps takes from 0 to %d steps, not %d", maxSteps-1, count))
	}
	q.spec.Steps = count
	return q
}

// maxSteps is the most lines that a box reads.
const maxSteps = 30
