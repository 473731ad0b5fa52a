package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

type object = map[string]any

func prose(source string) object { return object{"cell_type": "markdown", "source": source} }

func code(source string, outputs ...object) object {
	return object{"cell_type": "code", "source": source, "outputs": outputs}
}

func printed(name, text string) object {
	return object{"output_type": "stream", "name": name, "text": text}
}

func shown(mime string, content any) object {
	return object{"output_type": "display_data", "data": object{"text/plain": "fallback", mime: content}}
}

func with(cell object, key string, value any) object {
	cell[key] = value
	return cell
}

func tagged(tag string, cell object) object {
	return with(cell, "metadata", object{"tags": []string{tag}})
}

// standIns gives each library file as a short text.
type standIns struct{}

func (standIns) Gzipped(string) ([]byte, error) { return []byte("gzipped"), nil }

func (standIns) ReadFile(name string) ([]byte, error) { return []byte("/*" + name + "*/"), nil }

// A result is a rendered page.
type result struct {
	t                    *testing.T
	page, main, warnings string
	err                  error
}

func render(t *testing.T, o Options, cells ...object) result {
	t.Helper()
	data, _ := json.Marshal(object{"nbformat": 4, "cells": cells})
	notebook, err := ipynb.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	r := result{t: t}
	o.Name, o.Warn = "untitled", func(message string) { r.warnings += message + "\n" }
	if o.Libraries == nil {
		o.Libraries = func() (Libraries, error) { return standIns{}, nil }
	}
	page, err := Render(notebook, o)
	r.page, r.err = string(page), err
	_, r.main, _ = strings.Cut(r.page, `<main class="report-main">`)
	r.main, _, _ = strings.Cut(r.main, "</main>")
	return r
}

// has checks that the page's main part has each text, or for "!TEXT" lacks it.
func (r result) has(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if absent, ok := strings.CutPrefix(text, "!"); r.err != nil || strings.Contains(r.main, absent) == ok {
			r.t.Errorf("want %q in (error %v)\n%s", text, r.err, r.main)
		}
	}
}

func TestTags(t *testing.T) {
	cell := func() object { return code("source", printed("stdout", "printed"), printed("stderr", "grumble")) }
	for tag, want := range map[string][]string{
		"other":         {"source", "printed", "grumble", "!<details"},
		"remove-cell":   {"!source", "!printed"},
		" Remove Cell ": {"!source", "!printed"},
		"remove_cell":   {"!source", "!printed"},
		"remove-input":  {"!source", "printed"},
		"remove-output": {"source", "!printed"},
		"remove-stderr": {"printed", "!grumble"},
		"hide-input":    {`<summary>Code</summary><pre class="report-code"><code>source`, `</details><div class="report-output">`},
		"hide-output":   {`</pre><details class="report-fold"><summary>Output`},
		"hide-cell":     {"<summary>Hidden cell</summary>", "source", "printed"},
		"setup":         {"!source", "!printed"},
	} {
		render(t, Options{}, tagged(tag, cell())).has(want...)
	}
	render(t, Options{}, tagged("remove-cell", prose("secret"))).has("!secret")
	render(t, Options{}, with(cell(), "metadata", object{"jupyter": object{"source_hidden": true}})).has("<summary>Code")
	render(t, Options{}, with(cell(), "metadata", object{"collapsed": true})).has("<summary>Output")
	render(t, Options{Medium: ipynb.PageWithoutCode}, cell(), tagged("hide-input", cell())).has("!source", "!<details", "printed")
}

func TestSetUpCell(t *testing.T) {
	const setup = "// For GoNB.\n!*rm -f go.work; go work init . \"$GONB_DIR/..\"\n%noautoget\n"
	render(t, Options{}, code(setup, printed("stdout", "noise"))).has("!go.work", "!noise")
	render(t, Options{}, code(setup+"var x = 1")).has("work")
	render(t, Options{}, code(setup, object{"output_type": "error", "ename": "E", "evalue": "broke"})).has("E: broke", "!go.work")
}

