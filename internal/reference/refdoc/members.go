package refdoc

import (
	"slices"

	"github.com/kubelore/kubelore/openapi"
)

// Member is a field of an object.
type Member struct {
	Name     string
	Schema   *openapi.Schema
	Required bool
}

// Members lists an object's fields by name. At a kind's root, apiVersion, kind and metadata come first.
func Members(object *openapi.Schema, root bool) []Member {
	members := make([]Member, 0, object.NumProperties())
	for name, s := range object.Properties() {
		members = append(members, Member{name, s, object.Requires(name)})
	}
	if root {
		slices.SortStableFunc(members, func(a, b Member) int { return CompareAtRoot(a.Name, b.Name) })
	}
	return members
}

// CompareAtRoot puts the fields that every kind has before its own, which it leaves as they are.
func CompareAtRoot(a, b string) int {
	leading := []string{"metadata", "kind", "apiVersion"}
	return slices.Index(leading, b) - slices.Index(leading, a)
}

// MemberOf is one field, which the object must have.
func MemberOf(object *openapi.Schema, name string) Member {
	return Member{name, object.Property(name), object.Requires(name)}
}
