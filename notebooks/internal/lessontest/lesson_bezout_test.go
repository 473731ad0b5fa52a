package lessontest

var bezoutLesson = lesson{
	name: "02-bezout",
	prints: []string{
		"H(4) = 5\nH(100) = 2043\nH(10^9) = 202642367520564145", "By our own recursion: 202642367520564145",
		"Counting the wins up to 10^14", "H(10^14) = 2026423672846771708949581053",
	},
	charts: []string{"H(N) grows like 2N²/π²", "The error, divided by N", "The two moves from (4, 7)"},
	boxes:  []string{"12", "914", "512", "45", "6,746,518,852"},
}
