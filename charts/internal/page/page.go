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

//go:embed web/*.js web/*.css
var web embed.FS

// A Runtime is the scripts for one kind of figure.
type Runtime struct {
	Mount   string // the function that builds the figure
	Files   string // in web/, besides core.js
	ECharts bool
}

const (
	plainBytes = 4 << 10  // data up to this size stays readable JSON; more is compressed
	maxBytes   = 48 << 20 // of JSON, which a browser must hold and parse; packed, it fits one display
)

// Render returns the HTML of a figure that runtime builds from spec. The description stands in its
// place wherever scripts do not run.
func Render(runtime Runtime, kind, description string, spec any) (string, error) {
	data, err := json.Marshal(spec) // escapes <, so no text can end the script element
	if err != nil {
		return "", err
	}
	if len(data) > maxBytes {
		return "", fmt.Errorf("its data takes %d MB, more than the limit of %d MB", len(data)>>20, maxBytes>>20)
	}
	var b strings.Builder
	// The last two classes keep MathJax out.
	fmt.Fprintf(&b, `<div class="takeaway mathjax_ignore tex2jax_ignore" data-kind="%s">`, kind)
	fmt.Fprintf(&b, `<p class="takeaway-fallback">%s <em>This needs scripts. In JupyterLab, run the cell again or trust the notebook; elsewhere, open the page in a browser with JavaScript on.</em></p>`,
		html.EscapeString(strings.ToValidUTF8(description, "\uFFFD")))

	style := source("base.css") + source("chart.css") + source("board.css")
	fmt.Fprintf(&b, `<style data-takeaway-once="%s">%s</style>`, key("style", style), style)
	if runtime.ECharts {
		fmt.Fprintf(&b, `<script type="application/gzip" data-takeaway-once="%s">%s</script>`, libraryName, library())
	}
	script := source("core.js")
	for file := range strings.FieldsSeq(runtime.Files) {
		script += source(file + ".js")
	}
	// Each runtime has a scope and a name of its own, so outputs saved by other versions can share a page.
	name := key(runtime.Mount, script)
	fmt.Fprintf(&b, "<script data-takeaway-once=\"%s\">window[\"takeaway-%[1]s\"] ??= (() => {\"use strict\";\n%sreturn (root) => startFigure(root, %s);\n})();</script>",
		name, script, runtime.Mount)

	if len(data) <= plainBytes {
		fmt.Fprintf(&b, `<script type="application/json" class="takeaway-data">%s</script>`, data)
	} else {
		fmt.Fprintf(&b, `<script type="application/gzip" class="takeaway-data">%s</script>`, pack(data, gzip.DefaultCompression))
	}
	// No id: pasting a cell would repeat it.
	fmt.Fprintf(&b, `<script>window["takeaway-%s"](document.currentScript.parentElement);</script></div>`, name)
	return b.String(), nil
}

func source(name string) string {
	text, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err) // a Runtime names a file that is not there
	}
	return string(text)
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
