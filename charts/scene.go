package charts

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/takeaway/takeaway/charts/internal/page"
)

// plotFiles are the scripts that draw a plot on a stage.
const plotFiles = "library scale labels series plot inspect stage"

var drawingRuntime = page.Runtime{Mount: "mountDrawing", Files: plotFiles + " heatmap tree drawing", ECharts: true}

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
	empty          bool
}

// A series is a go-echarts series, with what the runtime needs to dress it for the width and theme.
type series struct {
	Role role `json:"role"`
	style
	Option echarts.SingleSeries `json:"option"`
}

// The frames and the distinct series of a drawing or a slider, as the runtime reads them.
type sceneSpec struct {
	Frames []frameSpec       `json:"frames"`
	Series []json.RawMessage `json:"series"`
	Slider *sliderSpec       `json:"slider,omitempty"`
}

type frameSpec struct {
	Kind    string     `json:"kind"`
	Title   string     `json:"title"`
	Caption string     `json:"caption,omitempty"`
	Notes   []string   `json:"notes,omitempty"`
	Equal   bool       `json:"equal,omitempty"`
	X       opts.XAxis `json:"x"`
	Y       opts.XAxis `json:"y"`
	Shade   [2]float64 `json:"shade"`
	Series  []int      `json:"series"` // indexes into sceneSpec.Series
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

// stage gives the scenes common axes and colours, and writes a series that several of them hold once.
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
	var spec sceneSpec
	colors := chooseColors(scenes)
	written := map[string]int{}
	for _, s := range scenes {
		if !refit {
			s.x.join(x)
			s.y.join(y)
		}
		if s.equal {
			s.x, s.y = s.x.atLeast(s.y.span()/3), s.y.atLeast(s.x.span()/5)
		}
		frame := frameSpec{
			Kind: s.kind, Title: s.title, Caption: s.caption, Notes: s.notes, Equal: s.equal,
			X: s.x.option(), Y: s.y.option(), Shade: [2]float64{shade.low, shade.high}, Series: []int{},
		}
		for _, one := range s.series {
			if one.Color == "" && takesColor(one) {
				one.Color = colors[one.Option.Name]
			}
			encoded, err := json.Marshal(one)
			if err != nil {
				return sceneSpec{}, err
			}
			index, ok := written[string(encoded)]
			if !ok {
				index = len(spec.Series)
				written[string(encoded)] = index
				spec.Series = append(spec.Series, encoded)
			}
			frame.Series = append(frame.Series, index)
		}
		spec.Frames = append(spec.Frames, frame)
	}
	return spec, nil
}

// takesColor reports whether a series gets a colour of the palette without asking for one.
func takesColor(s series) bool {
	switch s.Role {
	case roleLine, roleScatter, roleBars, rolePolygon:
		return !s.Faint
	}
	return s.Role == roleNodes && s.Option.Name != ""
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
			if s.Option.Name != "" {
				colors[s.Option.Name] = s.Color
			}
		}
	}
	for _, s := range all {
		if s.Color == "" && takesColor(s) && colors[s.Option.Name] == "" {
			if len(free) == 0 {
				free = palette
			}
			colors[s.Option.Name], free = free[0], free[1:]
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
		n += len(one.Option.Data.([][]any))
	}
	return n
}
