package kustomize

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// localizeReferences makes each reference of a kustomization in dir lead to something local that may be read.
// One that cannot becomes a gap, and is left out.
func (b *build) localizeReferences(k *types.Kustomization, dir string) {
	k.Resources, _ = keepIf(k.Resources, func(reference *string) bool { return b.localizeResource(reference, dir) })
	for _, name := range k.Resources {
		b.resources[filepath.Join(dir, name)]++ // It is marked when it is next read. Later it may be read again, for a ConfigMap.
	}
	isLocalFile := func(reference *string) bool { return *reference == "" || b.localizeFile(reference, dir) }
	isLocalPatch := func(p *types.Patch) bool { return isLocalFile(&p.Path) }
	dropped := make([]bool, 7)
	k.Components, dropped[0] = keepIf(k.Components, func(reference *string) bool { return b.localizeResource(reference, dir) })
	k.Patches, dropped[1] = keepIf(k.Patches, isLocalPatch)
	k.Crds, dropped[2] = keepIf(k.Crds, isLocalFile)
	k.Configurations, dropped[3] = keepIf(k.Configurations, isLocalFile)
	k.Replacements, dropped[4] = keepIf(k.Replacements, func(r *types.ReplacementField) bool { return isLocalFile(&r.Path) })
	//nolint:staticcheck // These two are deprecated, and still followed.
	{
		k.PatchesJson6902, dropped[5] = keepIf(k.PatchesJson6902, isLocalPatch)
		k.PatchesStrategicMerge, dropped[6] = keepIf(k.PatchesStrategicMerge, func(p *types.PatchStrategicMerge) bool {
			return isInline(string(*p)) || isLocalFile((*string)(p))
		})
	}
	b.incomplete = b.incomplete || slices.Contains(dropped, true)
	for i := range k.ConfigMapGenerator {
		b.localizeSources(&k.ConfigMapGenerator[i].KvPairSources, dir)
	}
	for i := range k.SecretGenerator {
		b.localizeSources(&k.SecretGenerator[i].KvPairSources, dir)
	}
	if schema, ok := k.OpenAPI["path"]; ok {
		if isLocalFile(&schema) {
			k.OpenAPI["path"] = schema
		} else {
			k.OpenAPI = nil
		}
	}
}

// keepIf filters a list with a test that may change each item.
func keepIf[Item any](items []Item, keep func(*Item) bool) (kept []Item, dropped bool) {
	for _, item := range items {
		if keep(&item) {
			kept = append(kept, item)
		}
	}
	return kept, len(kept) < len(items)
}

// isInline tells YAML that stands in place of a file's name.
func isInline(text string) bool {
	return strings.Contains(text, "\n") || strings.HasPrefix(strings.TrimSpace(text), "{")
}

func (b *build) localizeSources(sources *types.KvPairSources, dir string) {
	sources.EnvSources, _ = keepIf(sources.EnvSources, func(reference *string) bool { return b.localizeFile(reference, dir) })
	sources.FileSources, _ = keepIf(sources.FileSources, func(source *string) bool { return b.localizeFileSource(source, dir) })
}

// localizeFileSource takes a generator's PATH or KEY=PATH. Kustomize refuses any other form before it reads anything.
func (b *build) localizeFileSource(source *string, dir string) bool {
	key, reference, hasKey := strings.Cut(*source, "=")
	if !hasKey {
		return b.localizeFile(source, dir)
	}
	if key == "" || reference == "" || strings.Contains(reference, "=") {
		return true
	}
	ok := b.localizeFile(&reference, dir)
	*source = key + "=" + reference
	return ok
}

// localizeFile takes a reference that must be to a file.
func (b *build) localizeFile(reference *string, dir string) bool {
	if !isURL(*reference) {
		return b.isGapless(b.vetLocal(*reference, dir)) && b.mayLoad(*reference, dir)
	}
	name, failure := b.remoteFile(*reference, dir)
	*reference = name
	return b.isGapless(failure)
}

