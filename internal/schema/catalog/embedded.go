package catalog

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// These functions ask the catalog that is built into the program.

// Releases is every release in the
func Releases() finding.Releases { return Embedded().All }

// Latest is the newest release that was built from its own OpenAPI file.
func Latest() finding.Release { return Embedded().Latest() }

// Inferred is the releases that have no OpenAPI file yet. Their types come from the Go modules, and
// which of their feature gates are on by default is not known.
func Inferred() finding.Releases { return Embedded().FromGo }

// Document returns the API of one release, with the kinds that are off by default.
// Each schema is decoded on first use.
func Document(release finding.Release) (*openapi.Document, error) {
	c := Embedded()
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
	c := Embedded()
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

// FieldGate is a feature gate that guards a field.
type FieldGate struct {
	Name   string
	Guards finding.Releases // in which the field needs it
	On     finding.Releases // in which it is on by default
}

// FieldGates lists the gates that guard a property of a definition, such as io.k8s.api.core.v1.PodSpec.
func FieldGates(definition, property string) []FieldGate {
	c := Embedded()
	var gates []FieldGate
	place := map[string]int{}
	for _, v := range c.FieldGates(ShortName(definition), property) {
		for name := range strings.SplitSeq(v.Value, ",") {
			if _, ok := place[name]; !ok {
				gate, _ := c.Gate(name)
				place[name] = len(gates)
				gates = append(gates, FieldGate{Name: name, On: gate.On})
			}
			gates[place[name]].Guards |= v.In & c.All
		}
	}
	return gates
}

// GateStage is alpha, beta, ga or deprecated, and "" where the release has no such gate.
func GateStage(name string, release finding.Release) string {
	gate, _ := Embedded().Gate(name)
	return At(gate.Stages, release)
}
