package deploy

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
)

// expansion is all that one entry point leads to. References between objects are resolved within it.
type expansion struct {
	*reader
	entry    entryPoint
	checkout *deployer.Checkout
	isTest   bool

	results   []*result
	syncedDir string   // the directory that the entry point's own object deploys, if that holds the entry point
	claimed   []string // as in deployer.Job
	skipped   []string
	deploys   []string // the paths under which the reader has recorded it

	known    deployer.Known
	seen     map[jobKey]bool
	waiting  []*job
	deferred []*job // they cannot bear on the files in focus, unless another job needs what they make
	needs    needs
	limits   limits
}

// jobKey tells the objects that ask for renderings apart.
type jobKey struct {
	finding.Ref
	file string // only for loose files, each of which may be meant for a cluster of its own
}

// job is an object or a file that asks for renderings.
type job struct {
	*object.Object
	file      *object.File
	deployer  *deployer.Deployer
	from      *result // the rendering that has the object; nil for a file
	reportAll bool    // it is in focus, so findings are reported for everything below it

	done   *deployer.Job // its last run
	groups int           // how many API groups were known then
}

// result is one rendering.
type result struct {
	*object.Rendering
	job       *job // nil for the entry point's own
	reportAll bool
}

// hasFailed reports whether a failure has left the rendering without any object.
func (r *result) hasFailed() bool { return len(r.Failures) > 0 && len(r.Objects)+len(r.Files) == 0 }

func (r *reader) newExpansion(e entryPoint) *expansion {
	isTest := r.environmentAt(filepath.Dir(e.main().Path)).IsTest || e.values != nil && e.values.isTest
	return &expansion{reader: r, entry: e, checkout: r.checkoutOf(e), isTest: isTest, seen: map[jobKey]bool{}}
}

// expand renders the entry point, and then in waves whatever has all that it needs.
func (x *expansion) expand(ctx context.Context) {
	f := x.entry.main()
	if x.entry.kind == fromDeployerFile {
		x.waiting = []*job{{Object: f.content.First(), file: f.content, deployer: f.deployer, reportAll: f.isInFocus()}}
	} else {
		first := x.renderEntryPoint(ctx)
		x.add(cmp.Or(x.bootstrap(ctx, first), first))
	}
	for hasMore := true; hasMore && ctx.Err() == nil; hasMore = x.resumeForCRDs() || x.repeatForAPIs(ctx) {
		for len(x.waiting) > 0 && ctx.Err() == nil {
			wave := x.nextWave(ctx)
			const fewBuilds = 4
			if len(wave) > fewBuilds {
				kustomize.Prepare()
			}
			for jobs := range slices.Chunk(wave, max(jobsAtOnce, runtime.GOMAXPROCS(0))) {
				x.followAll(ctx, jobs)
			}
		}
	}
}

func (x *expansion) renderEntryPoint(ctx context.Context) *result {
	main, dir := x.entry.main(), x.entry.dir()
	r := &object.Rendering{Name: filepath.ToSlash(main.content.Name), Dir: dir}
	switch x.entry.kind {
	case fromKustomization:
		// Flux, and many who run kustomize, allow files from outside. Only a user who asks for this very build is held to the default.
		request := kustomize.Request{Dir: dir, Home: main.content.Start(), OutsideRoot: kustomize.Allowed, Helm: kustomize.Allowed}
		if x.isRequested() && x.marks[dir]&deploys == 0 {
			request.OutsideRoot = kustomize.Permission{Advice: "pass --load-outside-root if your builds allow that"}
		}
		r.Deployer, r.Output = "kustomization", x.run.Build(ctx, request, false)
	case fromChart:
		c := x.entry.values
		r.Deployer, r.Namespace, r.Output = ChartByItself, c.request.Namespace.Value, c.failure.Output()
		r.Apply.KeepsCRDs = true
		if c.file != "" {
			r.Name = path.Join(r.Name, relativeTo(dir, c.file))
		}
		if c.failure == nil {
			r.Output = x.run.RenderChart(ctx, x.requestFor(c))
		}
	default:
		r.Name, r.Dir = filepath.ToSlash(filepath.Dir(main.content.Name)), ""
		for _, f := range x.entry.files {
			r.Files = append(r.Files, f.content)
		}
		x.addNeighbours(dir)
	}
	return &result{Rendering: r}
}

