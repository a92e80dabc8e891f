package deploy

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/argo"
	"github.com/kubelore/kubelore/internal/input/flux"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// cluster is all that one start leads to.
type cluster struct {
	*run
	start    start
	outcomes []*outcome

	objects  map[[2]string][]*rendered.Object // by kind and name
	seen     map[identity]bool
	waiting  []job
	putOff   []job // which cannot bear on the files in focus, unless another needs what they make
	thorough bool  // put nothing off

	deployers  int  // that were followed, or wait for it
	hasTooMany bool // of them
	recursion  recursion
}

type identity struct{ apiVersion, kind, namespace, name string }

// job is an object that deploys something.
type job struct {
	*rendered.Object
	whole bool     // it is in focus, and so is all that it deploys
	from  *outcome // the rendering that made it
}

// outcome is one rendering.
type outcome struct {
	*rendered.Result
	what string           // like Helm release
	by   *rendered.Object // nil for a start
	dir  string           // the real directory or archive that was rendered, or ""

	parent *outcome // the rendering that made the object in by

	namespace string // of a Helm release

	chart    bool
	plain    bool // its objects are those of files as they stand, and are judged as such
	insisted bool // the user asked for it, so it is an error if it is impossible
	whole    bool
	applied  []string // the files that a controller applies as they stand
	lost     *lostPath
	uses     []*rendered.Object // that its variables or values come from
}

func newCluster(r *run, s start) *cluster {
	return &cluster{run: r, start: s, objects: map[[2]string][]*rendered.Object{}, seen: map[identity]bool{}}
}

// grow renders the start, and then in waves whatever has all that it needs.
func (c *cluster) grow(ctx context.Context) {
	first := c.begin(ctx)
	if own := c.bootstrap(ctx, first); own != nil {
		first = own
	}
	for _, o := range first {
		c.add(o)
	}
	for len(c.waiting) > 0 && ctx.Err() == nil {
		wave := c.nextWave()
		if len(wave) > 4 {
			kustomize.Prepare()
		}
		for jobs := range slices.Chunk(wave, max(jobsAtOnce, runtime.GOMAXPROCS(0))) {
			c.followAll(ctx, jobs)
		}
	}
}

