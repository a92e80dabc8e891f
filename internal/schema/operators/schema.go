package operators

import (
	"cmp"
	"reflect"

	"github.com/kubelore/kubelore/openapi"
)

// root decodes the schema of a whole object, as package openapi reads it from a CRD.
func (s *store) root(r ref, keepsUnknown bool) *openapi.Schema {
	if r == 0 {
		return openapi.NewSchema(openapi.SchemaData{Type: "object", Rare: &openapi.Rare{PreserveUnknownFields: true}})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	shared := s.schema(r)
	if !keepsUnknown {
		return shared
	}
	d := *shared.Data()
	d.Rare = new(*cmp.Or(d.Rare, &openapi.Rare{}))
	d.Rare.PreserveUnknownFields = true
	return openapi.NewSchema(d)
}

// schema decodes a node once. The caller holds the lock.
func (s *store) schema(r ref) *openapi.Schema {
	if r == 0 || s.schemas[r] != nil {
		return s.schemas[r]
	}
	n := s.node(r)
	d := s.own(n.parts[partKeywords])
	d.Digest, d.Deprecated = n.digest, n.deprecated
	d.Items, d.Values = s.schema(n.parts[partItems]), cmp.Or(d.Values, s.schema(n.parts[partValues]))
	if names := s.list(n.parts[partNames]); len(names) > 0 {
		d.Type, d.Properties = cmp.Or(d.Type, "object"), make([]openapi.Property, len(names))
		for i, child := range s.list(n.parts[partProperties]) {
			d.Properties[i] = openapi.Property{Name: s.text(names[i]), Schema: s.schema(child)}
		}
	}
	if cmp.Or(n.parts[partDefault:]...) != 0 {
		rare := *cmp.Or(d.Rare, &openapi.Rare{})
		rare.Default, rare.Not = s.text(n.parts[partDefault]), s.schema(n.parts[partNot])
		rare.AllOf, rare.AnyOf = s.branches(n.parts[partAllOf]), s.branches(n.parts[partAnyOf])
		rare.OneOf = s.branches(n.parts[partOneOf])
		s.unmarshal(n.parts[partDigests], &rare.Digests)
		if rare.Digests != nil {
			rare.Digests.Facts = s.facts
		}
		d.Rare = &rare
	}
	s.schemas[r] = openapi.NewSchema(d)
	return s.schemas[r]
}

func (s *store) branches(list ref) []*openapi.Schema {
	var branches []*openapi.Schema
	for _, r := range s.list(list) {
		branches = append(branches, s.schema(r))
	}
	return branches
}

// own decodes a record of keywords once.
func (s *store) own(r ref) openapi.SchemaData {
	if d := s.keywords[r]; d != nil {
		return *d
	}
	var k keywords
	s.unmarshal(r, &k)
	d := openapi.SchemaData{
		Type: k.Type, Format: k.Format, Required: k.Required, IntOrString: k.IntOrString,
		ListType: k.ListType, ListMapKeys: k.ListMapKeys, MapType: k.MapType,
		PatchStrategy: k.PatchStrategy, PatchMergeKey: k.PatchMergeKey,
	}
	for _, value := range k.Enum {
		d.Enum = append(d.Enum, string(value))
	}
	if k.AnyValues != nil && *k.AnyValues {
		d.Values = openapi.NewSchema(openapi.SchemaData{})
	}
	rare := openapi.Rare{
		Pattern: k.Pattern, Minimum: k.Minimum, Maximum: k.Maximum, MultipleOf: k.MultipleOf,
		ExclusiveMinimum: k.ExclusiveMinimum, ExclusiveMaximum: k.ExclusiveMaximum,
		MinLength: k.MinLength, MaxLength: k.MaxLength, MinItems: k.MinItems, MaxItems: k.MaxItems,
		MinProperties: k.MinProperties, MaxProperties: k.MaxProperties,
		UniqueItems: k.UniqueItems, Nullable: k.Nullable, Closed: k.AnyValues != nil && !*k.AnyValues,
		PreserveUnknownFields: k.PreserveUnknownFields, EmbeddedResource: k.EmbeddedResource,
		Unions: k.Unions, ExternalDocs: k.ExternalDocs.URL,
	}
	if !reflect.ValueOf(&rare).Elem().IsZero() {
		d.Rare = &rare
	}
	s.keywords[r] = &d
	return d
}
