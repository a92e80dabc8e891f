package flux

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// Overlay is what the controller adds to the kustomization of a Kustomization's path. Exists tells whether a component does.
func Overlay(o *rendered.Object, exists func(component string) bool) *kustomize.Overlay {
	spec := o.Spec()
	if IsInstance(o) {
		return &kustomize.Overlay{From: o} // Its own patches and components are for the controllers.
	}
	overlay := &kustomize.Overlay{
		From: o, Node: spec,
		Namespace: spec.Get("targetNamespace").Str(), NamePrefix: spec.Get("namePrefix").Str(), NameSuffix: spec.Get("nameSuffix").Str(),
		Components: spec.Get("components").Strings(), Patches: kustomize.PatchesIn(spec),
		Images:            kustomize.Decode[[]types.Image](spec.Get("images")),
		ObjectLabels:      kustomize.Decode[map[string]string](spec.At("commonMetadata", "labels")),
		ObjectAnnotations: kustomize.Decode[map[string]string](spec.At("commonMetadata", "annotations")),
	}
	if spec.Get("ignoreMissingComponents").True() {
		overlay.Components = slices.DeleteFunc(overlay.Components, func(path string) bool { return !exists(path) })
	}
	return overlay
}

// leftOut is what an artifact never has, of the files that could pass for manifests.
const leftOut = ".git/ .github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml " +
	"codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml"

// Resources are those of the kustomization that Flux makes for a directory which has none: every YAML file at any depth,
// and in place of its contents each directory that has a kustomization. Ignore is that of the source, and root its top.
func Resources(root, dir, ignore string) ([]string, error) {
	lines := strings.Fields(leftOut)
	if ignore != "" {
		lines = strings.Split(ignore, "\n")
	}
	own, _ := walk.NewPatterns(root, lines) // Flux passes over a bad pattern too.
	ignores := []walk.Patterns{own}
	addIgnores := func(dir string) {
		if info, err := os.Lstat(filepath.Join(dir, ".sourceignore")); err == nil && info.Mode().IsRegular() {
			text, _ := os.ReadFile(filepath.Join(dir, ".sourceignore"))
			patterns, _ := walk.NewPatterns(dir, strings.Split(string(text), "\n"))
			ignores = append(ignores, patterns)
		}
	}
	for above := dir; above != root && walk.Within(above, root); above = filepath.Dir(above) {
		addIgnores(filepath.Dir(above))
	}
	resources := []string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(dir, path)
		isIgnored := func(p walk.Patterns) bool { return p.Holds(path) && p.Cover(path) }
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir() && path != dir && kustomize.Find(path) != "":
			path = kustomize.Find(path)
			if !slices.ContainsFunc(ignores, isIgnored) {
				resources = append(resources, relative)
			}
			return fs.SkipDir
		case entry.IsDir():
			addIgnores(path)
		case isYAML(path) && !slices.ContainsFunc(ignores, isIgnored):
			resources = append(resources, relative)
		}
		return nil
	})
	return resources, err
}

// ResourcesAmong is Resources for a tree of copies.
func ResourcesAmong(copies map[string]string, dir string) []string {
	resources := []string{}
	for path := range copies {
		if !walk.Within(path, dir) || !isYAML(path) && !kustomize.IsFile(path) {
			continue
		}
		for above := filepath.Dir(path); above != dir; above = filepath.Dir(above) {
			if kustomize.FindAmong(copies, above) != "" {
				path = above
			}
		}
		relative, _ := filepath.Rel(dir, path)
		resources = append(resources, relative)
	}
	slices.Sort(resources)
	return slices.Compact(resources)
}

func isYAML(path string) bool { return filepath.Ext(path) == ".yaml" || filepath.Ext(path) == ".yml" }
