package kustomize

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Overlay is what Flux or Argo CD writes into a kustomization before building it.
type Overlay struct {
	From *object.Object `json:"-"`
	Node *tree.Node     `json:"-"` // the part of From that has these settings

	Namespace, NamePrefix, NameSuffix string // each replaces the kustomization's own

	Components []string
	Patches    []types.Patch
	Images     []types.Image
	Replicas   []types.Replica
	Labels     []types.Label

	CommonAnnotations map[string]string

	// These go on each object's own metadata, after the build.
	ObjectLabels, ObjectAnnotations map[string]string
}

// Decode fills a part of an overlay from a node. What does not fit is left out: the node's own object is judged too.
func Decode[Part any](n *tree.Node) (part Part) {
	if n != nil {
		_ = json.Unmarshal(n.JSON(), &part)
	}
	return part
}

// PatchesIn reads a list of patches, and the lists of objects that older APIs have for the same purpose.
func PatchesIn(n *tree.Node) []types.Patch {
	var patches []types.Patch // in the order in which kustomize applies the three lists
	for _, item := range n.Get("patchesStrategicMerge").List() {
		patches = append(patches, types.Patch{Patch: string(item.JSON())})
	}
	patches = append(patches, Decode[[]types.Patch](n.Get("patches"))...)
	patches = slices.DeleteFunc(patches, func(p types.Patch) bool { return p.Patch == "" })
	for _, item := range n.Get("patchesJson6902").List() {
		if operations := item.Get("patch"); operations != nil {
			patches = append(patches, types.Patch{Patch: string(operations.JSON()), Target: Decode[*types.Selector](item.Get("target"))})
		}
	}
	for i := range patches {
		patches[i].Path = ""
	}
	return patches
}

func (o *Overlay) applyTo(k *types.Kustomization) {
	if o == nil {
		return
	}
	k.Namespace = cmp.Or(o.Namespace, k.Namespace)
	k.NamePrefix, k.NameSuffix = cmp.Or(o.NamePrefix, k.NamePrefix), cmp.Or(o.NameSuffix, k.NameSuffix)
	k.Components, k.Patches = append(k.Components, o.Components...), append(k.Patches, o.Patches...)
	k.Labels, k.Replicas = append(k.Labels, o.Labels...), append(k.Replicas, o.Replicas...)
	for _, image := range o.Images {
		var replaced types.Image
		if i := slices.IndexFunc(k.Images, func(own types.Image) bool { return own.Name == image.Name }); i >= 0 {
			replaced, k.Images = k.Images[i], slices.Delete(k.Images, i, i+1)
		}
		k.Images = append(k.Images, withStarsFrom(replaced, image))
	}
	k.CommonAnnotations = merged(k.CommonAnnotations, o.CommonAnnotations)
}

// withStarsFrom gives each part of an image that is a star the value that it had before.
func withStarsFrom(before, image types.Image) types.Image {
	for part, old := range map[*string]string{&image.NewName: before.NewName, &image.NewTag: before.NewTag, &image.Digest: before.Digest} {
		if *part == "*" {
			*part = old
		}
	}
	return image
}

func (o *Overlay) addMetadata(r *resource.Resource) error {
	if o == nil || len(o.ObjectLabels)+len(o.ObjectAnnotations) == 0 {
		return nil
	}
	return cmp.Or(
		r.SetLabels(merged(r.GetLabels(), o.ObjectLabels)), r.SetAnnotations(merged(r.GetAnnotations(), o.ObjectAnnotations)))
}

func merged(base, over map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, base)
	maps.Copy(all, over)
	return all
}

// ParseImage reads an image as kustomize edit set image takes it: [NAME=]IMAGE[:TAG][@DIGEST].
func ParseImage(text string) types.Image {
	name, rest, renamed := strings.Cut(text, "=")
	if !renamed {
		rest = name
	}
	var image types.Image
	rest, image.Digest, _ = strings.Cut(rest, "@")
	if i := strings.LastIndexByte(rest, ':'); i > strings.LastIndexByte(rest, '/') {
		rest, image.NewTag = rest[:i], rest[i+1:]
	}
	image.Name = rest
	if renamed {
		image.Name, image.NewName = name, rest
	}
	return image
}

func encode[Value any](value Value) []byte {
	data, _ := json.Marshal(value) // All that is encoded here was read from JSON.
	return data
}
