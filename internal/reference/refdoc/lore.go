package refdoc

import (
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

// Lore is what is known about a snapshot that its schemas do not say. The zero value suits any CRD.
type Lore struct {
	Release finding.Release // the Kubernetes release that the snapshot is, or 0
	Book    prose.Book      // that release's own wording, if it has been pulled
	catalog *openapi.Document
}

// LoreOf tells whether a snapshot is a Kubernetes release that the catalog knows. An operator's tags can look like one.
func LoreOf(snapshot history.Snapshot) Lore {
	release, err := finding.ParseRelease(snapshot.Label)
	if err != nil {
		// A lone file is labelled with its path, like specs/v1.34.json.gz.
		name, _, _ := strings.Cut(filepath.Base(snapshot.Label), ".json")
		release, err = finding.ParseRelease(name)
	}
	if err != nil || snapshot.Spec.Kind("v1", "Pod") == nil || !specs.Releases().Has(release) {
		return Lore{}
	}
	catalog, _ := specs.Document(release) // The catalog has the releases that it lists.
	return Lore{Release: release, catalog: catalog}
}

// Field is a field's own description, or else that of its items or its named type.
func (l Lore) Field(object *openapi.Schema, name string) prose.Text {
	if text := l.Book.Field(object, name); text.Text != "" {
		return text
	}
	return l.Type(object.Property(name).Element())
}

// Type describes an object itself, and not the field that holds it.
func (l Lore) Type(object *openapi.Schema) prose.Text { return l.Book.Type(object) }

// Gate is a feature gate that guards a field.
type Gate struct {
	Name  string `json:"name"`
	Stage string `json:"stage,omitempty"`
	State string `json:"default,omitempty"` // on or off, where that is known
}

// String spells the gate like SidecarContainers (beta, on by default).
func (g Gate) String() string {
	var details []string
	if g.Stage != "" {
		details = append(details, g.Stage)
	}
	if g.State != "" {
		details = append(details, g.State+" by default")
	}
	if len(details) == 0 {
		return g.Name
	}
	return g.Name + " (" + strings.Join(details, ", ") + ")"
}

// Gates lists the gates that a field needs in this release.
func (l Lore) Gates(object *openapi.Schema, name string) []Gate {
	if l.Release == 0 || object.Name() == "" {
		return nil
	}
	var gates []Gate
	for _, g := range specs.FieldGates(object.Name(), name) {
		gate := Gate{Name: g.Name, Stage: specs.GateStage(g.Name, l.Release)}
		if !specs.Inferred().Has(l.Release) {
			gate.State = pick(g.On.Has(l.Release), "on", "off")
		}
		if g.Guards.Has(l.Release) && gate.Stage != "ga" {
			gates = append(gates, gate)
		}
	}
	return gates
}

// Status is how a release offers a kind.
type Status struct {
	Served, Deprecated bool
	Warning            string
}

// Status adds what the catalog knows to what a kind says: OpenAPI files list alpha and beta kinds like any other.
func (l Lore) Status(k *openapi.Kind) Status {
	status := Status{k.Served(), k.Deprecated(), k.DeprecationWarning()}
	if l.Release == 0 || k.Custom() {
		return status
	}
	life, ok := specs.LifecycleOf(k.APIVersion(), k.Name(), l.Release)
	if !ok {
		return status
	}
	status.Served, status.Deprecated = life.Served.Has(l.Release), life.Deprecated.Has(l.Release)
	if status.Deprecated && life.ReplacementKind != "" {
		status.Warning = "Use " + life.ReplacementAPIVersion + " " + life.ReplacementKind + "."
	}
	return status
}

// Summary is the first sentence of a description, on one line.
func Summary(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n\n")
	first = strings.Join(strings.Fields(first), " ")
	for at := 0; ; {
		i := strings.Index(first[at:], ". ")
		if i < 0 {
			return first
		}
		at += i + 2
		if first[at] >= 'A' && first[at] <= 'Z' {
			return first[:at-1]
		}
	}
}
