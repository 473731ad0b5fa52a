package program

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

const (
	ourModule     = "github.com/takeaway/takeaway/"
	bundlePackage = ourModule + "kernel/internal/incell/bundle"
	goECharts     = "github.com/go-echarts/go-echarts/v2/"
)

// PicturePackage is what [WithAdapters] adds to a program that may hold an image.
const PicturePackage = ourModule + "kernel/internal/incell/picture"

// WithAdapters returns a rendered file and its imports with what it takes to show an
// image.Image or a bare go-echarts chart, if the file shows values and may hold those.
// Their code is too heavy to link into every cell.
func WithAdapters(source []byte, imports []string, catalog Catalog) ([]byte, []string) {
	imported := func(paths ...string) bool {
		return slices.ContainsFunc(imports, func(path string) bool { return slices.Contains(paths, path) })
	}
	if !imported(ourModule+"kernel/display", ourModule+"kernel/internal/incell/show") {
		return source, imports
	}
	var head, tail []byte
	var added []string
	adapt := func(path, function string) {
		head = fmt.Appendf(head, "import _takeaway_adapter%d %q\n", len(added), path)
		tail = fmt.Appendf(tail, "var _ = _takeaway_adapt.Adapt(_takeaway_adapter%d.%s)\n", len(added), function)
		added = append(added, path)
	}
	if slices.ContainsFunc(imports, func(path string) bool {
		return path == "image" || strings.HasPrefix(path, "image/") || catalog.Foreign(path)
	}) {
		adapt(PicturePackage, "Of")
	}
	if imported(goECharts+"charts", goECharts+"components") {
		adapt(ourModule+"charts", "ECharts")
		adapt(ourModule+"charts", "EChartsPage")
	}
	if added == nil {
		return source, imports
	}
	const clause = "package main\n"
	before, after, _ := bytes.Cut(source, []byte(clause))
	source = fmt.Appendf(nil, "%s%simport _takeaway_adapt %q\n%s%s\n//line %s:1\n%s", before, clause, bundlePackage, head, after, GeneratedLabel, tail)
	return source, slices.Compact(slices.Sorted(slices.Values(slices.Concat(imports, added, []string{bundlePackage}))))
}
