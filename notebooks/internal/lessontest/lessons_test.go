package lessontest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A lesson is what a reader must find in one notebook, whichever way it was run.
type lesson struct {
	name    string
	prints  []string // text among the outputs
	refutes []string // the claims that are meant to fail their check, in order
	charts  []string // titles of charts that must be drawn
	boxes   []string // the right answer to each box, as a reader might type it
}

func (l lesson) file() string { return l.name + ".ipynb" }

// lessonFolder is where the lessons are committed.
const lessonFolder = "../.."

func (l lesson) source() string { return filepath.Join(lessonFolder, l.file()) }

var lessons = []lesson{{
	name:   "00-start",
	prints: []string{"6 × 7 = 42", "From 10 you can leave [9 8 7]"},
	charts: []string{"Lost piles for takes up to 3"},
	boxes:  []string{"2", "2", "3", "51"},
}, {
	name: "01-wythoff",
	prints: []string{
		"Bob should put in 162 coins.", "By the formula: 162", "By searching the game: [162]", "(98, 159)   (100, 162)",
		"1618033988749894848204586834365638117720309179805762862135448622705260462818902449707207204189391138",
	},
	charts: []string{"The lost positions lie along two lines", "Grundy values"},
	boxes:  []string{"26", "162", "18", "618", "382", "12"},
}, {
	name: "02-bezout",
	prints: []string{
		"H(4) = 5\nH(100) = 2043\nH(10^9) = 202642367520564145", "By our own recursion: 202642367520564145",
		"Counting the wins up to 10^14", "H(10^14) = 2026423672846771708949581053",
	},
	charts: []string{"H(N) grows like 2N²/π²", "The error, divided by N", "The two moves from (4, 7)"},
	boxes:  []string{"12", "914", "512", "45", "6,746,518,852"},
}, {
	name:   "03-halving",
	prints: []string{"L(1000) = 334", "up to a million: 333333", "The second player's share is 0.333…"},
	charts: []string{"The second player's share tends to 1/3", "Each doubling turns the outcome round"},
	boxes:  []string{"200", "1/3", "2048", "251", "90 909", "10"},
}, {
	name: "04-auto-nim",
	prints: []string{
		"The least x with E(x) > 10 is 12367", "E(12366) = 9.999962", "E(12367) = 10.000043", "x = 12366.968",
		"15092688622113788323693563264538101449859497",
	},
	refutes: []string{"rounding exp(T − γ) in float64 gives the threshold"},
	charts:  []string{"E(x) follows ln x + γ", "The gap is almost exactly 1/(2x)"},
	boxes:   []string{"363/140", "12367", "83", "137/360", "4550", "17/36"},
}, {
	name:    "05-your-own-game",
	prints:  []string{"Lost: [0 2 5 7 10 12 15 17 20 22 34 ", "fails at 11356", "A winning move:", "is a cycle"},
	refutes: []string{"no lost pile ends in 6"},
	charts:  []string{"Subtract a square: Grundy values", "Grundy values of the sum"},
	boxes:   []string{"2", "1", "3"},
}}

// refuted matches what the lessons' check functions print for a false claim.
var refuted = regexp.MustCompile(`✗ (.*): fails at [\d(]`)

// checkText looks for the lesson's answers in the text of its outputs.
func (l lesson) checkText(t *testing.T, text string) {
	t.Helper()
	for _, want := range l.prints {
		if !strings.Contains(text, want) {
			t.Errorf("no output has %q", want)
		}
	}
	var failed []string
	for _, match := range refuted.FindAllStringSubmatch(text, -1) {
		failed = append(failed, match[1])
	}
	if diff := cmp.Diff(l.refutes, failed); diff != "" {
		t.Errorf("the checks that failed (-want +got):\n%s", diff)
	}
}

// checkRun examines an executed copy of the lesson.
func (l lesson) checkRun(t *testing.T, path string) {
	t.Helper()
	var text strings.Builder
	for _, c := range read(t, path).Cells {
		text.WriteString(c.printed(t))
		if c.isSetup() && len(c.Outputs) > 0 {
			t.Errorf("the set-up cell is not silent: %s", c.printed(t))
		}
		if strings.Contains(string(c.Source), "%%\n") && c.Type == "code" && len(c.Outputs) == 0 {
			t.Errorf("cell %s shows nothing", c.ID)
		}
	}
	l.checkText(t, text.String())
}

// eachLesson runs test on every lesson in turn.
func eachLesson(t *testing.T, test func(*testing.T, lesson)) {
	for _, l := range lessons {
		t.Run(l.name, func(t *testing.T) { test(t, l) })
	}
}
