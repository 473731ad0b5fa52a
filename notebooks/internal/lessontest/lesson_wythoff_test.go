package lessontest

var wythoffLesson = lesson{
	name:   "01-wythoff",
	puzzle: true,
	prints: []string{
		"Bob should put in 162 coins.", "By the formula: 162", "By searching the game: [162]", "(98, 159) (100, 162)]",
		"is 165580140 but float64 gives 165580141",
		"1618033988749894848204586834365638117720309179805762862135448622705260462818902449707207204189391138",
	},
	charts: []string{"The lost positions lie along two lines", "Grundy values"},
	whatIf: map[string]string{
		"1":                 "put in 2.",
		"150":               "put in 243.",
		"1_000_000_000_000": "put in 1618033988750.",
	},
	questions: []box{
		{kind: "answer", wrong: "25", reply: "(9, 15)", right: "26"},
		{kind: "choice", wrong: "1", reply: "no lost position", right: "3"},
		{kind: "choice", wrong: "3", reply: "do not know yet", right: "2"},
		{
			kind: "order", wrong: "Suppose\nLemma 1 makes $(x", reply: "but which?",
			right: "Suppose\nEach\nThat partner\nLemma 2 makes $(a_d, x)\nLemma 1 makes $(a_d\nEvery move",
		},
		{kind: "formula", wrong: "1 - 1/c", reply: "second expression", right: "1/(1+c)"},
		{kind: "solve", wrong: "c^2 = c - 1", reply: "loses a solution", right: "c^2 - c - 1 = 0\nc = phi"},
		{kind: "formula", wrong: "floor(1.6d)", reply: "d = 13", right: "⌊d(1 + √5)/2⌋"},
		{kind: "formula", wrong: "floor((n+1)/phi)", reply: "n = 1", right: "floor(n phi) - n"},
		{kind: "steps", wrong: "2n/(phi + phi^2)", right: "n(phi - 1) + n(2 - phi)\nn"},
		{kind: "answer", wrong: "100", reply: "everything at once", right: "162"},
		{kind: "rule", wrong: "z(n) = 0", reply: "3", right: "z(n) mod 2 = 0"},

		{kind: "answer", wrong: "7", right: "18"},
		{kind: "answer", wrong: "1618", reply: "final zeros", right: "618"},
		{kind: "formula", wrong: "floor(n/phi^2)", reply: "itself", right: "n - floor((n+1)/phi)"},
		{kind: "prose"},
		{kind: "answer", wrong: "11", right: "12"},
	},
}
