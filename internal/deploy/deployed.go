package deploy

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// undeployed is an entry point without the files that an expansion other than its own deploys.
func (r *reader) undeployed(e entryPoint, own *expansion) entryPoint {
	if e.isPart {
		return e
	}
	isTest := r.environmentAt(filepath.Dir(e.main().Path)).IsTest
	isDeployed := func(path string) bool {
		return slices.ContainsFunc(r.deployedBy[path], func(x *expansion) bool {
			return x != own && x.entry.main() != e.main() && (isTest || !x.isTest)
		})
	}
	isGone := func(f *file) bool { return isDeployed(f.Path) || e.kind != fromDeployerFile && r.isClaimed(f.Path) }
	if c := e.values; c != nil && c.isExplicit {
		return e
	} else if c != nil && c.file != "" {
		isGone = func(f *file) bool { return isDeployed(c.file) || r.isClaimed(f.Path) }
	}
	e.files = slices.DeleteFunc(slices.Clone(e.files), isGone)
	if len(e.files) == 0 {
		e.files = nil
	}
	return e
}

func (r *reader) isClaimed(path string) bool { return isAtOrBelow(path, r.claimed) }

func isAtOrBelow(path string, paths map[string]bool) bool {
	for ; len(paths) > 0 && path != filepath.Dir(path); path = filepath.Dir(path) {
		if paths[path] {
			return true
		}
	}
	return false
}

// noteDeployed records all that an expansion deploys, whether or not it could be rendered.
func (r *reader) noteDeployed(x *expansion) {
	paths := map[string]bool{}
	for _, result := range x.results {
		for _, path := range result.Read {
			// An entry point that includes another kustomization does not deploy it: one that is named is still built by itself.
			if (result.job != nil || r.isOfChart(path)) && !r.isOnlyPacked(result, path) {
				paths[path] = true
			}
		}
		for _, f := range result.Files {
			paths[f.Path] = result.job != nil && !kustomize.IsFile(f.Path)
		}
		if result.job != nil && r.charts[result.Dir] { // The directory is deployed, even if as a kustomization.
			paths[filepath.Join(result.Dir, helm.ChartFile)] = true
		}
		if result.job != nil && result.hasFailed() {
			r.reach(result.Dir, paths)
		}
	}
	for path, isDeployed := range paths {
		if isDeployed && r.byPath[path] != nil {
			r.deployedBy[path], x.deploys = append(r.deployedBy[path], x), append(x.deploys, path)
		}
	}
	for _, path := range x.claimed {
		r.claimed[path] = true
	}
}

// isOnlyPacked reports whether a rendering has read a values file only because Helm loads a chart's whole directory.
// A values file that a template mentions by name does not count, since the template may read it.
func (r *reader) isOnlyPacked(result *result, path string) bool {
	return slices.ContainsFunc(result.Charts, func(c *object.Chart) bool {
		if !files.Within(path, c.Path) || slices.Contains(c.NamedFiles, path) || r.chartAbove(path) != "" {
			return false
		}
		_, isValues := conventionOf(relativeTo(c.Path, path))
		return isValues && !slices.ContainsFunc(r.fs.Glob(c.Path, "templates/**"), func(template files.Entry) bool {
			content, err := r.fs.Read(filepath.Join(c.Path, template.Name))
			return err == nil && bytes.Contains(content.Data, []byte(filepath.Base(path)))
		})
	})
}

// isOfChart reports whether a path is a Chart.yaml, or may be values.
func (r *reader) isOfChart(path string) bool {
	f := r.byPath[path]
	return f != nil && f.content != nil && (filepath.Base(path) == helm.ChartFile || !r.referred[path] && f.mayBeValues() || r.charts[filepath.Dir(path)])
}

// dropDeployed drops the expansions whose entry points a later one deploys, and reports whether there were any.
func (r *reader) dropDeployed() (dropped bool) {
	gone := map[*expansion]bool{}
	for _, x := range r.expansions {
		if r.undeployed(x.entry, x).files != nil {
			continue
		}
		gone[x] = true
		for _, path := range x.deploys {
			r.deployedBy[path] = slices.DeleteFunc(r.deployedBy[path], func(by *expansion) bool { return by == x })
		}
	}
	r.expansions = slices.DeleteFunc(r.expansions, func(x *expansion) bool { return gone[x] })
	return len(gone) > 0
}
