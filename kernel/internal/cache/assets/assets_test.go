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

const extension = MathJax + "/ui/safe.js"

// standIn returns an empty cache that pins two small files, each holding its path in the package.
func standIn(t *testing.T) *Cache {
	sum := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	return &Cache{dir: t.TempDir(), sums: map[string]string{EChartsScript: sum("echarts.min.js"), extension: sum("ui/safe.js")}}
}

// mirror serves the files of standIn, with suffix added to each, and counts the requests.
func mirror(t *testing.T, suffix string) *atomic.Int32 {
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		file, ok := map[string]string{"/npm/mathjax@3.2.2/es5/ui/safe.js": "ui/safe.js", "/npm/echarts@5.6.0/dist/echarts.min.js": "echarts.min.js"}[r.URL.Path]
		if !ok {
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

func wantExtension(t *testing.T, c *Cache) {
	t.Helper()
	if data, err := c.ReadFile(extension); err != nil || string(data) != "ui/safe.js" {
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
		wantExtension(t, c)
	}
	ensure(2)
	ensure(0)
	if err := os.Truncate(filepath.Join(c.dir, extension), 3); err != nil {
		t.Fatal(err)
	}
	if _, err := c.ReadFile(extension); err == nil {
		t.Error("ReadFile accepted a damaged file")
	}
	ensure(1)
}

func TestMendsTheGzippedCopy(t *testing.T) {
	c := standIn(t)
	mirror(t, "")
	path := filepath.Join(c.dir, EChartsScript+".gz")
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
	wantExtension(t, c)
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
			wantExtension(t, c)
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
	for file, folder := range map[string]string{"../../stray": "dist", "echarts.min.js": "dist", "ui/safe.js": "es5"} {
		archive.WriteHeader(&tar.Header{Name: "package/" + folder + "/" + file, Size: int64(len(file))})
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
	wantExtension(t, c)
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
	echarts, mathjax := len(c.missing(ECharts)), len(c.missing(MathJax))
	if echarts == 0 || mathjax == 0 || echarts+mathjax != len(c.sums) {
		t.Errorf("of %d pinned files, %d are ECharts' and %d MathJax's", len(c.sums), echarts, mathjax)
	}
	for library, names := range Licences {
		for _, name := range names {
			if file := strings.TrimPrefix(name, library+"/"); c.sums[name] == "" || inPackage(library, file) != file {
				t.Errorf("%s is not pinned, or is sought at %s", name, inPackage(library, file))
			}
		}
	}
}
