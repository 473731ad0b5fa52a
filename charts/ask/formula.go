package ask

import (
	"slices"
	"strings"
)

// Formula asks for an expression in one variable. Any that equals value(x) for each x from first to
// last is right. A wrong one is shown the smallest case that fails: "At x = 3 yours gives 1/4, and it
// is 1/3." There may be 5,000 cases.
func Formula[N Number](question, variable string, first, last int, value func(int) N) Question {
	cases, err := span(first, last, maxCases)
	return FormulaOver(question, variable, cases, value).blame(err)
}

// FormulaOver is [Formula] for any cases and several variables, such as "a b". A case is an integer,
// a *big.Rat, or a struct or array with one of those for each variable.
func FormulaOver[P any, N Number](question, variables string, cases []P, value func(P) N) Question {
	q, cases := over("formula", question, variables, cases)
	values, err := tabulate(cases, value)
	q.key.Values = values
	q.fail(err)
	return q
}

// blame puts the cause, if there is one, in place of the errors that followed from it.
func (q Question) blame(cause error) Question {
	if cause != nil {
		q.err = cause
	}
	return q
}

// Rule asks for a condition, such as "min(a, b) is odd", that is true in just those cases where holds
// is. Variables and cases are as in [FormulaOver]. A wrong rule is shown the smallest case that fails,
// and a picture of where it agrees.
//
// If the question ends in "won?" or "lost?", the reply is "At (4, 7) you say won; it is lost."
// [Question.Words] sets other words.
func Rule[P any](question, variables string, cases []P, holds func(P) bool) Question {
	q, cases := over("rule", question, variables, cases)
	truth := make([]byte, len(cases))
	for i, c := range cases {
		if truth[i] = '0'; holds(c) {
			truth[i] = '1'
		}
	}
	q.key.Holds, q.spec.Words = string(truth), wordsOf(question)
	return q
}

// wordsOf returns what a question calls the cases where its rule holds, and the others.
func wordsOf(question string) []string {
	has := func(word string) bool { return strings.Contains(strings.ToLower(question), word) }
	switch {
	case slices.ContainsFunc([]string{"not ", "never ", "n't ", "n’t "}, has):
	case has(" won?"):
		return []string{"won", "lost"}
	case has(" lost?"):
		return []string{"lost", "won"}
	}
	return []string{"true", "false"}
}

// Words sets what a [Rule] calls a case where it holds, and one where it does not.
func (q Question) Words(holds, fails string) Question {
	q.only("Words", "rule")
	q.spec.Words = []string{holds, fails}
	return q
}
