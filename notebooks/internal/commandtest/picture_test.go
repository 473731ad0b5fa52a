package commandtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// wide is a notebook of things that are too wide or too tall for a page or a phone.
func wide() string {
	var terms []string
	for i := range 60 {
		terms = append(terms, fmt.Sprint("x_{", i, "}"))
	}
	sum := strings.Join(terms, " + ")
	return notebook(prose("# Wide\nOrdinary text."),
		code("%%\ndisplay.Show(display.NewTable(\"n\", \"square\").Rows(1, 40, func(n int) []any { return []any{n, n * n} }).Across())"),
		prose("- $$"+sum+" \\tag{1}$$\n\nAnd $"+sum+"$.\n\n<table><tr><td colspan=41>Spanned<tr>"+strings.Repeat("<td>1234", 40)+"<td>Corner</table>"),
		code("%%\ndisplay.HTML(`<div style=\"width:2000px;text-align:right\">Farthest</div>`)"),
		code("func down(p [2]int) [][2]int { return [][2]int{{p[0], p[1] - 1}}[:min(p[1], 1)] }\n%%\n"+
			"for _, start := range [][2]int{{3, 90}, {120, 4}} {\n"+
			"display.Show(charts.Board(\"Down\", start, down, func(p [2]int) bool { return p[1]%2 == 0 }).Grid(\"across\", \"up\"))\n}"),
		chart("Squares"))
}

// pdfWords returns the words in a PDF, and the height of each in points.
func pdfWords(t *testing.T, path string) map[string]float64 {
	t.Helper()
	listing := rig.Run(t, rig.Program(t, rig.NeedProgram(t, "pdftotext"), "-bbox", path, "-"))
	words := make(map[string]float64)
	for _, word := range regexp.MustCompile(`yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">([^<]*)`).FindAllStringSubmatch(listing, -1) {
		top, _ := strconv.ParseFloat(word[1], 64)
		bottom, _ := strconv.ParseFloat(word[2], 64)
		words[word[3]] = bottom - top
	}
	return words
}

func TestNothingIsCutOff(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	cmd := export(t, wide(), "--to", "notebook")
	rig.Run(t, cmd)
	saved, out := filepath.Join(cmd.Dir, "reports", "a.ipynb"), t.TempDir()

	plain := write(t, t.TempDir(), "plain.ipynb", notebook(prose("Ordinary text.")))
	rig.Run(t, rig.Command(t, "export", "--to", "pdf", "--no-execute", "--hide-code", "-o", out, saved, plain))
	usual := pdfWords(t, filepath.Join(out, "plain.pdf"))["Ordinary"]
	wantWhole := func(t *testing.T, pdf string) {
		words := pdfWords(t, pdf)
		want := []string{"Corner", "Farthest", "Squares", "90", "120"}
		for n := 1; n <= 40; n++ {
			want = append(want, strconv.Itoa(n*n))
		}
		if missing := slices.DeleteFunc(want, func(word string) bool { return words[word] > 0 }); len(missing) > 0 {
			t.Errorf("the PDF lacks %q", missing)
		}
		if usual == 0 || words["Ordinary"] < 0.99*usual {
			t.Errorf("the text is %v points high, and usually %v", words["Ordinary"], usual)
		}
	}
	t.Run("in a PDF", func(t *testing.T) { wantWhole(t, filepath.Join(out, "a.pdf")) })

	rig.Run(t, rig.Command(t, "export", "--no-execute", "-o", out, saved))
	t.Run("printed by its reader", func(t *testing.T) {
		page := openReport(t, filepath.Join(out, "a.html"))
		page.Until(`() => !document.querySelector('[data-state="loading"]')`)
		wantWhole(t, write(t, out, "printed.pdf", string(page.MustPDF())))
		if page.Count(".report-paper, .report-band") > 0 {
			t.Error("the page is still laid out for paper")
		}
	})

	t.Run("on a phone", func(t *testing.T) {
		page := openReport(t, filepath.Join(out, "a.html"))
		page.Resize(360, 740)
		for _, box := range []string{".report-scroll", ".report-display", ".report-long", ".report-output", ".report-code", ".takeaway-scroll"} {
			page.Until(`box => document.querySelector(box + "[data-more]")`, box)
		}
		page.Snap("wide-on-a-phone")
		page.MustEval(`() => document.querySelector(".report-scroll").scrollTo(1e5, 0)`)
		page.Until(`() => document.querySelector(".report-scroll").dataset.more === "left"`)
	})
}

func TestPDFsOfAWorksheetAndItsKey(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	tagged := func(tag, source string) object {
		cell := prose(source)
		cell["metadata"] = object{"tags": []string{tag}}
		return cell
	}
	content := notebook(tagged("exercise", "Question"), tagged("solution", "<details><summary>Solution</summary>\n\nReasoning\n\n</details>"))
	for flag, answered := range map[string]bool{"--student": false, "--key": true} {
		cmd := export(t, content, "--to", "pdf", flag)
		rig.Run(t, cmd)
		if words := pdfWords(t, filepath.Join(cmd.Dir, "reports", "a.pdf")); words["Question"] == 0 || (words["Reasoning"] > 0) != answered {
			t.Errorf("with %s the PDF says %v", flag, words)
		}
	}
}

