// Package live makes reports whose cells the reader can edit and run, with nothing installed.
//
// Go's own compiler and linker run in the browser as WebAssembly, and so does package engine,
// which stands in for the kernel. They and the compiled packages lie in one folder that the
// reports share, as parts (parts.go). A page holds the names of its parts, the notebook's
// source, and the scripts of web/, which move bytes and draw.
package live

import (
	"context"
	"encoding/json"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/live/engine"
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
	Compiler string           `json:"compiler"`
	Linker   string           `json:"linker"`
	Archives []string         `json:"archives"`
}

// A builder fills the folder for one page.
type builder struct {
	*Folder
	ctx   context.Context
	tools *toolchain.Toolchain
	page  page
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
	b := &builder{Folder: f, ctx: ctx, tools: tools.(native.Tools).Toolchain, page: page{Parts: map[string]int64{}}}
	var contents engine.Contents
	if err := b.addTools(&contents); err != nil {
		return err
	}
	if err := b.addEngine(); err != nil {
		return err
	}
	if err := b.addPackages(&contents, notebook, warn); err != nil {
		return err
	}
	if err := b.addECharts(&contents); err != nil {
		return err
	}
	b.page.Compiler, b.page.Linker = contents.Compiler, contents.Linker
	for _, path := range slices.Sorted(maps.Keys(contents.Compiled)) {
		b.page.Archives = append(b.page.Archives, contents.Compiled[path].Archive)
	}
	data, err := json.Marshal(contents)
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
func (b *builder) addECharts(contents *engine.Contents) error {
	cache, err := assets.Open()
	if err == nil {
		err = cache.Ensure(b.ctx, b.Log.Writer())
	}
	if err != nil {
		return err
	}
	packed, err := cache.Gzipped(assets.EChartsScript)
	if err != nil {
		return err
	}
	part, err := b.addBytes("echarts", packed)
	contents.Libraries = map[string]string{assets.EChartsScript: part}
	return err
}

func (f *Folder) path(name string) string { return filepath.Join(f.Output, FolderName, name) }
