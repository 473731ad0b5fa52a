package commandtest

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

const (
	allTypeset = `() => !document.querySelector(".report-tex:not(:has(mjx-container))")`
	redFormula = "[data-mjx-error], mtext[mathcolor=red]"
)

// openReport opens a report, and checks what must hold for every one.
func openReport(t *testing.T, path string) *rig.Page {
	t.Helper()
	page := rig.Open(t, path)
	page.Until(`() => [...document.querySelectorAll(".takeaway[data-kind]")].every(figure => figure.dataset.state)`)
	page.Until(allTypeset)
	for selector, fault := range map[string]string{
		`.takeaway[data-state="failed"]`: "figures failed",
		redFormula:                       "formulas are faulty",
		".report-absent":                 "files are absent",
	} {
		if n := page.Count(selector); n > 0 {
			t.Errorf("%d %s, such as %s", n, fault, page.MustElement(selector).MustHTML())
		}
	}
	if !page.MustEval(`() => {
		const keys = [...document.querySelectorAll("[data-takeaway-once]")].map(e => e.dataset.takeawayOnce)
		return new Set(keys).size === keys.length
	}`).Bool() {
		t.Error("a shared script stands twice")
	}
	page.Resize(360, 740)
	page.Until(`() => document.documentElement.scrollWidth <= innerWidth`)
	page.Resize(1280, 900)
	if requests, exceptions := page.Requests(), page.Exceptions(); len(requests)+len(exceptions) > 0 {
		t.Errorf("the page requested %q and threw %q", requests, exceptions)
	}
	return page
}

func TestTheLessonsReports(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	cmd := rig.Command(t, "export")
	if out := rig.Run(t, cmd); strings.Contains(out, "Warning") {
		t.Error(out)
	}
	lessons, _ := filepath.Glob(filepath.Join(rig.Root(t), "notebooks", "*.ipynb"))
	dir := filepath.Join(cmd.Dir, "reports")
	if n := rig.Open(t, filepath.Join(dir, "index.html")).Count(".report-index a"); n != len(lessons) || n == 0 {
		t.Errorf("the index lists %d reports, for %d lessons", n, len(lessons))
	}
	for _, lesson := range lessons {
		name := strings.TrimSuffix(filepath.Base(lesson), ".ipynb")
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(dir, name+".html")
			if size := len(read(t, path)); size >= 2_500_000 {
				t.Errorf("the report has %d bytes", size)
			}
			page := openReport(t, path)
			if strings.Contains(page.Text(), "go work init") || page.Count(".report-contents a") == 0 {
				t.Error("the set-up cell shows, or there is no table of contents")
			}
			if stray := page.MustEval(`() => [...document.querySelectorAll(".report-prose")].map(prose => prose.cloneNode(true))
				.map(prose => (prose.querySelectorAll("code, .report-tex").forEach(e => e.remove()), prose.textContent)).find(text => text.includes("$")) ?? ""`).Str(); stray != "" {
				t.Errorf("a formula was not found in %q", stray)
			}
			links := page.MustEval(`() => [...document.links].filter(a => a.protocol === "file:").map(a => [a.pathname, a.hash.slice(1)].map(decodeURIComponent))`)
			for _, link := range links.Arr() {
				file, id := link.Arr()[0].Str(), link.Arr()[1].Str()
				if target := read(t, file); id != "" && !strings.Contains(target, `id="`+html.EscapeString(id)+`"`) {
					t.Errorf("%s has no place %q to link to", file, id)
				}
			}
			wantWholeLecture(t, page)
		})
	}
}

func TestAReportInTheBrowser(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	formulas := []string{
		`$\newcommand{\N}{\mathbb{N}}\DeclareMathOperator{\mex}{mex}$`, `$\newcommand{\R}{x} \mex \N$`, `$\mbox{a} \eqref{b}$`,
		`\begin{eqnarray}a &=& b \label{b}\end{eqnarray}`, `\begin{multline}a \\ b\end{multline}`, `$\begin{align}a &= b\end{align}$`,
		`$\require{cancel}\cancel{x} \href{javascript:alert(1)}{y}$`, "$" + strings.Repeat("x + ", 80) + "x$",
		"$$" + strings.Repeat("x + ", 80) + "x$$",
	}
	cmd := export(t, notebook(prose("# Title\n## First\n"+strings.Join(formulas, "\n\n")), chart("Squares"), prose("## Second"), chart("Again"),
		code("%%\nfmt.Println(`<img src=x onerror=\"document.title='ran'\">`, strings.Repeat(\"9\", 500))")))
	rig.Run(t, cmd)
	page := openReport(t, filepath.Join(cmd.Dir, "reports", "a.html"))
	page.Until(`selector => document.querySelectorAll(selector).length >= 2`, drawnChart)
	if n, title := page.Count("mjx-assistive-mml > math"), page.MustInfo().Title; n != len(formulas) || title != "Title" {
		t.Errorf("the page has %d formulas and the title %q", n, title)
	}
	wantText(t, page.MustEval(`() => document.querySelectorAll("math")[2].textContent`).Str(), "(1)") // the equation that comes later
	if n := page.Count(`a[href^="javascript"]`); n > 0 {
		t.Error("a formula's link runs a script")
	}
	page.MustEval(`() => document.querySelector("main").insertAdjacentHTML("beforeend", '<span class="report-tex">late</span>')`)
	page.Until(allTypeset)

	const isLight = `light => document.body.dataset.jpThemeLight === String(light) &&
		getComputedStyle(document.body).backgroundColor.startsWith("rgb(255") === light`
	page.PreferDark(true)
	page.Until(isLight, false)
	page.MustEval(`() => addEventListener("beforeprint", () => window.printedLight = document.body.dataset.jpThemeLight)`)
	pdf, err := page.PDF(&proto.PagePrintToPDF{})
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := io.ReadAll(pdf); !strings.HasPrefix(string(data), "%PDF") || page.MustEval(`() => window.printedLight`).Str() != "true" {
		t.Error("the page was not printed in the light theme")
	}
	page.Until(isLight, false)
	page.MustElement(".report-theme").MustClick()
	page.Until(isLight, true)
}

