//go:build !linux

package process

import (
	"os"
	"time"
)

// Only Linux can tell in which order a child wrote to its two streams.
type arrivals struct{}

func newArrivals([]int, ...*os.File) *arrivals { return nil }

func (*arrivals) wait(time.Duration) []int { return nil }

func (*arrivals) close() {}
