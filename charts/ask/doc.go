// Package ask puts questions under a notebook cell that answer a mistake with a counterexample.
//
// [Formula] asks for an expression, [Rule] for a condition, [Steps] for a derivation, [Chain] for a
// bound, [Solve] for the solving of an equation, [Order] for the order of a proof and [Choice] for a
// reason. Each returns a [Question], which display.Show shows.
// Go computes the truth as a table, and the browser compares what was typed with it, so a question
// needs no kernel once it is shown. Its texts may hold mathematics between dollar signs.
//
// [Check], [Holds] and [Try] test Go code against a claim, and print the first case that fails.
//
// docs/questions.md lists what a student can type, and the limits.
package ask
