package lessontest

var startLesson = lesson{
	name:   "00-start",
	prints: []string{"6 × 7 = 42", "From 10 you can leave [9 8 7]"},
	charts: []string{"Lost piles for takes up to 3"},
	whatIf: map[string]string{
		"10_000": "From 10000 you lose",
		"7":      "take 3 and leave 4",
	},
	questions: []box{
		{kind: "answer", wrong: "3", right: "2"},
		{kind: "rule", wrong: "n is even", reply: "2", right: "n is a multiple of 4"},
		{kind: "order", wrong: "The pattern\nHence", reply: "trying to prove", right: "From any\nNo move\nSo once\nHence"},
		{kind: "formula", wrong: "n/3", reply: "whole number", right: "(n - n mod 3)/3"},

		{kind: "answer", wrong: "4", right: "2"},
		{kind: "answer", wrong: "2", right: "3"},
		{kind: "rule", wrong: "n mod 7 = 0", reply: "2", right: "n mod 7 in {0, 2}"},
	},
}
