package charts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// newChart returns a go-echarts chart with a pair of axes and the given options.
//
// It does without echarts.NewLine and its kin, here and everywhere in this package. They bring in
// html/template, which finds methods by name, so that the linker has to keep every method of a cell.
func newChart(options ...echarts.GlobalOpts) *echarts.RectChart {
	chart := new(echarts.RectChart)
	chart.InitAssets()
	chart.ExtendXAxis(opts.XAxis{})
	chart.ExtendYAxis(opts.YAxis{})
	return chart.SetGlobalOptions(options...)
}

// optionOf returns the ECharts option of a chart from newChart.
func optionOf(chart *echarts.RectChart) (json.RawMessage, error) {
	option := chart.JSON()
	option["xAxis"], option["yAxis"], option["color"] = chart.XAxisList, chart.YAxisList, chart.Colors
	return json.Marshal(option)
}

// userOptions are the go-echarts options of one call of an Options method. Each of those replaces a whole
// component, so they are set on a blank chart, and the browser lays that over ours field by field.
type userOptions struct {
	option    json.RawMessage
	height    int  // inside the axes
	ownZoom   bool // it has a zoom, or axes where ours would go
	listeners []event.Listener
	err       error
}

func globalOptions(options []echarts.GlobalOpts) userOptions {
	for _, option := range options {
		if option == nil {
			return userOptions{err: nilFunction("option")}
		}
	}
	chart := newChart(options...)
	own := userOptions{listeners: chart.EventListeners, ownZoom: len(chart.DataZoomList) > 0 || max(len(chart.XAxisList), len(chart.YAxisList), len(chart.GridList)) > 1}
	own.option, own.err = optionOf(chart)
	if height := chart.Initialization.Height; height != "" && height != defaultHeight {
		if _, err := fmt.Sscanf(height, "%dpx", &own.height); err != nil || own.height < 1 {
			own.err = fmt.Errorf(`the height %q is not a number of pixels, such as "300px"`, height)
		}
	}
	if cmp.Or(chart.Theme, defaultTheme) != defaultTheme {
		own.err = errors.New("it follows the page's theme and takes no other: give it colours with WithColorsOpts")
	}
	return own
}

func seriesOptions(options []echarts.SeriesOpts) (own userOptions) {
	var series echarts.SingleSeries
	for _, option := range options {
		if option == nil {
			return userOptions{err: nilFunction("option")}
		}
		option(&series)
	}
	own.option, own.err = json.Marshal(series)
	return own
}

func checkOptions(own []userOptions) error {
	for _, one := range own {
		if one.err != nil {
			return one.err
		}
	}
	return nil
}
