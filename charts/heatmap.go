package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A HeatFigure is a table of numbers drawn as shaded cells. [HeatMap] makes one.
type HeatFigure struct {
	title, caption string
	xLabel, yLabel string
	valueLabel     string
	rows           int
	values         []number // column by column
	highlights     []highlight
	own            []userOptions
	err            error
}

type highlight struct {
	name  string
	value float64
}

// HeatMap shades the cell (x, y) by f(x, y), for 0 ≤ x ≤ maxX and 0 ≤ y ≤ maxY, with (0, 0) at the
// bottom left. The values are written in the cells where they fit. A NaN leaves its cell empty. It
// holds up to 200,000 cells.
func HeatMap[X Integer, V Number](title, xLabel, yLabel string, maxX, maxY X, f func(x, y X) V) HeatFigure {
	h := HeatFigure{title: title, xLabel: xLabel, yLabel: yLabel, valueLabel: "value"}
	if f == nil {
		h.err = nilFunction("value")
		return h
	}
	columns, rows := count(0, maxX), count(0, maxY)
	if max(columns, 1)*max(rows, 1) > maxPoints {
		h.err = fmt.Errorf("%.0f by %.0f cells are more than the limit of %d", columns, rows, maxPoints)
		return h
	}
	h.rows = int(rows)
	for x := range int(columns) {
		for y := range h.rows {
			h.values = append(h.values, numberOf(f(X(x), X(y))))
		}
	}
	return h
}

// Values says what the numbers are, for the colour scale and the tooltip.
func (h HeatFigure) Values(label string) HeatFigure {
	h.valueLabel = label
	return h
}

// Highlight gives the cells that hold value a colour of their own, under name in the legend.
func (h HeatFigure) Highlight(name string, value float64) HeatFigure {
	h.highlights = append(slices.Clip(h.highlights), highlight{name, value})
	return h
}

// Caption sets a line of text under the map.
func (h HeatFigure) Caption(text string) HeatFigure {
	h.caption = text
	return h
}

// Options lays go-echarts' global options over the map's own, as [PlotFigure.Options] does.
func (h HeatFigure) Options(options ...echarts.GlobalOpts) HeatFigure {
	h.own = append(slices.Clip(h.own), globalOptions(options))
	return h
}

// HTML returns the map as a self-contained piece of HTML, or says why it cannot be drawn.
func (h HeatFigure) HTML() (string, error) { return drawingHTML(h, h.title) }

// String says what the map shows.
func (h HeatFigure) String() string {
	return describe(h.title, fmt.Sprintf("a heat map of the %s for each %s and %s", h.valueLabel, h.xLabel, h.yLabel), h.caption)
}

// highlightColors stand out from the blues of the scale.
var highlightColors = []Color{Orange, Green, Purple, Gold}

// colorScale shades the cells of a heat map by their third number.
func colorScale() opts.VisualMap {
	shades := []string{Color("shade-0").css(), Color("shade-1").css(), Color("shade-2").css(), Color("shade-3").css()}
	return opts.VisualMap{
		Type: "continuous", Dimension: "2", InRange: &opts.VisualMapInRange{Color: shades},
		Orient: "horizontal", Left: "center", Bottom: "0",
	}
}

func (h HeatFigure) scene() (scene, error) {
	s := scene{kind: "heatmap", title: h.title, caption: h.caption, own: h.own, empty: true}
	s.x, s.y = axis{label: h.xLabel, tight: true, cells: true}, axis{label: h.yLabel, tight: true, cells: true}
	if err := cmp.Or(h.err, checkOptions(h.own)); err != nil {
		return s, err
	}
	groups := make([][][]any, 1+len(h.highlights)) // the shaded cells, then each highlight's
	omitted := map[string]int{}
	for i, v := range h.values {
		x, y := i/h.rows, i%h.rows
		s.x.cover(float64(x))
		s.y.cover(float64(y))
		if !v.finite() {
			if !math.IsNaN(v.value) {
				omitted[notFinite]++
			}
			continue
		}
		group := 1 + slices.IndexFunc(h.highlights, func(l highlight) bool { return l.value == v.value })
		if group == 0 {
			s.shade.cover(v.value)
		}
		datum := []any{x, y, v.value}
		if v.text != "" {
			datum = append(datum, v.text)
		}
		groups[group] = append(groups[group], datum)
		s.empty = false
	}
	s.noteOmitted("", "cell", omitted)
	for i, data := range groups {
		one := series{Role: roleCells, Name: h.valueLabel, data: data}
		if i > 0 {
			one.Name, one.Color = h.highlights[i-1].name, highlightColors[(i-1)%len(highlightColors)]
		}
		s.series = append(s.series, one)
	}
	return s, nil
}
