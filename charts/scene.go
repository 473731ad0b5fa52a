package charts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/takeaway/takeaway/charts/internal/page"
)

var drawingRuntime = page.Runtime{Bundle: "drawing", ECharts: true}

// A Drawing is a [PlotFigure], a [HeatFigure] or a [TreeFigure]: what a [Slider] can step through.
type Drawing interface {
	HTML() (string, error)
	String() string
	scene() (scene, error)
}

// A scene is a drawing, checked and ready for the browser but for its colours and the ends of its
// axes, which all the frames of a slider share.
type scene struct {
	kind           string
	title, caption string
	notes          []string
	x, y           axis
	shade          axis // the values of a heat map
	equal          bool
	series         []series
	own            []userOptions
	empty          bool
}

// A sceneSpec is a drawing or a slider as the browser reads it. Each frame is a go-echarts chart, taken
// apart so that what several frames hold is written once.
type sceneSpec struct {
	Frames  []frameSpec `json:"frames"`
	Series  pool        `json:"series"`
	Columns pool        `json:"columns"` // of the series' data
	Slider  *sliderSpec `json:"slider,omitempty"`
}

type frameSpec struct {
	Kind      string            `json:"kind"`
	Title     string            `json:"title"`
	Caption   string            `json:"caption,omitempty"`
	Notes     []string          `json:"notes,omitempty"`
	Equal     bool              `json:"equal,omitempty"`
	Shade     [2]float64        `json:"shade"`
	Zooms     bool              `json:"zooms,omitempty"`
	Height    int               `json:"height,omitempty"`
	Listeners []event.Listener  `json:"listeners,omitempty"`
	Options   []json.RawMessage `json:"options"` // ours, and then the user's
	Series    []int             `json:"series"`  // indexes into sceneSpec.Series
}

type seriesSpec struct {
	series
	Options []any `json:"options"` // ours, and then the user's
	Columns []int `json:"columns"` // indexes into sceneSpec.Columns
}

// A pool is a list of distinct values, as JSON.
type pool struct {
	Values  []json.RawMessage `json:"values"`
	indexes map[string]int
	err     error
}

// add returns the index of v.
func (p *pool) add(v any) int {
	encoded, err := json.Marshal(v)
	p.err = cmp.Or(p.err, err)
	index, ok := p.indexes[string(encoded)]
	if !ok {
		if p.indexes == nil {
			p.indexes = map[string]int{}
		}
		index = len(p.Values)
		p.indexes[string(encoded)], p.Values = index, append(p.Values, encoded)
	}
	return index
}

var errNoData = errors.New("there is no data to draw")

// drawingHTML is the HTML method of every [Drawing].
func drawingHTML(d Drawing, title string) (string, error) {
	s, err := d.scene()
	if err != nil {
		return "", failure(title, err)
	}
	spec, err := stage([]scene{s}, false)
	if err != nil {
		return "", failure(title, err)
	}
	return render(drawingRuntime, s.kind, title, d.String(), spec)
}

// render returns the HTML of a figure, or an error that names it.
func render(runtime page.Runtime, kind, title, description string, spec any) (string, error) {
	html, err := page.Render(runtime, kind, description, spec)
	if err != nil {
		return "", failure(title, err)
	}
	return html, nil
}

func failure(title string, err error) error {
	return fmt.Errorf("charts: %q: %w", title, err)
}

