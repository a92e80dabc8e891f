// Package flux renders Flux's objects as its controllers do: what a Kustomization builds and substitutes, with which chart
// and values a HelmRelease is rendered, and what a ResourceSet makes.
package flux

import (
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// The API groups.
const (
	kustomizeGroup = "kustomize.toolkit.fluxcd.io"
	helmGroup      = "helm.toolkit.fluxcd.io"
	operatorGroup  = "fluxcd.controlplane.io"
)

// SourceWords have one of them in the text of any file that declares a source.
var SourceWords = []string{"source.toolkit.fluxcd.io/v", "source.extensions.fluxcd.io/v"}

// The deployers.
var (
	Kustomization = deployer.Deployer{
		Name: "Flux Kustomization", Words: []string{kustomizeGroup + "/v"}, Controller: object.Flux,
		Is:     func(o *object.Object) bool { return o.Is(kustomizeGroup, "Kustomization") },
		Path:   func(o *object.Object) string { return o.Spec("path").Str() },
		Lacks:  lacks,
		Render: renderKustomization,
	}
	Instance = deployer.Deployer{
		Name: "Flux Kustomization", Words: []string{operatorGroup, "FluxInstance"}, Controller: object.Flux,
		Is:     func(o *object.Object) bool { return isInstance(o) && o.Spec("sync", "path") != nil },
		Path:   func(o *object.Object) string { return o.Spec("sync", "path").Str() },
		Render: renderKustomization,
	}
	HelmRelease = deployer.Deployer{
		Name: "Helm release", Words: []string{helmGroup + "/v"}, IsLeaf: true,
		Is:     func(o *object.Object) bool { return o.Is(helmGroup, "HelmRelease") },
		Lacks:  lacks,
		Render: renderRelease,
	}
	ResourceSet = deployer.Deployer{
		Name: "ResourceSet", Words: []string{operatorGroup, "ResourceSet"},
		Is:     func(o *object.Object) bool { return o.Is(operatorGroup, "ResourceSet") },
		Render: renderResourceSet,
	}
)

func isInstance(o *object.Object) bool { return o.Is(operatorGroup, "FluxInstance") }

// valueSources lists the items of a Kustomization's substituteFrom, or of a HelmRelease's valuesFrom.
func valueSources(o *object.Object) []tree.Node {
	if o.Kind == "HelmRelease" {
		return o.Spec("valuesFrom").List()
	}
	return o.Spec("postBuild", "substituteFrom").List()
}

func lacks(o *object.Object, known *deployer.Known) (missing []deployer.Reference) {
	items := valueSources(o)
	for i := range items {
		if r := deployer.ReferenceAt(o, &items[i]); known.Find(r) == nil {
			missing = append(missing, r)
		}
	}
	if r := deployer.ReferenceAt(o, o.Spec("sourceRef")); r.Kind == externalArtifact && generatorOf(known, r) == nil {
		missing = append(missing, r)
	}
	return missing
}
