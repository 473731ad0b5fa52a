package display

import (
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/incell/bundle"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// A Progress is a bar that shows how far long work has come. Its methods may be called as often as
// is convenient, from any goroutine: it redraws at most ten times a second. Outside a notebook it
// writes a line to standard error at most once a second.
type Progress struct {
	mu          sync.Mutex
	label, id   string
	done, total int64
	start, last time.Time
	ended       bool
}

// NewProgress shows an empty bar for work of total steps. With a total of 0 it only counts them.
func NewProgress(label string, total int64) *Progress {
	// Display ids last as long as the kernel, so one that a cell made before must not come again.
	id := fmt.Sprintf("progress-%016x", rand.Uint64())
	p := &Progress{label: label, id: id, total: total, start: time.Now()}
	p.draw()
	return p
}

// Add counts n more steps as done.
func (p *Progress) Add(n int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.advance(p.done+n, p.total)
}

// Update says that done of total steps are done. It suits a progress callback.
func (p *Progress) Update(done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.advance(done, total)
}

// Done fills the bar and shows the time taken. Later calls change nothing.
func (p *Progress) Done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		p.ended = true
		p.draw()
	}
}

func (p *Progress) advance(done, total int64) {
	if p.ended {
		return
	}
	reachesEnd := total > 0 && done >= total && (p.done < p.total || p.total <= 0)
	p.done, p.total = done, total
	pause := time.Second
	if connected() {
		pause = time.Second / 10
	}
	if reachesEnd || time.Since(p.last) >= pause {
		p.draw()
	}
}

func (p *Progress) draw() {
	percent, status := 0, fmt.Sprintf("%d done", p.done)
	switch {
	case p.ended:
		percent, status = 100, fmt.Sprintf("done in %.1f s", time.Since(p.start).Seconds())
	case p.total > 0:
		percent = int(min(max(100*float64(p.done)/float64(p.total), 0), 100))
		status = fmt.Sprintf("%d%%", percent)
	}
	if connected() {
		p.publish(percent, status)
	} else {
		fmt.Fprintln(os.Stderr, p.label+": "+status)
	}
	p.last = time.Now()
}

// publish shows the bar, and tells the kernel what to show if the cell ends with it unfinished.
func (p *Progress) publish(percent int, status string) {
	value := fmt.Sprintf(` value="%d"`, percent)
	record := pipe.Record{Data: p.bar(value, status), DisplayID: p.id}
	stopped := "stopped at " + status
	if p.total <= 0 && !p.ended {
		record.Data, stopped = p.bar("", status), "stopped" // a bar with no value shows activity
	}
	if percent < 100 {
		record.Metadata = map[string]any{}
		for mime, content := range p.bar(value, stopped) {
			record.Metadata[pipe.StoppedKey+mime] = content
		}
	}
	publish(record)
}

func (p *Progress) bar(value, status string) map[string]any {
	text := p.label + ": " + status
	bar := fmt.Sprintf(`%s><label><progress max="100"%s style="width:14em;max-width:40%%;vertical-align:middle"></progress> %s</label></div>`,
		bundle.AsText, value, html.EscapeString(text))
	return map[string]any{"text/html": bar, "text/plain": text}
}
