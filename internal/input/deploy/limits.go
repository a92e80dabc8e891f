package deploy

import (
	"slices"

	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

const (
	maxDeployers = 20_000 // that one start leads to

	// A rendering is recursive if its directory was already rendered on the way to it, and it makes new deployers.
	// A chart for an app of apps does that a few times. One that deploys itself under ever new names never stops.
	maxRecursions     = 100
	maxRecursiveBytes = 4 << 20

	jobsAtOnce = 32 // that are rendered before the limits are looked at again
)

// recursion is the recursive renderings of a cluster so far.
type recursion struct {
	count, bytes int
	stopped      []string // the directories at which it passed the limit
}

// isRecursive reports whether the directory of a rendering was also rendered on the way to it.
func (o *outcome) isRecursive() bool {
	for above := o.parent; above != nil && o.dir != ""; above = above.parent {
		if above.dir == o.dir {
			return true
		}
	}
	return false
}

// limited returns an outcome or, if following it would pass a limit, a failure that takes its place.
func (c *cluster) limited(o *outcome) *outcome {
	isNew := func(object *rendered.Object) bool { return isDeployer(object) && !c.seen[identityOf(object)] }
	if o.by == nil || !slices.ContainsFunc(o.Objects, isNew) {
		return o
	}
	if c.deployers >= maxDeployers {
		c.hasTooMany, o.whole = true, true // What is left out may be in focus.
		return o.stopped(input.Limit("it leads to more than the limit of %d Kustomizations, HelmReleases and Applications", maxDeployers))
	}
	if !o.isRecursive() {
		return o
	}
	c.recursion.count++
	for _, object := range o.Objects {
		c.recursion.bytes += len(object.Text)
	}
	if c.recursion.count <= maxRecursions && c.recursion.bytes <= maxRecursiveBytes {
		return o
	}
	// What the recursion has made so far would only repeat its findings under each new name.
	c.outcomes = slices.DeleteFunc(c.outcomes, func(made *outcome) bool { return made.dir == o.dir && made.isRecursive() && len(made.Failures) == 0 })
	c.recursion.stopped = append(c.recursion.stopped, o.dir)
	return o.stopped(input.Limit("it deploys itself under ever new names, past the limit of %d renderings or %d MiB",
		maxRecursions, maxRecursiveBytes>>20))
}

// isAbandoned reports whether a limit has stopped the whole cluster, or the recursion that made a job.
func (c *cluster) isAbandoned(j job) bool {
	return c.hasTooMany || slices.Contains(c.recursion.stopped, j.from.dir) && j.from.isRecursive()
}

// stopped is a failure in the place of an outcome, at the object that asked for it.
func (o *outcome) stopped(err error) *outcome {
	failed := *o
	failed.Result = rendered.Failed(o.by.Home, err)
	return &failed
}
