package lessontest

var autoNimLesson = lesson{
	name: "04-auto-nim",
	prints: []string{
		"The least x with E(x) > 10 is 12367", "E(12366) = 9.999962", "E(12367) = 10.000043", "x = 12366.968",
		"15092688622113788323693563264538101449859497",
	},
	refutes: []string{"rounding exp(T − γ) in float64 gives the threshold"},
	charts:  []string{"E(x) follows ln x + γ", "The gap is almost exactly 1/(2x)"},
	boxes:   []string{"363/140", "12367", "83", "137/360", "4550", "17/36"},
}