// localizeResource takes a reference to a file or to a kustomization, here or in another repository.
func (b *build) localizeResource(reference *string, dir string) bool {
	if isURL(*reference) || repositoryPattern().MatchString(strings.ToLower(*reference)) {
		name, failure := b.remoteResource(*reference, dir)
		*reference = name
		return b.isGapless(failure)
	}
	path := resolve(dir, *reference)
	b.Files.Boundary().AllowBase(b.Files.Path(path))
	failure := b.vetLocal(*reference, dir)
	if failure == nil && b.Files.IsDir(path) && Find(b.Files.FS, path) == "" {
		failure = object.Failed(b.placeOfReference(*reference, dir), fmt.Errorf("%s has no kustomization.yaml", b.Files.Name(path)))
	}
	return b.isGapless(failure) && b.mayLoad(*reference, dir)
}

// mayLoad applies kustomize's restriction of files to the directory of the kustomization that names them.
// An encrypted file is a gap.
func (b *build) mayLoad(reference, dir string) bool {
	path := b.Files.Path(resolve(dir, reference))
	if file, err := b.Files.Read(path); err == nil && file.IsEncrypted() {
		return b.isGapless(object.CannotKnow(b.placeOfReference(reference, dir), "%s is encrypted with git-crypt", file.Name))
	}
	if b.OutsideRoot == Allowed || !b.Files.IsFile(path) || files.Within(path, b.Files.Path(dir)) {
		return true
	}
	what := fmt.Sprintf("%s is not in or below %s", b.Files.Name(path), b.Files.Name(dir))
	return b.permits(b.OutsideRoot, b.placeOfReference(reference, dir), what)
}

// isGapless records a failure, which may be nil.
func (b *build) isGapless(failure *object.Failure) bool {
	if failure != nil {
		b.gaps = append(b.gaps, *failure)
	}
	return failure == nil
}

func resolve(dir, reference string) string {
	if filepath.IsAbs(reference) {
		return filepath.Clean(reference)
	}
	return filepath.Join(dir, reference)
}

// vetLocal says why a local reference cannot be followed, or returns nil.
func (b *build) vetLocal(reference, dir string) *object.Failure {
	path := resolve(dir, reference)
	_, isMade := b.made[path]
	refusal := b.Files.Admit(path)
	if isMade || refusal == nil && b.Files.Exists(path) {
		return nil
	}
	place := b.placeOfReference(reference, dir)
	if refusal != nil {
		return object.Failed(place, refusal)
	}
	if b.Absent != nil {
		if failure := b.Absent(path, place); failure != nil {
			return failure
		}
	}
	var siblings []string
	entries, _ := b.Files.ReadDir(filepath.Dir(path)) // It is only for a suggestion.
	for _, entry := range entries {
		siblings = append(siblings, entry.Name)
	}
	name, hint := b.Files.Name(path), suggest.Hint(filepath.Base(path), siblings)
	if hint != "" || !b.Files.IsIgnored(path) {
		return object.Failed(place, errors.New(name+" does not exist"+hint))
	}
	if b.FromGit {
		return object.Failed(place, fmt.Errorf("%s does not exist, and git ignores it, so it can never be deployed from git", name))
	}
	return object.Needs(place, ignoredFile, "%s does not exist, and git ignores it", name)
}

var ignoredFile = object.Remedy{Need: "a file that git ignores", Action: "Create the file before the check, as your deployment does"}

// placeOfReference is where a setting in dir has a reference, or else the build's own place.
func (b *build) placeOfReference(reference, dir string) object.Place {
	return b.placeInSettings(func(s setting, text string) bool { return s.dir == dir && text == reference })
}

// placeOfPath is where a setting names a file or directory, or else the build's own place.
func (b *build) placeOfPath(path string) object.Place {
	return b.placeInSettings(func(s setting, text string) bool { return resolve(s.dir, text) == path })
}

func (b *build) placeInSettings(isWanted func(s setting, text string) bool) object.Place {
	for _, s := range slices.Backward(b.settings) {
		found := object.Find(s.node, func(n *tree.Node) bool {
			_, afterKey, hasKey := strings.Cut(n.Str(), "=")
			return n.Str() != "" && isWanted(s, n.Text) || hasKey && isWanted(s, afterKey)
		})
		if found != nil {
			return s.of.At(found)
		}
	}
	return b.Home
}
