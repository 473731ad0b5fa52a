package charts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
)

// A PlotFigure is layers over two axes. [Plot] makes one.
type PlotFigure struct {
	title, caption string
	x, y           axis
	equal          bool
	layers         []Layer
	own            []userOptions
}

// Plot draws layers over two labelled axes that fit them. It holds up to 200,000 points.
func Plot(title, xLabel, yLabel string, layers ...Layer) PlotFigure {
	return PlotFigure{title: title, x: axis{label: xLabel}, y: axis{label: yLabel}, layers: slices.Clone(layers)}
}

// With adds layers on top.
func (p PlotFigure) With(layers ...Layer) PlotFigure {
	p.layers = slices.Concat(p.layers, layers)
	return p
}

// Caption sets a line of text under the plot.
func (p PlotFigure) Caption(text string) PlotFigure {
	p.caption = text
	return p
}

// LogX makes the x axis logarithmic.
func (p PlotFigure) LogX() PlotFigure {
	p.x.log = true
	return p
}

// LogY makes the y axis logarithmic.
func (p PlotFigure) LogY() PlotFigure {
	p.y.log = true
	return p
}

// Equal makes a unit as long on one axis as on the other, so that shapes and slopes are true.
func (p PlotFigure) Equal() PlotFigure {
	p.equal = true
	return p
}

// XRange fixes the ends of the x axis. What lies outside is cut off.
func (p PlotFigure) XRange(low, high float64) PlotFigure {
	p.x = p.x.within(low, high)
	return p
}

// YRange fixes the ends of the y axis. What lies outside is cut off.
func (p PlotFigure) YRange(low, high float64) PlotFigure {
	p.y = p.y.within(low, high)
	return p
}

// Options lays go-echarts' global options over the plot's own: what they leave unset stays as it was.
//
//	plot.Options(echarts.WithYAxisOpts(opts.YAxis{Inverse: opts.Bool(true)}))
func (p PlotFigure) Options(options ...echarts.GlobalOpts) PlotFigure {
	p.own = append(slices.Clip(p.own), globalOptions(options))
	return p
}

// HTML returns the plot as a self-contained piece of HTML, or says why it cannot be drawn.
func (p PlotFigure) HTML() (string, error) { return drawingHTML(p, p.title) }

// String says what the plot shows.
func (p PlotFigure) String() string {
	var names []string
	for _, l := range p.layers {
		if l.name != "" && !slices.Contains(names, l.name) {
			names = append(names, l.name)
		}
	}
	what := fmt.Sprintf("a plot of %s against %s", p.y.label, p.x.label)
	if len(names) > 0 {
		what += ", showing " + strings.Join(names, "; ")
	}
	return describe(p.title, what, p.caption)
}

// describe is the text that stands in for a figure.
func describe(title, what, caption string) string {
	return strings.TrimSpace(fmt.Sprintf("%s (%s). %s", title, what, caption))
}

func (p PlotFigure) scene() (scene, error) {
	s := scene{kind: "plot", title: p.title, caption: p.caption, x: p.x, y: p.y, equal: p.equal, own: p.own, empty: true}
	if err := errors.Join(p.x.check("x"), p.y.check("y"), checkOptions(p.own)); err != nil {
		return s, err
	}
	if p.equal && p.x.log != p.y.log {
		return s, errors.New("equal units need both axes linear or both logarithmic")
	}
	total := 0
	for _, l := range p.layers {
		if total += len(l.points.list); total > maxPoints {
			return s, fmt.Errorf("the layers hold more than the limit of %d points", maxPoints)
		}
		if err := s.add(l); err != nil {
			return s, fmt.Errorf("layer %q: %w", l.name, err)
		}
	}
	return s, nil
}
