package deploy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// The reasons to skip a file that configures a build.
const (
	NotBuilt = "a kustomization that was not built"
	OfABuild = "read by a kustomization, and not an object"
)

// looseFiles says how each file in focus is judged that no rendering has taken.
type looseFiles struct {
	*reader
	*usage
	skipped map[*file]string
	patches map[*file]bool
	unused  map[*file]bool           // the patches that no kustomization lists
	inline  map[*file][]*object.File // the patches that are written in a kustomization
	partial map[*file]bool           // a rendering would have added to them

	resources map[string]bool // the paths that some kustomization lists as objects
}

func (r *reader) sortLooseFiles(u *usage, isRendered bool) *looseFiles {
	l := &looseFiles{
		reader: r, usage: u, skipped: map[*file]string{}, patches: map[*file]bool{}, inline: map[*file][]*object.File{},
		partial: map[*file]bool{}, unused: map[*file]bool{}, resources: map[string]bool{},
	}
	for _, f := range r.focus {
		if reason := l.whySkipped(f, isRendered); reason != "" {
			l.skipped[f] = reason
		}
	}
	kustomizations := slices.DeleteFunc(slices.Clone(r.special), func(f *file) bool { return f.kustomization == nil })
	for _, k := range kustomizations {
		for _, reference := range k.kustomization.Resources {
			l.resources[l.resolve(k, reference)] = true
		}
	}
	for _, k := range kustomizations {
		l.assignParts(k)
	}
	if len(kustomizations) > 0 {
		l.findStrayPatches()
	}
	if len(kustomizations) > 0 && isRendered {
		l.findFragments(kustomizations)
	}
	return l
}

// isOpen reports whether nothing has been decided about a file yet. It accepts nil.
func (l *looseFiles) isOpen(f *file) bool {
	return f.isInFocus() && f.content != nil && !l.used[f.Path] && l.skipped[f] == "" && !l.patches[f]
}

func (l *looseFiles) resolve(kustomization *file, reference string) string {
	return l.fs.Path(filepath.Join(filepath.Dir(kustomization.Path), reference))
}

func (l *looseFiles) whySkipped(f *file, isRendered bool) string {
	switch {
	case f.content == nil || l.homes[f.Path] || l.unparsed[f.Path]:
		return ""
	case l.fixtures[f.Path] != "" && !l.used[f.Path]:
		return l.fixtures[f.Path]
	case isAtOrBelow(f.Path, l.usage.skipped):
		return "its deployer leaves it out"
	case f.isLibraryChart() && isRendered && !l.used[f.Path]:
		return "a library chart, which renders nothing"
	}
	for path, dir := f.Path, filepath.Dir(f.Path); isRendered && len(l.charts) > 0 && dir != path; path, dir = dir, filepath.Dir(dir) {
		if reason := l.whyPartOfChart(f, dir, filepath.Base(path)); reason != "" {
			return reason
		}
	}
	return ""
}

// whyPartOfChart is the reason not to check a file that lies under an entry of a directory, if that is a chart's.
func (l *looseFiles) whyPartOfChart(f *file, dir, entry string) string {
	wasRendered, wasTried := l.renderedCharts[dir]
	isLibrary := l.charts[dir] && l.byPath[filepath.Join(dir, helm.ChartFile)].isLibraryChart()
	switch {
	case !wasTried && !isLibrary && (!l.charts[dir] || !l.isClaimed(dir)):
		return ""
	case entry == "charts" || entry == "files" || entry == "ci":
		if l.used[f.Path] && entry == "ci" {
			return ""
		}
		return "part of a chart"
	case entry != "templates" && entry != "crds":
		return ""
	case wasRendered || isLibrary:
		return "the chart renders nothing from it with these values"
	case f.has("{{"):
		return "a template of a chart that was not rendered"
	}
	return ""
}

// assignParts says what the files of a kustomization are, where no build has taken them.
func (l *looseFiles) assignParts(k *file) {
	for _, reference := range k.kustomization.Support {
		if f := l.byPath[l.resolve(k, reference)]; l.isOpen(f) && !l.resources[f.Path] && !l.unparsed[f.Path] {
			l.skipped[f] = OfABuild
		}
	}
	isOpen := l.isOpen(k) && k.content.First() != nil && k.content.First().Entry().Root != nil || l.isOpen(k) && k.content.First() == nil
	for _, p := range k.kustomization.Patches {
		if p.Text != nil && isOpen {
			if patch := object.NewFile(k.content.Name, p.Text); !namesNoKind(p, patch) {
				l.inline[k] = append(l.inline[k], patch)
			}
		}
		if f := l.byPath[l.resolve(k, p.Path)]; p.Path != "" && l.isOpen(f) && !l.resources[f.Path] {
			l.patches[f] = true
			if namesNoKind(p, f.content) {
				l.skipped[f] = "a patch that only a build can check"
			}
		}
	}
	if isOpen {
		l.skipped[k] = NotBuilt
	}
}