// requestFor allows for the values that a deployer gives a chart, where a values file is tried that no deployer uses.
func (x *expansion) requestFor(c *chartCase) helm.Request {
	request := c.request
	if c.mayLackValues() {
		request.Incomplete = slices.ContainsFunc(x.deployedBy[x.entry.main().Path], func(by *expansion) bool { return by.entry.main() != x.entry.main() })
	}
	return request
}

// isRequested reports whether the user has named the entry point itself, and not only a file that it reads.
func (x *expansion) isRequested() bool {
	main := x.entry.main()
	return main.isChosen && (!main.isNamed || !x.included[x.entry.dir()])
}

// addNeighbours makes known the ConfigMaps and sources beside loose files, which belong to the same cluster.
func (x *expansion) addNeighbours(dir string) {
	entries, _ := x.fs.ReadDir(dir) // Its files have been read.
	for _, entry := range entries {
		path := x.fs.Path(filepath.Join(dir, entry.Name))
		extension := filepath.Ext(path)
		if extension != ".yaml" && extension != ".yml" || x.referred[path] || x.marks[path]&(deploys|releases) != 0 {
			continue
		}
		if content, err := x.fs.Read(path); err == nil && x.mayBeNeeded(content) {
			for _, o := range x.fs.Open(content).Objects() {
				x.known.Add(o)
			}
		}
	}
}

// bootstrap looks for an object of the entry point that deploys the entry point itself, as Flux's own Kustomization does.
// What is deployed is then what that renders, with its patches and variables.
func (x *expansion) bootstrap(ctx context.Context, first *result) *result {
	if x.entry.kind == fromChart {
		return nil
	}
	trial := &expansion{reader: x.reader, entry: x.entry, checkout: x.checkout, seen: map[jobKey]bool{}}
	trial.add(first)
	main := x.entry.main().Path
	for _, j := range trial.waiting {
		if j.deployer.Path == nil || j.deployer.Path(j.Object) == "" {
			continue
		}
		if name := strings.Trim(path.Clean("/"+j.deployer.Path(j.Object)), "/"); !strings.Contains(filepath.ToSlash(main), "/"+name) {
			continue
		}
		own := trial.follow(ctx, j, func(...string) bool { return true })
		if len(own) == 1 && len(own[0].Objects) > 0 && slices.Contains(own[0].Read, main) {
			x.seen[jobKey{Ref: j.Ref}], x.syncedDir, j.from = true, own[0].Dir, nil
			x.known.Add(j.Object)
			return own[0]
		}
	}
	return nil
}

// followAll runs some jobs side by side, and adds their renderings in order.
func (x *expansion) followAll(ctx context.Context, jobs []*job) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), x.isAbandoned)
	results := make([][]*result, len(jobs))
	x.inParallel(len(jobs), func(i int) {
		results[i] = x.follow(ctx, jobs[i], func(paths ...string) bool { return x.wants(ctx, jobs[i], paths) })
	})
	for i, j := range jobs {
		if j.done.IsDeferred {
			x.deferred = append(x.deferred, j)
			continue
		}
		x.claimed, x.skipped = append(x.claimed, j.done.Claimed...), append(x.skipped, j.done.Skipped...)
		for _, r := range results[i] {
			x.add(x.limited(r))
		}
	}
}

