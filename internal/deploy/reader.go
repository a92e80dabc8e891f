package deploy

import (
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
)

// reader is one rendering of an input.
type reader struct {
	*Input
	*graph
	fs     *object.Loader
	byPath map[string]*file
	run    *deployer.Run

	checkouts     map[string]*deployer.Checkout // by directory, and by their roots
	environments  map[string]*object.Environment
	isEnvironment map[string]bool // whether a word like "base", which usually marks shared values, names an environment in this input

	expansions []*expansion
	deployedBy map[string][]*expansion // by path
	claimed    map[string]bool         // files and directories that only their own deployer gives a meaning to
}

func (in *Input) newReader(all []*file) *reader {
	r := &reader{
		Input: in, graph: newGraph(in.fs, all), fs: in.fs, checkouts: map[string]*deployer.Checkout{},
		environments: map[string]*object.Environment{}, deployedBy: map[string][]*expansion{}, claimed: map[string]bool{},
		isEnvironment: map[string]bool{},
		run: &deployer.Run{
			Files: in.fs, Helm: in.options.Helm, OutsideRoot: in.options.OutsideRoot, AsUpgrade: in.options.AsUpgrade, Progress: in.options.Progress,
			CurrentAPIs: in.options.CurrentAPIs,
		},
	}
	if len(r.graph.byPath) == 0 { // There is nothing to render, so only the files in focus matter.
		r.graph.byPath = in.byPath
	}
	r.byPath, r.run.Helm.Files = r.graph.byPath, in.fs
	r.run.Memory, r.run.IsInFocus = in.options.Memory, r.isInFocus
	return r
}

// AsWritten is the deployment in which nothing is rendered, and every file stands for itself.
func (in *Input) AsWritten() *object.Deployment {
	return in.newReader(slices.Concat(in.focus, in.kustomizationsAbove())).assemble(context.Background(), false)
}

// Render renders all that bears on the files in focus. It fails only if the context ends.
func (in *Input) Render(ctx context.Context) (*object.Deployment, error) {
	r := in.expand(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r.assemble(ctx, !r.isPlain()), nil
}

func (in *Input) expand(ctx context.Context) *reader {
	r := in.newReader(slices.Concat(in.focus, in.surroundings()))
	if !r.isPlain() {
		defer kustomize.Quiet()()
		r.expandAll(ctx, r.entryPoints())
	}
	return r
}

// expandAll expands the entry points that nothing else deploys. Dropping one may leave others undeployed again.
func (r *reader) expandAll(ctx context.Context, entries []entryPoint) {
	const mostRounds = 20
	for round := 0; round < mostRounds && ctx.Err() == nil; round++ {
		before := len(r.expansions)
		var waiting []entryPoint
		for len(entries) > 0 {
			count := 1
			for rank := r.rank(entries[0]); rank >= rankBuild && count < len(entries) && r.rank(entries[count]) == rank; {
				count++
			}
			waiting, entries = append(waiting, r.expandTogether(ctx, entries[:count])...), entries[count:]
		}
		parts := r.partsOfFailures(r.expansions[before:])
		if !r.dropDeployed() && len(parts) == 0 {
			return
		}
		entries = slices.Concat(waiting, parts)
	}
}

// expandTogether expands some entry points on all cores. It returns those that something else deploys.
func (r *reader) expandTogether(ctx context.Context, entries []entryPoint) (deployed []entryPoint) {
	var all []*expansion
	for _, e := range r.withCases(entries) {
		if undeployed := r.undeployed(e, nil); undeployed.files == nil {
			deployed = append(deployed, e)
		} else {
			all = append(all, r.newExpansion(undeployed))
		}
	}
	const fewBuilds = 4
	if len(all) > fewBuilds && all[0].entry.kind != fromChart {
		kustomize.Prepare()
	}
	r.inParallel(len(all), func(i int) { all[i].expand(ctx) })
	for _, x := range all {
		r.expansions = append(r.expansions, x)
		r.noteDeployed(x)
	}
	return deployed
}

// inParallel uses all cores, and more workers where they mostly wait for downloads.
func (r *reader) inParallel(count int, work func(i int)) {
	const downloadsAtOnce = 8
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if r.options.Helm.Remote.Download {
		group.SetLimit(max(runtime.GOMAXPROCS(0), downloadsAtOnce))
	}
	for i := range count {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait() // Failures are in the renderings.
}

// withCases replaces each chart with its cases.
func (r *reader) withCases(entries []entryPoint) (all []entryPoint) {
	for _, e := range entries {
		if e.kind != fromChart || e.values != nil {
			all = append(all, e)
			continue
		}
		for _, c := range r.casesOf(e) {
			e.values = c
			all = append(all, e)
		}
	}
	return all
}

// partsOfFailures lists the kustomizations in focus that failed builds include, and that nothing else has built.
func (r *reader) partsOfFailures(expansions []*expansion) (parts []entryPoint) {
	wanted := map[string]bool{}
	for _, x := range expansions {
		for _, result := range x.results {
			for _, path := range r.includes[result.Dir] {
				isPart := result.hasFailed() && r.includes[path] != nil && r.marks[path]&inFocus != 0
				if isPart && !r.reach(path, map[string]bool{})[result.Dir] { // The rest of a cycle would only fail again.
					wanted[path] = true
				}
			}
		}
	}
	for i := 0; i < len(r.expansions) && len(wanted) > 0; i++ {
		for _, result := range r.expansions[i].results {
			delete(wanted, result.Dir)
			for k := 0; k < len(result.Read) && !result.hasFailed(); k++ {
				delete(wanted, filepath.Dir(result.Read[k]))
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(wanted)) {
		if f := r.byPath[r.includes[dir][0]]; !f.kustomization.Component {
			parts = append(parts, entryPoint{kind: fromKustomization, files: []*file{f}, isPart: true})
		}
	}
	return parts
}
