package deploy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/object"
)

// graph is what can be told of a repository without rendering it: which files a rendering of each directory could read.
type graph struct {
	fs     *object.Loader
	all    []*file
	byPath map[string]*file

	// special has the files that are more than plain manifests.
	special []*file

	includes  map[string][]string // by the directory of a kustomization, the paths that it refers to
	includers map[string][]string // by path, the directories of the kustomizations and charts that read it
	included  map[string]bool     // by a kustomization
	referred  map[string]bool     // by a kustomization or a component
	charts    map[string]bool     // by directory
	fixtures  map[string]string   // by path, the reason to skip it

	marks    map[string]marks // by path: those of all that a rendering of it could read
	anywhere marks

	// valuesInFocus says that a file in focus may be a chart's, or values for one. Any Helm release may then use it.
	valuesInFocus bool
}

func newGraph(fs *object.Loader, all []*file) *graph {
	g := &graph{
		fs: fs, all: all, byPath: map[string]*file{}, includes: map[string][]string{}, includers: map[string][]string{},
		included: map[string]bool{}, referred: map[string]bool{}, charts: map[string]bool{}, fixtures: map[string]string{},
		marks: map[string]marks{},
	}
	for _, f := range all {
		if f.marks&^inFocus != 0 || f.kustomization != nil || f.deployer != nil || f.isChart() {
			g.special, g.anywhere = append(g.special, f), g.anywhere|f.marks
		}
	}
	if !g.isPlain() {
		for _, f := range all {
			g.byPath[f.Path] = f
		}
	}
	for _, f := range g.special {
		if f.kustomization != nil {
			g.addKustomization(f)
		} else if f.isChart() && !helm.IsArchive(f.Path) {
			g.addChart(f)
		}
	}
	g.findFixtures(all)
	g.special = slices.DeleteFunc(g.special, func(f *file) bool { return g.fixtures[f.Path] != "" })
	for i := 0; i < len(all) && !g.isPlain(); i++ {
		f := all[i]
		if f.content != nil && g.fixtures[f.Path] == "" {
			g.spread(g.marks, f.Path, f.marks)
			g.valuesInFocus = g.valuesInFocus || f.isInFocus() && (g.chartAbove(f.Path) != "" || !g.referred[f.Path] && f.mayBeValues())
		}
	}
	return g
}

// isPlain reports whether there is nothing to render.
func (g *graph) isPlain() bool { return len(g.special) == 0 }

func (f *file) mayBeValues() bool { return f.kustomization == nil && !f.has("apiVersion") }

func (g *graph) addKustomization(f *file) {
	dir, k := filepath.Dir(f.Path), f.kustomization
	resolve := func(reference string) string { return g.fs.Path(filepath.Join(dir, reference)) }
	for _, reference := range slices.Clone(k.Support) {
		if plugin := g.byPath[resolve(reference)]; plugin != nil && plugin.has("builtin") {
			for _, config := range plugin.content.Objects() {
				k.AddPlugin(config.Root())
			}
		}
	}
	references := slices.Concat(k.Resources, k.Support)
	for _, patch := range k.Patches {
		references = append(references, patch.Path)
	}
	g.includes[dir], g.includers[f.Path] = []string{f.Path}, append(g.includers[f.Path], dir)
	for _, reference := range references {
		path := resolve(reference)
		if reference != "" {
			g.includes[dir], g.includers[path] = append(g.includes[dir], path), append(g.includers[path], dir)
			g.referred[path], g.included[path] = true, g.included[path] || !k.Component
		}
	}
	if f.has("helmChart") || f.has("generators") {
		home := resolve(cmp.Or(f.content.Root().At("helmGlobals", "chartHome").Str(), "charts"))
		g.includers[home] = append(g.includers[home], dir)
	}
}

func (g *graph) addChart(f *file) {
	dir := filepath.Dir(f.Path)
	g.charts[dir] = true
	if !f.has("file://") {
		return
	}
	for _, dependency := range f.content.Root().Get("dependencies").List() {
		if name, isLocal := strings.CutPrefix(dependency.Get("repository").Str(), "file://"); isLocal {
			path := g.fs.Path(filepath.Join(dir, name))
			g.includers[path] = append(g.includers[path], dir)
		}
	}
}

// spread gives marks to a path, and to all whose renderings could read it: what includes it, and the directory that
// holds it, unless a kustomization there says what that reads.
func (g *graph) spread(all map[string]marks, path string, m marks) {
	if all[path]&m == m {
		return
	}
	all[path] |= m
	for _, includer := range g.includers[path] {
		g.spread(all, includer, m)
	}
	if dir := filepath.Dir(path); g.includes[dir] == nil || g.charts[dir] {
		g.spread(all, dir, m)
	}
}

// reach adds to a set all that a directory's kustomization includes, at any depth, and returns the set.
func (g *graph) reach(dir string, reached map[string]bool) map[string]bool {
	for _, next := range g.includes[dir] {
		if !reached[next] {
			reached[next] = true
			g.reach(next, reached)
		}
	}
	return reached
}

// chartAbove is the directory of the chart that a path is a part of, or "". A chart's examples are no part of it.
func (g *graph) chartAbove(path string) string {
	for dir := filepath.Dir(path); len(g.charts) > 0 && dir != path; path, dir = dir, filepath.Dir(dir) {
		if g.charts[dir] && helm.IsOwn(filepath.Base(path)) {
			return dir
		}
	}
	return ""
}

// leadsOn reports whether a rendering with some marks reads a file in focus, or deploys something that could.
func (g *graph) leadsOn(m marks) bool {
	return m&(inFocus|deploys) != 0 || m&releases != 0 && g.valuesInFocus
}

func (g *graph) isInFocus(path string) bool { return g.byPath[path].isInFocus() }
