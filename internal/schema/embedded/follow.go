package embedded

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Tracer tells the changes that a CRD's authors made from those that came with a newer Kubernetes library.
// It remembers what it has recognised. The zero value is not ready: use make.
type Tracer map[*openapi.Schema]Type

// Follows names the embedded type from whose own change a change follows. It is the zero Type for any other.
func (t Tracer) Follows(c diff.Change) Type {
	sorts := []diff.Type{diff.Added, diff.Removed, diff.Required, diff.Merge, diff.Default, diff.Deprecated}
	if len(c.Steps) < 2 || !c.NewKind.Custom() || !slices.Contains(sorts, c.Type) {
		return Type{}
	}
	for i, step := range slices.Backward(c.Steps) {
		// Of a field that holds the type, only how the type merges is the type's own.
		within := slices.ContainsFunc(c.Steps[i+1:], func(s diff.Step) bool { return s.Via == diff.Property })
		if step.Via != diff.Property || !within && c.Keyword != "x-kubernetes-map-type" {
			continue
		}
		known := t.recognise(step.Name, step.New)
		if known != (Type{}) && known == t.recognise(step.Name, step.Old) {
			if agrees(c, known, c.Steps[i+1:]) {
				return known
			}
			break
		}
	}
	return Type{}
}

func (t Tracer) recognise(name string, field *openapi.Schema) Type {
	known, ok := t[field]
	if !ok {
		known = bestMatch(name, field).Type
		t[field] = known
	}
	return known
}

// agrees reports whether Kubernetes' own type says what the new side does, at the place to which the steps lead.
func agrees(c diff.Change, known Type, steps []diff.Step) bool {
	latest, _ := catalog.Document(catalog.Latest()) // The catalog has the releases that it lists.
	var parent *openapi.Schema
	own := latest.Definition(known.definition())
	for _, step := range steps {
		switch {
		case own == nil:
		case step.Via == diff.Property:
			parent, own = own, own.Property(step.Name)
		case parent != nil: // The lists and maps before the first field are the CRD's own.
			own = cmp.Or(own.Items(), own.Values())
		}
	}
	switch {
	case c.Type == diff.Added:
		return true // The new side has just the fields of some release.
	case own == nil:
		return c.Type == diff.Removed
	case c.Type == diff.Required:
		return parent != nil && c.Keyword == "" && parent.Requires(c.Place().Name) == (c.After == "true")
	case c.Keyword == "x-kubernetes-map-type":
		// Generators also mark as atomic what inlines a LocalObjectReference, which Kubernetes' own files do not.
		return c.After == "atomic" && parent != nil && own.Property("name") != nil || c.After == cmp.Or(own.MapType(), cmp.Or(own.Definition(), own).MapType())
	case c.Keyword == "x-kubernetes-list-type":
		return c.After == own.ListType()
	case c.Keyword == "x-kubernetes-list-map-keys":
		return c.After == strings.Join(slices.Sorted(slices.Values(own.ListMapKeys())), ", ")
	case c.Type == diff.Default:
		return c.Before == "" // Generators began to copy defaults, which the catalog does not have.
	}
	return c.Type == diff.Deprecated && own.Deprecated() == (c.After == "true")
}
