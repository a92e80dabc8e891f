package deploy

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/object"
)

// usage is what the renderings have made of the files. All its sets are of paths.
type usage struct {
	used           map[string]bool // went into a rendering, and so need no check of their own
	read           map[string]bool // were looked at, whether or not the rendering succeeded
	homes          map[string]bool // objects came from them
	unparsed       map[string]bool // made a rendering fail, since they do not parse
	unfinished     map[string]bool // belong to renderings that failed, and that would have added to them
	skipped        map[string]bool // files and directories that a deployer is told to leave out
	renderedCharts map[string]bool // the directories of the charts that were to be rendered, and whether they were

	names        map[[2]string]bool // the kind and name of each rendered object, as its file has them
	patchedKinds map[string]bool    // that a controller patches wholesale
	substitutes  bool               // Flux substitutes variables somewhere in the repository
}

func (r *reader) usage() *usage {
	u := &usage{
		used: map[string]bool{}, read: map[string]bool{}, homes: map[string]bool{}, unparsed: map[string]bool{},
		unfinished: map[string]bool{}, skipped: map[string]bool{}, renderedCharts: map[string]bool{},
		names: map[[2]string]bool{}, patchedKinds: map[string]bool{}, substitutes: r.anywhere&substitutes != 0,
	}
	for _, x := range r.expansions {
		for _, path := range x.skipped {
			u.skipped[path] = true
		}
		for _, result := range x.results {
			if !x.entry.isBystander && (result.job != nil || x.entry.kind != fromLooseFiles) {
				u.addObjects(result)
				u.addFiles(r.graph, result)
			}
		}
		if x.entry.kind == fromDeployerFile && len(x.results) > 0 {
			u.used[x.entry.main().Path] = true
		}
	}
	for path := range u.unparsed {
		delete(u.used, path)
	}
	return u
}

func (u *usage) addObjects(r *result) {
	for _, o := range r.Objects {
		u.names[[2]string{o.Kind, o.Origin.Name}], u.homes[o.Home.Path] = true, true
	}
	for _, p := range r.Patches {
		u.patchedKinds[p.Kind] = u.patchedKinds[p.Kind] || p.Matched && r.By != nil && !p.HasName
	}
	for _, f := range r.Failures {
		if f.Unparsed {
			u.unparsed[f.Place.Path] = true
		}
	}
}

func (u *usage) addFiles(g *graph, r *result) {
	hasSucceeded := !r.hasFailed()
	for _, f := range r.Files {
		u.used[f.Path], u.homes[f.Path] = true, true
	}
	for _, path := range r.Read {
		u.read[path], u.used[path] = true, u.used[path] || hasSucceeded || helm.IsArchive(path)
		if dir := filepath.Dir(path); filepath.Base(path) == helm.ChartFile && g.chartAbove(dir) == "" {
			u.renderedCharts[dir] = u.renderedCharts[dir] || hasSucceeded
		}
	}
	if g.charts[r.Dir] && g.includes[r.Dir] == nil && len(r.Files) == 0 {
		u.renderedCharts[r.Dir] = u.renderedCharts[r.Dir] || hasSucceeded
		return
	}
	if _, isKnown := u.renderedCharts[r.Dir]; g.charts[r.Dir] && r.job != nil && !isKnown { // A kustomization beside it is what is deployed.
		u.renderedCharts[r.Dir] = false
	}
	if !hasSucceeded {
		for _, path := range slices.AppendSeq(slices.Clone(r.Read), maps.Keys(g.reach(r.Dir, map[string]bool{}))) {
			u.unfinished[path] = true
		}
	}
}

// withUnknownDeployer allows for a deployer that is elsewhere, and that has variables and patches like those here.
func (u *usage) withUnknownDeployer(objects []*object.Object) []*object.Object {
	objects = slices.Clone(objects)
	for i, o := range objects {
		if u.substitutes && !o.HasUnknowns || u.patchedKinds[o.Kind] {
			objects[i] = new(*o)
			objects[i].HasUnknowns, objects[i].Incomplete = o.HasUnknowns || u.substitutes, o.Incomplete || u.patchedKinds[o.Kind]
		}
	}
	return objects
}
