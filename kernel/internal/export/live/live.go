// Package live makes reports whose cells the reader can edit and run, with nothing installed.
//
// The kernel runs in the browser as WebAssembly (worker/), and so do Go's own compiler and linker
// (host/browser). They and the compiled packages lie in one folder that the reports share, as parts
// (parts.go). A page holds the names of its parts, the notebook's source, and the scripts of web/.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"path/filepath"
	"sync"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/host/browser"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session"
)

// FolderName is the name of the shared folder, which lies beside the reports.
const FolderName = "takeaway-live"

// A Folder is the shared folder of one export. It is safe for concurrent use.
type Folder struct {
	Output  string        // the reports' folder
	Session native.Config // its Files hold the engine's source
	Include []string      // the data files that readers get: files, folders or patterns, from each notebook's folder
	Log     *log.Logger   // takes progress

	mu    sync.Mutex
	pages map[*ipynb.Notebook]page
}

// A page is what the folder holds for one report.
type page struct {
	Parts    map[string]int64 `json:"parts"` // the size of each
	Worker   string           `json:"worker"`
	Engine   string           `json:"engine"`
	Contents string           `json:"contents"`
}

// A builder fills the folder for one page.
type builder struct {
	*Folder
	ctx      context.Context
	tools    *toolchain.Toolchain
	notebook *ipynb.Notebook
	warn     func(string)
	page     page
	contents browser.Contents
}

// Add puts in the folder all that a notebook's cells need. It builds in the module of
// the session, where the cells have run, so that imports mean what they meant there.
func (f *Folder) Add(ctx context.Context, s *session.Session, notebook *ipynb.Notebook, warn func(string)) error {
	f.mu.Lock() // the first notebook builds what the others wait for
	defer f.mu.Unlock()
	tools, err := s.Tools(ctx)
	if err != nil {
		return err
	}
	b := &builder{Folder: f, ctx: ctx, tools: tools.(native.Tools).Toolchain, notebook: notebook, warn: warn, page: page{Parts: map[string]int64{}}}
	for _, add := range []func() error{b.addData, b.addTools, b.addEngine, b.addPackages, b.addECharts} {
		if err := add(); err != nil {
			return err
		}
	}
	data, err := json.Marshal(b.contents)
	if err == nil {
		b.page.Contents, err = b.addBytes("contents", data)
	}
	if f.pages == nil {
		f.pages = map[*ipynb.Notebook]page{}
	}
	f.pages[notebook] = b.page
	return err
}

// pageOf returns what Add has put in the folder for a notebook. For one that has not run, it calls Add.
func (f *Folder) pageOf(ctx context.Context, notebook *ipynb.Notebook, warn func(string)) (page, error) {
	f.mu.Lock()
	p, added := f.pages[notebook]
	f.mu.Unlock()
	if added {
		return p, nil
	}
	h, err := native.New(f.Session)
	if err != nil {
		return p, err
	}
	s := session.New(h)
	defer s.Close()
	if err := f.Add(ctx, s, notebook, warn); err != nil {
		return p, err
	}
	return f.pageOf(ctx, notebook, warn)
}

// addECharts is for a chart that a reader draws in a page that had none.
func (b *builder) addECharts() error {
	cache, err := assets.Open()
	if err == nil {
		err = cache.Ensure(b.ctx, b.Log.Writer())
	}
	if err != nil {
		return err
	}
	script, err := cache.Gzipped(assets.EChartsScript)
	var licences string
	for _, name := range assets.Licences[assets.ECharts] {
		text, readErr := cache.ReadFile(name)
		licences, err = licences+string(text)+"\n", errors.Join(err, readErr)
	}
	if err != nil {
		return err
	}
	part, err := b.add("echarts", licences+string(script), func() (filling, error) { return filling{gzipped(script), licences}, nil })
	b.contents.Libraries = map[string]string{assets.EChartsScript: part}
	return err
}

func (f *Folder) path(name string) string { return filepath.Join(f.Output, FolderName, name) }
