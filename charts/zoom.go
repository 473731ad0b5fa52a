package charts

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// addZoom gives a chart its dataZoom and its toolbox.
//
// They act on a second, hidden pair of axes from 0 to 100, which zoom.js makes the visible ones follow.
// On a log axis itself, dataZoom takes its percentages of the values and not of the length, and rounds
// small ends to zero.
func addZoom(chart *echarts.RectChart) {
	hidden := opts.Bool(false)
	chart.ExtendXAxis(opts.XAxis{Show: hidden, Type: "value", Min: 0, Max: 100, GridIndex: 1})
	chart.ExtendYAxis(opts.YAxis{Show: hidden, Type: "value", Min: 0, Max: 100, GridIndex: 1})

	// A tool does what the key in its name does.
	tool := func(title, icon string) opts.ToolBoxFeatureUserDefined {
		return opts.ToolBoxFeatureUserDefined{Title: title, Icon: "path://" + icon}
	}
	const lens = "M11 11L16 16M1 6.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M4 6.5h5"
	chart.SetGlobalOptions(
		echarts.WithDataZoomOpts(opts.DataZoom{Type: "inside", XAxisIndex: 1}, opts.DataZoom{Type: "inside", YAxisIndex: 1}),
		echarts.WithToolboxOpts(opts.Toolbox{Feature: &opts.ToolBoxFeature{
			DataZoom: &opts.ToolBoxFeatureDataZoom{
				YAxisIndex: 1,
				Icon:       map[string]string{"back": "path://", "zoom": "path://M1 5V1h4M11 1h4v4M15 11v4h-4M5 15H1v-4"},
				Title:      map[string]string{"zoom": "Drag a box to zoom"},
			},
			UserDefined: map[string]opts.ToolBoxFeatureUserDefined{
				"my+": tool("Zoom in (+, Ctrl+wheel, pinch)", lens+"M6.5 4v5"),
				"my-": tool("Zoom out (−)", lens),
				"my0": tool("Show it all (0)", "M1 1v5h5M1.5 6A7 7 0 1 1 1.5 11"),
				"mys": tool("Save as a picture (s)", "M8 1v10M4 7l4 4l4-4M1 12v3h14v-3"),
			},
		}}))
}
