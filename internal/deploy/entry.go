package deploy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/helm"
)

// entryPoint is where rendering begins.
type entryPoint struct {
	kind  entryKind
	files []*file // the kustomization, the Chart.yaml or the deployer's file; or the loose files of one directory

	values      *chartCase // how a chart is rendered; nil until its cases have been listed
	isPart      bool       // it is built by itself only because what includes it has failed
	isBystander bool       // it only uses what is built in focus anyway
}

type entryKind uint8

const (
	fromKustomization entryKind = iota
	fromChart
	fromLooseFiles
	fromDeployerFile
)

func (e entryPoint) main() *file { return e.files[0] }

// dir is the directory that is rendered, or the archive.
func (e entryPoint) dir() string {
	if helm.IsArchive(e.main().Path) {
		return e.main().Path
	}
	return filepath.Dir(e.main().Path)
}

// entryPoints lists first those that are likely to deploy the others, which then need not be rendered in vain.
func (r *reader) entryPoints() []entryPoint {
	var all []entryPoint
	loose, reached := map[string]int{}, map[string]bool{}
	for _, f := range r.special {
		dir := filepath.Dir(f.Path)
		switch {
		case f.isChart():
			if !f.isLibraryChart() && (f.isChosen || r.chartAbove(dir) == "" && r.hasContent(f)) {
				all = append(all, entryPoint{kind: fromChart, files: []*file{f}})
			}
		case r.chartAbove(f.Path) != "" && !f.isChosen || r.chartAbove(f.Path) != "" && f.kustomization == nil:
		case f.kustomization != nil:
			if !f.kustomization.Component && (!r.included[dir] || f.isChosen && !f.isNamed) {
				all = append(all, entryPoint{kind: fromKustomization, files: []*file{f}})
				r.reach(dir, reached)
			}
		case r.referred[f.Path]:
		case f.marks&(deploys|releases) != 0 && f.deployer == nil:
			if _, known := loose[dir]; !known {
				loose[dir], all = len(all), append(all, entryPoint{kind: fromLooseFiles})
			}
			all[loose[dir]].files = append(all[loose[dir]].files, f)
		case f.deployer != nil:
			all = append(all, entryPoint{kind: fromDeployerFile, files: []*file{f}})
		}
	}
	all = r.markBystanders(append(all, r.cycles(reached)...))
	all = slices.DeleteFunc(all, func(e entryPoint) bool { return !r.mayMatter(e) || e.isBystander && !r.options.Bystanders })
	slices.SortStableFunc(all, func(a, b entryPoint) int { return cmp.Compare(r.rank(a), r.rank(b)) })
	return all
}

// cycles lists one of each set of kustomizations that include each other. They have no root, and only a build says what
// is wrong with them.
func (r *reader) cycles(reached map[string]bool) (all []entryPoint) {
	for _, f := range r.special {
		if dir := filepath.Dir(f.Path); f.kustomization != nil && !reached[dir] && r.included[dir] && r.reach(dir, map[string]bool{})[dir] {
			all = append(all, entryPoint{kind: fromKustomization, files: []*file{f}})
			r.reach(dir, reached)
		}
	}
	return all
}

// hasContent is false for a Chart.yaml that stands alone.
func (r *reader) hasContent(chart *file) bool {
	has := func(name string) bool { return r.fs.Exists(filepath.Join(filepath.Dir(chart.Path), name)) }
	return has("templates") || has("crds") || has("charts") || chart.content.Root().Get("dependencies") != nil
}

// markBystanders marks the kustomizations outside a named directory that use only what is built inside it anyway.
func (r *reader) markBystanders(all []entryPoint) []entryPoint {
	inside := map[string]bool{}
	for _, e := range all {
		if e.kind == fromKustomization && e.main().isInFocus() {
			r.reach(e.dir(), inside)
		}
	}
	for i, e := range all {
		if e.kind != fromKustomization || e.main().isInFocus() || r.leadsOn(r.marksOf(e)&^inFocus) || !r.mayMatter(e) {
			continue
		}
		all[i].isBystander = true
		for path := range r.reach(e.dir(), map[string]bool{}) {
			if f := r.byPath[path]; f.isInFocus() && (f.isNamed || !inside[path]) {
				all[i].isBystander = false
			}
		}
		all[i].isBystander = all[i].isBystander && len(inside) > 0
	}
	return all
}

// The ranks of entry points. Those below rankBuild deploy others, and are rendered one after another.
const (
	rankBuild = 1 << 20
	rankChart = rankBuild + 1
)

func (r *reader) rank(e entryPoint) int {
	path := "/" + relativeTo(r.checkoutOf(e).Roots[0], e.main().Path)
	rank := strings.Count(path, "/")
	switch {
	case e.kind == fromDeployerFile:
		return rank - 3000
	case r.marksOf(e)&deploys == 0 && e.kind == fromChart:
		return rankChart
	case r.marksOf(e)&deploys == 0:
		return rankBuild
	case r.testDirectoryOf(e.main().Path) != "":
		return rank + 1000
	case strings.Contains(path, "/flux-system/") && strings.Contains(path, "/clusters/"):
		return rank - 2000
	case strings.Contains(path, "/cluster") || strings.Contains(path, "/flux/") || strings.Contains(path, "/bootstrap/"):
		return rank - 1000
	}
	return rank
}

func (r *reader) marksOf(e entryPoint) (all marks) {
	for _, f := range e.files {
		all |= f.marks
	}
	if e.kind != fromLooseFiles {
		all |= r.marks[e.dir()]
	}
	return all
}

// mayMatter is false for an entry point that neither uses a file in focus nor deploys anything that could.
func (r *reader) mayMatter(e entryPoint) bool {
	isConfigured := func(s ChartSetting) bool { return r.valuesInFocus && s.applies(r.fs, e.dir()) }
	return r.leadsOn(r.marksOf(e)) || e.kind == fromDeployerFile && r.valuesInFocus ||
		e.kind == fromChart && slices.ContainsFunc(r.options.Charts, isConfigured)
}
