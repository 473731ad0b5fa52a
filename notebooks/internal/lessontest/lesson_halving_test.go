package lessontest

var halvingLesson = lesson{
	name:   "03-halving",
	prints: []string{"L(1000) = 334", "up to a million: 333333", "The second player's share is 0.333…"},
	charts: []string{"The second player's share tends to 1/3", "Each doubling turns the outcome round"},
	boxes:  []string{"200", "1/3", "2048", "251", "90 909", "10"},
}