// follow runs a job's deployer.
func (x *expansion) follow(ctx context.Context, j *job, isWanted func(...string) bool) (results []*result) {
	j.done = &deployer.Job{Object: j.Object, File: j.file, Run: x.run, Known: &x.known, Checkout: x.checkout, IsWanted: isWanted, IsReported: j.reportAll}
	j.groups = len(x.known.Groups())
	name := filepath.ToSlash(x.entry.main().content.Name)
	switch {
	case x.entry.kind == fromLooseFiles:
		name = path.Dir(name)
	case x.entry.values != nil && x.entry.values.file != "":
		name = path.Join(name, relativeTo(x.entry.dir(), x.entry.values.file))
	}
	if j.file == nil {
		name = path.Join(name, path.Clean("/"+j.Namespace+"/"+j.Name))
	}
	for _, r := range j.deployer.Render(ctx, j.done) {
		r.Deployer, r.Name = cmp.Or(r.Deployer, j.deployer.Name), path.Join(name, path.Clean("/"+r.Name))
		if j.file == nil {
			r.By = j.Object
		}
		results = append(results, &result{Rendering: r, job: j, reportAll: j.reportAll})
	}
	return results
}

// add takes in a rendering, and queues the jobs that its objects ask for.
func (x *expansion) add(r *result) {
	x.results = append(x.results, r)
	isShaped := x.settleScope(r)
	objects := r.Objects
	for _, f := range r.Files {
		if x.mayBeNeeded(f.File) {
			objects = append(slices.Clip(objects), f.Objects()...)
		}
	}
	for _, o := range objects {
		x.known.Add(o)
		d, key := deployerOf(o), jobKey{Ref: o.Ref}
		if x.entry.kind == fromLooseFiles && r.job == nil {
			key.file = o.Home.Path
		}
		if d != nil && !x.seen[key] {
			x.limits.jobs++
			x.seen[key], x.seen[jobKey{Ref: o.Ref}] = true, true
			x.waiting = append(x.waiting, &job{Object: o, deployer: d, from: r, reportAll: isShaped || x.isInFocus(o.Home.Path)})
		}
	}
}

// nextWave takes the jobs that have all they need. If none has, what they lack must come from a deferred job, or from elsewhere.
func (x *expansion) nextWave(ctx context.Context) []*job {
	take := func(isReady func(*job) bool) (wave []*job) {
		x.waiting = slices.DeleteFunc(x.waiting, func(j *job) bool {
			if !isReady(j) {
				return false
			}
			wave = append(wave, j)
			return true
		})
		return wave
	}
	if wave := take(func(j *job) bool { return !j.deployer.IsLeaf && len(x.lacks(j)) == 0 }); wave != nil {
		return wave
	}
	if x.resumeForReferences(ctx) {
		return nil
	}
	if wave := take(func(j *job) bool { return !j.deployer.IsLeaf }); wave != nil {
		return wave
	}
	return take(func(*job) bool { return true })
}

func (x *expansion) lacks(j *job) []deployer.Reference {
	if j.deployer.Lacks == nil {
		return nil
	}
	return j.deployer.Lacks(j.Object, &x.known)
}

// repeatForAPIs queues again the jobs whose charts may ask for an API group that became known only after they were rendered.
// It reports whether there are any.
func (x *expansion) repeatForAPIs(ctx context.Context) bool {
	const mostRepeats = 3
	x.limits.repeats++
	if x.limits.repeats > mostRepeats {
		return false
	}
	isStale := map[*job]bool{}
	for _, r := range x.results {
		if r.job == nil || isStale[r.job] {
			continue
		}
		for _, group := range x.known.Groups()[r.job.groups:] {
			asks := func(chart string) bool { return x.run.MayAskFor(ctx, chart, group) }
			brings := func(o *object.Object) bool { return deployer.GroupDefinedBy(o) == group }
			if !isStale[r.job] && slices.ContainsFunc(r.job.done.Charts, asks) && !slices.ContainsFunc(r.Objects, brings) {
				isStale[r.job], x.waiting = true, append(x.waiting, r.job)
			}
		}
	}
	x.results = slices.DeleteFunc(x.results, func(r *result) bool { return isStale[r.job] })
	return len(isStale) > 0
}
