// Package deploy finds what a repository deploys, and renders it.
//
// It starts from each kustomization that nothing includes, each chart, and each directory of loose Flux or Argo CD
// objects. From there it follows every Kustomization, HelmRelease and Application that comes out. All that one start
// leads to is a cluster, within which references are resolved. A start that another one turns out to deploy is dropped,
// since it is not meant to be rendered by itself.
package deploy

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// Options say how a repository is rendered.
type Options struct {
	Kustomize kustomize.Options
	Helm      helm.Options
	Release   helm.Request // the name, namespace and values of the charts that nothing deploys

	// Repositories has the checkouts of sources, by their URL or their name.
	Repositories map[string]string

	Bystanders bool // also render the kustomizations outside a named directory that only use what is built inside it
	Insist     bool // fail for any chart or kustomization that cannot be rendered, as for one that was named

	Ignored  func(path string) bool // whether git would ignore a file
	Progress func()                 // is told of each rendering, possibly of several at a time
}

// run is one rendering of a repository.
type run struct {
	Options
	*Repository
	checkouts
	renderings sync.Map // of func() *rendered.Result, by all that it depends on
}

// start is where a cluster begins: a kustomization, a chart, or the loose files of one directory.
type start struct {
	files []*file
	kind  startKind
}

type startKind uint8

const (
	fromKustomization startKind = iota
	fromFiles
	fromChart
)

// Render renders all that bears on the files in focus.
func (repo *Repository) Render(ctx context.Context, options Options) (*Result, error) {
	r := &run{Options: options, Repository: repo}
	r.Kustomize.Inflate = r.inflate
	defer kustomize.Quiet()()
	r.checkouts = checkouts{repo: repo, settings: options.Repositories, here: map[string]bool{}}
	var clusters []*cluster
	deployed := map[string]*cluster{}
	isDeployed := func(f *file) bool { return deployed[f.Path] != nil && !r.wantedAlone(f) }
	for _, s := range r.starts() {
		s.files = slices.DeleteFunc(s.files, isDeployed)
		if len(s.files) == 0 || !r.mayMatter(s) {
			continue
		}
		c := newCluster(r, s)
		c.grow(ctx)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clusters = append(clusters, c)
		for path := range c.deployed() {
			if !slices.ContainsFunc(s.files, func(f *file) bool { return f.Path == path }) {
				deployed[path] = c
			}
		}
	}
	clusters = slices.DeleteFunc(clusters, func(c *cluster) bool {
		return !slices.ContainsFunc(c.start.files, func(f *file) bool { return !isDeployed(f) })
	})
	return r.result(clusters)
}

// wantedAlone reports whether a chart is to be rendered by itself even if something deploys it.
func (r *run) wantedAlone(f *file) bool {
	return f.isChart() && f.InFocus && (f.Chosen || len(r.Release.Values)+len(r.Release.Set) > 0)
}

// starts lists first those that are likely to deploy the others, which then need not be rendered in vain.
func (r *run) starts() []start {
	var starts []start
	loose := map[string]int{}
	reached := map[string]bool{}
	for _, f := range r.list {
		dir := filepath.Dir(f.Path)
		switch {
		case f.isChart():
			if f.Chosen || r.chartAbove(dir) == "" && r.hasContent(f) {
				starts = append(starts, start{[]*file{f}, fromChart})
			}
		case f.kustomization != nil:
			if !f.kustomization.Component && (!r.included[dir] || f.Chosen && !f.Named) {
				starts = append(starts, start{[]*file{f}, fromKustomization})
				r.reach(dir, reached)
			}
		case f.marks&(deploys|releases) != 0 && !r.referred[f.Path] && !r.isTemplate(f.Path):
			if _, known := loose[dir]; !known {
				loose[dir], starts = len(starts), append(starts, start{kind: fromFiles})
			}
			starts[loose[dir]].files = append(starts[loose[dir]].files, f)
		}
	}
	// Those that include each other have no root, and only a build says what is wrong with them.
	for _, f := range r.list {
		if dir := filepath.Dir(f.Path); f.kustomization != nil && !reached[dir] && r.reach(dir, map[string]bool{})[dir] {
			starts = append(starts, start{[]*file{f}, fromKustomization})
			r.reach(dir, reached)
		}
	}
	if !r.Bystanders {
		starts = r.withoutBystanders(starts)
	}
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(r.rank(a), r.rank(b)) })
	return starts
}

// hasContent is false for a Chart.yaml that stands alone.
func (r *run) hasContent(chart *file) bool {
	has := func(name string) bool { return exists(filepath.Join(filepath.Dir(chart.Path), name)) }
	file, err := r.Files.Read(chart.Path)
	return has("templates") || has("crds") || has("charts") || err == nil && file.Root().Get("dependencies") != nil
}

// withoutBystanders drops the kustomizations outside a named directory that use only what is built inside it anyway.
func (r *run) withoutBystanders(starts []start) []start {
	inside := map[string]bool{}
	for _, s := range starts {
		if s.kind == fromKustomization && s.files[0].InFocus {
			r.reach(filepath.Dir(s.files[0].Path), inside)
		}
	}
	return slices.DeleteFunc(starts, func(s start) bool {
		if s.kind != fromKustomization || s.files[0].InFocus || r.marksOf(s)&deploys != 0 {
			return false
		}
		for path := range r.reach(filepath.Dir(s.files[0].Path), map[string]bool{}) {
			if named, inFocus := r.focus[path]; named || inFocus && !inside[path] || r.marksOfFile(path)&releases != 0 && r.chartInFocus {
				return false
			}
		}
		return true
	})
}

func (r *run) rank(s start) int {
	path := filepath.ToSlash(s.files[0].Path)
	rank := strings.Count(path, "/")
	switch {
	case r.marksOf(s)&deploys == 0:
		return 1 << 20
	case strings.Contains(path, "/flux-system/") && strings.Contains(path, "/clusters/"):
		return rank - 2000
	case strings.Contains(path, "/cluster") || strings.Contains(path, "/flux/") || strings.Contains(path, "/bootstrap/"):
		return rank - 1000
	}
	return rank
}

func (r *run) marksOf(s start) (all marks) {
	for _, f := range s.files {
		all |= r.marksOfFile(f.Path)
	}
	if s.kind != fromFiles {
		all |= r.marksFrom(filepath.Dir(s.files[0].Path))
	}
	return all
}

// mayMatter is false for a start that neither uses a file in focus nor deploys anything that could.
func (r *run) mayMatter(s start) bool {
	f := s.files[0]
	return r.leadsOn(r.marksOf(s)) || f.isChart() && r.dependsOnFocus(f)
}

func (r *run) leadsOn(m marks) bool {
	return m&(inFocus|deploys) != 0 || m&releases != 0 && r.chartInFocus
}

// once shares a rendering among the clusters that ask for the same.
func (r *run) once(key string, render func() *rendered.Result) *rendered.Result {
	cached, _ := r.renderings.LoadOrStore(key, sync.OnceValue(func() *rendered.Result {
		if r.Progress != nil {
			defer r.Progress()
		}
		return render()
	}))
	result, _ := cached.(func() *rendered.Result)
	return result()
}
