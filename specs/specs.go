// Package specs is the embedded catalog of Kubernetes releases, with the facts that their OpenAPI files lack.
//
// It holds no description text, only a digest of each description.
package specs

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Releases is every release in the catalog.
func Releases() finding.Releases { return catalog.Embedded().All }

// Latest is the newest release that was built from its own OpenAPI file.
func Latest() finding.Release { return catalog.Embedded().Latest() }

// Measured is the releases whose facts were compared with a real API server's answers.
func Measured() finding.Releases { return catalog.Embedded().Measured }

// Inferred is the releases that have no OpenAPI file yet. Their types come from the Go modules, and
// which of their feature gates are on by default is not known.
func Inferred() finding.Releases { return catalog.Embedded().FromGo }

// ParseReleases reads 1.31, v1.31.4, 1.29-1.34, latest, all, and comma-separated lists of them.
// The error for a release that the catalog lacks names those that it has.
func ParseReleases(text string) (finding.Releases, error) {
	return catalog.Embedded().ParseReleases(text)
}

// Document returns the API of one release, with the kinds that are off by default.
// Each schema is decoded on first use.
func Document(release finding.Release) (*openapi.Document, error) {
	c := catalog.Embedded()
	if !c.All.Has(release) {
		return nil, fmt.Errorf("unknown release %s; the known releases are %s", release, c.All)
	}
	return c.Document(release), nil
}

// Lifecycle is the life of one kind in one API version.
type Lifecycle struct {
	Present    finding.Releases // has it, if only behind a flag
	Served     finding.Releases // serves it by default
	Deprecated finding.Releases

	// What to use instead, if anything.
	ReplacementAPIVersion, ReplacementKind string
}

// LifecycleOf looks up a built-in kind. The replacement is one that target serves, where there is one.
func LifecycleOf(apiVersion, kind string, target finding.Release) (Lifecycle, bool) {
	c := catalog.Embedded()
	a := c.API(apiVersion, kind)
	if a == nil {
		return Lifecycle{}, false
	}
	life := Lifecycle{Present: a.Present(), Served: a.On, Deprecated: c.Deprecated(a)}
	if next := c.Replacement(a, target.Set()); next != nil {
		life.ReplacementAPIVersion, life.ReplacementKind = next.APIVersion, next.Kind
	}
	return life, true
}

// Gate is a feature gate that guards a field.
type Gate struct {
	Name   string
	Guards finding.Releases // in which the field needs it
	On     finding.Releases // in which it is on by default
}

// FieldGates lists the gates that guard a property of a definition, such as io.k8s.api.core.v1.PodSpec.
func FieldGates(definition, property string) []Gate {
	c := catalog.Embedded()
	var gates []Gate
	place := map[string]int{}
	for _, v := range c.FieldGates(catalog.ShortName(definition), property) {
		for name := range strings.SplitSeq(v.Value, ",") {
			if _, ok := place[name]; !ok {
				gate, _ := c.Gate(name)
				place[name] = len(gates)
				gates = append(gates, Gate{Name: name, On: gate.On})
			}
			gates[place[name]].Guards |= v.In & c.All
		}
	}
	return gates
}

// GateStage is alpha, beta, ga or deprecated, and "" where the release has no such gate.
func GateStage(name string, release finding.Release) string {
	gate, _ := catalog.Embedded().Gate(name)
	return catalog.At(gate.Stages, release)
}
