// Package heap tunes the garbage collector, to spend memory where that saves time. Importing it is all that it takes.
//
// Go first collects at 4 MB, which the linked libraries pass while they start. This package starts before them, and lets
// the heap triple between collections, or grow by a fixed amount while it is small. Near a ceiling it collects more often than Go would.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	headroom     = 64 << 20
	ceiling      = 280 << 20 // with the program and the runtime, it makes a process of under 500 MB
	leastPercent = 25
	mostPercent  = 500
)

func init() {
	if os.Getenv("GOGC") == "" {
		tune(mostPercent)
	}
}

// tune sets the growth until the next collection, and then again by what that leaves.
func tune(percent uint64) {
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		live := max(sample[0].Value.Uint64(), 1)
		room := min(max(headroom, 2*live), ceiling-min(live, ceiling))
		tune(min(max(100*room/live, leastPercent), mostPercent))
	}, struct{}{})
}
