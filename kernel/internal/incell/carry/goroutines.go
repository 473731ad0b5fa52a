package carry

import (
	"path"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// A goroutine is one of the others in this process.
type goroutine struct {
	id    string
	place string // its outermost line in a cell, as LABEL:LINE, or "" if it runs only a library's code
	ready bool   // to run, so that it may yet get to a cell's code, or end
	pulls bool   // it is the other half of an iter.Pull, and never ends by itself
}

func goroutines() (found []goroutine) {
	if runtime.NumGoroutine() == 1 {
		return nil
	}
	dump := make([]byte, 4<<20)
	for _, trace := range strings.Split(string(dump[:runtime.Stack(dump, true)]), "\n\n")[1:] {
		id, state, _ := strings.Cut(trace, " [")
		g := goroutine{id: id, ready: strings.HasPrefix(state, "runn"), pulls: strings.HasPrefix(state, "coroutine")}
		for line := range strings.Lines(trace) {
			place, _, _ := strings.Cut(path.Base(strings.TrimSpace(line)), " ")
			if strings.HasPrefix(line, "\t") && strings.HasPrefix(place, "cell-") {
				g.place = place
			}
		}
		found = append(found, g)
	}
	return found
}

// sortGoroutines notes, of the goroutines that have started since its last call, whether they are the cell's own.
func (p *process) sortGoroutines(own bool) {
	for _, g := range goroutines() {
		if _, known := p.foreign[g.id]; !known {
			p.foreign[g.id] = !own
		}
	}
}

// A timer is to start a goroutine.
type timer struct {
	*time.Timer
	due   time.Time
	place string
}

// AfterFunc wraps time.AfterFunc so that the cell waits for its timers as for its goroutines.
func AfterFunc(after func(time.Duration, func()) *time.Timer) func(time.Duration, func()) *time.Timer {
	return func(delay time.Duration, f func()) *time.Timer {
		_, file, line, _ := runtime.Caller(1)
		mutex.Lock()
		defer mutex.Unlock()
		t := timer{after(delay, f), time.Now().Add(delay), path.Base(file) + ":" + strconv.Itoa(line)}
		if current != nil && current.baseline != nil {
			current.timers = append(current.timers, t)
		}
		return t.Timer
	}
}

// await waits for the cell's own goroutines, and returns the places of those that outlast its patience.
func (p *process) await(patience time.Duration) (places []string) {
	for start, pause := time.Now(), 100*time.Microsecond; ; pause = min(2*pause, 50*time.Millisecond) {
		busy := false
		places = nil
		mutex.Lock()
		for _, t := range p.timers {
			if t.Stop() { // nothing else tells whether it is still to fire
				t.Reset(time.Until(t.due))
				places, busy = append(places, t.place), busy || t.due.Before(start.Add(patience))
			}
		}
		for _, g := range goroutines() {
			if g.place != "" && !p.foreign[g.id] {
				places, busy = append(places, g.place), busy || !g.pulls
			}
			busy = busy || g.ready && time.Since(start) < 50*time.Millisecond
		}
		mutex.Unlock()
		if !busy || time.Since(start) >= patience {
			return places
		}
		time.Sleep(pause)
	}
}