func TestPunctuationStaysWithItsFormula(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	cmd := export(t, notebook(prose("So it is ($a + b$). Next")))
	rig.Run(t, cmd)
	faults := openReport(t, filepath.Join(cmd.Dir, "reports", "a.html")).MustEval(`() => {
		const p = document.querySelector(".report-prose p"), box = p.querySelector("svg"), faults = []
		const apart = mark => {
			const texts = document.createTreeWalker(p, NodeFilter.SHOW_TEXT), range = new Range()
			while (texts.nextNode() && !texts.currentNode.data.includes(mark));
			const at = texts.currentNode.data.indexOf(mark)
			range.setStart(texts.currentNode, at), range.setEnd(texts.currentNode, at + 1)
			return Math.abs(range.getBoundingClientRect().top - box.getBoundingClientRect().top) > 15
		}
		for (let width = 80; width < 320; width++) {
			p.style.width = width + "px"
			if (apart("(") || apart(".") || p.scrollWidth > width) faults.push(width)
		}
		return faults
	}`).Arr()
	if len(faults) > 0 {
		t.Errorf("the line breaks badly at the widths %v", faults)
	}
}

func TestAReportsOwnScriptsCannotReachTheNetwork(t *testing.T) {
	rig.NeedBrowser(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the page made a request") }))
	defer server.Close()
	cmd := export(t, notebook(code("%%\ndisplay.HTML(`<script>fetch('"+server.URL+"', {mode: 'no-cors'}).finally(() => document.title = 'tried')</script>`)")))
	rig.Run(t, cmd)
	rig.Open(t, filepath.Join(cmd.Dir, "reports", "a.html")).Until(`() => document.title === "tried"`)
}

func TestJupytersOwnExportsShowCharts(t *testing.T) {
	rig.NeedBrowser(t)
	content := notebook(chart("Squares"), chart("Again"))
	lab := rig.StartLab(t)
	path := write(t, lab.Dir, "charts.ipynb", content)
	wantCharts := func(t *testing.T, address string) {
		rig.Open(t, address).Until(`selector => document.querySelectorAll(selector).length >= 2`, drawnChart)
	}
	t.Run("nbconvert", func(t *testing.T) {
		cmd := rig.Program(t, "jupyter", "nbconvert", "--execute", "--to", "html", "--output-dir", ".", path)
		cmd.Env = append(cmd.Env, rig.InstallKernel(t, "gonb"))
		rig.Run(t, cmd)
		wantCharts(t, filepath.Join(cmd.Dir, "charts.html"))
	})
	t.Run("JupyterLab", func(t *testing.T) {
		open := lab.Open(t, "charts.ipynb")
		open.RunAll()
		open.Do("docmanager:save")
		// This is the address that "Save and Export Notebook As" downloads.
		_, page := get(t, lab.Base+"/nbconvert/html/charts.ipynb?download=true&token="+lab.Token)
		wantCharts(t, write(t, t.TempDir(), "charts.html", page))
	})
}

func TestALessonInFirefox(t *testing.T) {
	rig.NeedProgram(t, "firefox-esr")
	rig.NeedLibraries(t)
	cmd := rig.Command(t, "export", filepath.Join(rig.Root(t), "notebooks", "03-halving.ipynb"))
	rig.Run(t, cmd)
	page := rig.OpenFirefox(t, filepath.Join(cmd.Dir, "reports", "03-halving.html"))
	page.Eval(`() => location.hash = [...document.querySelectorAll("main h2")].at(-1).id`) // past every pause
	page.Until(allTypeset)
	page.Until(`() => ![...document.querySelectorAll('[data-state="loading"]')].some(figure => figure.checkVisibility())`)
	for _, selector := range []string{".report-tex svg", `.takeaway[data-kind="plot"] :is(svg, canvas)`} {
		page.Until(`selector => [...document.querySelectorAll(selector)].some(drawing => drawing.getBoundingClientRect().height > 10)`, selector)
	}
	if n := page.Eval(`selector => document.querySelectorAll(selector).length`, redFormula+`, [data-state="failed"]`); n != "0" {
		t.Errorf("%s formulas or figures failed", n)
	}
	verdict := page.Eval(`() => {
		const box = document.querySelector('.takeaway[data-kind="answer"]'), input = box.querySelector("input")
		input.value = "987654"
		box.querySelector('[data-action="check"]').click()
		return box.dataset.verdict
	}`)
	if verdict != `"wrong"` {
		t.Errorf("the box's verdict is %s", verdict)
	}
}
