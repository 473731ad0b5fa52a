package server

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// queueLength is how many shell requests may wait. More hold up their sender.
	queueLength = 4096
	// lull is the pause that ends a burst of requests, such as Run All's.
	lull = 10 * time.Millisecond
)

// A queue holds the shell requests, and knows which of them follow a failed cell.
type queue struct {
	requests chan request
	latest   atomic.Pointer[time.Time] // of the latest arrival

	// The shell goroutine's own.
	failed   request
	failedAt time.Time
}

func newQueue() *queue { return &queue{requests: make(chan request, queueLength)} }

func (q *queue) push(r request) {
	q.latest.Store(&r.received)
	q.requests <- r
}

func (q *queue) pop(ctx context.Context) (request, bool) {
	select {
	case r := <-q.requests:
		return r, ctx.Err() == nil
	case <-ctx.Done():
		return request{}, false
	}
}

// fail notes that r has failed and is about to be answered. A cell can fail
// sooner than the cells sent with it arrive, so it first waits for a lull.
func (q *queue) fail(r request) {
	for range 100 {
		wait := lull - time.Since(*q.latest.Load())
		if wait <= 0 {
			break
		}
		time.Sleep(wait)
	}
	q.failed, q.failedAt = r, time.Now()
}

// doomed reports whether r was sent before its sender could know of the last
// failure: it arrived before that, or the sender's own clock says so.
func (q *queue) doomed(r request) bool {
	if q.failed.Message == nil {
		return false
	}
	if r.received.Before(q.failedAt) {
		return true
	}
	sent, _ := time.Parse(time.RFC3339Nano, r.Header.Date)
	failedSent, _ := time.Parse(time.RFC3339Nano, q.failed.Header.Date)
	const rounding = 2 * time.Millisecond // a browser's clock is coarse
	gap := sent.Sub(failedSent)
	return r.Header.Session == q.failed.Header.Session && gap > 0 && gap+rounding < q.failedAt.Sub(q.failed.received) &&
		r.received.Sub(q.failedAt) < time.Second
}
