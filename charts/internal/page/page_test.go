package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Each of these would end its element early, or change how the rest of the page is parsed.
func TestSourcesCanStandInAPage(t *testing.T) {
	figures, _ := fs.Glob(files, "*/*.*")
	boxes, _ := fs.Glob(files, "web/box/*")
	for _, file := range append(figures, boxes...) {
		if found := regexp.MustCompile(`(?i)</?script|</style|<!--`).FindString(source(file)); found != "" {
			t.Errorf("%s holds %s", file, found)
		}
	}
}

func TestOnlyChartsCarryECharts(t *testing.T) {
	for runtime, want := range map[Runtime]bool{{Bundle: "drawing", ECharts: true}: true, {Bundle: "board"}: false} {
		html, err := Render(runtime, "kind", "<text>", "</script>")
		if err != nil || strings.Contains(html, `<script type="application/gzip" data-takeaway-once="echarts-5.6.0">`) != want {
			t.Errorf("%s: want ECharts to be there: %v (%v)", runtime.Bundle, want, err)
		}
		if strings.Count(html, "<script") != strings.Count(html, "</script>") || strings.Contains(html, "<text>") {
			t.Errorf("%s: text became markup", runtime.Bundle)
		}
	}
}

func TestReadLibrary(t *testing.T) {
	const script = "the library"
	packed := func(text string) string {
		data, _ := base64.StdEncoding.DecodeString(pack([]byte(text), gzip.BestCompression))
		return string(data)
	}
	for name, c := range map[string]struct{ js, gz, want string }{
		"empty cache":         {},
		"script":              {js: script, want: script},
		"compressed":          {gz: packed(script), want: script},
		"compressed, cut off": {js: script, gz: packed(script)[:20], want: script},
		"other contents":      {js: "another", gz: packed("another")},
	} {
		path := filepath.Join(t.TempDir(), "echarts.min.js")
		for file, content := range map[string]string{path: c.js, path + ".gz": c.gz} {
			if content == "" {
				continue
			}
			if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		data, _ := base64.StdEncoding.DecodeString(readLibrary(path, crc32.ChecksumIEEE([]byte(script))))
		if r, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, _ = io.ReadAll(r)
		}
		if string(data) != c.want {
			t.Errorf("%s: got %q, want %q", name, data, c.want)
		}
	}
}

// What a chart's cell pays for ECharts, with and without the cache's compressed copy.
func BenchmarkLibrary(b *testing.B) {
	script, err := os.ReadFile(libraryPath())
	if err != nil {
		b.Skip("the cache has no ECharts; takeaway lab or takeaway export fills it")
	}
	alone := filepath.Join(b.TempDir(), "echarts.min.js")
	if err := os.WriteFile(alone, script, 0o644); err != nil {
		b.Fatal(err)
	}
	for _, c := range [][2]string{{"read", libraryPath()}, {"compress", alone}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(readLibrary(c[1], libraryCRC))), "bytes")
			}
		})
	}
}

// Figures and boxes share pages, where a second sheet would override the first.
func TestFiguresAndBoxesHaveOneStyleSheet(t *testing.T) {
	sheet := func(html string, err error) string {
		_, rest, found := strings.Cut(html, "<style")
		if err != nil || !found {
			t.Fatalf("no style sheet: %v", err)
		}
		style, _, _ := strings.Cut(rest, "</style>")
		return style
	}
	if sheet(Render(Runtime{Bundle: "board"}, "board", "", nil)) != sheet(RenderBox("answer", "", nil, nil)) {
		t.Error("a box has another style sheet than a board")
	}
}