func TestRawAndEmptyCells(t *testing.T) {
	raw := func(format string) object {
		return object{"cell_type": "raw", "source": "<b>x</b>", "metadata": object{"raw_mimetype": format}}
	}
	render(t, Options{}, raw("")).has("&lt;b&gt;x")
	render(t, Options{}, raw("text/html")).has("<b>x</b>")
	render(t, Options{}, raw("text/latex"), code(" \n"), prose("")).has("!<div")
}

func TestPrintedTextStaysText(t *testing.T) {
	const text = `</pre><script>alert("$x$")</script>`
	failure := object{"output_type": "error", "ename": text, "evalue": text, "traceback": []string{text + "\x1b[31m" + text}}
	r := render(t, Options{}, code("// "+text, printed("stdout", text), printed("stderr", text), shown("text/plain", text), failure))
	r.has("!<script", "!"+formulaClass+`"`, "&lt;/pre&gt;&lt;script&gt;alert(&#34;$x$&#34;)")
}

func TestTerminal(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\nb\n":                             "a\nb",
		"10%\r100%\rok":                        "ok0%",
		"ab\bc":                                "ac",
		"\x1b[1;31mred\x1b[0m <\x1b[2K":        `<span class="ansi-red"><b>red</b></span> &lt;`,
		"\x1b[38;5;31ma\x1b[38;2;1;2;3mb":      `<span style="color:rgb(0,135,175)">a</span><span style="color:rgb(1,2,3)">b</span>`,
		"\x1b[48;5;244;4ma\x1b[49;24;38;5;9mb": `<span style="color:inherit;background:rgb(128,128,128)"><u>a</u></span><span class="ansi-red">b</span>`,
		"\x1b[7ma\x1b[m\x1b[38;5mb":            `<span style="color:var(--paper);background:var(--ink)">a</span>b`,
		"\x1b]0;title\a.":                      ".",
	} {
		if got := terminalHTML(text); got != want {
			t.Errorf("terminalHTML(%q) = %q, want %q", text, got, want)
		}
	}
	render(t, Options{}, code("x", printed("stdout", "\none "), printed("stdout", "line"))).has("\">\n\none line</pre>")
}

var unsafeProse = map[string]string{
	`<script>x()</script><style>p{}</style>ok`:                      "ok",
	`<img src="data:," onerror="x()">`:                              `<img src="data:,"/>`,
	"<a href=\" java\tscript:x()\">a</a> [b](javascript:x())":       "<a>a</a> <a>b</a>",
	`<iframe src="x"></iframe><svg><script>x()</script></svg>ok`:    "ok",
	`<b style="color:red">a</b><b style="background:URL (x)">b</b>`: `<b style="color: red">a</b><b>b</b>`,
	`<form><button onclick="x()">ok</button><input></form>`:         ">ok<",
	"<details open><summary>Hint</summary>\n\n*ok*\n\n</details>":   "<details open=\"\"><summary>Hint</summary>\n<p><em>ok</em></p>\n</details>",
	"an <svg> or <object>\n\nok":                                    "<p>ok</p>",
	"- [x] done":                                                    `type="checkbox"`,
}

func TestProseIsSanitised(t *testing.T) {
	for source, want := range unsafeProse {
		render(t, Options{}, prose(source)).has(want, "!x()", "!<style", "!<iframe")
	}
}

func TestOneCellCannotSwallowTheNext(t *testing.T) {
	for _, open := range []string{"<details>", "<!--", "<table><tr><td>", "</div></main>", "<plaintext>", "<textarea>", "<script>"} {
		r := render(t, Options{}, prose(open), code("x", shown("text/html", open)), prose("last"))
		root, err := parseFragment(r.main)
		if err != nil {
			t.Fatal(err)
		}
		if last := root.LastChild.PrevSibling; last == nil || strings.TrimSpace(textOf(last)) != "last" {
			t.Errorf("after %s the page is\n%s", open, r.main)
		}
	}
}

