package deploy

import (
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/internal/object"
)

const (
	maxJobs = 20_000 // that one entry point leads to

	// A rendering is recursive if its directory was already rendered on the way to it, and it makes new deployers.
	// A chart for an app of apps does that a few times. One that deploys itself under ever new names never stops.
	maxRecursions     = 100
	maxRecursiveBytes = 4 << 20

	jobsAtOnce = 32 // that are run before the limits are looked at again
)

// limits is what an expansion has spent.
type limits struct {
	jobs       int // that were run, or wait for it
	hasTooMany bool
	repeats    int

	recursions, recursiveBytes int
	stopped                    []string // the directories whose recursion passed the limit
}

// isRecursive reports whether the directory of a rendering was also rendered on the way to it. It accepts nil.
func (r *result) isRecursive() bool {
	for above := r; above != nil && above.job != nil && r.Dir != ""; {
		if above = above.job.from; above != nil && above.Dir == r.Dir {
			return true
		}
	}
	return false
}

// limited returns a rendering or, if following it would pass a limit, a failure that takes its place.
func (x *expansion) limited(r *result) *result {
	isNew := func(o *object.Object) bool { return deployerOf(o) != nil && !x.seen[jobKey{Ref: o.Ref}] }
	if r.By == nil || !slices.ContainsFunc(r.Objects, isNew) {
		return r
	}
	if x.limits.jobs >= maxJobs {
		x.limits.hasTooMany, r.reportAll = true, true // What is left out may be in focus.
		return r.stopped("it leads to more than the limit of %d Kustomizations, HelmReleases and Applications", maxJobs)
	}
	if !r.isRecursive() {
		return r
	}
	x.limits.recursions++
	for _, o := range r.Objects {
		x.limits.recursiveBytes += len(o.Text())
	}
	if x.limits.recursions <= maxRecursions && x.limits.recursiveBytes <= maxRecursiveBytes {
		return r
	}
	// What the recursion has made so far would only repeat its findings under each new name.
	x.results = slices.DeleteFunc(x.results, func(made *result) bool { return made.Dir == r.Dir && made.isRecursive() && len(made.Failures) == 0 })
	x.limits.stopped = append(x.limits.stopped, r.Dir)
	return r.stopped("it deploys itself under ever new names, past the limit of %d renderings or %d MiB", maxRecursions, maxRecursiveBytes>>20)
}

// isAbandoned reports whether a limit has stopped the whole expansion, or the recursion that made a job.
func (x *expansion) isAbandoned(j *job) bool {
	return x.limits.hasTooMany || j.from.isRecursive() && slices.Contains(x.limits.stopped, j.from.Dir)
}

// stopped replaces the rendering's output with a failure, at the object that asked for it.
func (r *result) stopped(format string, numbers ...any) *result {
	r.Output = object.Failed(r.By.Home, &object.LimitError{Message: fmt.Sprintf(format, numbers...)}).Output()
	return r
}
