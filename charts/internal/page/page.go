// Package page assembles a figure's HTML from its data and the scripts that draw it.
//
// A figure carries all that it needs, because a notebook's outputs are cleared, moved and reloaded one
// by one. Each part that figures share is one element whose data-takeaway-once attribute names its
// content, so a page that holds many figures may keep the first and drop the rest.
package page

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"html"
	"strings"
)

//go:embed web/*.js web/*.css web/box/*.js web/box/*.css
var web embed.FS

// A Runtime is the scripts for one kind of figure.
type Runtime struct {
	Mount   string // the function that builds the figure
	Files   string // in web/, besides core.js
	ECharts bool
}

// boxes serves every kind of question, so that a page holds one copy of the reader.
var boxes = Runtime{Mount: "mountBox", Files: `
	box/exact box/reading box/tokens box/tree box/grammar box/conditions box/series box/dots box/compute box/spell
	box/typeset box/fields box/lists box/agreement box/cases box/answer box/formula box/steps box/proof box/box`}

const (
	plainBytes = 4 << 10  // data up to this size stays readable JSON; more is compressed
	maxBytes   = 48 << 20 // of JSON, which a browser must hold and parse; packed, it fits one display
)

// Render returns the HTML of a figure that runtime builds from spec. The description stands in its
// place wherever scripts do not run.
func Render(runtime Runtime, kind, description string, spec any) (string, error) {
	data, err := dataElement("takeaway-data", spec)
	if err != nil {
		return "", err
	}
	return assemble(runtime, fmt.Sprintf(`data-kind="%s"`, kind), escape(description), data), nil
}

// RenderBox returns the HTML of a question. All that judges an answer or gives it away belongs in key,
// which gets an element of its own: with that element removed, the box only reads and records.
func RenderBox(kind, question string, spec, key any) (string, error) {
	public, err := dataElement("takeaway-data", spec)
	if err != nil {
		return "", err
	}
	secret, err := dataElement("takeaway-key", key)
	if err != nil {
		return "", err
	}
	attributes := fmt.Sprintf(`data-kind="%s" data-box="%08x"`, kind, crc32.ChecksumIEEE([]byte(kind+public)))
	fallback := `<span class="takeaway-question">` + strings.ReplaceAll(escape(question), "\n", "<br>\n") + "</span>"
	return assemble(boxes, attributes, fallback, public+secret), nil
}

// assemble joins the parts of a figure. Its last three arguments are HTML.
func assemble(runtime Runtime, attributes, fallback, data string) string {
	var b strings.Builder
	// The last two classes keep MathJax out.
	fmt.Fprintf(&b, `<div class="takeaway mathjax_ignore tex2jax_ignore" %s>`, attributes)
	fmt.Fprintf(&b, `<p class="takeaway-fallback">%s <em>This needs scripts. In JupyterLab, run the cell again or trust the notebook; elsewhere, open the page in a browser with JavaScript on.</em></p>`, fallback)

	// One sheet for all kinds: with one each, a later copy of base.css would override an earlier kind's rules.
	style := source("base.css") + source("chart.css") + source("board.css") + source("box/box.css")
	fmt.Fprintf(&b, `<style data-takeaway-once="%s">%s</style>`, key("style", style), style)
	if runtime.ECharts {
		fmt.Fprintf(&b, `<script type="application/gzip" data-takeaway-once="%s">%s</script>`, libraryName, library())
	}
	scripts := []string{source("core.js")}
	for file := range strings.FieldsSeq(runtime.Files) {
		scripts = append(scripts, source(file+".js"))
	}
	script := lean(strings.Join(scripts, ""))
	// Each runtime has a scope and a name of its own, so outputs saved by other versions can share a page.
	name := key(runtime.Mount, script)
	fmt.Fprintf(&b, "<script data-takeaway-once=\"%s\">window[\"takeaway-%[1]s\"] ??= (() => {\"use strict\";\n%sreturn (root) => startFigure(root, %s);\n})();</script>",
		name, script, runtime.Mount)

	b.WriteString(data)
	// No id: pasting a cell would repeat it.
	fmt.Fprintf(&b, `<script>window["takeaway-%s"](document.currentScript.parentElement);</script></div>`, name)
	return b.String()
}

func dataElement(class string, value any) (string, error) {
	data, err := json.Marshal(value) // escapes <, so no text can end the script element
	switch {
	case err != nil:
		return "", err
	case len(data) > maxBytes:
		return "", fmt.Errorf("its data takes %d MB, more than the limit of %d MB", len(data)>>20, maxBytes>>20)
	case len(data) > plainBytes:
		return fmt.Sprintf(`<script type="application/gzip" class="%s">%s</script>`, class, pack(data, gzip.DefaultCompression)), nil
	}
	return fmt.Sprintf(`<script type="application/json" class="%s">%s</script>`, class, data), nil
}

func escape(text string) string { return html.EscapeString(strings.ToValidUTF8(text, "\uFFFD")) }

func source(name string) string {
	text, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err) // a Runtime names a file that is not there
	}
	return string(text)
}

// lean drops a script's indentation, and the lines that are only comment. Every output in a saved
// notebook has a copy, and these are a third of it.
func lean(script string) string {
	var b strings.Builder
	inComment := false
	for line := range strings.Lines(script) {
		line = strings.TrimLeft(line, " ")
		if inComment || strings.HasPrefix(line, "/**") {
			var ended bool
			_, line, ended = strings.Cut(line, "*/")
			inComment = !ended
		}
		if line != "\n" && !strings.HasPrefix(line, "//") {
			b.WriteString(line)
		}
	}
	return b.String()
}

func key(name, content string) string {
	return fmt.Sprintf("%s-%08x", name, crc32.ChecksumIEEE([]byte(content)))
}

// pack returns data gzipped, in base64.
func pack(data []byte, level int) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, level) // the level is valid, and a Buffer takes every write
	w.Write(data)
	w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}
