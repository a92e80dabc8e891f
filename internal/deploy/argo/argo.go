// Package argo renders Argo CD's objects as it does: each source of an Application, and the Applications that an
// ApplicationSet makes.
package argo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
)

const group = "argoproj.io"

// The deployers.
var (
	Application = deployer.Deployer{
		Name: "Argo CD source", Words: []string{group + "/v", "Application"}, Controller: object.ArgoCD,
		Is: func(o *object.Object) bool { return o.Is(group, "Application") },
		Path: func(o *object.Object) string {
			return o.Spec("source", "path").Str()
		},
		Render: renderApplication,
	}
	ApplicationSet = deployer.Deployer{
		Name: "ApplicationSet", Words: []string{group + "/v", "ApplicationSet"}, Controller: object.ArgoCD,
		Is:     func(o *object.Object) bool { return o.Is(group, "ApplicationSet") },
		Lacks:  lacksClusters,
		Render: renderSet,
	}
)

// setting reads a key of one of Argo CD's own ConfigMaps. It is not known unless the repository has that ConfigMap.
func setting(j *deployer.Job, configMap, key string) (value string, isKnown bool) {
	all := slices.Concat(j.Known.Named("ConfigMap", configMap), j.Checkout.Written("ConfigMap", configMap))
	for _, o := range all {
		value = cmp.Or(value, object.TextOf(o.Root().At("data", key)))
	}
	return value, len(all) > 0
}

// buildPermission says whether Argo CD passes a flag to kustomize.
func buildPermission(j *deployer.Job, flag, word string) kustomize.Permission {
	const key = "kustomize.buildOptions"
	options, isKnown := setting(j, "argocd-cm", key)
	for _, instance := range j.Known.OfKind("ArgoCD") { // The operator writes argocd-cm.
		options += " " + instance.Spec("kustomizeBuildOptions").Str()
	}
	if strings.Contains(options, word) {
		return kustomize.Allowed
	}
	return kustomize.Permission{IsGranted: !isKnown, Advice: "add " + flag + " to " + key + " in Argo CD's argocd-cm"}
}

// Words has one of them in the text of any file that configures Argo CD for a rendering.
var Words = []string{"argocd-cm", clusterLabel}