// followAll renders some jobs side by side, and adds their outcomes in order.
func (c *cluster) followAll(ctx context.Context, jobs []job) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), c.isAbandoned)
	outcomes := make([][]*outcome, len(jobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, j := range jobs {
		group.Go(func() error {
			outcomes[i] = c.follow(ctx, j)
			return nil
		})
	}
	_ = group.Wait() // Failures are in the outcomes.
	for i, j := range jobs {
		if outcomes[i] == nil {
			c.putOff = append(c.putOff, j)
		}
		for _, o := range outcomes[i] {
			c.add(c.limited(o))
		}
	}
}

// bootstrap looks for an object of the start that deploys the start itself, as Flux's own Kustomization does.
// The cluster is then what that renders, with its patches and variables.
func (c *cluster) bootstrap(ctx context.Context, first []*outcome) []*outcome {
	if c.start.kind == fromChart {
		return nil
	}
	trial := newCluster(c.run, c.start)
	trial.thorough = true
	for _, o := range first {
		trial.add(o)
	}
	path := c.start.files[0].Path
	for _, j := range trial.waiting {
		name := strings.Trim(filepath.ToSlash(filepath.Clean("/"+pathOf(j.Object))), "/")
		if pathOf(j.Object) == "" || !strings.Contains(filepath.ToSlash(path), "/"+name) {
			continue
		}
		own := trial.follow(ctx, j)
		if len(own) == 1 && !own[0].plain && len(own[0].Failures) == 0 && slices.Contains(own[0].Read, path) {
			c.seen[identityOf(j.Object)] = true
			if flux.IsInstance(j.Object) {
				c.remember(j.Object)
			}
			return own
		}
	}
	return nil
}

func pathOf(o *rendered.Object) string {
	return cmp.Or(o.Spec("path").Str(), o.Spec("sync", "path").Str(), o.Spec("source", "path").Str())
}

func identityOf(o *rendered.Object) identity {
	return identity{o.APIVersion, o.Kind, o.Namespace, o.Name}
}

func isDeployer(o *rendered.Object) bool {
	return flux.IsKustomization(o) || flux.IsHelmRelease(o) || flux.IsInstance(o) || argo.IsApplication(o) || argo.IsApplicationSet(o)
}

func (c *cluster) add(o *outcome) {
	c.outcomes = append(c.outcomes, o)
	shaped := c.settleFocus(o)
	for _, object := range o.Objects {
		c.remember(object)
		id := identityOf(object)
		if c.start.kind == fromFiles && o.by == nil {
			id.apiVersion = object.Home.File // Files side by side may each be for a cluster of its own.
		}
		if isDeployer(object) && !c.seen[id] {
			c.deployers++
			c.seen[id], c.seen[identityOf(object)] = true, true
			_, inFocus := c.focus[walk.RealPath(object.Origin.File)]
			c.waiting = append(c.waiting, job{object, inFocus || shaped, o})
		}
	}
}

// settleFocus decides whether all of a rendering is in focus. It reports whether a file that was named has shaped all
// of its objects, rather than being the home of some.
func (c *cluster) settleFocus(o *outcome) (shaped bool) {
	read := slices.Clone(o.Read)
	for _, source := range o.uses {
		read = append(read, walk.RealPath(source.Origin.File))
	}
	shaped = o.whole
	for _, path := range read {
		if c.focus[path] {
			name := c.Files.Name(path)
			o.whole = true
			shaped = shaped || !slices.ContainsFunc(o.Objects, func(object *rendered.Object) bool { return object.Origin.File == name })
		}
	}
	for _, main := range []string{kustomize.Find(o.dir), filepath.Join(o.dir, helm.ChartFile), o.dir} {
		_, inFocus := c.focus[main]
		o.whole = o.whole || inFocus
	}
	return shaped
}

func (c *cluster) remember(o *rendered.Object) {
	key := [2]string{o.Kind, o.Name}
	switch {
	case flux.IsArtifactGenerator(o):
		for _, artifact := range o.Spec("artifacts").List() {
			key = [2]string{"ExternalArtifact", artifact.Get("name").Str()}
			c.objects[key] = append(c.objects[key], o)
		}
	case flux.IsInstance(o):
		key = [2]string{flux.InstanceSource(o).Kind, flux.InstanceSource(o).Name}
		fallthrough
	case o.Kind == "ConfigMap" || o.Kind == "Secret" || strings.HasPrefix(o.APIVersion, "source.toolkit.fluxcd.io/"):
		c.objects[key] = append(c.objects[key], o)
	}
}

// Find takes an object without a namespace to be in any. For an ExternalArtifact it gives the generator.
func (c *cluster) Find(kind, namespace, name string) *rendered.Object {
	var found *rendered.Object
	for _, o := range c.objects[[2]string{kind, name}] {
		if o.Namespace == namespace || found == nil && (o.Namespace == "" || namespace == "") {
			found = o
		}
	}
	return found
}

// nextWave takes the jobs that have all they need. If none has, what they lack must come from elsewhere.
func (c *cluster) nextWave() []job {
	lacks := func(j job, kinds ...string) bool {
		needs := flux.Needs(j.Object)
		if flux.IsKustomization(j.Object) {
			needs = append(needs, flux.ReferenceAt(j.Object, j.Spec("sourceRef")))
		}
		return slices.ContainsFunc(needs, func(r flux.Reference) bool { return slices.Contains(kinds, r.Kind) && r.In(c) == nil })
	}
	take := func(ready func(job) bool) (wave []job) {
		c.waiting = slices.DeleteFunc(c.waiting, func(j job) bool {
			if ready(j) {
				wave = append(wave, j)
			}
			return ready(j)
		})
		return wave
	}
	isRelease := func(j job) bool { return flux.IsHelmRelease(j.Object) }
	if wave := take(func(j job) bool { return !isRelease(j) && !lacks(j, "ConfigMap", "Secret", "ExternalArtifact") }); wave != nil {
		return wave
	}
	if wave := c.putOff; wave != nil && slices.ContainsFunc(c.waiting, func(j job) bool { return lacks(j, "ConfigMap") }) {
		c.putOff, c.thorough = nil, true
		return wave
	}
	if wave := take(func(j job) bool { return !isRelease(j) }); wave != nil {
		return wave
	}
	return take(isRelease)
}

// isSwitchedOff reports whether the cluster starts from files that a kustomization leaves out, while it lists their like.
func (c *cluster) isSwitchedOff() bool {
	dir := filepath.Dir(c.start.files[0].Path)
	return c.start.kind == fromFiles && slices.ContainsFunc(c.list, func(f *file) bool {
		return f.marks&(deploys|releases) != 0 && c.referred[f.Path] && walk.Within(f.Path, dir)
	})
}

// deployed yields the real paths of all that the cluster's objects deploy, whether or not it was rendered.
func (c *cluster) deployed() iter.Seq[string] {
	paths := map[string]bool{}
	for _, o := range c.outcomes {
		for _, path := range o.Read {
			// A start that includes another kustomization does not deploy it: one that is named is still built by itself.
			if (o.by != nil || c.charts[filepath.Dir(path)]) && (!o.plain || !kustomize.IsFile(path)) {
				paths[path] = true
			}
		}
		if o.by != nil && !o.plain && len(o.Failures) > 0 {
			c.reach(o.dir, paths)
		}
	}
	return maps.Keys(paths)
}
