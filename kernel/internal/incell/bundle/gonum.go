package bundle

import (
	"io"
	"reflect"
	"strings"
)

// A gonumPlot is the method WriterTo(width, height vg.Length, format string) of a *plot.Plot.
// It is called by reflection, so that gonum is linked only into the cells that import it.
type gonumPlot struct{ writerTo reflect.Value }

func isGonumPlot(v reflect.Value) bool {
	t := reflect.Indirect(v).Type()
	return t.PkgPath() == "gonum.org/v1/plot" && t.Name() == "Plot"
}

func (gonumPlot) String() string { return "A gonum plot." }

func (p gonumPlot) svg() (string, error) {
	points := func(n float64) reflect.Value { return reflect.ValueOf(n).Convert(p.writerTo.Type().In(0)) }
	results := p.writerTo.Call([]reflect.Value{points(480), points(300), reflect.ValueOf("svg")})
	if err, failed := results[1].Interface().(error); failed {
		return "", err
	}
	var drawing strings.Builder
	_, err := results[0].Interface().(io.WriterTo).WriteTo(&drawing)
	return drawing.String(), err
}