// stage gives the scenes common colours, common axes unless each is to refit them, and a common legend.
func stage(scenes []scene, refit bool) (sceneSpec, error) {
	if !slices.ContainsFunc(scenes, func(s scene) bool { return !s.empty }) {
		if notes := scenes[0].notes; len(notes) > 0 {
			return sceneSpec{}, fmt.Errorf("%w. %s", errNoData, notes[0])
		}
		return sceneSpec{}, errNoData
	}
	var x, y, shade axis
	for _, s := range scenes {
		x.join(s.x)
		y.join(s.y)
		shade.join(s.shade)
	}
	colors := chooseColors(scenes)
	colored := func(one series) series {
		if one.Color == "" && takesColor(one) {
			one.Color = colors[one.Name]
		}
		return one
	}
	legend := []legendEntry{}
	listed := map[string]bool{}
	for _, s := range scenes {
		for _, one := range s.series {
			if one.inLegend() && !listed[one.Name] {
				legend, listed[one.Name] = append(legend, colored(one).legendEntry()), true
			}
		}
	}
	var spec sceneSpec
	for _, s := range scenes {
		if !refit {
			s.x.join(x)
			s.y.join(y)
		}
		if s.equal {
			s.x, s.y = s.x.atLeast(s.y.span()/3), s.y.atLeast(s.x.span()/5)
		}
		s.shade = shade
		frame, err := s.frame(legend)
		if err != nil {
			return sceneSpec{}, err
		}
		for _, one := range s.series {
			frame.Series = append(frame.Series, spec.add(colored(one)))
		}
		spec.Frames = append(spec.Frames, frame)
	}
	return spec, cmp.Or(spec.Series.err, spec.Columns.err)
}

// frame returns the scene as a go-echarts chart, but for its series.
func (s scene) frame(legend []legendEntry) (frameSpec, error) {
	frame := frameSpec{
		Kind: s.kind, Title: s.title, Caption: s.caption, Notes: s.notes, Equal: s.equal, Zooms: s.kind != "tree",
		Shade: [2]float64{s.shade.low, s.shade.high}, Options: make([]json.RawMessage, 1), Series: []int{},
	}
	for _, own := range s.own {
		frame.Options, frame.Listeners = append(frame.Options, own.option), append(frame.Listeners, own.listeners...)
		frame.Height, frame.Zooms = cmp.Or(own.height, frame.Height), frame.Zooms && !own.ownZoom
	}
	chart := newChart(echarts.WithXAxisOpts(s.x.xOption()), echarts.WithYAxisOpts(s.y.yOption()), echarts.WithLegendOpts(opts.Legend{Data: legend}))
	if s.kind == "heatmap" {
		chart.SetGlobalOptions(echarts.WithVisualMapOpts(colorScale()))
	}
	if frame.Zooms {
		addZoom(chart)
	}
	var err error
	frame.Options[0], err = optionOf(chart)
	return frame, err
}

// add returns the index of a series. Its data go column by column, since frames mostly share their xs.
func (spec *sceneSpec) add(s series) int {
	columns := [][]any{make([]any, len(s.data))}
	for row, datum := range s.data {
		for i, v := range datum {
			if i == len(columns) {
				columns = append(columns, make([]any, len(s.data)))
			}
			columns[i][row] = v
		}
	}
	one := seriesSpec{series: s, Options: []any{s.option()}}
	for _, own := range s.own {
		one.Options = append(one.Options, own.option)
	}
	for _, column := range columns {
		one.Columns = append(one.Columns, spec.Columns.add(column))
	}
	return spec.Series.add(one)
}

// takesColor reports whether a series gets a colour of the palette without asking for one.
func takesColor(s series) bool {
	switch s.Role {
	case roleLine, roleScatter, roleBars, rolePolygon, roleRegion:
		return !s.Faint
	}
	return s.Role == roleNodes && s.Name != ""
}

// chooseColors gives each series name the colour that was asked for under that name, or else the next
// that nobody asked for.
func chooseColors(scenes []scene) map[string]Color {
	var all []series
	for _, s := range scenes {
		all = append(all, s.series...)
	}
	colors := map[string]Color{}
	free := slices.Clone(palette)
	for _, s := range all {
		if s.Color != "" && takesColor(s) {
			free = slices.DeleteFunc(free, func(c Color) bool { return c == s.Color })
			if s.Name != "" {
				colors[s.Name] = s.Color
			}
		}
	}
	for _, s := range all {
		if s.Color == "" && takesColor(s) && colors[s.Name] == "" {
			if len(free) == 0 {
				free = palette
			}
			colors[s.Name], free = free[0], free[1:]
		}
	}
	return colors
}

// plural writes a count with its noun.
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// size returns how many points, cells, nodes and edges the scene holds.
func (s scene) size() int {
	n := 0
	for _, one := range s.series {
		n += len(one.data)
	}
	return n
}
