package kustomize

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// leniency lets a build with gaps succeed. Kustomize fails when a setting has nothing to apply to, and in such a build
// the setting may be meant for an object in the gap.
type leniency struct {
	// absent has the names of objects that kustomize has said a replica count, a generator or a replacement lacks.
	absent map[string]bool
}

// after is the leniency for the attempt that follows a failed one, or nil if no more would help. It accepts nil,
// which stands for the first attempt.
func (l *leniency) after(err error) *leniency {
	if l == nil {
		return &leniency{absent: map[string]bool{}}
	}
	const lacks = `resource with name (\S+) does not match|Name:"([^"]+)".* does not exist; cannot merge or replace`
	match := regexp.MustCompile(lacks).FindStringSubmatch(err.Error())
	if match == nil || l.absent[match[1]+match[2]] {
		return nil
	}
	next := &leniency{maps.Clone(l.absent)}
	next.absent[match[1]+match[2]] = true
	return next
}

// relax changes a kustomization in dir. It accepts nil, and then changes nothing.
func (l *leniency) relax(b *build, k *types.Kustomization, dir string) {
	if l == nil {
		return
	}
	var patches []types.Patch
	for _, p := range k.PatchesStrategicMerge { //nolint:staticcheck // It is deprecated, and still followed.
		if isInline(string(p)) {
			patches = append(patches, types.Patch{Patch: string(p)})
		} else {
			patches = append(patches, types.Patch{Path: string(p)})
		}
	}
	patches, k.Patches, k.PatchesStrategicMerge = append(patches, k.Patches...), nil, nil //nolint:staticcheck // As above.
	for _, p := range patches {
		k.Patches = append(k.Patches, b.withTargets(p, dir)...)
	}
	k.Replicas = slices.DeleteFunc(k.Replicas, func(r types.Replica) bool { return l.absent[r.Name] })
	changesAbsent := func(g types.GeneratorArgs) bool {
		return g.Behavior != "" && g.Behavior != "create" && l.absent[g.Name]
	}
	k.ConfigMapGenerator = slices.DeleteFunc(k.ConfigMapGenerator, func(g types.ConfigMapArgs) bool { return changesAbsent(g.GeneratorArgs) })
	k.SecretGenerator = slices.DeleteFunc(k.SecretGenerator, func(g types.SecretArgs) bool { return changesAbsent(g.GeneratorArgs) })
}

// withTargets gives each document of a patch a target that selects the object which the document names.
// A patch with a target may select nothing.
func (b *build) withTargets(p types.Patch, dir string) (targeted []types.Patch) {
	text := []byte(p.Patch)
	if p.Path != "" && p.Target == nil {
		text, _ = b.ReadFile(resolve(dir, p.Path)) // If it fails, kustomize is told when it reads the file.
	}
	documents := object.NewFile(p.Path, text).Objects()
	isUnnamed := func(o *object.Object) bool { return o.Entry().Class != manifest.Object || o.Name == "" }
	if p.Target != nil || len(documents) == 0 || slices.ContainsFunc(documents, isUnnamed) {
		return []types.Patch{p}
	}
	for _, o := range documents {
		group, version := resid.ParseGroupVersion(o.APIVersion)
		id := resid.NewResIdWithNamespace(resid.Gvk{Group: group, Version: version, Kind: o.Kind}, regexp.QuoteMeta(o.Name), o.Namespace)
		targeted = append(targeted, types.Patch{Patch: string(o.Text()), Options: p.Options, Target: &types.Selector{ResId: id}})
	}
	return targeted
}

// withoutIdlePatches lists the files that were read, apart from patches that seem meant for an object in a gap.
// Nothing judges those as part of this build, so they are checked by themselves.
func (b *build) withoutIdlePatches() []string {
	if len(b.gaps) == 0 {
		return b.read
	}
	idle := map[string]bool{}
	for _, p := range b.patches {
		isIdle := func(doc *object.Object) bool {
			return doc.Kind != "" && !slices.ContainsFunc(b.objects, func(o *object.Object) bool {
				return o.Kind == doc.Kind && (p.target != nil || strings.Contains(o.Name, doc.Name))
			})
		}
		if p.path != "" && slices.ContainsFunc(b.documents[p.path], isIdle) {
			idle[b.Files.Path(p.path)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(b.read), func(path string) bool { return idle[path] })
}
