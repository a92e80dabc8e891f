package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/getkin/kin-openapi/openapi3"
)

// readOpenAPI3 does without the library's loader, which would follow references to other files and hosts.
func (l *linker) readOpenAPI3(raw json.RawMessage) (*Schema, error) {
	var ref openapi3.SchemaRef
	if err := json.Unmarshal(raw, &ref); err != nil {
		return nil, err
	}
	return l.openAPI3(&ref, true)
}

func (l *linker) openAPI3(ref *openapi3.SchemaRef, top bool) (*Schema, error) {
	if ref.Ref != "" {
		site := NewSchema(SchemaData{})
		return site, l.refer(site, ref.Ref)
	}
	if ref.Value == nil {
		return nil, errors.New("a schema must be a map")
	}
	s := *ref.Value
	// OpenAPI 3.0 allows nothing beside $ref, so a described reference is an allOf of one.
	var target string
	if len(s.AllOf) == 1 && s.AllOf[0] != nil && s.AllOf[0].Ref != "" && len(s.Properties) == 0 {
		target, s.AllOf = s.AllOf[0].Ref, nil
	}
	d := SchemaData{Format: s.Format, Required: s.Required, Deprecated: s.Deprecated, Rare: &Rare{
		Title: s.Title, Pattern: s.Pattern, Default: canonicalOrNone(s.Default), Example: canonicalOrNone(s.Example),
		MultipleOf: s.MultipleOf, UniqueItems: s.UniqueItems, Nullable: s.Nullable,
		MinLength: lowerCount(s.MinLength), MaxLength: upperCount(s.MaxLength),
		MinItems: lowerCount(s.MinItems), MaxItems: upperCount(s.MaxItems),
		MinProperties: lowerCount(s.MinProps), MaxProperties: upperCount(s.MaxProps),
	}}
	d.Rare.Minimum, d.Rare.ExclusiveMinimum = numberBound(s.Min, s.ExclusiveMin)
	d.Rare.Maximum, d.Rare.ExclusiveMaximum = numberBound(s.Max, s.ExclusiveMax)
	d.Describe(s.Description)
	setTypes(&d, s.Type.Slice())
	if s.ExternalDocs != nil {
		d.Rare.ExternalDocs = s.ExternalDocs.URL
	}
	for _, v := range s.Enum {
		d.Enum = append(d.Enum, Canonical(v))
	}
	if s.Const != nil {
		d.Enum = []string{Canonical(s.Const)}
	}
	if err := errors.Join(l.extend(&d, s.Extensions, top), l.openAPI3Children(&d, &s)); err != nil {
		return nil, err
	}
	sealed := seal(d)
	if target != "" {
		return sealed, l.refer(sealed, target)
	}
	return sealed, nil
}

func (l *linker) openAPI3Children(d *SchemaData, s *openapi3.Schema) (failure error) {
	child := func(place string, ref *openapi3.SchemaRef) *Schema {
		if ref == nil {
			ref = &openapi3.SchemaRef{}
		}
		converted, err := l.openAPI3(ref, false)
		if err != nil && failure == nil {
			failure = fmt.Errorf("%s: %w", place, err)
		}
		return converted
	}
	each := func(place string, refs openapi3.SchemaRefs) (out []*Schema) {
		for _, ref := range refs {
			out = append(out, child(place, ref))
		}
		return out
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		d.Properties = append(d.Properties, Property{Name: name, Schema: child(name, s.Properties[name])})
	}
	if s.Items != nil {
		d.Items = child("items", s.Items)
	}
	if extra := s.AdditionalProperties; extra.Schema != nil {
		d.Values = child("additionalProperties", extra.Schema)
	} else if extra.Has != nil {
		allowExtra(d, *extra.Has)
	}
	d.Rare.AllOf, d.Rare.OneOf = each("allOf", s.AllOf), each("oneOf", s.OneOf)
	d.Rare.AnyOf = append(d.Rare.AnyOf, each("anyOf", s.AnyOf)...)
	if s.Not != nil {
		d.Rare.Not = child("not", s.Not)
	}
	return failure
}

// numberBound takes both spellings: a flag beside the bound (3.0), or the bound itself (3.1).
func numberBound(bound *float64, exclusive openapi3.ExclusiveBound) (*float64, bool) {
	if exclusive.Value != nil {
		return exclusive.Value, true
	}
	return bound, exclusive.IsTrue()
}

func lowerCount(n uint64) *int64 {
	if n == 0 {
		return nil
	}
	return upperCount(&n)
}

func upperCount(n *uint64) *int64 {
	if n == nil {
		return nil
	}
	return new(int64(min(*n, math.MaxInt64)))
}
