package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// outputs renders the outputs of r.cell.
func (r *renderer) outputs() ([]template.HTML, error) {
	var rendered []template.HTML
	outputs, shown := r.cell.Outputs, r.cell.Shown(r.Medium)
	for len(outputs) > 0 {
		output := outputs[0]
		outputs = outputs[1:]
		switch {
		case !shown.Has(output):
		case output.Type == ipynb.Error:
			rendered = append(rendered, preformatted("report-error", terminalHTML(r.withoutHiddenCode(errorText(output)))))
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
			if text := strings.Join(pieces, ""); text != "" {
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

// forms lists the MIME types that a page can show, in JupyterLab's order of preference.
var forms = []string{"text/javascript", "application/javascript", "application/json", "text/html", "text/markdown", mermaidType, "text/latex",
	svgType, "image/bmp", "image/png", "image/jpeg", "image/gif", "image/webp", "text/plain"}

const mermaidType = "text/vnd.mermaid"

// display renders the richest form of a displayed value.
func (r *renderer) display(output *ipynb.Output) (template.HTML, error) {
	mime, content := "", ""
	for _, form := range forms {
		if text, ok := output.Data.Text(form); ok || form == "application/json" && output.Data[form] != nil {
			mime, content = form, text
			break
		}
	}
	if mime == "" || mime == "text/plain" {
		if others := slices.DeleteFunc(slices.Sorted(maps.Keys(output.Data)), func(form string) bool { return form == mime || strings.HasPrefix(form, "application/vnd.jupyter.std") }); len(others) > 0 {
			r.warn("cannot show an output of the form %s", strings.Join(others, " or "))
		}
	}
	switch mime {
	case "":
		return "", nil
	case "text/javascript", "application/javascript":
		r.warnOfRequests(content)
		code, err := json.Marshal(content) // escapes <, so nothing can end the script element
		return template.HTML(`<div></div><script>(element => eval(` + string(code) + `))(document.currentScript.previousElementSibling)</script>`), err
	case "application/json":
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		err := encoder.Encode(output.Data[mime])
		return preformatted("report-text", highlight(strings.TrimSpace(text.String()), "json")), err
	case "text/html":
		return r.richHTML(content)
	case "text/markdown":
		doc, err := r.readMarkdown(content)
		if err != nil {
			return "", err
		}
		return r.prose(doc, false)
	case "text/latex":
		root := element("div", content)
		findFormulas(root, inText)
		return r.finish(root)
	case mermaidType:
		r.warn(mermaidWarning)
		fallthrough
	case "text/plain":
		return preformatted("report-text", terminalHTML(content)), nil
	}
	return r.image(output, mime, content)
}

const mermaidWarning = "cannot draw a mermaid diagram, so its source is shown"

// image renders a displayed image, as its metadata asks.
func (r *renderer) image(output *ipynb.Output, mime, content string) (template.HTML, error) {
	plain, _ := output.Data.Text("text/plain")
	image := element("img", "", "src", bundleURL(mime, content), "alt", plain)
	settings, _ := output.Metadata[mime].(map[string]any)
	for _, name := range []string{"alt", "width", "height"} {
		if settings[name] != nil {
			setAttribute(image, name, fmt.Sprint(settings[name]))
		}
	}
	if output.Metadata["needs_background"] == "dark" {
		setAttribute(image, "class", "report-on-dark")
	}
	root := element("div", "")
	root.AppendChild(image)
	return r.finish(root)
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
		if needs := attribute(node, "data-takeaway-needs"); needs != "" {
			r.warn("cannot draw a chart that needs the network, for %s", needs)
		}
		// This is where GoNB quotes the code around an error.
		if hasClass(node, "gonb-err-context") && len(r.hiddenCode) > 0 {
			replace(node)
		}
	}
	findFormulas(root, inText)
	return r.finish(root)
}

// request matches a web address that a script loads: one that it fetches, imports or makes a source, or that of any script or style sheet.
var request = regexp.MustCompile(`(?:\bsrc['"]?\s*[=:,]|\b(?:import|fetch|from|getScript|importScripts)\s*\(?)\s*["'\x60]((?:https?:)?//[^"'\x60\s]+)` +
	`|["'\x60]((?:https?:)?//(?:(?:cdn|unpkg)[^"'\x60\s]+|[^"'\x60\s]+\.(?:m?js|css)\b))`)

func (r *renderer) warnOfRequests(script string) {
	if match := request.FindStringSubmatch(script); match != nil {
		r.warn("a script cannot load %s, since a report makes no network request", match[1]+match[2])
	}
}

// share keeps only the first copy of each shared script, and deals with any that is on the web.
func (r *renderer) share(node *html.Node) error {
	key, address := attribute(node, onceAttribute), cmp.Or(attribute(node, "src"), attribute(node, "href"), attribute(node, "data"))
	remote := is(node, "script", "link", "iframe", "embed", "object") && isRemote(address)
	cdnECharts := remote && is(node, "script") && path.Base(address) == "echarts.min.js" // as in go-echarts' own pages
	if cdnECharts {
		key = assets.EChartsScript
	}
	switch {
	case is(node, "base", "meta"): // these would act on the whole page
		replace(node)
	case key != "" && r.shared[key]:
		replace(node)
	case cdnECharts:
		cache, err := r.Libraries()
		if err != nil {
			return err
		}
		script, err := cache.ReadFile(assets.EChartsScript)
		if err != nil {
			return err
		}
		replace(node, element("script", string(script)))
	case key == assets.ECharts && strings.TrimSpace(textOf(node)) == "": // made with an empty cache
		packed, err := r.packedLibrary(assets.EChartsScript)
		if err != nil {
			return err
		}
		node.AppendChild(textNode(packed))
	case key == "" && !remote && is(node, "script") && !hasClass(node.Parent, "takeaway"):
		r.warnOfRequests(textOf(node))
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
