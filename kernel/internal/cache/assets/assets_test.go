package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const font = KaTeX + "/fonts/a.woff2"

// standIn returns an empty cache that pins two small files, each holding its path in the package.
func standIn(t *testing.T) *Cache {
	sum := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	return &Cache{dir: t.TempDir(), sums: map[string]string{echartsScript: sum("echarts.min.js"), font: sum("fonts/a.woff2")}}
}

// mirror serves the files of standIn, with suffix added to each, and counts the requests.
func mirror(t *testing.T, suffix string) *atomic.Int32 {
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		spec, file, _ := strings.Cut(r.URL.Path, "/dist/")
		if spec != "/npm/katex@0.19.1" && spec != "/npm/echarts@5.6.0" {
			http.NotFound(w, r)
			return
		}
		io.WriteString(w, file+suffix)
	}))
	t.Cleanup(server.Close)
	t.Setenv("TAKEAWAY_CDN", server.URL+"/npm/")
	return requests
}

func fakeNPM(t *testing.T, body string) {
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "npm"), []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":/bin")
	t.Setenv("TAKEAWAY_CDN", "")
}

func wantFont(t *testing.T, c *Cache) {
	t.Helper()
	if data, err := c.ReadFile(font); err != nil || string(data) != "fonts/a.woff2" {
		t.Errorf("ReadFile = %q, %v", data, err)
	}
}

func TestFetchesOnceAndMendsDamage(t *testing.T) {
	c, requests := standIn(t), mirror(t, "")
	ensure := func(want int32) {
		t.Helper()
		if err := c.Ensure(t.Context(), io.Discard); err != nil {
			t.Fatal(err)
		}
		if got := requests.Swap(0); got != want {
			t.Errorf("made %d requests, want %d", got, want)
		}
		wantFont(t, c)
	}
	ensure(2)
	ensure(0)
	if err := os.Truncate(filepath.Join(c.dir, font), 3); err != nil {
		t.Fatal(err)
	}
	if _, err := c.ReadFile(font); err == nil {
		t.Error("ReadFile accepted a damaged file")
	}
	ensure(1)
}

func TestMendsTheGzippedCopy(t *testing.T) {
	c := standIn(t)
	mirror(t, "")
	path := filepath.Join(c.dir, echartsScript+".gz")
	for range 2 {
		if err := c.Ensure(t.Context(), io.Discard); err != nil {
			t.Fatal(err)
		}
		packed, _ := os.ReadFile(path)
		inflated, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		if script, err := io.ReadAll(inflated); err != nil || string(script) != "echarts.min.js" {
			t.Fatalf("the copy holds %q, %v", script, err)
		}
		os.Truncate(path, int64(len(packed)-3))
	}
}

func TestAdopt(t *testing.T) {
	installed, c := standIn(t), standIn(t)
	requests := mirror(t, "")
	if err := installed.Ensure(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	requests.Store(0)
	if err := c.Adopt(t.Context(), installed.dir); err != nil || requests.Load() > 0 {
		t.Fatalf("Adopt = %v after %d requests", err, requests.Load())
	}
	wantFont(t, c)
}

func TestFirstStartsAtOnce(t *testing.T) {
	c := standIn(t)
	mirror(t, "")
	var starts sync.WaitGroup
	for range 8 {
		starts.Go(func() {
			if err := c.Ensure(t.Context(), io.Discard); err != nil {
				t.Error(err)
			}
			wantFont(t, c)
		})
	}
	starts.Wait()
}

func TestRefusesAlteredFiles(t *testing.T) {
	c := standIn(t)
	mirror(t, "altered")
	if err := c.Ensure(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "pinned checksum") {
		t.Errorf("Ensure = %v, want a checksum error", err)
	}
	if left, _ := os.ReadDir(c.dir); len(left) > 0 {
		t.Errorf("the cache holds %v", left)
	}
}

func TestNamesTheAddressThatFailed(t *testing.T) {
	c := standIn(t)
	mirror(t, "")
	t.Setenv("TAKEAWAY_CDN", os.Getenv("TAKEAWAY_CDN")+"wrong")
	if err := c.Ensure(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "echarts@5.6.0/dist/echarts.min.js: 404") {
		t.Errorf("Ensure = %v", err)
	}
}

func TestNPM(t *testing.T) {
	var packed bytes.Buffer
	deflater := gzip.NewWriter(&packed)
	archive := tar.NewWriter(deflater)
	for _, file := range []string{"../../stray", "echarts.min.js", "fonts/a.woff2"} {
		archive.WriteHeader(&tar.Header{Name: "package/dist/" + file, Size: int64(len(file))})
		io.WriteString(archive, file)
	}
	archive.Close()
	deflater.Close()
	path := filepath.Join(t.TempDir(), "packed")
	if err := os.WriteFile(path, packed.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}

	c := standIn(t)
	fakeNPM(t, "echo no route to the registry >&2; exit 1")
	if err := c.Ensure(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "no route to the registry") {
		t.Errorf("Ensure = %v, want npm's own message", err)
	}
	fakeNPM(t, `[ "$1" = pack ] && cp "`+path+`" "${2%@*}-${2#*@}.tgz"`)
	if err := c.Ensure(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	wantFont(t, c)
}

func TestWithoutNPMTheSourceIsTheCDN(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("TAKEAWAY_CDN", "")
	if got := chooseSource().how; got != "from "+defaultCDN {
		t.Errorf("the libraries would be fetched %s", got)
	}
}

func TestEveryPinnedFileBelongsToALibrary(t *testing.T) {
	t.Setenv("TAKEAWAY_CACHE", t.TempDir())
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	echarts, katex := len(c.missing(ECharts)), len(c.missing(KaTeX))
	if echarts == 0 || katex == 0 || echarts+katex != len(c.sums) {
		t.Errorf("of %d pinned files, %d are ECharts' and %d KaTeX's", len(c.sums), echarts, katex)
	}
}
