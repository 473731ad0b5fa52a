package lessontest

var autoNimLesson = lesson{
	name:   "04-auto-nim",
	puzzle: true,
	prints: []string{
		"The least x with E(x) > 10 is 12367", "E(12366) = 9.999962", "E(12367) = 10.000043", "c = 12366.968",
		"15092688622113788323693563264538101449859497",
	},
	refutes: []string{"rounded(34) gives"},
	charts: []string{
		"E(x) follows ln x + γ", "The sliver δ₁ lies between two triangles", "E(x) takes its time to reach 10",
		"E(x) passes 10 at x = 12367",
	},
	whatIf: map[string]string{
		"0.5": "at least 1\n",
		"5":   "at least 83\n",
		"20":  "at least 272400600\n",
		"40":  "at least 132159290357566703\n",
	},
	questions: []box{
		{kind: "formula", wrong: "1/2^(x-1)", reply: "At x = 3 yours gives 1/4", right: "x^-1"},
		{kind: "steps", wrong: "1 + (x E(x-1) - x - 1)/x", right: "1 + E(x-1) - (x-1)/x\n1/x + E(x-1)"},
		{kind: "steps", wrong: "E(x-1) + 1/x\nE(x-2) + 2/x", right: "E(x-1) + 1/x\nE(x-2) + 1/(x-1) + 1/x\n1/x + 1/(x-1) + ... + 1"},
		{kind: "formula", wrong: "1/(1-t)^2", reply: "t = ", right: "-1/(t - 1)"},
		{kind: "formula", wrong: "(1/x - 1/(x+1))/2", reply: "chord", right: "0.5/(x+1)²"},
		{kind: "chain", wrong: "> 1/(2x(x+1))", reply: "x = 1", right: "> 1/(2(x+1)^2) > 1/(2(x+1)(x+2))"},
		{kind: "answer", wrong: "12366", reply: "below 10", right: "12 367"},
		{kind: "chain", wrong: "< ln 12366 + gamma", reply: "9.999922", right: "< ln 12366 + γ + 1/24732\n< 9.99993 + 0.00005\n< 10"},
		{kind: "choice", wrong: "1", right: "3"},
		{kind: "order", wrong: "The robots", reply: "Moving first", right: "Let\nAt\nThen\nThese"},
		{kind: "formula", wrong: "1/x", reply: "first turn", right: "1/(1 + j)"},

		{kind: "answer", wrong: "138", reply: "gap", right: "137"},
		{kind: "formula", wrong: "E(x)/x", reply: "x = 2", right: "sum(j=1..x-1, 1/(j x))"},
		{kind: "formula", wrong: "2E(x)", reply: "x = 2", right: "E(x) + 1"},
		{kind: "prose"},
		{kind: "answer", wrong: "11/6", right: "1/4 + 2/9"},
	},
}
