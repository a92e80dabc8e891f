// Package flux reads Flux's objects as its controllers do: what a Kustomization builds and substitutes,
// and with which chart and values a HelmRelease is rendered.
package flux

import (
	"cmp"
	"strings"

	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Cluster finds an object among those that are deployed beside a Kustomization or a HelmRelease, or returns nil.
type Cluster interface {
	Find(kind, namespace, name string) *rendered.Object
}

func is(o *rendered.Object, group, kind string) bool {
	return o.Kind == kind && strings.HasPrefix(o.APIVersion, group+"/")
}

// IsKustomization reports whether an object is Flux's Kustomization.
func IsKustomization(o *rendered.Object) bool {
	return is(o, "kustomize.toolkit.fluxcd.io", "Kustomization")
}

// IsHelmRelease reports whether an object is a HelmRelease.
func IsHelmRelease(o *rendered.Object) bool { return is(o, "helm.toolkit.fluxcd.io", "HelmRelease") }

// IsInstance reports whether an object is the operator's FluxInstance, with a path to sync.
func IsInstance(o *rendered.Object) bool {
	return is(o, "fluxcd.controlplane.io", "FluxInstance") && o.Spec("sync", "path") != nil
}

// InstanceSource is the source that a FluxInstance makes.
func InstanceSource(o *rendered.Object) Reference {
	sync := o.Spec("sync")
	return Reference{cmp.Or(sync.Get("kind").Str(), "GitRepository"), o.Namespace, cmp.Or(sync.Get("name").Str(), o.Namespace, "flux-system")}
}

// IsArtifactGenerator reports whether an object is an ArtifactGenerator.
func IsArtifactGenerator(o *rendered.Object) bool {
	return is(o, "source.extensions.fluxcd.io", "ArtifactGenerator")
}

// Reference names an object, with its namespace filled in.
type Reference struct{ Kind, Namespace, Name string }

// ReferenceAt reads a reference in one of an object's nodes.
func ReferenceAt(o *rendered.Object, n *tree.Node) Reference {
	return Reference{n.Get("kind").Str(), cmp.Or(n.Get("namespace").Str(), o.Namespace), n.Get("name").Str()}
}

// In finds the object, or returns nil.
func (r Reference) In(c Cluster) *rendered.Object { return c.Find(r.Kind, r.Namespace, r.Name) }

// Needs lists the ConfigMaps and Secrets from which a Kustomization takes variables, or a HelmRelease values.
func Needs(o *rendered.Object) []Reference {
	var needs []Reference
	items := cmp.Or(o.Spec("postBuild", "substituteFrom"), o.Spec("valuesFrom")).List()
	for i := range items {
		needs = append(needs, ReferenceAt(o, &items[i]))
	}
	return needs
}
