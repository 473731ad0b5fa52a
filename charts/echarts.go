package charts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"path"
	"reflect"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/takeaway/takeaway/charts/internal/page"
)

var customRuntime = page.Runtime{Bundle: "custom", ECharts: true}

// A Chart is any chart of go-echarts, such as its NewBar and NewPie return.
type Chart interface {
	Type() string
	Validate()
	JSON() map[string]any
	GetAssets() opts.Assets
}

// What go-echarts gives a chart whose maker has not chosen.
const (
	defaultHeight = "500px"
	defaultTheme  = "white"
)

var defaultColors = []string{"#5470c6", "#91cc75", "#fac858", "#ee6666", "#73c0de", "#3ba272", "#fc8452", "#9a60b4", "#ea7ccc"}

// An EChartsFigure is a chart, or a page of charts, that was built with go-echarts. [ECharts] and
// [EChartsPage] make one.
type EChartsFigure struct {
	title, what string
	spec        echartsSpec
	err         error
}

type echartsSpec struct {
	Charts  []chartSpec `json:"charts"`
	Scripts []string    `json:"scripts,omitempty"` // addresses of extensions and maps, without which nothing is drawn
	Themes  []string    `json:"themes,omitempty"`  // addresses too
}

type chartSpec struct {
	ID        string           `json:"id"`
	Title     string           `json:"title"`
	Option    json.RawMessage  `json:"option"`
	Height    string           `json:"height"`
	Theme     string           `json:"theme"`
	Renderer  string           `json:"renderer"`
	Listeners []event.Listener `json:"listeners,omitempty"`
	Functions []types.FuncStr  `json:"functions,omitempty"`
	Notes     []string         `json:"notes,omitempty"`
}

// ECharts shows a chart that was built with go-echarts, as it is at this call.
// The chart fills the width, follows the theme and takes the palette unless it has its own.
// Its JavaScript runs as on go-echarts' own page: in one scope, with goecharts_ID and option_ID.
//
// Maps, 3D, liquid and word-cloud charts load their extensions from go-echarts' host, so they need the
// network. So does a named theme, but without it the chart is drawn in ours.
//
// Both packages are named charts, so import go-echarts' under another name:
//
//	import echarts "github.com/go-echarts/go-echarts/v2/charts"
func ECharts(chart Chart) EChartsFigure {
	f := EChartsFigure{title: "go-echarts chart"}
	f.err = f.add(chart)
	return f
}

// EChartsPage is [ECharts] for a page of charts, whose scripts share one scope.
func EChartsPage(page *components.Page) EChartsFigure {
	f := EChartsFigure{title: "go-echarts page"}
	if page == nil {
		f.err = errors.New("the page is nil")
		return f
	}
	var titles []string
	for _, one := range page.Charts {
		if f.err = f.add(one); f.err != nil {
			return f
		}
		titles = append(titles, f.String())
	}
	f.addScripts(page.CustomizedJSAssets.Values)
	f.title, f.what = cmp.Or(page.PageTitle, "Untitled"), "a page of "+plural(len(titles), "chart")+": "+strings.Join(titles, " ")
	return f
}

// add puts a chart at the end, and gives the figure its title.
func (f *EChartsFigure) add(v any) (err error) {
	chart, ok := v.(Chart)
	base := configuration(v)
	if !ok || base == nil {
		return errors.New("the chart is nil, or not one of go-echarts")
	}
	chart.Validate()
	f.title, f.what = cmp.Or(base.Title.Title, "Untitled"), fmt.Sprintf("a %s chart", chart.Type())
	spec := chartSpec{
		ID: base.ChartID, Title: f.title, Height: base.Initialization.Height, Theme: base.Initialization.Theme, Renderer: base.Initialization.Renderer,
		Listeners: slices.Clone(base.EventListeners), Functions: slices.Clone(base.JSFunctions.Fns),
	}
	assets := chart.GetAssets()
	f.addScripts(slices.Concat(assets.JSAssets.Values, assets.CustomizedJSAssets.Values))
	option := chart.JSON()
	if slices.Equal(base.Colors, defaultColors) {
		delete(option, "color") // ours replace them
	}
	spec.Option, spec.Notes, err = encodeOption(option)
	f.spec.Charts = append(f.spec.Charts, spec)
	return err
}

