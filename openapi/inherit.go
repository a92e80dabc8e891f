package openapi

import (
	"cmp"
	"strings"
)

// Inherit completes a reference from its definition. What is said at the
// reference wins, and the description is never inherited: a field's wording and
// its type's wording change separately.
func (d *SchemaData) Inherit(definition *Schema) {
	from := &definition.data
	d.Name, d.Definition = from.Name, from.Definition
	d.Type, d.Format = cmp.Or(d.Type, from.Type), cmp.Or(d.Format, from.Format)
	d.Items, d.Values = cmp.Or(d.Items, from.Items), cmp.Or(d.Values, from.Values)
	d.ListType, d.MapType = cmp.Or(d.ListType, from.ListType), cmp.Or(d.MapType, from.MapType)
	d.PatchStrategy, d.PatchMergeKey = cmp.Or(d.PatchStrategy, from.PatchStrategy), cmp.Or(d.PatchMergeKey, from.PatchMergeKey)
	d.IntOrString = d.IntOrString || from.IntOrString
	d.Properties, d.Required = either(d.Properties, from.Properties), either(d.Required, from.Required)
	d.Enum, d.ListMapKeys = either(d.Enum, from.Enum), either(d.ListMapKeys, from.ListMapKeys)
	switch {
	case d.Rare == nil:
		d.Rare = from.Rare
	case from.Rare != nil:
		d.Rare.inherit(from.Rare)
	}
}

func (r *Rare) inherit(from *Rare) {
	r.Title, r.Pattern = cmp.Or(r.Title, from.Title), cmp.Or(r.Pattern, from.Pattern)
	r.Default, r.Example = cmp.Or(r.Default, from.Default), cmp.Or(r.Example, from.Example)
	r.ExternalDocs = cmp.Or(r.ExternalDocs, from.ExternalDocs)
	if r.Minimum == nil {
		r.Minimum, r.ExclusiveMinimum = from.Minimum, from.ExclusiveMinimum
	}
	if r.Maximum == nil {
		r.Maximum, r.ExclusiveMaximum = from.Maximum, from.ExclusiveMaximum
	}
	r.MultipleOf, r.Not = cmp.Or(r.MultipleOf, from.MultipleOf), cmp.Or(r.Not, from.Not)
	r.MinLength, r.MaxLength = cmp.Or(r.MinLength, from.MinLength), cmp.Or(r.MaxLength, from.MaxLength)
	r.MinItems, r.MaxItems = cmp.Or(r.MinItems, from.MinItems), cmp.Or(r.MaxItems, from.MaxItems)
	r.MinProperties, r.MaxProperties = cmp.Or(r.MinProperties, from.MinProperties), cmp.Or(r.MaxProperties, from.MaxProperties)
	r.UniqueItems, r.Nullable, r.Closed = r.UniqueItems || from.UniqueItems, r.Nullable || from.Nullable, r.Closed || from.Closed
	r.PreserveUnknownFields = r.PreserveUnknownFields || from.PreserveUnknownFields
	r.EmbeddedResource = r.EmbeddedResource || from.EmbeddedResource
	r.AllOf, r.AnyOf, r.OneOf = either(r.AllOf, from.AllOf), either(r.AnyOf, from.AnyOf), either(r.OneOf, from.OneOf)
	r.Rules, r.Unions = either(r.Rules, from.Rules), either(r.Unions, from.Unions)
}

func either[T any](own, inherited []T) []T {
	if len(own) > 0 {
		return own
	}
	return inherited
}

// Define makes s the definition with this name, and evens out how files spell the same thing.
func Define(name string, s *Schema) {
	d := &s.data
	d.Name, d.Definition = name, s
	if d.Type == "" && (len(d.Properties) > 0 || d.Values != nil) {
		d.Type = "object"
	}
	if d.Format == "int-or-string" || strings.HasSuffix(name, ".api.resource.Quantity") {
		d.Type, d.IntOrString = "", true
		d.Format = ""
		if strings.HasSuffix(name, "Quantity") {
			d.Format = "quantity"
		}
		if d.Rare != nil {
			d.Rare.OneOf = nil // OpenAPI 3 files spell out the two types.
		}
	}
}
