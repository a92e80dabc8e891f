package helm

import (
	"context"
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	gotemplate "text/template"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"
)

// The limits on one run of the engine.
const (
	mostSteps      = 2_000_000 // templates that are started, and passes through loops
	mostTime       = time.Minute
	mostMemory     = 512 << 20
	mostValueBytes = 64 << 20
	mostValueDepth = 500
	mostFrames     = 50_000 // more than the 1,000 nested includes that Helm allows
)

// limiter ends one run of the engine when it passes a limit.
type limiter struct {
	steps     int
	files     []string // the files that the engine has begun to execute, in order
	isStopped atomic.Bool
	err       error // the limit that the engine's goroutine found
}

// run calls a function on a goroutine of its own, which the guards end. If it returns an error, that goroutine may
// still be in its last call of a template function.
func (l *limiter) run(ctx context.Context, render func()) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		render()
	}()
	defer l.isStopped.Store(true)
	start, before := time.Now(), readHeap()
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return l.err
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		if time.Since(start) > mostTime {
			return limitf("its templates ran longer than the limit of %s", mostTime)
		}
		// The live size is as old as the last collection, so it can jump by what was allocated before the run began.
		if now := readHeap(); now.live > before.live+mostMemory && now.allocated > before.allocated+mostMemory {
			return limitf("its templates need more memory than the limit of %d MiB", mostMemory>>20)
		}
	}
}

type heap struct{ live, allocated uint64 }

func readHeap() heap {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return heap{samples[0].Value.Uint64(), samples[1].Value.Uint64()}
}

// stop does not return. An error would be wrapped once for each template on the stack, which takes quadratic memory.
func (l *limiter) stop(err error) {
	l.err = err
	runtime.Goexit()
}

func (l *limiter) step() string {
	const stepsPerStackCheck = 256
	l.steps++
	switch {
	case l.isStopped.Load():
		runtime.Goexit()
	case l.steps > mostSteps:
		l.stop(limitf("its templates take more than the limit of %d steps, so a loop may not end", mostSteps))
	case l.steps%stepsPerStackCheck == 0 && runtime.Callers(mostFrames, make([]uintptr, 1)) > 0:
		l.stop(limitf("its templates are nested deeper than the limit, so one of them may call itself without end"))
	}
	return ""
}

// enterFile notes which file the engine executes, since an error in a {{template}} action does not name it.
// A file may also be included by another, with a context that names that other file or an earlier one.
func (l *limiter) enterFile(dot any) string {
	if top, ok := dot.(common.Values); ok {
		about, _ := top["Template"].(common.Values)
		if name, ok := about["Name"].(string); ok && !slices.Contains(l.files, name) {
			l.files = append(l.files, name)
		}
	}
	return l.step()
}

// allow stops the run unless a value of some size may be made.
func (l *limiter) allow(size float64) {
	if l.isStopped.Load() {
		runtime.Goexit()
	}
	if size > mostValueBytes {
		l.stop(limitf("its templates make a value that contains itself, or is larger than the limit of %d MiB", mostValueBytes>>20))
	}
}

// functions are the guards, and those of the template functions that can make much of little.
func (l *limiter) functions() gotemplate.FuncMap {
	functions := gotemplate.FuncMap{
		fileGuard:     l.enterFile,
		stepGuard:     l.step,
		templateGuard: func(text string) string { l.step(); return guard(text) },
		valueGuard:    func(v reflect.Value) reflect.Value { l.allow(float64(sizeOf(v, 0))); return v },
	}
	for name, f := range costlyFunctions() {
		functions[name] = reflect.MakeFunc(f.call.Type(), func(args []reflect.Value) []reflect.Value {
			l.allow(f.size(args))
			if f.call.Type().IsVariadic() {
				return f.call.CallSlice(args)
			}
			return f.call.Call(args)
		}).Interface()
	}
	return functions
}
