package lessontest

var startLesson = lesson{
	name:   "00-start",
	prints: []string{"6 × 7 = 42", "From 10 you can leave [9 8 7]"},
	charts: []string{"Lost piles for takes up to 3"},
	boxes:  []string{"2", "2", "3", "51"},
}
