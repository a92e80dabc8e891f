// Package heap tunes the garbage collector for a short run. Importing it is all that it takes.
//
// Go first collects at 4 MB, which the linked libraries pass while they start. This package
// starts before them, and lets a small heap grow by a fixed amount instead of doubling. A large one grows by what a
// collection has to scan, since text costs it nothing, and by less as it nears a ceiling.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	headroom       = 16 << 20
	ceiling        = 330 << 20 // with the program and the runtime, it makes a process of under 500 MB
	scanPercent    = 85
	pressedPercent = 25 // near the ceiling and above it
	leastPercent   = 10
	mostPercent    = 500
)

func init() {
	if os.Getenv("GOGC") == "" {
		tune(mostPercent)
	}
}

// tune sets the growth until the next collection, and then again by what that leaves.
func tune(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(sample)
		live := max(sample[0].Value.Uint64(), 1)
		growth := max(100*headroom, scanPercent*sample[1].Value.Uint64())
		growth = min(growth, max(100*(ceiling-min(live, ceiling)), pressedPercent*live))
		tune(int(min(max(growth/live, leastPercent), mostPercent)))
	}, struct{}{})
}
