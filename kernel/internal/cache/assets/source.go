package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	defaultCDN   = "https://cdn.jsdelivr.net/npm"
	fetchTimeout = 5 * time.Minute // for one library
	maxFileSize  = 8 << 20         // the largest pinned file has 2 MB
)

// A source is a way to get files of a library.
type source struct {
	how    string // completes "Fetching ECharts …"
	advice string // what to try when it fails
	fetch  fetcher
}

// A fetcher returns the contents of the named files of a library.
type fetcher func(ctx context.Context, library string, files []string) (map[string][]byte, error)

// chooseSource prefers a mirror that the user named, then the npm client, which
// knows the machine's registry and proxy, then the public CDN.
func chooseSource() source {
	if mirror := os.Getenv("TAKEAWAY_CDN"); mirror != "" {
		return cdn(mirror, "Check the network and the setting TAKEAWAY_CDN.")
	}
	if _, err := exec.LookPath("npm"); err == nil {
		return source{
			how:    "with npm",
			advice: "Check the network, or set TAKEAWAY_CDN=" + defaultCDN + " to do without npm.",
			fetch:  npmPack,
		}
	}
	return cdn(defaultCDN, "Check the network, or install npm, or set TAKEAWAY_CDN to a mirror.")
}

// npmSpec turns PACKAGE-VERSION into PACKAGE@VERSION.
func npmSpec(library string) string { return strings.Replace(library, "-", "@", 1) }

func cdn(base, advice string) source {
	base = strings.TrimSuffix(base, "/")
	return source{how: "from " + base, advice: advice, fetch: oneByOne(func(ctx context.Context, library, file string) ([]byte, error) {
		return download(ctx, base+"/"+npmSpec(library)+"/"+inPackage(library, file))
	})}
}

func folder(dir string) source {
	return source{how: "from " + dir, advice: "Install the kernel again.", fetch: oneByOne(func(_ context.Context, library, file string) ([]byte, error) {
		return os.ReadFile(filepath.Join(dir, library, file))
	})}
}

func oneByOne(get func(ctx context.Context, library, file string) ([]byte, error)) fetcher {
	return func(ctx context.Context, library string, files []string) (_ map[string][]byte, err error) {
		contents := make(map[string][]byte)
		for _, file := range files {
			if contents[file], err = get(ctx, library, file); err != nil {
				return nil, err
			}
		}
		return contents, nil
	}
}

func download(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxFileSize))
}

// npmPack downloads the package's archive without installing or running any of it.
func npmPack(ctx context.Context, library string, files []string) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "takeaway-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	// npm's own retries keep an offline user waiting for over a minute.
	cmd := exec.CommandContext(ctx, "npm", "pack", npmSpec(library), "--ignore-scripts", "--prefer-offline",
		"--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--loglevel=error", "--no-update-notifier")
	cmd.Dir = dir
	cmd.WaitDelay = time.Second
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, bytes.TrimSpace(output))
	}
	archive, err := os.Open(filepath.Join(dir, library+".tgz"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return extract(archive, library, files)
}

func extract(archive io.Reader, library string, files []string) (map[string][]byte, error) {
	inflated, err := gzip.NewReader(archive)
	if err != nil {
		return nil, err
	}
	contents := make(map[string][]byte)
	for entries := tar.NewReader(inflated); len(contents) < len(files); {
		header, err := entries.Next()
		if err == io.EOF {
			return nil, errors.New("the package lacks some of the pinned files")
		}
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(files, func(file string) bool { return header.Name == "package/"+inPackage(library, file) }); i >= 0 {
			if contents[files[i]], err = io.ReadAll(io.LimitReader(entries, maxFileSize)); err != nil {
				return nil, err
			}
		}
	}
	return contents, nil
}
