// Package controls is the kernel's side of package control: what a cell's controls say of
// themselves, what the reader's typing means, and how values reach the next run.
package controls

import (
	"encoding/json"
	"fmt"
	"net/url"
	"sort"
	"unicode/utf8"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// The kinds of control.
const (
	Int    = "int"
	Float  = "float"
	Choice = "choice"
	Check  = "check"
	Text   = "text"
)

// maxText is the length of the longest text, in characters.
const maxText = 1000

// A Description is what a control displays under pipe.ControlMIME. Numbers are text, since
// JavaScript would round the large ones.
type Description struct {
	Version int      `json:"version"`
	Key     string   `json:"key"` // the same in every run, and no other control's
	Kind    string   `json:"kind"`
	Label   string   `json:"label"`
	Value   string   `json:"value"` // that the run used; of a choice, its index
	Stops   []string `json:"stops"` // where a slider can stand, from least to most; of a choice, its options
}

// Of returns the control that a display's data describes, if it does.
func Of(data map[string]any) (d Description, ok bool) {
	encoded, err := json.Marshal(data[pipe.ControlMIME])
	if err != nil || json.Unmarshal(encoded, &d) != nil || d.Version != 1 {
		return d, false
	}
	return d, len(d.Stops) > 0 || d.Kind == Check || d.Kind == Text
}

// Env returns the environment entry that gives a run these values, by key.
func Env(values map[string]string) string {
	query := url.Values{}
	for key, value := range values {
		query.Set(key, value)
	}
	return pipe.ControlsEnv + "=" + query.Encode()
}

// An Advice tells the reader, in whole sentences, what to type instead.
type Advice string

func (a Advice) Error() string { return string(a) }

// Read returns the value that the reader means by typing in the control, or an [Advice].
func (d Description) Read(typed string) (string, error) {
	if d.Kind == Int || d.Kind == Float {
		return d.readNumber(typed)
	}
	if n := utf8.RuneCountInString(typed); n > maxText {
		return "", Advice(fmt.Sprintf("Type at most %d characters. This has %d.", maxText, n))
	}
	return typed, nil
}

// Stop returns the index of the last stop that a number has reached.
func (d Description) Stop() int {
	value := exact(d.Value)
	return max(sort.Search(len(d.Stops), func(i int) bool { return exact(d.Stops[i]).Cmp(value) > 0 })-1, 0)
}
