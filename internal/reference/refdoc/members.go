package refdoc

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/model"
	"github.com/kubelore/kubelore/openapi"
)

// Member is a field of an object.
type Member struct {
	Name     string
	Schema   *openapi.Schema
	Required bool
}

// Members lists an object's fields by name. At a kind's root, apiVersion, kind and metadata come first.
func (l Lore) Members(object *openapi.Schema, root bool) []Member {
	members := make([]Member, 0, object.NumProperties())
	for name, s := range object.Properties() {
		members = append(members, l.member(object, name, s))
	}
	if root {
		leading := []string{"metadata", "kind", "apiVersion"}
		slices.SortStableFunc(members, func(a, b Member) int { return slices.Index(leading, b.Name) - slices.Index(leading, a.Name) })
	}
	return members
}

// Member is one field, which the object must have.
func (l Lore) Member(object *openapi.Schema, name string) Member {
	return l.member(object, name, object.Property(name))
}

func (l Lore) member(object *openapi.Schema, name string, s *openapi.Schema) Member {
	return Member{name, l.withEnum(object, name, s), object.Requires(name)}
}

// withEnum gives a field of a built-in type the values that the catalog knows, which OpenAPI files leave out.
func (l Lore) withEnum(object *openapi.Schema, name string, s *openapi.Schema) *openapi.Schema {
	if l.catalog == nil || s.Element().Type() != "string" || len(s.Element().Enum()) > 0 || !strings.HasPrefix(object.Name(), "io.k8s.") {
		return s
	}
	known := l.catalog.Definition(object.Name())
	if known == nil || known.Property(name) == nil || len(known.Property(name).Element().Enum()) == 0 {
		return s
	}
	data, theirs := dataOf(s), dataOf(known.Property(name))
	data.Enum, data.Items = theirs.Enum, theirs.Items
	return (*openapi.Schema)(model.NewSchema(data))
}
