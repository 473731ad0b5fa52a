package control

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

func Example() {
	made.names = nil
	pile := Int("Alice's pile", 100, 1, 1_000_000)
	f := Choice("Function", math.Sqrt, math.Cbrt)
	if Check("Round", false) {
		return
	}
	fmt.Println(Text("Name", "root"), Float("Scale", 0.5, 0, 1)*f(float64(pile)))
	// Output:
	// Alice's pile: 100
	// Function: math.Sqrt
	// Round: no
	// Name: root
	// Scale: 0.5
	// root 5
}

// start begins a run in which the reader has chosen values, given after their keys.
func start(t *testing.T, pairs ...string) {
	made.names = nil
	query := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		query.Set(pair[0], pair[1])
	}
	t.Setenv(pipe.ControlsEnv, query.Encode())
}

func TestTheReadersValuesAreReturned(t *testing.T) {
	start(t, "1 int n", "7", "2 int n", "99", "1 float x", "1e-3", "1 choice c", "1", "2 choice c", "5", "1 check b", "false", "1 text t", "", "2 text t", "a&b=\x00é")
	got := fmt.Sprintf("%v %v %v %v %v %v %v %q %q", Int("n", 1, 0, 9), Int("n", 1, 0, 9), Int("n", 1, 0, 9), Float("x", 1, 0, 1),
		Choice("c", []int{1}, []int{2}), Choice("c", "a", "b"), Check("b", true), Text("t", "first"), Text("t", "first"))
	if want := `7 9 1 0.001 [2] a false "" "a&b=\x00é"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, call := range map[string]func(){
		"label, first, least, most": func() { Int("n", 1, 1000, 100) },
		"finite":                    func() { Float("x", 1, 0, math.Inf(1)) },
		"has 0":                     func() { Choice[int]("c") },
		"call it once": func() {
			made.names = make([]string, maxControls)
			Check("b", true)
		},
	} {
		start(t)
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			call()
		}()
	}
}

func TestStopsAreRound(t *testing.T) {
	if got := stops(3, -2, 5); !slices.Equal(got, []int{-2, -1, 0, 1, 2, 3, 4, 5}) {
		t.Errorf("a narrow range has %v", got)
	}
	if got := stops(100, 1, 1_000_000); !slices.Equal(got[:4], []int{1, 2, 3, 4}) || !slices.Contains(got, 150) || !slices.Contains(got, 950_000) {
		t.Errorf("a wide range has %v", got)
	}
	if got := stops(0.5, 0, 1); len(got) != 201 || got[60] != 0.3 {
		t.Errorf("from 0 to 1 there are %v", got)
	}
}

func TestEveryRangeHasFewStopsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkStops(t, rapid.SliceOfN(rapid.Int(), 3, 3).Draw(t, "ints"))
		checkStops(t, rapid.SliceOfN(rapid.Float64(), 3, 3).Draw(t, "floats"))
	})
}

func checkStops[T int | float64](t *rapid.T, three []T) {
	slices.Sort(three)
	got := stops(three[1], three[0], three[2])
	if got[0] != three[0] || got[len(got)-1] != three[2] || !slices.Contains(got, three[1]) || len(got) > 1500 {
		t.Fatalf("there are %d: %v", len(got), got)
	}
}
