package judge

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

func box(kind, spec, key string) *ipynb.Output {
	html := fmt.Sprintf(`<div class="takeaway" data-kind="%s" data-figure='{"version":1,"kind":"%[1]s","id":"1","box":true,"question":"Q"}'>`+
		`<script type="application/json" class="takeaway-data">%s</script>`, kind, spec)
	if key != "" {
		html += `<script type="application/json" class="takeaway-key">` + key + `</script>`
	}
	return &ipynb.Output{Data: ipynb.Bundle{"text/html": html + "</div>"}}
}

func TestCheck(t *testing.T) {
	const x, table = `{"variables":["x"]`, `{"cases":[[1],[2]],"values":["1","1/2"],"holds":"10",`
	for _, c := range []struct{ kind, spec, key, want string }{
		{"formula", x + "}", table + `"model":"f(x) = \\frac{⌊√x²⌋}{x^2}"}`, ""},
		{"formula", x + "}", table + `"model":"1/x²"}`, "the question “Q” has a mistake: The question's own answer is not right. Read as 1/x^2. At x = 2 yours gives 1/4"},
		{"formula", x + "}", table + `"slips":[{"value":"y"}]}`, "“y” is unknown"},
		{"formula", x + "}", "", ""},
		{"rule", x + `,"words":["won","lost"]}`, table + `"model":"x is won when it is an odd number"}`, ""},
		{"rule", x + `,"words":["won","lost"]}`, table + `"model":"even"}`, "At x = 1 you say lost"},
		{"steps", x + `,"start":"x + x"}`, table + `"goal":"3x"}`, "it gives 3"},
		{"chain", x + `,"start":"x","relation":"<"}`, table + `"goal":"2x"}`, ""},
		{"solve", `{"unknown":"c","start":"c^2 = c + 1"}`, `{"cases":[[]],"goal":"c = φ"}`, "also holds for c = about −0.618034"},
		{"prose", "{}", "{}", ""},
	} {
		if err := Check(t.Context(), box(c.kind, c.spec, c.key)); (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.kind, c.key, err, c.want)
		}
	}
}

func TestCheckStopsWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	long := box("formula", `{"variables":["x"]}`, `{"cases":[[1]],"values":["1"],"model":"sum(k=1..10^12, 0)"}`)
	if err := Check(ctx, long); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
