package lessontest

var halvingLesson = lesson{
	name:   "03-halving",
	puzzle: true,
	prints: []string{"L(1000) = 334", "up to a million: 333333", "every one:    333333", "share is 0.333333333333"},
	charts: []string{"The second player's share tends to 1/3", "Each doubling turns the outcome round"},
	whatIf: map[string]string{
		"1":                     "first player wins, by writing 0.",
		"4097":                  "by writing 2048.",
		"1_000_000_000_000_000": "= 15, so the second player wins.",
	},
	questions: []box{
		{kind: "rule", wrong: "n mod 4 = 2", reply: "8", right: "n mod 16 in {2, 6, 8, 10, 14}"},
		{kind: "rule", wrong: "v(n) = 1 or v(n) = 3", reply: "32", right: "v(n) mod 2 = 1"},
		{kind: "order", wrong: "The moves\nSince $2k$", reply: "4 is even", right: "Doubling\nSo\nThe moves\nThat number\nMove there"},
		{kind: "formula", wrong: "1 - p - q", reply: "1", right: "max(1 - p, 1 - q)"},
		{kind: "choice", wrong: "3", reply: "Given line 2", right: "2"},
		{
			kind: "order", wrong: "The number\nSuppose that $f(2k - 1)\nThe second",
			right: "Suppose that $f(2k - 1)\nThe first\nSo\nThe second\nThe number\nBy induction",
		},
		{kind: "solve", wrong: "3S = 1 - 1/4^(m+1)", reply: "m = 1", right: "3S = 1 - 4^-m\nS = (4^m - 1)/(3·4^m)"},
		{kind: "choice", wrong: "3", reply: "at most", right: "5"},
		{kind: "formula", wrong: "floor(2^j/3)", reply: "j = 1", right: "round(2^j/3)"},

		{kind: "answer", wrong: "4096", reply: "factors 2", right: "2048"},
		{kind: "answer", wrong: "252", reply: "N = 0", right: "251"},
		{kind: "prose"},
		{kind: "formula", wrong: "1/(2t - 1)", reply: "t = 3", right: "(1/t)/(1 + 1/t)"},
		{kind: "rule", wrong: "n = 1", reply: "2", right: "n = 2^v(n)"},
		{kind: "prose"},
	},
}
