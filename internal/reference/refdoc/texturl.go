package refdoc

import (
	"strings"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// TextURL is where a project has the descriptions that the built-in catalogs lack, for a kind in the release with a label.
// For Kubernetes that is the Go package of an object's type. It is "" for a kind from any other source.
func TextURL(k *openapi.Kind, label string, object *openapi.Schema) string {
	if name, version, isOperator := strings.Cut(operators.PinOf(k, label), "@"); isOperator {
		return operators.Named(name).Address(version)
	}
	release, err := catalog.Embedded().ParseReleases(label)
	definition, isBuiltIn := strings.CutPrefix(object.Name(), "io.k8s.")
	if err != nil || !isBuiltIn || k.File() != "" {
		return ""
	}
	importPath, _ := splitDefinition(definition)
	return "https://github.com/kubernetes/kubernetes/tree/v" + release.String() + ".0/staging/src/k8s.io/" + strings.ReplaceAll(importPath, ".", "/")
}
