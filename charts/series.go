package charts

import (
	"cmp"
	"math"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
)

// A series is a layer, a group of cells or a group of nodes, with what the browser needs to fit it to
// the width and to read it.
type series struct {
	Role role   `json:"role"`
	Name string `json:"name,omitempty"`
	style
	Ordered bool `json:"ordered,omitempty"` // a line that runs from left to right
	Even    bool `json:"even,omitempty"`    // and in equal steps, which ECharts' sampling assumes
	own     []userOptions
	data    [][]any // x, y, and then what the role adds: exact texts, a value, a label
}

// inLegend reports whether the series has an entry. The names of marks stand beside them instead.
func (s series) inLegend() bool {
	switch s.Role {
	case roleMark, roleArrow, roleHLine, roleVLine:
		return false
	}
	return s.Name != "" && (s.Role != roleCells || s.Color != "")
}

// color returns the series' colour, for the browser to look up in the theme.
func (s series) color() string {
	switch {
	case s.Role == roleHLine || s.Role == roleVLine:
		return cmp.Or(s.Color, "muted").css()
	case s.Faint:
		return cmp.Or(s.Color, Grey).css()
	}
	return cmp.Or(s.Color, "ink").css()
}

// symbol returns a shape for each colour, so that colour is never the only difference.
func (s series) symbol() string {
	return cmp.Or(map[Color]string{Orange: "diamond", Green: "rect", Purple: "triangle"}[s.Color], "circle")
}

// A legendEntry is an item of opts.Legend's Data.
type legendEntry struct {
	Name  string `json:"name"`
	Icon  string `json:"icon"`
	Color string `json:"color"`
}

func (s series) legendEntry() legendEntry {
	const square = "path://M2 0h6q2 0 2 2v6q0 2-2 2H2q-2 0-2-2V2q0-2 2-2z"
	icon := square
	switch {
	case s.Role == roleLine && s.Dashed:
		icon = "path://M0 0h6.5v3H0zM9.5 0H16v3H9.5z"
	case s.Role == roleLine:
		icon = "path://M0 0h16v3H0z"
	case s.Role == roleNodes && s.symbol() == "circle", s.Role == roleScatter && s.symbol() == "circle":
		icon = "circle"
	case s.Role == roleScatter && s.Color == Orange:
		icon = "path://M5 0l5 5-5 5-5-5z"
	case s.Role == roleScatter && s.Color == Purple:
		icon = "path://M5 0l5 10H0z"
	}
	return legendEntry{s.Name, icon, s.color()}
}

// option returns the go-echarts series, but for its data.
func (s series) option() echarts.SingleSeries {
	option := echarts.SingleSeries{Type: types.ChartLine, Color: s.color(), Symbol: s.symbol()}
	if s.inLegend() {
		option.Name = s.Name
	}
	line, fill := opts.LineStyle{Width: 2.25}, opts.ItemStyle{Opacity: opts.Float(1)}
	if s.Faint {
		line.Width, fill.Opacity = 1.25, opts.Float(0.55)
	}
	if s.Dashed {
		line.Type = "dashed"
	}
	option.ShowSymbol, option.LineStyle, option.ItemStyle = opts.Bool(s.Dots), &line, &fill
	switch s.Role {
	case roleLine:
		if s.steps {
			option.Step = "end"
		}
		option.MarkPoints = s.lonePoints()
	case rolePolygon: // the area under a closed line is its inside
		line.Width, option.AreaStyle = min(line.Width, 2), &opts.AreaStyle{Opacity: opts.Float(0.16)}
	case roleRegion:
		line.Opacity, option.AreaStyle = opts.Float(0), &opts.AreaStyle{Opacity: opts.Float(0.4)}
	case roleArrow:
		line.Width = min(line.Width, 2)
	case roleHLine, roleVLine:
		option.MarkLines = s.markLines()
	case roleScatter:
		option.Type, option.Large = types.ChartScatter, opts.Bool(true)
	case roleMark:
		option.Type, option.Symbol, option.SymbolSize = types.ChartScatter, "circle", 11
		fill = opts.ItemStyle{Opacity: opts.Float(1), BorderColor: paper.css(), BorderWidth: 2}
	case roleBars:
		option.Type, option.Large, option.BarGap, option.BarCategoryGap = types.ChartBar, opts.Bool(true), "8%", "22%"
		if s.Touching {
			option.BarCategoryGap = "4%"
		}
		option.Label = &opts.Label{Show: opts.Bool(s.Labelled), Position: "top"}
	case roleCells:
		option.Type = types.ChartHeatMap
	case roleEdges:
		line = opts.LineStyle{Color: Color("axis").css(), Width: 1.5}
	case roleWords, roleNodes: // their labels hide the dots
		option.Type, option.SymbolSize, option.Label = types.ChartScatter, 1, s.treeLabel()
	}
	return option
}

// treeLabel returns the look of a node, or of the words on an edge.
func (s series) treeLabel() *opts.Label {
	label := &opts.Label{Show: opts.Bool(true), Position: "inside", Color: Color("muted").css(), BackgroundColor: paper.css()}
	if s.Role == roleWords {
		return label
	}
	label.Color, label.BorderColor, label.BorderWidth, label.BorderRadius = Color("ink").css(), cmp.Or(s.Color, "axis").css(), 1.5, 13
	if label.BackgroundColor = Color("panel").css(); s.Color != "" {
		label.BackgroundColor = (s.Color + "-wash").css()
	}
	if s.symbol() != "circle" {
		label.BorderRadius = 4
	}
	return label
}

// markLines returns a reference line, in a casing that keeps its dashes visible over bars.
func (s series) markLines() *opts.MarkLines {
	lines := &opts.MarkLines{MarkLineStyle: opts.MarkLineStyle{
		Symbol: []string{"none", "none"}, Label: &opts.Label{Show: opts.Bool(false)},
		LineStyle: &opts.LineStyle{Color: s.color(), Width: 1.25},
	}}
	for _, datum := range s.data {
		along, at := "yAxis", datum[1]
		if s.Role == roleVLine {
			along, at = "xAxis", datum[0]
		}
		// go-echarts' items of a mark line take no style of their own.
		casing := map[string]any{"color": paper.css(), "width": 2.5, "type": []int{6, 4}}
		lines.Data = append(lines.Data,
			map[string]any{along: at, "lineStyle": casing, "label": opts.Label{Show: opts.Bool(false)}},
			map[string]any{along: at, "lineStyle": map[string]any{"type": []int{6, 4}}})
	}
	return lines
}

// lonePoints returns dots for the points between two gaps, which have no line to show them.
func (s series) lonePoints() *opts.MarkPoints {
	gap := func(i int) bool { return i < 0 || i >= len(s.data) || s.data[i][0] == nil }
	var dots []any
	for i, datum := range s.data {
		if !s.Dots && !gap(i) && gap(i-1) && gap(i+1) {
			dots = append(dots, opts.MarkPointNameCoordItem{Coordinate: datum[:2], Symbol: s.symbol(), SymbolSize: 7})
		}
	}
	if dots == nil {
		return nil
	}
	return &opts.MarkPoints{Data: dots}
}

// evenlySpaced reports whether xs rise in equal steps.
func evenlySpaced(xs []float64) bool {
	if len(xs) < 2 || !slices.IsSorted(xs) {
		return false
	}
	step := (xs[len(xs)-1] - xs[0]) / float64(len(xs)-1)
	for i, x := range xs {
		if math.Abs(x-xs[0]-float64(i)*step) >= step {
			return false
		}
	}
	return true
}
