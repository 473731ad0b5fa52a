package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// Limits on the local files that go into a page.
const (
	maxMediaFile  = 64 << 20
	maxMediaTotal = 256 << 20
)

const svgType = "image/svg+xml"

// inlineMedia puts the image, sound or video that node shows into the page. Where
// that cannot be done, a link or a note takes its place.
func (r *renderer) inlineMedia(node *html.Node) {
	removeAttribute(node, "srcset")
	source := strings.TrimSpace(attribute(node, "src"))
	if source == "" || schemeOf(source) == "data" {
		return
	}
	label := cmp.Or(attribute(node, "alt"), unescape(source))
	stand := element("span", label, "class", "report-absent")
	var err error
	if isRemote(source) {
		err = errors.New("it is on the web, and a report makes no network request")
		if !inside(node, "a") { // else its own link is what the author meant
			stand = element("a", label, "class", "report-absent", "href", source)
		}
	} else if source, err = r.readMedia(source); err == nil {
		setAttribute(node, "src", source)
		return
	}
	r.warn("cannot include %s: %v", attribute(node, "src"), err)
	replace(node, stand)
}

// readMedia returns an attachment or a local file as a data URL.
func (r *renderer) readMedia(source string) (string, error) {
	if name, ok := strings.CutPrefix(source, "attachment:"); ok {
		for _, bundle := range []ipynb.Bundle{r.cell.Attachment(name), r.cell.Attachment(unescape(name)), r.cell.Attachment(fileOf(name))} {
			for _, mime := range slices.Sorted(maps.Keys(bundle)) {
				if content, ok := bundle.Text(mime); ok && isMedia(mime) {
					return r.spend(bundleURL(mime, content))
				}
			}
		}
		return "", errors.New("the cell has no such attachment")
	}
	name := filepath.FromSlash(fileOf(source))
	if !filepath.IsAbs(name) {
		name = filepath.Join(r.Dir, name)
	}
	switch info, err := os.Stat(name); {
	case err != nil:
		return "", errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a file")
	case info.Size() > maxMediaFile:
		return "", fmt.Errorf("it is larger than the limit of %d MB", maxMediaFile>>20)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return "", err
	}
	// Going by content keeps a notebook from copying any other file of the user's into a handout.
	mime := http.DetectContentType(data)
	switch {
	case strings.EqualFold(filepath.Ext(name), ".svg") && bytes.Contains(data, []byte("<svg")):
		mime = svgType
	case bytes.HasPrefix(data[min(4, len(data)):], []byte("ftypavif")):
		mime = "image/avif"
	case !isMedia(mime):
		return "", errors.New("it is not an image, sound or video")
	}
	return r.spend(dataURL(mime, data))
}

// spend counts a data URL against the page's limit, since a short text can name one file many times.
func (r *renderer) spend(address string) (string, error) {
	if r.mediaSize += len(address); r.mediaSize > maxMediaTotal {
		return "", fmt.Errorf("the page's images pass the limit of %d MB", maxMediaTotal>>20)
	}
	return address, nil
}

func isMedia(mime string) bool {
	kind, _, _ := strings.Cut(mime, "/")
	return kind == "image" || kind == "audio" || kind == "video"
}

func dataURL(mime string, data []byte) string {
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
}

// bundleURL returns an image in a MIME bundle as a data URL. SVG may be there as text.
func bundleURL(mime, content string) string {
	if strings.Contains(content, "<") {
		return dataURL(mime, []byte(content))
	}
	return "data:" + mime + ";base64," + strings.Join(strings.Fields(content), "")
}

// relink makes a link to a notebook lead to its report, or else makes it plain text. Reports share one folder.
func (r *renderer) relink(link *html.Node) {
	address := attribute(link, "href")
	name := path.Base(fileOf(address))
	if schemeOf(address) != "" || isRemote(address) || !strings.EqualFold(path.Ext(name), ".ipynb") {
		return
	}
	file, ok := "", false
	if r.Report != nil {
		if file, ok = r.Report(strings.TrimSuffix(name, path.Ext(name))); !ok {
			r.warn("%s has no report in this folder, so the link to it is plain text", name)
		}
	}
	if !ok {
		replace(link, slices.Collect(link.ChildNodes())...)
		return
	}
	file = localURL(file)
	if _, fragment, ok := strings.Cut(address, "#"); ok {
		file += "#" + fragment
	}
	setAttribute(link, "href", file)
}

// fileOf returns the path in a local address. As in a browser, a backslash is a slash.
func fileOf(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return strings.ReplaceAll(unescape(strings.TrimSpace(address)), `\`, "/")
}

var scheme = regexp.MustCompile(`^\s*([a-zA-Z][a-zA-Z0-9+.-]*):`)

// schemeOf returns an address's scheme, or "" for a relative one.
func schemeOf(address string) string {
	if match := scheme.FindStringSubmatch(address); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// isRemote reports whether an address is on another machine.
func isRemote(address string) bool {
	return strings.HasPrefix(address, "//") || slices.Contains([]string{"http", "https", "ftp"}, schemeOf(address))
}

// localURL returns the address of a file in the page's own folder.
func localURL(name string) string { return (&url.URL{Path: name}).String() }

func unescape(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}
