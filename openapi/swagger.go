package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

func (l *linker) readSwagger(raw json.RawMessage) (*Schema, error) {
	var s spec.Schema
	if err := s.UnmarshalJSON(raw); err != nil {
		return nil, err
	}
	return l.swagger(&s, true)
}

func (l *linker) swagger(s *spec.Schema, top bool) (*Schema, error) {
	d := SchemaData{Format: s.Format, Required: s.Required, Rare: &Rare{
		Title: s.Title, Pattern: s.Pattern, Default: canonicalOrNone(s.Default), Example: canonicalOrNone(s.Example),
		Minimum: s.Minimum, Maximum: s.Maximum, MultipleOf: s.MultipleOf,
		ExclusiveMinimum: s.ExclusiveMinimum, ExclusiveMaximum: s.ExclusiveMaximum,
		MinLength: s.MinLength, MaxLength: s.MaxLength, MinItems: s.MinItems, MaxItems: s.MaxItems,
		MinProperties: s.MinProperties, MaxProperties: s.MaxProperties,
		UniqueItems: s.UniqueItems, Nullable: s.Nullable,
	}}
	d.Describe(s.Description)
	setTypes(&d, s.Type)
	if s.ExternalDocs != nil {
		d.Rare.ExternalDocs = s.ExternalDocs.URL
	}
	for _, v := range s.Enum {
		d.Enum = append(d.Enum, Canonical(v))
	}
	if err := errors.Join(l.extend(&d, s.Extensions, top), l.swaggerChildren(&d, s)); err != nil {
		return nil, err
	}
	sealed := seal(d)
	if ref := s.Ref.String(); ref != "" {
		return sealed, l.refer(sealed, ref)
	}
	return sealed, nil
}

func (l *linker) swaggerChildren(d *SchemaData, s *spec.Schema) (failure error) {
	child := func(place string, s *spec.Schema) *Schema {
		if s == nil || failure != nil {
			return nil
		}
		converted, err := l.swagger(s, false)
		if err != nil {
			failure = fmt.Errorf("%s: %w", place, err)
		}
		return converted
	}
	each := func(place string, schemas []spec.Schema) (out []*Schema) {
		for i := range schemas {
			out = append(out, child(place, &schemas[i]))
		}
		return out
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		d.Properties = append(d.Properties, Property{Name: name, Schema: child(name, new(s.Properties[name]))})
	}
	if s.Items != nil {
		if len(s.Items.Schemas) > 0 {
			return errors.New("items must be one schema, not a list")
		}
		d.Items = child("items", s.Items.Schema)
	}
	if extra := s.AdditionalProperties; extra != nil {
		d.Values = child("additionalProperties", extra.Schema)
		if extra.Schema == nil {
			allowExtra(d, extra.Allows)
		}
	}
	d.Rare.AllOf, d.Rare.OneOf = each("allOf", s.AllOf), each("oneOf", s.OneOf)
	d.Rare.AnyOf = append(d.Rare.AnyOf, each("anyOf", s.AnyOf)...)
	d.Rare.Not = child("not", s.Not)
	return failure
}

// allowExtra applies a boolean additionalProperties.
func allowExtra(d *SchemaData, allowed bool) {
	if allowed {
		d.Values = NewSchema(SchemaData{})
	} else {
		d.Rare.Closed = true
	}
}

// setTypes takes a list of types, as JSON Schema and OpenAPI 3.1 allow.
func setTypes(d *SchemaData, types []string) {
	if slices.Contains(types, "null") {
		d.Rare.Nullable = true
		types = slices.DeleteFunc(slices.Clone(types), func(t string) bool { return t == "null" })
	}
	if len(types) == 1 {
		d.Type = types[0]
		return
	}
	for _, t := range types {
		d.Rare.AnyOf = append(d.Rare.AnyOf, NewSchema(SchemaData{Type: t}))
	}
}
