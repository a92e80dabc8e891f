// Package openapi is one model of Kubernetes schemas, read from
// Swagger 2, OpenAPI 3 and CustomResourceDefinitions.
package openapi

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Schema describes the values allowed at one place. References are already
// followed, so a walk can meet a cycle: Definition tells when it has.
type Schema struct{ data SchemaData }

var nothingRare Rare

func (s *Schema) rare() *Rare {
	if r := s.Data().Rare; r != nil {
		return r
	}
	return &nothingRare
}

// Name is the name of the definition that the schema is or refers to, or "" if it is written in place.
func (s *Schema) Name() string { return s.Data().Name }

// Definition is that definition, or nil. All references in one document to one name give the same pointer.
func (s *Schema) Definition() *Schema { return s.Data().Definition }

// Description is the text written at this place; a reference does not inherit its definition's.
// The embedded catalog has only digests.
func (s *Schema) Description() string { return s.Data().Description }

// DescriptionDigest is equal for equal descriptions, and 0 for none.
func (s *Schema) DescriptionDigest() uint32 { return s.Data().Digest }

// Deprecated reports whether the schema or its description marks this place as deprecated.
func (s *Schema) Deprecated() bool { return s.Data().Deprecated }

// Title is the schema's title.
func (s *Schema) Title() string { return s.rare().Title }

// ExternalDocs is the address of further documentation.
func (s *Schema) ExternalDocs() string { return s.rare().ExternalDocs }

// Type is object, array, string, integer, number or boolean. It is "" for any value, and with IntOrString.
func (s *Schema) Type() string { return s.Data().Type }

// Format refines the type: int32, date-time, byte and so on. A Quantity has the format "quantity".
func (s *Schema) Format() string { return s.Data().Format }

// IntOrString reports whether both are allowed, as for an IntOrString or a Quantity.
func (s *Schema) IntOrString() bool { return s.Data().IntOrString }

// Nullable reports whether null is kept as a value.
func (s *Schema) Nullable() bool { return s.rare().Nullable }

// Properties yields the named children in order of name.
func (s *Schema) Properties() iter.Seq2[string, *Schema] {
	return func(yield func(string, *Schema) bool) {
		for _, p := range s.Data().Properties {
			if !yield(p.Name, p.Schema) {
				return
			}
		}
	}
}

// NumProperties is the number of named children.
func (s *Schema) NumProperties() int { return len(s.Data().Properties) }

// Property returns a named child, or nil.
func (s *Schema) Property(name string) *Schema {
	properties := s.Data().Properties
	i, ok := slices.BinarySearchFunc(properties, name, func(p Property, name string) int { return strings.Compare(p.Name, name) })
	if !ok {
		return nil
	}
	return properties[i].Schema
}

// Required lists the properties that must be present.
func (s *Schema) Required() []string { return slices.Clone(s.Data().Required) }

// Requires reports whether the property must be present.
func (s *Schema) Requires(name string) bool { return slices.Contains(s.Data().Required, name) }

// Items is the schema of a list's items, or nil.
func (s *Schema) Items() *Schema { return s.Data().Items }

// Values is the schema of a map's values (additionalProperties), or nil. True gives an empty schema.
func (s *Schema) Values() *Schema { return s.Data().Values }

// Closed reports whether additionalProperties is false.
func (s *Schema) Closed() bool { return s.rare().Closed }

// Element looks through lists and maps to the schema whose properties continue a schema path.
// For any other schema it is the schema itself.
func (s *Schema) Element() *Schema {
	const maxNesting = 32 // A definition can be a list of itself.
	for range maxNesting {
		switch {
		case s.Items() != nil:
			s = s.Items()
		case s.Values() != nil && s.NumProperties() == 0:
			s = s.Values()
		default:
			return s
		}
	}
	return s
}

// Enum lists the allowed values, each as compact JSON with sorted keys.
func (s *Schema) Enum() []json.RawMessage {
	var values []json.RawMessage
	for _, v := range s.Data().Enum {
		values = append(values, json.RawMessage(v))
	}
	return values
}

