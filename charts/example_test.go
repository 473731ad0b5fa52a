package charts_test

import (
	"fmt"
	"math"
	"math/big"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/takeaway/takeaway/charts"
)

// show stands in for display.Show, and prints what that does outside a notebook.
func show(figure interface{ HTML() (string, error) }) {
	if _, err := figure.HTML(); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(figure)
}

// takeOneOrTwo gives the moves of a small game: take one or two coins.
func takeOneOrTwo(n int) []int { return []int{n - 1, n - 2}[:min(n, 2)] }

func ExamplePlot() {
	show(charts.Plot("Triangular numbers", "n", "dots",
		charts.Line("n²/2", charts.Curve(1, 100, func(n float64) float64 { return n * n / 2 })).Dashed(),
		charts.Scatter("exact", charts.Each(1, 100, func(n int) int { return n * (n + 1) / 2 })),
		charts.Mark("5050", 100, 5050)).LogX().LogY())
	// Output: Triangular numbers (a plot of dots against n, showing n²/2; exact; 5050).
}

func ExamplePolygon() {
	show(charts.Plot("Area 1", "x", "y",
		charts.Scatter("", charts.Lattice(5, 3, nil)).Faint(),
		charts.Polygon("parallelogram", charts.Pairs([][2]int{{0, 0}, {2, 1}, {5, 3}, {3, 2}})).Labelled()).Equal())
	// Output: Area 1 (a plot of y against x, showing parallelogram).
}

func ExampleHeatMap() {
	show(charts.HeatMap("Nim", "a", "b", 15, 15, func(a, b int) int { return a ^ b }).Values("nim-sum").Highlight("lost", 0))
	// Output: Nim (a heat map of the nim-sum for each a and b).
}

func ExampleTree() {
	show(charts.Tree("Every game", 4, 4, takeOneOrTwo).Edge(func(from, to int) string { return fmt.Sprint("take ", from-to) }))
	// Output: Every game (a tree of 12 nodes from 4).
}

func ExampleSlider() {
	show(charts.Slider("k", 1, 5, func(k int) charts.PlotFigure {
		wave := func(x float64) float64 { return math.Sin(float64(k) * x) }
		return charts.Plot(fmt.Sprintf("sin %dx", k), "x", "y", charts.Line("", charts.Curve(0, math.Pi, wave)))
	}))
	// Output: A slider for k from 1 to 5. At 1 it shows: sin 1x (a plot of y against x).
}

func ExampleBoard() {
	show(charts.Board("One or two", 10, takeOneOrTwo, func(n int) bool { return n%3 == 0 }).Piles("coins"))
	show(charts.Board("A wrong guess", 10, takeOneOrTwo, func(n int) bool { return n%2 == 0 }))
	// Output:
	// One or two (a board to play on, from 10).
	// charts: "A wrong guess": the lost function says that 2 is lost, but the move to 0, which is lost too, wins
}

func ExampleRobots() {
	show(charts.Robots("One or two", 10, takeOneOrTwo))
	// Output: One or two (two robots that play at random, with their average number of turns).
}

func ExampleAnswer() {
	show(charts.Answer("What is 1/2 + 1/3?", big.NewRat(5, 6), "Write both in sixths.").Slip(big.NewRat(2, 5), "Denominators do not add."))
	// Output: What is 1/2 + 1/3? (A box that checks your answer.)
}

func ExampleECharts() {
	pie := echarts.NewPie().SetGlobalOptions(echarts.WithTitleOpts(opts.Title{Title: "Winners"}))
	show(charts.ECharts(pie.AddSeries("starts", []opts.PieData{{Name: "first", Value: 2}, {Name: "second", Value: 1}})))
	// Output: Winners (a pie chart).
}
