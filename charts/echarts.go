package charts

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/takeaway/takeaway/charts/internal/page"
)

var customRuntime = page.Runtime{Mount: "mountCustom", Files: "library custom", ECharts: true}

// A Chart is any chart of go-echarts, such as its NewBar and NewPie return.
type Chart interface {
	Type() string
	Validate()
	JSON() map[string]any
	GetAssets() opts.Assets
}

// An EChartsFigure is a chart that was built with go-echarts. [ECharts] makes one.
type EChartsFigure struct {
	title, what string
	spec        echartsSpec
	err         error
}

type echartsSpec struct {
	Title     string           `json:"title"`
	Option    json.RawMessage  `json:"option"`
	Height    string           `json:"height"`
	Theme     string           `json:"theme"`
	Renderer  string           `json:"renderer"`
	Scripts   []string         `json:"scripts,omitempty"` // addresses of extensions, maps and themes
	Listeners []event.Listener `json:"listeners,omitempty"`
	Functions []types.FuncStr  `json:"functions,omitempty"`
	Notes     []string         `json:"notes,omitempty"`
}

// ECharts shows a chart that was built with go-echarts, as it is at this call. The chart fills the
// width, follows the theme and takes the palette unless it has its own, and its JavaScript functions
// and event listeners run. Maps, named themes, 3D, liquid and word-cloud charts load their extensions
// from go-echarts' host, so they need the network; all others work offline.
//
// Both packages are named charts, so import go-echarts' under another name:
//
//	import echarts "github.com/go-echarts/go-echarts/v2/charts"
func ECharts(chart Chart) EChartsFigure {
	base := configuration(chart)
	if base == nil {
		return EChartsFigure{title: "go-echarts chart", err: errors.New("the chart is nil, or not one of go-echarts")}
	}
	chart.Validate()
	f := EChartsFigure{title: base.Title.Title, what: fmt.Sprintf("a %s chart", chart.Type())}
	if f.title == "" {
		f.title = "Untitled"
	}
	f.spec = echartsSpec{
		Title: f.title, Height: base.Initialization.Height, Theme: base.Initialization.Theme, Renderer: base.Initialization.Renderer,
		Listeners: slices.Clone(base.EventListeners), Functions: slices.Clone(base.JSFunctions.Fns),
	}
	assets := chart.GetAssets()
	for _, address := range slices.Concat(assets.JSAssets.Values, assets.CustomizedJSAssets.Values) {
		if path.Base(address) != opts.EchartsJS {
			f.spec.Scripts = append(f.spec.Scripts, address)
		}
	}
	option := chart.JSON()
	if slices.Equal(base.Colors, echarts.NewLine().Colors) {
		delete(option, "color") // go-echarts' default, which ours replaces
	}
	f.spec.Option, f.spec.Notes, f.err = encodeOption(option)
	return f
}

// configuration returns the part that every go-echarts chart embeds, or nil.
func configuration(chart Chart) *echarts.BaseConfiguration {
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
	if f.err == nil && f.spec.Option == nil {
		f.err = errNoData
	}
	if f.err != nil {
		return "", failure(f.title, f.err)
	}
	return render(customRuntime, "echarts", f.title, f.String(), f.spec)
}

// String says what the chart is.
func (f EChartsFigure) String() string { return describe(f.title, f.what, "") }
