package charts

import (
	"fmt"
)

// A slider's limits. The points of all frames count together, even those that frames share.
const (
	maxFrames       = 1000
	maxSliderPoints = 10 * maxPoints
)

// A SliderFigure shows one of several drawings at a time. [Slider] makes one.
type SliderFigure struct {
	label       string
	first, last int
	start       int
	title       string   // of the last frame
	summaries   []string // of each frame
	scenes      []scene
	refit       bool
	err         error
}

type sliderSpec struct {
	Label string `json:"label"`
	First int    `json:"first"`
	Start int    `json:"start"`
	Refit bool   `json:"refit,omitempty"`
}

// Slider shows frame(i) for the i from first to last that the reader picks, with buttons to step and
// to play. The axes and colours are the same in every frame; each has its own title and caption. It
// holds up to 1,000 frames and 2,000,000 points in all, whose numbers may take up to 48 MB as text.
func Slider[D Drawing](label string, first, last int, frame func(i int) D) SliderFigure {
	s := SliderFigure{label: label, first: first, last: last, start: first, title: label}
	n := count(first, last)
	if n < 1 || n > maxFrames {
		s.err = fmt.Errorf("a slider has 1 to %d frames, and from %d to %d there are %.0f", maxFrames, first, last, n)
		return s
	}
	if frame == nil {
		s.err = nilFunction("frame")
		return s
	}
	var scenes []scene
	points := 0
	for i := range int(n) {
		drawing := frame(first + i)
		if Drawing(drawing) == nil {
			s.err = fmt.Errorf("frame %d is nil", first+i)
			return s
		}
		one, err := drawing.scene()
		if points += one.size(); points > maxSliderPoints {
			err = fmt.Errorf("the frames hold more than the limit of %d points", maxSliderPoints)
		}
		if i > 0 && (one.kind != scenes[0].kind || !one.x.like(scenes[0].x) || !one.y.like(scenes[0].y)) {
			err = fmt.Errorf("its axes are not of the same kind as frame %d's", first)
		}
		s.title, s.summaries = one.title, append(s.summaries, drawing.String())
		if err != nil {
			s.err = fmt.Errorf("frame %d: %w", first+i, err)
			return s
		}
		scenes = append(scenes, one)
	}
	s.scenes = scenes
	return s
}

// Start makes frame i the one that is shown at first, and in print.
func (s SliderFigure) Start(i int) SliderFigure {
	s.start = i
	return s
}

// Refit makes the axes fit each frame, where they would be the same in all.
func (s SliderFigure) Refit() SliderFigure {
	s.refit = true
	return s
}

// HTML returns the slider as a self-contained piece of HTML, or says why it cannot be drawn.
func (s SliderFigure) HTML() (string, error) {
	switch {
	case s.err != nil:
		return "", failure(s.title, s.err)
	case len(s.scenes) == 0:
		return "", failure(s.title, errNoData)
	case s.start < s.first || s.start > s.last:
		return "", failure(s.title, fmt.Errorf("the slider runs from %d to %d, so it cannot start at %d", s.first, s.last, s.start))
	}
	spec, err := stage(s.scenes, s.refit)
	if err != nil {
		return "", failure(s.title, err)
	}
	spec.Slider = &sliderSpec{Label: s.label, First: s.first, Start: s.start - s.first, Refit: s.refit}
	return render(drawingRuntime, "slider", s.title, s.String(), spec)
}

// String says what the slider shows at first.
func (s SliderFigure) String() string {
	text := fmt.Sprintf("A slider for %s from %d to %d.", s.label, s.first, s.last)
	if i := s.start - s.first; 0 <= i && i < len(s.summaries) {
		text += fmt.Sprintf(" At %d it shows: %s", s.start, s.summaries[i])
	}
	return text
}