func TestMarkdownThatTakesTooLongIsRefused(t *testing.T) {
	sparse := strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + strings.Repeat("\na", 1000) + "\n\n"
	for source, want := range map[string]string{
		strings.Repeat("<div>", 600): "cell 2: its markup is nested too deeply",
		strings.Repeat(sparse, 8):    "cell 2: its Markdown passes the limit",
	} {
		if err := render(t, Options{}, prose("Fine."), prose(source)).err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	r := &renderer{markdownLeft: -time.Hour} // as if earlier cells had spent it
	if _, err := r.readMarkdown(strings.Repeat("*a_ ", 4000)); err != errSlowMarkdown {
		t.Errorf("with no time left: %v", err)
	}
	render(t, Options{}, prose(strings.Repeat("> ", 200)+"deep"), prose("a|b\n-|-"+strings.Repeat("\n1|2", 2000))).has("deep", "<td>2</td>")
}

func TestHiddenCodeIsNotQuotedInErrors(t *testing.T) {
	failure := func(lines ...string) object {
		return object{"output_type": "error", "ename": "Panic", "evalue": "boom", "traceback": lines}
	}
	const solution = "func f() {\n\tpanic(secret + 162)\n}"
	ours := failure("boom", "at cell 1, line 2, in f", "        panic(secret + 162)", "        ^", "at cell 2, line 1", "    call(f)", "    ^")
	for _, tag := range []string{"remove-input", "remove-cell"} {
		render(t, Options{}, tagged(tag, code(solution)), code("g()", ours)).has("!secret", "boom", "line 2, in f", "call(f)\n    ^")
	}
	render(t, Options{}, code("g()", ours)).has("panic(secret + 162)")
	render(t, Options{Medium: ipynb.PageWithoutCode}, code("edited since", ours)).has("!secret", "!call(f)", "boom")
	render(t, Options{Medium: ipynb.PageWithoutCode}, code(solution, failure("boom", "--> 2 \x1b[31mpanic\x1b[0m(secret  + 162)"),
		shown("text/html", `undefined<div class="gonb-err-context">secret</div>`))).has("!secret", "boom", "undefined")
}

func TestCollapsedSections(t *testing.T) {
	collapsed := func(source string, tags ...string) object {
		return with(prose(source), "metadata", object{"jp-MarkdownHeadingCollapsed": true, "tags": tags})
	}
	r := render(t, Options{}, collapsed("## A\nown text"), prose("one"), collapsed("### B"), code("two"), prose("### C"),
		prose("text\n## D"), collapsed("no heading"), prose("three"), collapsed("## E", "remove-cell"), prose("four"),
		tagged("remove-cell", prose("# F")), prose("five"), collapsed("## Last"))
	root, err := parseFragment(r.main)
	if err != nil {
		t.Fatal(err)
	}
	var depths []int
	for node := range root.Descendants() {
		if hasClass(node, "report-block") {
			depths = append(depths, len(slices.Collect(node.Ancestors()))-1)
		}
	}
	if want := []int{0, 1, 1, 2, 1, 0, 0, 0, 1, 0, 0}; !slices.Equal(depths, want) || strings.Contains(r.page, `href="#B"`) {
		t.Errorf("the cells are folded %v deep, want %v and no folded heading in the contents", depths, want)
	}
}

func TestHeadings(t *testing.T) {
	for source, want := range map[string]string{
		"## Ratio $a_1 * b$ of *two*": `<h2 id="Ratio-$a_1-*-b$-of-two">`,
		`## \\(x\\)`:                  `<h2 id="\(x\)">`,
		"##\u00a0Bézout's `rule`":     `<h2 id="Bézout&#39;s-rule">`,
		"text\n> ###\u3000Quoted":     `<h3 id="Quoted">`,
		"```\n##\u00a0code\n```":      "##\u00a0code",
	} {
		render(t, Options{}, prose(source)).has(want)
	}
	render(t, Options{}, tagged("hide-cell", prose("## A")), code("x", shown("text/markdown", "## A"))).has(`id="A"`, `id="A-2"`)
}

func TestDisplays(t *testing.T) {
	for _, test := range []struct {
		output object
		want   string
	}{
		{shown("text/markdown", "*a* $b$"), `<em>a</em> <span class="report-tex">b</span>`},
		{shown("text/latex", `\[a<b\]`), `<span class="report-tex report-display">a&lt;b</span>`},
		{shown("text/html", `<p>\(a\)</p><script>$a$</script>`), `<span class="report-tex">a</span></p><script>$a$</script>`},
		{shown("text/html", `<p class="mathjax_ignore">$a$ \$</p>`), `>$a$ \$</p>`},
		{with(shown("image/png", "QUJD\n"), "metadata", object{"image/png": object{"width": 40}}), `<img src="data:image/png;base64,QUJD" alt="fallback" width="40"/>`},
		{shown(svgType, []string{"<svg", "/>"}), `src="data:image/svg+xml;base64,PHN2Zy8+"`},
		{shown("application/json", object{"a": 1}), `<span class="tok-number">1</span>`},
		{object{"output_type": "display_data", "data": object{"text/html": "<b>x</b>", "application/json": []any{"<"}}}, `&#34;&lt;&#34;`},
		{object{"output_type": "display_data", "data": object{"text/html": "<b>x</b>", "text/javascript": "'</script>'"}}, `eval("'\u003c/script\u003e'")`},
		{shown("application/x-unknown", "x"), "fallback"},
	} {
		render(t, Options{}, code("x", test.output)).has(test.want)
	}
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	r := render(t, Options{}, object{"cell_type": "quiz", "source": "x"},
		code("x", object{"output_type": "hologram"}, object{"output_type": "display_data", "data": object{"a/b": "x"}}, shown("application/pdf", "x"),
			shown(mermaidType, "graph"), shown("text/html", `<p data-takeaway-needs="china.js">`)),
		prose("```mermaid\ngraph\n```\n$\\frac{a$"), with(object{"cell_type": "raw", "source": "x"}, "metadata", object{"format": "text/latex"}))
	for _, want := range []string{`cell 1: left out a cell of the unknown type "quiz"`, `cell 2: left out an output of the unknown type "hologram"`, "a/b",
		"application/pdf", "cell 2: cannot draw a mermaid", "china.js", "cell 3: cannot draw a mermaid", `cell 3: the formula $\frac{a$`, "cell 4: left out a raw cell"} {
		if !strings.Contains(r.warnings, want) {
			t.Errorf("no warning %q in\n%s", want, r.warnings)
		}
	}
}

func TestSharedScriptsStandOnce(t *testing.T) {
	figure := func(name string) object {
		return code("x", shown("text/html", `<script type="application/gzip" data-takeaway-once="echarts-5.6.0"></script>`+
			`<style data-takeaway-once="s">a{}</style><script>draw("`+name+`")</script>`))
	}
	r := render(t, Options{}, tagged("remove-cell", figure("gone")), figure("one"), figure("two"))
	r.has(`"echarts-5.6.0">Z3ppcHBlZA==</script><style data-takeaway-once="s">a{}</style><script>draw("one")`, `draw("two")`, "!gone")
	if n := strings.Count(r.main, onceAttribute); n != 2 {
		t.Errorf("the page has %d shared elements, want 2", n)
	}
}

func TestNothingComesFromTheWeb(t *testing.T) {
	r := render(t, Options{}, prose("![a cat](https://web.invalid/cat.png)"), code("x", shown("text/html",
		`<script src="https://web.invalid/echarts.min.js"></script><script src="//web.invalid/a.js"></script>`+
			`<link rel="stylesheet" href="http://web.invalid/a.css"><iframe src="https://web.invalid/film"></iframe>`)))
	r.has("!src=", "!<link", `href="https://web.invalid/cat.png">a cat</a>`, "/*echarts-5.6.0/echarts.min.js*/")
	for _, left := range []string{"cell 1: cannot include https://web.invalid/cat.png", "a.js", "a.css", "film"} {
		if !strings.Contains(r.warnings, left) {
			t.Errorf("no warning of %s in\n%s", left, r.warnings)
		}
	}
}

func TestLibrariesAreAskedForOnlyWhenNeeded(t *testing.T) {
	offline := errors.New("offline")
	o := Options{Libraries: func() (Libraries, error) { return nil, offline }}
	render(t, o, prose("No formula here, for $5.")).has("$5")
	for _, cell := range []object{prose("$x$"), code("x", shown("text/html", `<script data-takeaway-once="echarts-5.6.0"></script>`))} {
		if r := render(t, o, cell); !errors.Is(r.err, offline) {
			t.Errorf("Render = %v for %v", r.err, cell)
		}
	}
}

func TestImages(t *testing.T) {
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "sub"), 0o755)
	for name, content := range map[string]string{"é 1.gif": "GIF89a", "sub/é.gif": "GIF89a", "a.svg": "<svg/>", "secret.png": "password"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const gif = `src="data:image/gif;base64,R0lGODlh"`
	for _, source := range []string{"![](é%201.gif)", "![](<./é 1.gif>)", `<img src="é 1.gif?raw=1">`, "![](é%201.gif#center)", `<img src=".\é 1.gif">`, `![](sub\é.gif)`,
		"![](attachment:b%20c.gif)"} {
		render(t, Options{Dir: dir}, with(prose(source), "attachments", object{"b c.gif": object{"image/gif": []string{"R0lG\n", "ODlh"}}})).has(gif)
	}
	render(t, Options{Dir: dir}, prose("![](a.svg)")).has("data:image/svg+xml;base64,")
	for source, cause := range map[string]string{"secret.png": "not an image", "gone.png": "no such file", ".": "not a file", "attachment:x": "no such attachment"} {
		r := render(t, Options{Dir: dir}, prose("![label]("+source+")"))
		if r.has("!<img", ">label<"); !strings.Contains(r.warnings, cause) {
			t.Errorf("%s gives the warning %q", source, r.warnings)
		}
	}
}