func (f *EChartsFigure) addScripts(addresses []string) {
	for _, address := range addresses {
		list := &f.spec.Scripts
		if path.Base(path.Dir(address)) == "themes" {
			list = &f.spec.Themes
		}
		if path.Base(address) != opts.EchartsJS && !slices.Contains(*list, address) {
			*list = append(*list, address)
		}
	}
}

// configuration returns the part that every go-echarts chart embeds, or nil.
func configuration(chart any) *echarts.BaseConfiguration {
	v := reflect.Indirect(reflect.ValueOf(chart))
	if v.Kind() != reflect.Struct {
		return nil
	}
	field := v.FieldByName("BaseConfiguration")
	if !field.CanAddr() {
		return nil
	}
	base, _ := field.Addr().Interface().(*echarts.BaseConfiguration)
	return base
}

// encodeOption returns the chart's option as JSON that a browser reads without loss, and notes on
// what had to be left out.
func encodeOption(option map[string]any) (json.RawMessage, []string, error) {
	encoded, err := json.Marshal(option)
	if unsupported := (*json.UnsupportedValueError)(nil); errors.As(err, &unsupported) {
		return nil, nil, fmt.Errorf(`the chart holds %s, which go-echarts cannot draw: give "-" as the value to leave a gap`, unsupported.Str)
	} else if err != nil {
		return nil, nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(string(encoded)))
	decoder.UseNumber()
	var plain map[string]any
	if err := decoder.Decode(&plain); err != nil {
		return nil, nil, err
	}
	var s scene
	empty := plain["dataset"] == nil && plain["geo"] == nil
	for _, item := range list(plain["series"]) {
		one := object(item)
		empty = empty && len(list(one["data"])) == 0 && one["map"] == nil
		name, _ := one["name"].(string)
		s.noteOmitted(name, "point", map[string]int{notPositive: dropFromLogAxes(plain, one)})
	}
	if empty {
		return nil, nil, errNoData
	}
	encoded, err = json.Marshal(quoteLargeIntegers(plain))
	return encoded, s.notes, err
}

// dropFromLogAxes blanks the points of a series that would collapse a log axis, and counts them.
func dropFromLogAxes(option, series map[string]any) (dropped int) {
	var log [2]bool
	for i, name := range []string{"xAxis", "yAxis"} {
		index, _ := series[name+"Index"].(json.Number)
		n, _ := index.Int64()
		axes := list(option[name])
		log[i] = 0 <= n && n < int64(len(axes)) && object(axes[n])["type"] == "log"
	}
	data := list(series["data"])
	for i, item := range data {
		if value, ok := object(item)["value"]; ok {
			item = value
		}
		xy := list(item)
		if len(xy) < 2 { // a lone value lies along whichever axis is not the categories
			xy = []any{item, item}
		}
		if log[0] && atMostZero(xy[0]) || log[1] && atMostZero(xy[1]) {
			data[i] = "-"
			dropped++
		}
	}
	return dropped
}

func atMostZero(v any) bool {
	n, _ := v.(json.Number)
	value, err := n.Float64()
	return err == nil && value <= 0
}

// quoteLargeIntegers turns the integers that a browser would round into strings, which ECharts draws
// as numbers and the tooltip shows exactly.
func quoteLargeIntegers(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for key, item := range v {
			v[key] = quoteLargeIntegers(item)
		}
	case []any:
		for i, item := range v {
			v[i] = quoteLargeIntegers(item)
		}
	case json.Number:
		if value, _ := v.Float64(); (value >= 1<<53 || value <= -1<<53) && !strings.ContainsAny(v.String(), ".eE") {
			return v.String()
		}
	}
	return v
}

func list(v any) []any {
	items, _ := v.([]any)
	return items
}

func object(v any) map[string]any {
	fields, _ := v.(map[string]any)
	return fields
}

// HTML returns the chart as a piece of HTML, or says why it cannot be drawn.
func (f EChartsFigure) HTML() (string, error) {
	if f.err == nil && len(f.spec.Charts) == 0 {
		f.err = errNoData
	}
	if f.err != nil {
		return "", failure(f.title, f.err)
	}
	figure, err := render(customRuntime, "echarts", f.title, f.String(), f.spec)
	if needs := slices.Concat(f.spec.Scripts, f.spec.Themes); err == nil && len(needs) > 0 {
		// Export reads this, to warn that a report will lack them.
		figure += `<span hidden data-takeaway-needs="` + html.EscapeString(strings.Join(needs, " ")) + `"></span>`
	}
	return figure, err
}

// String says what the chart is.
func (f EChartsFigure) String() string { return describe(f.title, f.what, "") }
