// Package charts makes figures, sliders, game boards and answer boxes for notebooks. It knows no game.
//
// Each is one call, and a value that display.Show shows:
//
//	display.Show(charts.Plot("Squares", "n", "n²",
//		charts.Scatter("n²", charts.Each(1, 10, func(n int) int { return n * n })),
//		charts.HLine("50", 50)))
//
// [Plot], [Histogram], [HeatMap] and [Tree] draw; [Slider] steps through drawings; [ECharts] shows a
// chart built with go-echarts; [Board] and [Robots] play a game; [Answer] checks a number that the
// reader types. Package ask has more kinds of question.
//
// Every function that is passed in is called at once, in Go. The browser gets only the results, so a
// figure needs no running kernel and works in an exported page. Methods return a changed copy. Bad
// input is reported by the HTML method, and so by display.Show. All text is shown as text, never as
// markup or TeX.
package charts
