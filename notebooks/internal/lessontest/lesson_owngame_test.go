package lessontest

var ownGameLesson = lesson{
	name:    "05-your-own-game",
	prints:  []string{"Lost: [0 2 5 7 10 12 15 17 20 22 34 ", "fails at 11356", "A winning move:", "is a cycle"},
	refutes: []string{"no lost pile ends in 6"},
	charts:  []string{"Subtract a square: Grundy values", "Grundy values of the sum"},
	boxes:   []string{"2", "1", "3"},
}
