package report

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// outputs renders the outputs of r.cell, or only its errors.
func (r *renderer) outputs(onlyErrors bool) ([]template.HTML, error) {
	var rendered []template.HTML
	outputs := r.cell.Outputs
	for len(outputs) > 0 {
		output := outputs[0]
		outputs = outputs[1:]
		switch {
		case output.Type == ipynb.Error:
			rendered = append(rendered, preformatted("report-error", terminalHTML(errorText(output))))
		case onlyErrors:
		case output.Type == ipynb.Stream:
			// Where one piece of a stream ends is chance, and may be inside a line.
			pieces := []string{output.Text}
			for ; len(outputs) > 0 && outputs[0].Type == ipynb.Stream && outputs[0].Name == output.Name; outputs = outputs[1:] {
				pieces = append(pieces, outputs[0].Text)
			}
			class := "report-text"
			if output.Name == "stderr" {
				class = "report-stderr"
			}
			if text := strings.Join(pieces, ""); text != "" && !r.cell.Tagged("remove-"+output.Name) {
				rendered = append(rendered, preformatted(class, terminalHTML(text)))
			}
		case output.Type != ipynb.Display && output.Type != ipynb.Result:
			r.warn("left out an output of the unknown type %q", output.Type)
		default:
			source, err := r.display(output)
			if err != nil {
				return nil, err
			}
			if source != "" {
				rendered = append(rendered, source)
			}
		}
	}
	return rendered, nil
}

// errorText returns an error's traceback, after its message unless the traceback has that.
func errorText(output *ipynb.Output) string {
	text := strings.Join(output.Traceback, "\n")
	if text != "" && strings.Contains(escapeSequence.ReplaceAllString(text, ""), strings.TrimSpace(output.Text)) {
		return text
	}
	return strings.TrimSpace(cmp.Or(output.Name, "Error") + ": " + output.Text + "\n" + text)
}

// forms lists the MIME types of text that a page can show, in JupyterLab's order of preference.
var forms = []string{"text/html", "text/markdown", "text/latex", svgType, "image/png", "image/jpeg", "image/gif", "image/webp",
	"text/javascript", "application/javascript"}

// display renders the richest form of a displayed value.
func (r *renderer) display(output *ipynb.Output) (template.HTML, error) {
	plain, hasPlain := output.Data.Text("text/plain")
	for _, mime := range forms {
		content, ok := output.Data.Text(mime)
		if !ok {
			continue
		}
		switch mime {
		case "text/html":
			return r.richHTML(content)
		case "text/markdown":
			return r.markdown(content, false)
		case "text/latex":
			root := element("div", content)
			findFormulas(root)
			return r.finish(root)
		case "text/javascript", "application/javascript":
			return template.HTML(`<script src="` + dataURL("text/javascript;charset=utf-8", []byte(content)) + `"></script>`), nil
		}
		image := element("img", "", "src", bundleURL(mime, content), "alt", plain)
		for _, side := range []string{"width", "height"} {
			if size, _ := output.Metadata[mime].(map[string]any); size[side] != nil {
				setAttribute(image, side, fmt.Sprint(size[side]))
			}
		}
		root := element("div", "")
		root.AppendChild(image)
		return r.finish(root)
	}
	if value, ok := output.Data["application/json"]; ok {
		text, err := json.MarshalIndent(value, "", "  ")
		return preformatted("report-text", highlight(string(text), "json")), err
	}
	if hasPlain {
		return preformatted("report-text", terminalHTML(plain)), nil
	}
	if len(output.Data) > 0 {
		r.warn("left out an output that has only the forms %s", strings.Join(slices.Sorted(maps.Keys(output.Data)), ", "))
	}
	return "", nil
}

// onceAttribute marks a script or style that figures share. Its value names the content.
const onceAttribute = "data-takeaway-once"

// richHTML renders HTML that a cell displayed. As in a trusted notebook, its scripts run.
func (r *renderer) richHTML(source string) (template.HTML, error) {
	root, err := parseFragment(source)
	if err != nil {
		return "", err
	}
	for _, node := range descendants(root) {
		if err := r.share(node); err != nil {
			return "", err
		}
	}
	findFormulas(root)
	return r.finish(root)
}

// share keeps only the first copy of each shared script, and deals with any that is on the web.
func (r *renderer) share(node *html.Node) error {
	key, address := attribute(node, onceAttribute), cmp.Or(attribute(node, "src"), attribute(node, "href"), attribute(node, "data"))
	remote := is(node, "script", "link", "iframe", "embed", "object") && isRemote(address)
	cdnECharts := remote && is(node, "script") && path.Base(address) == "echarts.min.js" // as in go-echarts' own pages
	if cdnECharts {
		key = "echarts.min.js"
	}
	switch {
	case is(node, "base", "meta"): // these would act on the whole page
		replace(node)
	case key != "" && r.shared[key]:
		replace(node)
	case cdnECharts:
		script, err := r.library(assets.ECharts + "/echarts.min.js")
		if err != nil {
			return err
		}
		replace(node, element("script", string(script)))
	case key == assets.ECharts && strings.TrimSpace(textOf(node)) == "": // made with an empty cache
		cache, err := r.Libraries()
		if err != nil {
			return err
		}
		packed, err := cache.GzippedECharts()
		if err != nil {
			return err
		}
		node.AppendChild(textNode(base64.StdEncoding.EncodeToString(packed)))
	case remote:
		r.warn("left out %s, since a report makes no network request", address)
		if is(node, "script", "link") {
			replace(node)
		} else {
			replace(node, element("a", address, "class", "report-absent", "href", address))
		}
	}
	r.shared[key] = true
	return nil
}
