package widgets

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/controls"
)

// A row is the widgets of one control. A number's slider counts the control's stops, and its
// field is one for text, so that we, and not the browser, say what a typed number means.
type row struct {
	controls.Description
	box, field, slider, advice *model
	parts                      []*model // the box's children
}

func (c *Cell) newRow(d controls.Description) *row {
	r := &row{Description: d}
	take := func(typed any) bool {
		value, err := r.Read(fmt.Sprint(typed))
		if err != nil {
			r.advice.set(object{"value": `<span role="alert">` + asText(err.Error()) + "</span>"})
			return false
		}
		r.Value, c.values[r.Key] = value, value
		r.show()
		return true
	}
	takeIndex := func(stop func(int) any) func(any) bool {
		return func(value any) bool {
			index, ok := value.(float64)
			return ok && index >= 0 && index < float64(len(r.Stops)) && take(stop(int(index)))
		}
	}

	field, slider := r.states()
	field["description"], field["description_allow_html"] = asText(d.Label), true
	switch d.Kind {
	case controls.Choice:
		r.field = c.open("Dropdown", field)
		r.field.input, r.field.change = "index", takeIndex(func(i int) any { return i })
	case controls.Check:
		field["indent"] = false
		r.field = c.open("Checkbox", field)
		r.field.input, r.field.change = "value", take
	default:
		field["continuous_update"] = d.Kind == controls.Text // half a number is another number
		r.field = c.open("Text", field)
		r.field.input, r.field.change = "value", take
	}
	r.parts = []*model{r.field}
	if slider != nil {
		slider["readout"], slider["tooltip"] = false, d.Label
		r.slider = c.open("IntSlider", slider)
		r.slider.input, r.slider.change = "value", takeIndex(func(i int) any { return r.Stops[i] })
		r.parts = append(r.parts, r.slider)
	}
	r.advice = c.open("HTML", classes("takeaway-advice"))
	r.parts = append(r.parts, r.advice)
	r.box = c.open("HBox", object{"children": references(r.parts...), "_dom_classes": []string{"takeaway-row", "takeaway-" + d.Kind}})
	return r
}

// states returns what the field and the slider, if there is one, must show. Numbers are as JSON gives them.
func (r *row) states() (field, slider object) {
	switch r.Kind {
	case controls.Int, controls.Float:
		last := len(r.Stops) - 1
		slider = object{"max": float64(max(last, 1)), "value": float64(r.Stop()), "disabled": last == 0}
	case controls.Choice:
		index, _ := strconv.ParseFloat(r.Value, 64)
		return object{"_options_labels": r.Stops, "index": index}, nil
	case controls.Check:
		return object{"value": r.Value == "true"}, nil
	}
	return object{"value": r.Value}, slider
}

// show brings the widgets up to date with the description.
func (r *row) show() {
	field, slider := r.states()
	if r.field.set(field); slider != nil {
		r.slider.set(slider)
	}
	r.advice.set(object{"value": ""})
}

// asText returns HTML in which neither the typesetter nor a label's sanitizer sees mathematics.
func asText(text string) string {
	text = strings.NewReplacer("$", "&#36;", `\`, "&#92;").Replace(html.EscapeString(text))
	return `<span class="mathjax_ignore tex2jax_ignore">` + text + "</span>"
}