// Default is the default value as compact JSON with sorted keys, or nil.
func (s *Schema) Default() json.RawMessage { return rawOrNil(s.rare().Default) }

// Example is the example value as compact JSON with sorted keys, or nil.
func (s *Schema) Example() json.RawMessage { return rawOrNil(s.rare().Example) }

func rawOrNil(value string) json.RawMessage {
	if value == "" {
		return nil
	}
	return json.RawMessage(value)
}

// Pattern is the regular expression that a string must match.
func (s *Schema) Pattern() string { return s.rare().Pattern }

// Bounds are the limits on a value. A nil limit is not set.
type Bounds struct {
	Minimum, Maximum, MultipleOf       *float64
	ExclusiveMinimum, ExclusiveMaximum bool
	MinLength, MaxLength               *int64
	MinItems, MaxItems                 *int64
	MinProperties, MaxProperties       *int64
	UniqueItems                        bool
}

// Bounds returns a copy of the limits.
func (s *Schema) Bounds() Bounds {
	r := s.rare()
	return Bounds{
		Minimum: clone(r.Minimum), Maximum: clone(r.Maximum), MultipleOf: clone(r.MultipleOf),
		ExclusiveMinimum: r.ExclusiveMinimum, ExclusiveMaximum: r.ExclusiveMaximum,
		MinLength: clone(r.MinLength), MaxLength: clone(r.MaxLength),
		MinItems: clone(r.MinItems), MaxItems: clone(r.MaxItems),
		MinProperties: clone(r.MinProperties), MaxProperties: clone(r.MaxProperties),
		UniqueItems: r.UniqueItems,
	}
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// AllOf lists schemas that a value must all satisfy.
func (s *Schema) AllOf() []*Schema { return slices.Clone(s.rare().AllOf) }

// AnyOf lists schemas of which a value must satisfy at least one.
func (s *Schema) AnyOf() []*Schema { return slices.Clone(s.rare().AnyOf) }

// OneOf lists schemas of which a value must satisfy exactly one.
func (s *Schema) OneOf() []*Schema { return slices.Clone(s.rare().OneOf) }

// Not is a schema that a value must not satisfy, or nil.
func (s *Schema) Not() *Schema { return s.rare().Not }

// PreserveUnknownFields is x-kubernetes-preserve-unknown-fields.
func (s *Schema) PreserveUnknownFields() bool { return s.rare().PreserveUnknownFields }

// Unread reports whether this is a value that a chart declares, and that none of its templates reads.
func (s *Schema) Unread() bool { return s.rare().Unread }

// EmbeddedResource is x-kubernetes-embedded-resource.
func (s *Schema) EmbeddedResource() bool { return s.rare().EmbeddedResource }

// ListType is x-kubernetes-list-type.
func (s *Schema) ListType() string { return s.Data().ListType }

// ListMapKeys is x-kubernetes-list-map-keys.
func (s *Schema) ListMapKeys() []string { return slices.Clone(s.Data().ListMapKeys) }

// MapType is x-kubernetes-map-type.
func (s *Schema) MapType() string { return s.Data().MapType }

// PatchStrategy is x-kubernetes-patch-strategy.
func (s *Schema) PatchStrategy() string { return s.Data().PatchStrategy }

// PatchMergeKey is x-kubernetes-patch-merge-key.
func (s *Schema) PatchMergeKey() string { return s.Data().PatchMergeKey }

// Rules lists the CEL rules.
func (s *Schema) Rules() []Rule { return slices.Clone(s.rare().Rules) }

// Unions lists the unions.
func (s *Schema) Unions() []Union {
	var unions []Union
	for _, u := range s.rare().Unions {
		unions = append(unions, Union{Discriminator: u.Discriminator, Fields: maps.Clone(u.Fields)})
	}
	return unions
}

// Line is where the schema starts in its kind's file. It is known for CRDs, and 0 otherwise.
func (s *Schema) Line() int { return int(s.Data().Line) }
