package deploy

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// needs is what the renderings in focus need from renderings that are not: ConfigMaps, Secrets and CRDs.
type needs struct {
	words     map[string]bool  // that have been looked for
	providers map[string]marks // not 0 for the paths whose renderings could read a file with such a word
	groups    []string         // the API groups that have no schema, unless a chart brings their CRDs
	isInChart bool             // a chart of the repository has such a CRD
}

// wants reports whether a rendering that reads some paths can tell anything about the files in focus.
func (x *expansion) wants(ctx context.Context, j *job, paths []string) bool {
	if j.reportAll || slices.ContainsFunc(j.done.Uses, func(o *object.Object) bool { return x.isInFocus(o.Home.Path) }) {
		return true
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		if path == deployer.RemoteChart {
			return len(x.needs.groups) > 0
		}
		if helm.IsArchive(path) && slices.ContainsFunc(x.needs.groups, func(group string) bool { return x.run.Helm.Mentions(ctx, path, group) }) {
			return true
		}
		path = x.fs.Path(path)
		mayBringCRDs := x.marks[path]&releases != 0 && (len(x.needs.groups) > 0 || x.needs.isInChart)
		return mayBringCRDs || x.leadsOn(x.marks[path]) || x.marks[path]&admits != 0 || x.needs.providers[path] != 0
	})
}

// mayBeNeeded reports whether a file that is applied as it stands may have an object that a deployer follows or looks up.
func (x *expansion) mayBeNeeded(f *files.File) bool {
	text := f.Text()
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	mayLookUp := x.anywhere&(substitutes|releases) != 0
	return marksIn(text, true) != 0 || has("CustomResourceDefinition") || mayLookUp && (has("ConfigMap") || has("Secret"))
}

// resume queues the deferred jobs again, if a file outside the focus has a word that has not been looked for yet.
func (x *expansion) resume(words []string, required marks) (isResumed bool) {
	if x.needs.words == nil {
		x.needs.words, x.needs.providers = map[string]bool{}, map[string]marks{}
	}
	for _, word := range words {
		for i := 0; i < len(x.all) && !x.needs.words[word]; i++ {
			if f := x.all[i]; !f.isInFocus() && f.marks&required == required && f.defines(word) {
				x.spread(x.needs.providers, f.Path, inFocus)
				isResumed, x.needs.isInChart = true, x.needs.isInChart || required == definesKinds && x.chartAbove(f.Path) != ""
			}
		}
		x.needs.words[word] = true
	}
	if isResumed {
		x.waiting, x.deferred = append(x.waiting, x.deferred...), nil
	}
	return isResumed
}

// defines reports whether a file may define an object whose name ends in a word. One that only refers to it cannot be told apart.
func (f *file) defines(word string) bool {
	return f.has(word) && (f.kustomization != nil || f.marks&definesKinds != 0 || f.has("\nkind: ConfigMap") || f.has("\nkind: Secret") ||
		f.has("ArtifactGenerator") || f.marks&(deploys|releases) == 0)
}

// resumeForReferences looks for the objects that the wanted jobs among the waiting ones lack.
func (x *expansion) resumeForReferences(ctx context.Context) bool {
	if len(x.deferred) == 0 {
		return false
	}
	var names []string
	for _, j := range x.waiting {
		missing := slices.DeleteFunc(x.lacks(j), func(r deployer.Reference) bool { return r.Name == "" || x.needs.words[r.Name] })
		if len(missing) > 0 && x.isWanted(ctx, j) {
			for _, r := range missing {
				names = append(names, r.Name)
			}
		}
	}
	return x.resume(names, 0)
}

// isWanted runs a job only as far as its first question.
func (x *expansion) isWanted(ctx context.Context, j *job) (isWanted bool) {
	x.follow(ctx, j, func(paths ...string) bool {
		isWanted = x.wants(ctx, j, paths)
		return false
	})
	return isWanted
}

// resumeForCRDs looks for the CRDs of the custom resources in focus, so that those get the verdict that a whole run gives.
func (x *expansion) resumeForCRDs() bool {
	if len(x.deferred) == 0 || x.options.SchemaOf == nil {
		return false
	}
	var suffixes []string
	unknown := len(x.needs.groups)
	for _, r := range x.results {
		for o := range r.All() {
			group := o.Group()
			isLookedFor := x.needs.words["."+group] || slices.Contains(suffixes, "."+group)
			if isLookedFor || !strings.Contains(group, ".") || !r.reportAll && !x.isInFocus(o.Home.Path) || slices.Contains(x.known.Groups(), group) {
				continue
			}
			switch x.options.SchemaOf(group) {
			case NoSchema:
				x.needs.groups, suffixes = append(x.needs.groups, group), append(suffixes, "."+group)
			case FromCatalog:
				suffixes = append(suffixes, "."+group)
			case FromKubernetes:
			}
		}
	}
	if !x.resume(suffixes, definesKinds) && len(x.needs.groups) > unknown {
		x.waiting, x.deferred = x.deferred, nil
	}
	return len(x.waiting) > 0
}

// settleScope decides whether all of a rendering is reported. It says whether a file in focus has shaped all of its
// objects, rather than being the home of some.
func (x *expansion) settleScope(r *result) (isShaped bool) {
	homes := map[string]bool{}
	for _, o := range r.Objects {
		homes[o.Home.Path] = true
	}
	read := r.Read
	if r.job != nil {
		for _, source := range r.job.done.Uses {
			read = append(slices.Clip(read), source.Home.Path)
		}
	}
	hasHomeInFocus := slices.ContainsFunc(read, func(path string) bool { return homes[path] && x.isInFocus(path) })
	isShaped = r.reportAll
	for _, path := range read {
		f := x.byPath[path]
		if f.isInFocus() && (f.isNamed || !hasHomeInFocus && f.kustomization == nil) {
			r.reportAll, isShaped = true, isShaped || !homes[path]
		}
	}
	if r.Dir != "" {
		for _, main := range []string{kustomize.Find(x.fs.FS, r.Dir), filepath.Join(r.Dir, helm.ChartFile), r.Dir} {
			r.reportAll = r.reportAll || x.isInFocus(main)
		}
	}
	return isShaped
}
