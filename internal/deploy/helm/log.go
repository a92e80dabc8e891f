package helm

import (
	"io"
	"log"
	"runtime"
	"strings"
	"sync"
)

// Helm's libraries write warnings to the standard logger, and some of the warnings quote values, which may be secret.
var muted struct {
	sync.Mutex
	users  int
	filter *helmFilter
}

// muteHelmLog drops what Helm writes to the standard logger until restore is called. All other lines get through.
func muteHelmLog() (restore func()) {
	muted.Lock()
	defer muted.Unlock()
	muted.users++
	if muted.users == 1 {
		muted.filter = &helmFilter{log.Writer()}
		log.SetOutput(muted.filter)
	}
	return func() {
		muted.Lock()
		defer muted.Unlock()
		muted.users--
		if muted.users == 0 && log.Writer() == muted.filter {
			log.SetOutput(muted.filter.next)
		}
	}
}

type helmFilter struct{ next io.Writer }

func (f *helmFilter) Write(line []byte) (int, error) {
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.HasPrefix(frame.Function, "helm.sh/helm/") {
			return len(line), nil
		}
	}
	return f.next.Write(line)
}
