package compat_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

// node is a schema as a CRD spells it.
type node = map[string]any

// dice makes random schemas, edits and values over a small vocabulary, so that they often collide.
// It shares nothing with the code that builds witnesses.
type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

var fieldNames = []string{"a", "b", "c"}

func (d dice) schema(depth int) node {
	s := node{"type": pick(d, "string", "string", "integer", "number", "boolean")}
	switch sort := d.IntN(10); {
	case depth == 0 || depth < 3 && sort < 2:
		properties := node{}
		for _, name := range fieldNames[:1+d.IntN(2)] {
			properties[name] = d.schema(depth + 1)
		}
		s = node{"type": "object", "properties": properties}
	case depth < 3 && sort < 4:
		s = node{"type": "array", "items": d.schema(depth + 1)}
	case depth < 3 && sort == 4:
		s = node{"type": "object", "additionalProperties": d.schema(depth + 1)}
	case sort == 5:
		s = node{"x-kubernetes-int-or-string": true}
	}
	for range d.IntN(3) {
		d.keyword(s)
	}
	return s
}

// keyword sets one that suits the type.
func (d dice) keyword(s node) {
	var choices node
	switch s["type"] {
	case "object":
		branches := []any{node{"required": []any{pick(d, fieldNames...)}}, node{"required": []any{pick(d, fieldNames...)}}}[:1+d.IntN(2)]
		choices = node{
			"required": []any{pick(d, fieldNames...)}, "minProperties": d.IntN(3), "maxProperties": d.IntN(4),
			pick(d, "oneOf", "anyOf", "allOf"): branches, "x-kubernetes-preserve-unknown-fields": true,
		}
	case "array":
		choices = node{"minItems": d.IntN(3), "maxItems": d.IntN(4), "x-kubernetes-list-type": pick(d, "atomic", "set")}
	case "string":
		choices = node{
			"minLength": d.IntN(3), "maxLength": d.IntN(4), "format": pick(d, "date", "colour", "byte"), "default": d.text(),
			"pattern": pick(d, "^a", "^[ab]*$", "^[a-z]{1,2}$", "b$", "^.*$", "^(a|1)+$", "(?i)^a"), "enum": []any{d.text(), d.text(), d.text()},
		}
	case "boolean":
		choices = node{"enum": []any{true, d.IntN(2) == 0}, "default": d.IntN(2) == 0}
	default:
		choices = node{
			"minimum": pick(d, -1, 0, 1, 2.0), "maximum": pick(d, 0, 2, 3, 4.0), "multipleOf": pick(d, 1, 2, 4), "default": d.IntN(4),
			pick(d, "exclusiveMinimum", "exclusiveMaximum"): true, "enum": []any{d.IntN(4), d.IntN(4), d.IntN(4)},
		}
	}
	choices["nullable"] = true
	key := pick(d, slices.Sorted(maps.Keys(choices))...)
	s[key] = choices[key]
	if d.IntN(3) == 0 {
		s["x-kubernetes-validations"] = []any{node{"rule": d.condition("self", s, 2)}}
	}
}

// condition is a CEL expression about the value of a schema.
func (d dice) condition(value string, s node, depth int) string {
	sub := func() string { return d.condition(value, s, depth-1) }
	if depth > 0 && d.IntN(2) == 0 {
		return pick(d, "("+sub()+" || "+sub()+")", "("+sub()+" && "+sub()+")", "!("+sub()+")", "("+sub()+" ? "+sub()+" : true)")
	}
	compare := fmt.Sprint(pick(d, " < ", " <= ", " == ", " != ", " > "), d.IntN(4))
	switch properties, _ := s["properties"].(node); s["type"] {
	case "object":
		if len(properties) == 0 {
			return "true"
		}
		name := pick(d, slices.Sorted(maps.Keys(properties))...)
		has, inner := "has("+value+"."+name+")", d.condition(value+"."+name, properties[name].(node), depth-1)
		return pick(d, has, "!"+has, "(!"+has+" || "+inner+")", inner)
	case "array":
		variable := fmt.Sprint("x", len(value))
		inner := "(" + variable + ", " + d.condition(variable, s["items"].(node), 0) + ")"
		return pick(d, "size("+value+")"+compare, value+".all"+inner, "!"+value+".exists"+inner, value+".filter"+inner+".size()"+compare,
			d.condition(value+"[0]", s["items"].(node), 0))
	case "string":
		return pick(d, fmt.Sprintf("%s != %q", value, d.text()), fmt.Sprintf("%s in [%q, %q]", value, d.text(), d.text()), "size("+value+")"+compare)
	case "integer":
		return pick(d, value+compare, value+" + 1"+compare)
	case "boolean":
		return value
	}
	return "true"
}

func (d dice) text() string {
	return pick(d, "", "a", "b", "A", "1", "ab", "aa", "abc", "a\n", "abab", "2025-01-01")
}

// edited is a copy with one random change at one random place.
func (d dice) edited(original node) node {
	var root node
	data, _ := json.Marshal(original)
	_ = json.Unmarshal(data, &root)
	s := root
	for next := d.child(s); next != nil && d.IntN(3) > 0; next = d.child(s) {
		s = next
	}
	properties, _ := s["properties"].(node)
	switch roll := d.IntN(10); {
	case roll < 2 && properties != nil:
		properties[pick(d, fieldNames...)] = d.schema(2)
		if roll == 0 {
			d.keyword(s)
		}
	case roll < 3 && properties != nil:
		delete(properties, pick(d, fieldNames...))
	case roll < 3 && s["items"] == nil && s["additionalProperties"] == nil:
		delete(s, "x-kubernetes-int-or-string")
		s["type"] = pick(d, "string", "integer", "number")
	case roll < 5:
		if key := pick(d, slices.Sorted(maps.Keys(s))...); !slices.Contains([]string{"type", "items", "x-kubernetes-int-or-string"}, key) {
			delete(s, key)
		}
	case roll < 7:
		s["x-kubernetes-validations"] = []any{node{"rule": d.condition("self", s, 2)}}
	default:
		d.keyword(s)
	}
	return root
}

func (d dice) child(s node) node {
	if properties, _ := s["properties"].(node); len(properties) > 0 {
		return properties[pick(d, slices.Sorted(maps.Keys(properties))...)].(node)
	}
	if items, ok := s["items"].(node); ok {
		return items
	}
	values, _ := s["additionalProperties"].(node)
	return values
}

// value has the right shape most of the time, and takes no notice of bounds.
func (d dice) value(s node) any {
	if d.IntN(15) == 0 {
		return nil
	}
	switch s["type"] {
	case "object":
		object := map[string]any{}
		properties, _ := s["properties"].(node)
		for _, name := range fieldNames {
			child, declared := properties[name].(node)
			if values, ok := s["additionalProperties"].(node); ok {
				child, declared = values, true
			}
			if (declared || s["x-kubernetes-preserve-unknown-fields"] != nil) && d.IntN(3) > 0 {
				object[name] = d.value(child)
			}
		}
		return object
	case "array":
		list := []any{}
		for range d.IntN(5) {
			list = append(list, d.value(s["items"].(node)))
		}
		return list
	case "string":
		return d.text()
	case "boolean":
		return d.IntN(2) == 0
	case "integer":
		return int64(d.IntN(8) - 2)
	case "number":
		return pick[any](d, int64(d.IntN(8)-2), float64(d.IntN(6))-1.5)
	}
	return pick[any](d, d.text(), int64(d.IntN(8)-2))
}
