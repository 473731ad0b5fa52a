package charts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
)

// A Color is one of a colour-blind-safe palette, with a shade for the light theme and one for the dark.
type Color string

// The palette. Series take the first five in this order unless they are given a colour.
const (
	Blue   Color = "blue"
	Orange Color = "orange"
	Green  Color = "green"
	Purple Color = "purple"
	Gold   Color = "gold"
	Grey   Color = "grey"
)

var palette = []Color{Blue, Orange, Green, Purple, Gold}

// paper is the colour behind a figure.
const paper Color = "paper"

// css returns the name under which the theme holds the colour.
func (c Color) css() string { return "var(--takeaway-" + string(c) + ")" }

func (c Color) check() error {
	if c != "" && c != Grey && !slices.Contains(palette, c) {
		return fmt.Errorf("%q is not in the palette: use one of %v or grey", c, palette)
	}
	return nil
}

// A role says how a layer is drawn. The browser's runtime knows each by this name.
type role string

const (
	roleLine    role = "line"
	roleScatter role = "scatter"
	roleBars    role = "bars"
	rolePolygon role = "polygon"
	roleRegion  role = "region"
	roleArrow   role = "arrow"
	roleMark    role = "mark"
	roleHLine   role = "hline"
	roleVLine   role = "vline"
	roleCells   role = "cells"
	roleNodes   role = "nodes"
	roleEdges   role = "edges"
	roleWords   role = "words" // on edges
)

// A Layer is one thing drawn in a [Plot]: a series, a shape or a mark. Later layers lie on top. Series
// of one name share a colour and a legend entry, and a series with no name has no entry.
type Layer struct {
	role   role
	name   string
	points Points
	style  style
	own    []userOptions
}

type style struct {
	Color    Color `json:"color,omitempty"`
	Dashed   bool  `json:"-"`
	Dots     bool  `json:"dots,omitempty"`
	Faint    bool  `json:"faint,omitempty"`
	Labelled bool  `json:"labelled,omitempty"`
	steps    bool
	Touching bool `json:"touching,omitempty"` // of bars
}

// Line joins the points in their order.
func Line(name string, points Points) Layer {
	return Layer{role: roleLine, name: name, points: points}
}

// Steps is the [Line] that holds each y from its x up to the next x: a staircase.
func Steps(name string, points Points) Layer {
	return Layer{role: roleLine, name: name, points: points, style: style{steps: true}}
}

// Scatter draws a dot at each point.
func Scatter(name string, points Points) Layer {
	return Layer{role: roleScatter, name: name, points: points}
}

// Bars draws a bar up to each point. The bars of several layers stand side by side.
func Bars(name string, points Points) Layer {
	return Layer{role: roleBars, name: name, points: points, style: style{Touching: points.binned}}
}

// Polygon shades the polygon with the given corners.
func Polygon(name string, corners Points) Layer {
	return Layer{role: rolePolygon, name: name, points: corners}
}

// Between shades the region between two curves, whose points both run from left to right.
func Between(name string, upper, lower Points) Layer {
	around := func(there, back []point) []point {
		corners := slices.Concat(there, back)
		slices.Reverse(corners[len(there):])
		return corners
	}
	corners := Points{list: around(upper.list, lower.list), err: cmp.Or(upper.err, lower.err)}
	if upper.onLog != nil || lower.onLog != nil {
		corners.onLog = around(upper.along(true), lower.along(true))
	}
	if upper.names != nil || lower.names != nil {
		corners.err = errors.New("there is no region between named values")
	}
	return Layer{role: roleRegion, name: name, points: corners}
}

// Segment is the [Line] from (x1, y1) to (x2, y2).
func Segment[N Number](name string, x1, y1, x2, y2 N) Layer {
	return Line(name, XY([]N{x1, x2}, []N{y1, y2}))
}

// Arrow points from (x1, y1) to (x2, y2), with its label beside it.
func Arrow[N Number](label string, x1, y1, x2, y2 N) Layer {
	return Layer{role: roleArrow, name: label, points: XY([]N{x1, x2}, []N{y1, y2})}
}

// Mark singles out the point (x, y), with its label beside it.
func Mark[X, Y Coordinate](label string, x X, y Y) Layer {
	return Layer{role: roleMark, name: label, points: XY([]X{x}, []Y{y})}
}

// HLine is a dashed reference line across the plot at height y, with its label beside it.
func HLine[Y Coordinate](label string, y Y) Layer {
	return Layer{role: roleHLine, name: label, points: XY([]int{0}, []Y{y})}
}

// VLine is a dashed reference line up the plot at x, with its label beside it.
func VLine[X Coordinate](label string, x X) Layer {
	return Layer{role: roleVLine, name: label, points: XY([]X{x}, []int{0})}
}

// Color gives the layer a colour of the palette.
func (l Layer) Color(c Color) Layer {
	l.style.Color = c
	return l
}

// Dashed draws a line, arrow or polygon in dashes.
func (l Layer) Dashed() Layer {
	l.style.Dashed = true
	return l
}

// Dots adds a dot at each point of a line.
func (l Layer) Dots() Layer {
	l.style.Dots = true
	return l
}

// Faint makes the layer a background: thin, small, and grey unless it has a colour.
func (l Layer) Faint() Layer {
	l.style.Faint = true
	return l
}

// Labelled writes each point's coordinates beside it, or each bar's height above it, where there is room.
func (l Layer) Labelled() Layer {
	l.style.Labelled = true
	return l
}

// Options lays go-echarts' series options over the layer's own: what they leave unset stays as it was.
func (l Layer) Options(options ...echarts.SeriesOpts) Layer {
	l.own = append(slices.Clip(l.own), seriesOptions(options))
	return l
}
