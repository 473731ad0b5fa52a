package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// add puts a layer into the scene, and widens the axes to hold it.
func (s *scene) add(l Layer) error {
	list, err := s.place(l)
	if err != nil {
		return err
	}
	data := make([][]any, 0, len(list))
	var xs []float64
	omitted := map[string]int{}
	for _, p := range list {
		if p, err = s.read(l.role, p); err != nil {
			return err
		}
		if why := s.objection(l.role, p); why != "" {
			omitted[why]++
			if l.role == roleLine {
				data = append(data, []any{nil, nil}) // breaks the line
			}
			continue
		}
		if l.role != roleHLine {
			s.x.cover(p.x.value)
			s.x.fractional = s.x.fractional || !p.x.whole()
		}
		if l.role != roleVLine {
			s.y.cover(p.y.value)
			s.y.fractional = s.y.fractional || !p.y.whole()
		}
		s.empty = s.empty && (l.role == roleHLine || l.role == roleVLine)
		xs = append(xs, p.x.value)
		datum := []any{p.x.value, p.y.value}
		if p.x.text != "" || p.y.text != "" {
			datum = append(datum, p.x.text, p.y.text)
		}
		data = append(data, datum)
	}
	if len(omitted) > 0 && (l.role == rolePolygon || l.role == roleRegion || l.role == roleArrow) {
		data = data[:0] // with a corner missing it would be another shape
	}
	s.noteOmitted(l.name, "point", omitted)
	one := series{Role: l.role, Name: l.name, style: l.style, own: l.own, data: data}
	if l.role == roleLine {
		one.Ordered = slices.IsSorted(xs)
		one.Even = !s.x.log && !l.style.Dots && len(omitted) == 0 && evenlySpaced(xs)
	}
	if l.role == roleBars || s.x.names != nil {
		s.makeRoomForBars(xs, l.role == roleBars)
	}
	s.series = append(s.series, one)
	return nil
}

// place checks a layer and returns its points, with named ones moved to where the axis has their names.
func (s *scene) place(l Layer) ([]point, error) {
	if err := cmp.Or(l.points.err, l.style.Color.check(), checkOptions(l.own)); err != nil {
		return nil, err
	}
	switch {
	case l.role == "":
		return nil, errors.New("a layer comes from charts.Line, charts.Scatter and the like")
	case l.points.names != nil && s.x.log:
		return nil, errors.New("names cannot stand on a log axis")
	case l.points.names == nil:
		return l.points.along(s.x.log), nil
	}
	places := map[string]int{}
	for i, name := range s.x.names {
		places[name] = i
	}
	list := slices.Clone(l.points.list)
	for i, name := range l.points.names {
		if _, ok := places[name]; !ok {
			places[name] = len(s.x.names)
			s.x.names = append(s.x.names, name)
		}
		list[i].x = numberOf(places[name])
		s.x.cover(list[i].x.value)
	}
	return list, nil
}

// read returns a point as the axes have it. A reference line has only one coordinate.
func (s *scene) read(r role, p point) (_ point, err error) {
	if r != roleHLine {
		p.x, err = s.x.read(p.x)
	}
	if r != roleVLine && err == nil {
		p.y, err = s.y.read(p.y)
	}
	return p, err
}

// Why a point is not drawn.
const (
	notFinite   = "NaN, infinite or beyond 10^300"
	notPositive = "zero or negative on a log axis"
)

// objection says why p cannot be drawn, if it cannot.
func (s *scene) objection(r role, p point) string {
	switch {
	case !p.x.finite() || !p.y.finite():
		return notFinite
	case s.x.log && p.x.value <= 0 && r != roleHLine, s.y.log && p.y.value <= 0 && r != roleVLine:
		return notPositive
	}
	return ""
}

func (s *scene) noteOmitted(name, noun string, omitted map[string]int) {
	if name != "" {
		name = " of “" + name + "”"
	}
	for _, why := range []string{notFinite, notPositive} {
		if n := omitted[why]; n > 0 {
			s.notes = append(s.notes, fmt.Sprintf("Not drawn: %s%s (%s).", plural(n, noun), name, why))
		}
	}
}

// makeRoomForBars widens the x axis by half a bar at each end, and brings zero into the y axis.
func (s *scene) makeRoomForBars(xs []float64, fromZero bool) {
	if len(xs) == 0 {
		return
	}
	if fromZero && s.y.log {
		s.y.cover(max(s.y.low/2, math.SmallestNonzeroFloat64)) // the shortest bar needs some height
	} else if fromZero {
		s.y.cover(0)
	}
	if s.x.log {
		return
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)
	gap := math.Inf(1)
	for i := 1; i < len(xs); i++ {
		gap = min(gap, xs[i]-xs[i-1])
	}
	if len(xs) == 1 {
		gap = 1
	}
	s.x.cover(xs[0] - gap/2)
	s.x.cover(xs[len(xs)-1] + gap/2)
}
