package refdoc

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

// Lore is what is known about a snapshot that its schemas do not say. The zero value suits any CRD.
type Lore struct {
	Release finding.Release // the Kubernetes release that the snapshot is, or 0
	Book    prose.Book      // that release's own wording, if it has been pulled
}

// LoreOf adds what the catalog and the pulled wording know of a snapshot, if it is a Kubernetes release.
func LoreOf(snapshot history.Snapshot, shelf source.Shelf) (lore Lore, err error) {
	lore.Release = catalog.ReleaseOf(snapshot.Label, snapshot.Spec)
	if lore.Release == 0 {
		return lore, nil
	}
	lore.Book, err = shelf.Book(snapshot)
	return lore, err
}

// View is what explain, docs and the site all show of a field. Each adds the type, as it spells it, and its own links.
func (l Lore) View(object *openapi.Schema, m Member) *Field {
	f := &Field{
		Name: m.Name, Required: m.Required, Deprecated: m.Schema.Deprecated(),
		Wording: WordingOf(l.Field(object, m.Name)), Constraints: ConstraintsOf(m.Schema),
	}
	for _, gate := range l.Gates(object, m.Name) {
		if gate.Guards && gate.Stage != "ga" {
			f.Gates = append(f.Gates, gate)
		}
	}
	return f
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

	Guards bool             `json:"-"` // in this release
	Off    finding.Releases `json:"-"` // where it guards the field and is off by default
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

// Holding lists the gates of this release that guard a field, or that held it back before they became stable.
func (l Lore) Holding(object *openapi.Schema, name string) []Gate {
	gates := l.Gates(object, name)
	isGuarded := slices.ContainsFunc(gates, func(g Gate) bool { return g.Guards })
	return slices.DeleteFunc(gates, func(g Gate) bool {
		return !g.Guards && (g.Off == 0 || isGuarded || catalog.GateStage(g.Name, l.Release) == "")
	})
}

// DroppedIn is the releases that drop a field by default, whatever its gate is called there.
func (l Lore) DroppedIn(object *openapi.Schema, name string) (off finding.Releases) {
	for _, g := range l.Gates(object, name) {
		off |= g.Off &^ catalog.Inferred() // Their gates' defaults are not known.
	}
	return off
}

// Gates lists the gates that guard a field in any release, as they are in this one.
func (l Lore) Gates(object *openapi.Schema, name string) []Gate {
	if l.Release == 0 || object.Name() == "" {
		return nil
	}
	var gates []Gate
	for _, g := range catalog.FieldGates(object.Name(), name) {
		gate := Gate{Name: g.Name, Guards: g.Guards.Has(l.Release), Off: g.Guards &^ g.On}
		if gate.Guards {
			gate.Stage = catalog.GateStage(g.Name, l.Release)
		}
		if !catalog.Inferred().Has(l.Release) {
			gate.State = pick(g.On.Has(l.Release), "on", "off")
		}
		gates = append(gates, gate)
	}
	return gates
}

// Status is how a release offers a kind.
type Status struct {
	Served, Deprecated bool
	Warning            string

	DeprecatedSince finding.Release // for a built-in kind, as is the next
	Replacement     string          // an API version and a kind
}

// Status adds what the catalog knows to what a kind says: OpenAPI files list alpha and beta kinds like any other.
func (l Lore) Status(k *openapi.Kind) Status {
	status := Status{Served: k.Served(), Deprecated: k.Deprecated(), Warning: k.DeprecationWarning()}
	if l.Release == 0 || k.Custom() {
		return status
	}
	life, ok := catalog.LifecycleOf(k.APIVersion(), k.Name(), l.Release)
	if !ok {
		return status
	}
	status.Served, status.Deprecated = life.Served.Has(l.Release), life.Deprecated.Has(l.Release)
	status.DeprecatedSince = life.Deprecated.Oldest()
	if status.Deprecated && life.ReplacementKind != "" {
		status.Replacement = life.ReplacementAPIVersion + " " + life.ReplacementKind
		status.Warning = "Use " + status.Replacement + "."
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