func TestLinksToNotebooksLeadToReports(t *testing.T) {
	o := Options{Report: func(stem string) (string, bool) { return stem + ".html", stem != "absent" }}
	for link, want := range map[string]string{
		"02-bezout.ipynb":             "02-bezout.html",
		"../x/leçon%201.ipynb#Proof":  "le%C3%A7on%201.html#Proof",
		"https://web.invalid/a.ipynb": "https://web.invalid/a.ipynb",
		"#Proof":                      "#Proof",
		`x\Upper.IPYNB?raw=1`:         "Upper.html",
	} {
		render(t, o, prose("[a]("+link+")")).has(`href="` + want + `"`)
	}
	r := render(t, o, prose("See [*this*](absent.ipynb)."))
	if r.has("See <em>this</em>."); !strings.Contains(r.warnings, "absent.ipynb has no report") {
		t.Errorf("the warnings are %q", r.warnings)
	}
}

func TestHighlighting(t *testing.T) {
	r := render(t, Options{}, code("!echo hi\n%%\nfor s := `\n%d`; !ok; {} // why"), code("%%bash\nif true; then :; fi"), prose("```go\nfunc f()\n```"))
	r.has(`"tok-command">echo`, `"tok-command">%%`, `"tok-keyword">for`, `"tok-string">%d`, `"tok-comment">// why`, `"tok-keyword">fi`, `"tok-keyword">func`)
}

