package figure

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// saved returns an output as it is once its notebook has been read.
func saved(source string) *ipynb.Output {
	output := &ipynb.Output{Type: ipynb.Display, Data: ipynb.Bundle{"text/html": source, "text/plain": "SECRET"}}
	Migrate(&ipynb.Notebook{Cells: []*ipynb.Cell{{Outputs: []*ipynb.Output{output}}}})
	return output
}

func htmlOf(output *ipynb.Output) string {
	source, _ := output.Data.Text("text/html")
	return source
}

// The HTML is what release ffe59ce saved, less its shared scripts. Package figuretest checks that the
// same figures, made today, say what data.json does.
func TestSavedFiguresGetTheDataOfNewOnes(t *testing.T) {
	var want []Figure
	if err := json.Unmarshal([]byte(read(t, "data.json")), &want); err != nil {
		t.Fatal(err)
	}
	output := saved(read(t, "saved-ffe59ce.html"))
	migrated, figures := htmlOf(output), In(output)
	if len(figures) != len(want) || strings.Count(migrated, "data-figure=") != len(want) || htmlOf(saved(migrated)) != migrated {
		t.Fatalf("found %d figures in %.2000s", len(figures), migrated)
	}
	for i, f := range figures {
		spec, key, err := f.Data()
		if err != nil || !json.Valid(spec) || strings.Contains(string(key), "SECRET") != f.Asks() || f.Records() != f.Asks() {
			t.Errorf("the %s has the spec %.80s and the key %.80s (%v)", f.Kind, spec, key, err)
		}
		if f.output, f.index = nil, 0; f != want[i] {
			t.Errorf("got %.100v, want %.100v", f, want[i])
		}
	}

	if err := RemoveKeys(output); err != nil {
		t.Fatal(err)
	}
	figures[1].Set("data-question", "3b") // which was found before the keys went
	if source := htmlOf(output); strings.Contains(source, "SECRET") || len(output.Data) != 1 || !strings.Contains(source, `data-question="3b"`) {
		t.Errorf("without keys: %v", output.Data)
	}
	for _, f := range In(output) {
		if spec, key, err := f.Data(); spec == nil || key != nil || err != nil {
			t.Errorf("the %s has the spec %.80s and the key %.80s (%v)", f.Kind, spec, key, err)
		}
	}
}

func TestTheEarliestBoxesAreLeftAsTheirQuestion(t *testing.T) {
	output := saved(read(t, "old-box.html"))
	f := In(output)[0]
	if !f.Asks() || f.Records() || f.Question != "Boxed?" || !strings.Contains(htmlOf(output), `"want":"SECRET"`) {
		t.Errorf("got %+v from %s", f, htmlOf(output))
	}
	err := RemoveKeys(output)
	if source := htmlOf(output); err != nil || strings.Contains(source, "SECRET") || strings.Contains(source, "<script") || !strings.Contains(source, ">Boxed? </p>") {
		t.Errorf("without its key: %s (%v)", source, err)
	}
}

func TestAKeyThatMightStayIsAnError(t *testing.T) {
	for _, source := range []string{
		`<div class="takeaway" data-kind="answer" data-figure='{"version":2}'></div>`,
		`<div class="takeaway" data-kind="answer" data-figure='{"version":1,'></div>`,
		strings.Repeat("<div>", 600) + read(t, "old-box.html"),
	} {
		if RemoveKeys(saved(source)) == nil {
			t.Errorf("no error for %.100s", source)
		}
	}
}

func TestOtherOutputsAreLeftAlone(t *testing.T) {
	for _, source := range []string{"", "<b>bold", `<p class=takeaway>data-box="1" data-kind="answer"`} {
		output := saved(source)
		if err := RemoveKeys(output); err != nil || In(output) != nil || htmlOf(output) != source || len(output.Data) != 2 {
			t.Errorf("%q became %v (%v)", source, output.Data, err)
		}
	}
}
