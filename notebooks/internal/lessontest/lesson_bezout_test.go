package lessontest

var bezoutLesson = lesson{
	name:   "02-bezout",
	puzzle: true,
	prints: []string{
		"H(4) = 5\nH(100) = 2043\nH(10^9) = 202642367520564145", "By our own recursion: 202642367520564145",
		"1 at (5, 7)", "H(10^14) = 2026423672846771708949581053",
	},
	charts: []string{
		"The two moves from (4, 7)", "H(N) grows like 2N²/π²", "H(N) all the way to a billion",
		"The first player's share settles on 2/3", "The error, divided by N",
	},
	whatIf: map[string]string{
		"2":   "H(2) = 1\n",
		"100": "H(100) = 2043\n",
	},
	questions: []box{
		{kind: "rule", wrong: "a is odd", reply: "(2, 1)", right: "a <= b and a mod 2 = 1 or b < a and b is odd"},
		{kind: "order", wrong: "Euclid gives\nThe point that", reply: "(2, 3)", right: "If\nHence\nEuclid gives\nSo\nThat one"},
		{kind: "chain", wrong: ">= bx", reply: "(2, 3, 1, 1)", right: "ay >= bx - 1 >= ax + x - 1 >= ax"},
		{kind: "choice", wrong: "3", reply: "x = 0", right: "4"},
		{kind: "choice", wrong: "2", reply: "5 and 8", right: "3"},
		{kind: "formula", wrong: "2n - 4m + 2", reply: "twice", right: "1 + 2(n - 2m)"},
		{kind: "formula", wrong: "floor(n²/4)", reply: "n = 3", right: "⌊(n² + n)/4⌋"},
		{
			kind: "formula", wrong: "W(N) - W(⌊N/3⌋) - W(⌊N/5⌋) - W(⌊N/7⌋) - W(⌊N/9⌋)", reply: "N = 18",
			right: "W(N) - W(⌊N/7⌋) - W(⌊N/5⌋) - W(⌊N/3⌋)",
		},
		{kind: "answer", wrong: "1/2", right: "2/3"},

		{kind: "answer", wrong: "87", reply: "other move", right: "914"},
		{kind: "prose"},
		{kind: "answer", wrong: "256", reply: "both count", right: "2^9"},
		{kind: "rule", wrong: "min(a, b) is odd", reply: "(1, 2)", right: "a + b is even"},
		{kind: "prose"},
		{kind: "answer", wrong: "6746518853", reply: "exact count", right: "6,746,518,852"},
	},
}
