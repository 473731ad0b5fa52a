package lessontest

var wythoffLesson = lesson{
	name: "01-wythoff",
	prints: []string{
		"Bob should put in 162 coins.", "By the formula: 162", "By searching the game: [162]", "(98, 159)   (100, 162)",
		"1618033988749894848204586834365638117720309179805762862135448622705260462818902449707207204189391138",
	},
	charts: []string{"The lost positions lie along two lines", "Grundy values"},
	boxes:  []string{"26", "162", "18", "618", "382", "12"},
}
