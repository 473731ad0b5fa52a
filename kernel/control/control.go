// Package control lets the reader of a notebook choose a value. A control is a call that shows
// itself and returns its present value:
//
//	pile := control.Int("Alice's pile", 100, 1, 1_000_000)
//	fmt.Println("Bob should put in", wythoff.Partner(pile))
//
// When the reader changes it, the cell runs again and the call returns the new value. Where
// nothing can run, as in a plain report, on GoNB or outside a notebook, a control shows its first
// value and returns that.
package control

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"net/url"
	"os"
	"path"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

const (
	maxControls = 100
	maxOptions  = 1000
	maxName     = 100 // characters of an option's name
)

// Int is a whole number from least to most, which the reader drags or types.
func Int(label string, first, least, most int) int {
	return number("int", label, first, least, most, strconv.Atoi, strconv.Itoa)
}

// Float is a number from least to most, which the reader drags or types.
func Float(label string, first, least, most float64) float64 {
	if sum := first/4 + least/4 + most/4; math.IsNaN(sum) || math.IsInf(sum, 0) {
		panic(fmt.Sprintf("control %q: its numbers must be finite, and are %v, %v and %v", label, first, least, most))
	}
	parse := func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }
	return number("float", label, first, least, most, parse, formatFloat)
}

// number brings its value within the range, which may move with another control.
func number[T int | float64](kind, label string, first, least, most T, parse func(string) (T, error), format func(T) string) T {
	if least > most {
		panic(fmt.Sprintf("control %q: its least value, %v, is above its most, %v; the order is label, first, least, most", label, least, most))
	}
	c := newControl(kind, label)
	value, err := parse(c.value)
	if err != nil {
		value = first
	}
	value = min(max(value, least), most)
	for _, stop := range stops(first, least, most) {
		c.stops = append(c.stops, format(stop))
	}
	c.value = format(value)
	c.show(c.value)
	return value
}

func formatFloat(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Choice is one of the options, which the reader picks from a list. It begins as the first.
// The list has each as fmt prints it, and a function by its name.
func Choice[T any](label string, options ...T) T {
	if len(options) == 0 || len(options) > maxOptions {
		panic(fmt.Sprintf("control %q: a choice takes from 1 to %d options, and has %d", label, maxOptions, len(options)))
	}
	c := newControl("choice", label)
	index, _ := strconv.Atoi(c.value)
	if index < 0 || index >= len(options) {
		index = 0
	}
	// A list tells its options apart by name.
	seen := make(map[string]int)
	for _, option := range options {
		name := nameOf(option)
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		c.stops = append(c.stops, name)
	}
	c.value = strconv.Itoa(index)
	c.show(c.stops[index])
	return options[index]
}

func nameOf(option any) string {
	name := fmt.Sprint(option)
	if v := reflect.ValueOf(option); v.Kind() == reflect.Func && !v.IsNil() && v.NumMethod() == 0 {
		name = strings.TrimPrefix(path.Base(runtime.FuncForPC(v.Pointer()).Name()), "main.")
	}
	if letters := []rune(name); len(letters) > maxName {
		return string(letters[:maxName]) + "…"
	}
	return cmp.Or(name, `""`)
}

// Check is a check box.
func Check(label string, first bool) bool {
	c := newControl("check", label)
	value, err := strconv.ParseBool(c.value)
	if err != nil {
		value = first
	}
	c.value = strconv.FormatBool(value)
	c.show(map[bool]string{true: "yes", false: "no"}[value])
	return value
}

// Text is a line that the reader types, of at most 1,000 characters.
func Text(label, first string) string {
	c := newControl("text", label)
	if !c.changed {
		c.value = first
	}
	c.show(c.value)
	return c.value
}

// A control is one call. Package controls in the kernel says what the fields mean.
type control struct {
	key, kind, label, value string
	stops                   []string
	changed                 bool // the value is the reader's
}

// made holds the controls of this run.
var made struct {
	sync.Mutex
	names []string
}

// newControl looks up the reader's value. A control is known from run to run by its kind, its
// label and its rank among those with the same, so that others may come and go around it.
func newControl(kind, label string) *control {
	made.Lock()
	defer made.Unlock()
	if len(made.names) == maxControls {
		panic(fmt.Sprintf("control %q: a cell can have %d controls, and each call makes one; call it once, and keep its value in a variable", label, maxControls))
	}
	name, rank := kind+" "+label, 1
	for _, earlier := range made.names {
		if earlier == name {
			rank++
		}
	}
	made.names = append(made.names, name)
	key := strings.ToValidUTF8(fmt.Sprint(rank, " ", name), "\uFFFD")
	values, _ := url.ParseQuery(os.Getenv(pipe.ControlsEnv))
	return &control{key: key, kind: kind, label: label, value: values.Get(key), changed: values.Has(key)}
}

// show displays the control, whose value is in words for those who cannot change it.
func (c *control) show(words string) {
	text := c.label + ": " + words
	if !pipe.Connected() {
		fmt.Println(text)
		return
	}
	data := map[string]any{
		"text/plain": text,
		"text/html": fmt.Sprintf(`<div class="takeaway-control mathjax_ignore tex2jax_ignore" style="white-space:pre-wrap">%s: <b>%s</b></div>`,
			html.EscapeString(c.label), html.EscapeString(words)),
	}
	if pipe.Takeaway() {
		data[pipe.ControlMIME] = map[string]any{
			"version": 1, "key": c.key, "kind": c.kind, "label": c.label, "value": c.value, "stops": c.stops,
		}
	}
	if err := pipe.Send(pipe.Record{Data: data}); err != nil {
		panic(fmt.Errorf("control: %w", err))
	}
}