// namesNoKind reports whether a patch leaves it to its target to say what it applies to, and has only a stand-in.
func namesNoKind(p kustomize.Patch, patch *object.File) bool {
	if !p.Targeted || patch.First() == nil || patch.First().Entry().Root == nil {
		return false
	}
	apiVersion, kind := patch.Root().Get("apiVersion").Str(), patch.Root().Get("kind").Str()
	if apiVersion == "" || kind == "" || p.TargetKind != "" && p.TargetKind != kind {
		return true
	}
	return p.TargetKind == "" && catalog.Embedded().API(apiVersion, kind) == nil
}

// findStrayPatches knows by name the patches that lie beside a kustomization which has them commented out.
func (l *looseFiles) findStrayPatches() {
	for _, f := range l.focus {
		dir, name := filepath.Dir(f.Path), strings.ToLower(filepath.Base(f.Path))
		words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
		isBeside := l.includes[dir] != nil && slices.Contains(words, "patch")
		isBelow := filepath.Base(dir) == "patches" && l.includes[filepath.Dir(dir)] != nil
		if (isBeside || isBelow) && l.isOpen(f) && !l.resources[f.Path] {
			l.patches[f], l.unused[f] = true, !f.isNamed
		}
	}
}

// findFragments takes for fragments the resources of components that nothing uses. A file that no kustomization names may be
// one too: if it lies among patches, has variables, or has an object that a rendering has too, or would patch.
func (l *looseFiles) findFragments(kustomizations []*file) {
	holdsPatches := map[string]bool{}
	for _, k := range kustomizations {
		for _, p := range k.kustomization.Patches {
			if p.Path != "" {
				holdsPatches[filepath.Dir(l.resolve(k, p.Path))] = true
			}
		}
		for _, reference := range k.kustomization.Resources {
			if f := l.byPath[l.resolve(k, reference)]; k.kustomization.Component && l.isOpen(f) {
				l.patches[f] = true
			}
		}
	}
	isRendered := func(o *object.Object) bool { return l.names[[2]string{o.Kind, o.Name}] || l.patchedKinds[o.Kind] }
	for _, f := range l.focus {
		if l.isOpen(f) && !l.resources[f.Path] && !f.content.IsStream {
			l.partial[f] = holdsPatches[filepath.Dir(f.Path)] || l.substitutes && f.has("${") ||
				len(l.names) > 0 && f.has("kind") && slices.ContainsFunc(f.content.Objects(), isRendered)
		}
	}
}

// renderingsOf gives a file in focus the renderings of its own, if it needs any.
func (l *looseFiles) renderingsOf(f *file) (all []*object.Rendering) {
	if f.Refusal != nil {
		failure := object.Failed(object.Place{File: f.Name, Path: f.Path, Line: 1, Column: 1}, f.Refusal)
		return []*object.Rendering{{Name: f.Name, Output: failure.Output(), HasGaps: true}}
	}
	for _, patch := range l.inline[f] {
		all = append(all, &object.Rendering{Name: filepath.ToSlash(patch.Name), Files: []*object.File{patch}, Role: object.Role{Patch: true}})
	}
	isForDeployer := !files.MayHoldManifests(f.Path) && deployerOfFile(f.Path, nil) != nil
	if f.content == nil || l.used[f.Path] || l.skipped[f] != "" || isForDeployer {
		return all
	}
	isClaimed := l.isClaimed(f.Path)
	return append(all, &object.Rendering{
		Name: filepath.ToSlash(filepath.Clean(f.content.Name)), Files: []*object.File{f.content},
		Role: object.Role{
			// As in a walk, a named file is skipped if it turns out to hold values or to be Helm's own.
			Walked:     (!f.isNamed || l.options.SkipOthers || l.read[f.Path] || isClaimed || f.isChart() || f.deployer != nil) && !l.unparsed[f.Path],
			Patch:      l.patches[f],
			IsUnused:   l.unused[f],
			Unfinished: l.partial[f] || l.unfinished[f.Path] || l.patches[f] && l.substitutes || isClaimed,
		},
	})
}

// kustomizationsAbove finds the kustomizations just above the named paths, whose patches the files in focus may be.
func (in *Input) kustomizationsAbove() (above []*file) {
	const levels = 3
	searched := map[string]bool{}
	for _, f := range in.focus {
		for dir, up := filepath.Dir(f.Path), 0; f.content != nil && up < levels && !searched[dir]; dir, up = filepath.Dir(dir), up+1 {
			searched[dir] = true
			if path := kustomize.Find(in.fs.FS, dir); path != "" && !in.walker.Entered(dir) && in.byPath[in.fs.Path(path)] == nil && in.fs.Admit(path) == nil {
				above = append(above, &file{Found: files.Found{Path: in.fs.Path(path)}})
			}
		}
	}
	_ = classifyAll(in.fs, above) // Only files in focus give errors.
	return above
}