func TestContentsAndIndex(t *testing.T) {
	r := render(t, Options{}, prose("# A <b>&</b> B\n\nLet $x$ be.\n\nThe \"summary\".\n\n## The proof\n### Of $x$\n#### Deep"), prose("## The proof"))
	r.has(`<h2 id="The-proof">`, `<h2 id="The-proof-2">`, "!untitled")
	for _, want := range []string{`level-1"><a href="#The-proof-2">The proof`, `level-2"><a href="#Of-%24x%24">Of <span class="report-tex">x`} {
		if !strings.Contains(r.page, want) || strings.Contains(r.page, `href="#Deep"`) {
			t.Errorf("the contents lack %s, or go too deep", want)
		}
	}
	entry, ours := Describe("a #1.html", strings.NewReader(r.page))
	if want := (Entry{File: "a #1.html", Title: "A & B", Summary: `The "summary".`}); !ours || entry != want {
		t.Errorf("Describe = %+v, %v", entry, ours)
	}
	index, err := Index([]Entry{entry})
	if err != nil || !bytes.Contains(index, []byte(`<a href="a%20%231.html"><strong>A &amp; B</strong>`)) {
		t.Errorf("Index = %v\n%s", err, index)
	}
	if entry, ours := Describe(IndexFile, bytes.NewReader(index)); !ours || !entry.IsIndex {
		t.Errorf("the index is described as %+v, %v", entry, ours)
	}
	if _, ours := Describe(IndexFile, strings.NewReader("<title>Mine</title>")); ours {
		t.Error("another's page is taken for ours")
	}
	render(t, Options{}, prose("No heading.")).has("<h1>untitled</h1>")
}