func TestStillFigures(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	folded := chart("Folded")
	folded["metadata"] = object{"tags": []string{"hide-output"}}
	box := code("%%\nfmt.Println(162)\ndisplay.Show(charts.Answer(\"How many?\", 7000*6))", "pause")
	// A go-echarts chart has no height but what it was drawn with, and the pictures below it depend on that.
	bars := code("import echarts \"github.com/go-echarts/go-echarts/v2/charts\"\n%%\n" +
		`display.Show(charts.ECharts(echarts.NewBar().SetXAxis([]string{"a"}).AddSeries("stones", []opts.BarData{{Value: 1}})))`)
	cmd := export(t, notebook(box, bars, chart("Squares"), folded), "--to", "notebook", "--still")
	rig.Run(t, cmd)
	content := read(t, cmd.Dir, "reports/a.ipynb")
	if strings.Contains(content, "<script") || strings.Contains(content, "needs scripts") {
		t.Error("a script is left")
	}
	wantText(t, content, `"162\n"`, `<details><summary>Figure</summary><img alt=\"Folded`)

	var saved struct {
		Cells []struct {
			Outputs []struct {
				Data struct {
					PNG []byte `json:"image/png"`
				}
				Metadata map[string]struct{ Alt string }
			}
		}
	}
	if err := json.Unmarshal([]byte(content), &saved); err != nil {
		t.Fatal(err)
	}
	if alt := saved.Cells[0].Outputs[1].Metadata["image/png"].Alt; !strings.Contains(alt, "How many?") || strings.Contains(alt, "42000") {
		t.Errorf("the box is described as %q", alt)
	}
	plot := saved.Cells[2].Outputs[0]
	wantText(t, plot.Metadata["image/png"].Alt, "Squares")
	picture, err := png.Decode(bytes.NewReader(plot.Data.PNG))
	if err != nil {
		t.Fatal(err)
	}
	columns := make(map[int]bool) // those that the curve, which is blue, passes through
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		if r, _, b, _ := picture.At(i%size.X, i/size.X).RGBA(); b > r+0x8000 {
			columns[i%size.X] = true
		}
	}
	if len(columns) < size.X/2 {
		t.Errorf("the curve crosses %d of the picture's %d columns", len(columns), size.X)
	}
}

func TestWithoutABrowserItSaysWhatToInstall(t *testing.T) {
	for _, flags := range [][]string{{"--to", "pdf"}, {"--to", "notebook", "--still"}} {
		cmd := export(t, notebook(code("!touch ran")), flags...)
		cmd.Env = append(cmd.Env, "TAKEAWAY_BROWSER=no-such-browser")
		wantFailure(t, cmd, 1, "Chrome, Chromium, Edge or Brave", "apt install chromium")
		wantFiles(t, cmd.Dir, "a.ipynb")
	}
	cmd := export(t, notebook(prose("Text.")), "--to", "pdf")
	cmd.Env = append(cmd.Env, "TAKEAWAY_BROWSER="+rig.NeedProgram(t, "false"))
	wantFailure(t, cmd, 1, "the browser ended")
}

func TestEachBrowserIsTriedWhereverTMPDIRIs(t *testing.T) {
	bin, long := t.TempDir(), filepath.Join(t.TempDir(), strings.Repeat("long", 40))
	browser := rig.NeedBrowser(t)
	if err := errors.Join(os.Mkdir(long, 0o700), os.Symlink(rig.NeedProgram(t, "false"), filepath.Join(bin, "chromium")),
		os.Symlink(browser, filepath.Join(bin, "microsoft-edge"))); err != nil {
		t.Fatal(err)
	}
	cmd := export(t, notebook(prose("Printed")), "--to", "pdf")
	cmd.Env = append(cmd.Env, "TAKEAWAY_BROWSER=", "PATH="+bin+":"+os.Getenv("PATH"), "TMPDIR="+long)
	if rig.Run(t, cmd); pdfWords(t, filepath.Join(cmd.Dir, "reports", "a.pdf"))["Printed"] == 0 {
		t.Error("the PDF lacks its text")
	}
	wantFiles(t, long)
}

func TestAReportCarriesTheLicencesOfWhatItEmbeds(t *testing.T) {
	rig.NeedLibraries(t)
	cmd := export(t, notebook(prose("$x$"), chart("Squares")))
	rig.Run(t, cmd)
	page := read(t, cmd.Dir, "reports", "a.html")
	if wantText(t, page, "The Apache Software Foundation", "Mike Bostock"); strings.Count(page, "END OF TERMS AND CONDITIONS") != 2 {
		t.Error("the page lacks the licence of ECharts or of MathJax")
	}
}
