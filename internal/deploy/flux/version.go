package flux

import (
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// strictness is what kustomize-controller does with a variable that has no value.
type strictness uint8

const (
	strictByDefault strictness = iota // the repository does not say which Flux it runs, and the newest is strict
	strict                            // it fails the build
	lenient                           // it leaves the variable empty
)

// strictnessOf goes by the feature gate, or else by the version of the Flux that is deployed with the known objects.
func strictnessOf(known *deployer.Known) strictness {
	const gate, firstStrictController, firstStrictFlux = "StrictPostBuildSubstitutions=", "v1.9", "v2.9"
	found := strictByDefault
	byVersion := func(version, firstStrict string) {
		version = "v" + strings.TrimSuffix(strings.TrimPrefix(version, "v"), ".x")
		if strings.Contains(version, ".") && semver.IsValid(version) {
			found = strict
			if semver.Compare(semver.MajorMinor(version), firstStrict) < 0 {
				found = lenient
			}
		}
	}
	var settings []*tree.Node
	for _, o := range known.OfKind("FluxInstance") {
		byVersion(object.TextOf(o.Spec("distribution", "version")), firstStrictFlux)
		settings = append(settings, o.Spec("kustomize"))
	}
	for _, o := range known.Named("Deployment", "kustomize-controller") {
		for _, container := range o.Spec("template", "spec", "containers").List() {
			image, _, _ := strings.Cut(container.Get("image").Str(), "@")
			byVersion(image[strings.LastIndexByte(image, ':')+1:], firstStrictController)
			settings = append(settings, container.Get("args"))
		}
	}
	for _, n := range settings {
		if setting := object.Find(n, func(n *tree.Node) bool { return strings.Contains(n.Str(), gate) }); setting != nil {
			found = lenient
			if strings.Contains(setting.Text, gate+"true") {
				found = strict
			}
		}
	}
	return found
}
