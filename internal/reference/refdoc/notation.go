package refdoc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// wrapped returns what a list or a map holds, and nil for anything else. It follows Schema.Element.
func wrapped(s *openapi.Schema) (inner *openapi.Schema, isList bool) {
	switch {
	case s.Items() != nil:
		return s.Items(), true
	case s.NumProperties() == 0:
		return s.Values(), false
	}
	return nil, false
}

// unwrap spells the lists and maps around a schema, outermost first, and returns what is inside them.
func unwrap(s *openapi.Schema, list, dictionary string) (string, *openapi.Schema) {
	var markers string
	var seen []*openapi.Schema
	for {
		inner, isList := wrapped(s)
		if inner == nil || slices.Contains(seen, inner) {
			return markers, s
		}
		markers += pick(isList, list, dictionary)
		s, seen = inner, append(seen, inner)
	}
}

// PlainType spells a type for the paths layout: []object, map[string]string, int or string, JSON.
func PlainType(s *openapi.Schema) string {
	prefix, s := unwrap(s, "[]", "map[string]")
	switch {
	case s.IntOrString():
		return prefix + "int or string"
	case s.Type() == "array":
		return prefix + "[]JSON"
	case s.Type() == "":
		return prefix + "JSON"
	}
	return prefix + s.Type()
}

// TypeInWords spells a type for explain: list of Container, map of string, integer or string, anything.
func TypeInWords(s *openapi.Schema) string {
	prefix, s := unwrap(s, "list of ", "map of ")
	switch {
	case s.Format() == "quantity":
		return prefix + "quantity"
	case s.IntOrString():
		return prefix + "integer or string"
	case s.Name() != "" && s.NumProperties() > 0:
		return prefix + ShortName(s)
	}
	return prefix + cmp.Or(s.Type(), "anything")
}

// ShortName is the name of a schema's definition without its package, or "".
func ShortName(s *openapi.Schema) string { return s.Name()[strings.LastIndexByte(s.Name(), '.')+1:] }

// goType spells a type as Go does. name is that of the object inside, if it has one.
func goType(s *openapi.Schema, name string) string {
	prefix, s := unwrap(s, "[]", "map[string]")
	switch format := s.Format(); {
	case name != "":
		return prefix + name
	case isQuantity(s):
		return prefix + "Quantity"
	case s.IntOrString():
		return prefix + "IntOrString"
	case s.Type() == "boolean":
		return prefix + "bool"
	case s.Type() == "integer":
		return prefix + pick(slices.Contains([]string{"int32", "int64", "uint32", "uint64"}, format), format, "int")
	case s.Type() == "number":
		return prefix + pick(format == "float", "float32", "float64")
	case s.Type() == "string":
		return prefix + pick(format == "byte", "[]byte", "string")
	}
	return prefix + PlainType(s)
}

// isQuantity also knows a Quantity in a CRD, where only the suffixes in its pattern tell.
func isQuantity(s *openapi.Schema) bool {
	return s.IntOrString() && (s.Format() == "quantity" || strings.Contains(s.Pattern(), "[KMGTPE]i"))
}

// typeScript spells types as TypeScript does.
type typeScript struct {
	object string // the name of the object inside, if it has one
	record string // how to reach the built-in Record
}

func (t typeScript) spell(s *openapi.Schema) string { return strings.Join(t.union(s, 0), " | ") }

func (t typeScript) union(s *openapi.Schema, depth int) []string {
	members := t.notNull(s, depth)
	if s.Nullable() && !slices.Contains(members, "null") && members[0] != "unknown" {
		members = append(members, "null")
	}
	return members
}

func (t typeScript) notNull(s *openapi.Schema, depth int) []string {
	inner, isList := wrapped(s)
	switch enum := literals(s.Enum()); {
	case depth > maxNesting:
		return []string{"unknown"}
	case len(enum) > 0 && !slices.ContainsFunc(enum, func(v string) bool { return v[0] == '{' || v[0] == '[' }):
		return enum
	case inner != nil:
		members := t.union(inner, depth+1)
		text := strings.Join(members, " | ")
		if !isList {
			return []string{t.record + "<string, " + text + ">"}
		}
		return []string{pick(len(members) > 1, "("+text+")", text) + "[]"}
	case s.NumProperties() > 0:
		return []string{t.object}
	case s.IntOrString():
		return []string{"number", "string"}
	}
	switch s.Type() {
	case "string", "boolean":
		return []string{s.Type()}
	case "integer", "number":
		return []string{"number"}
	case "array":
		return []string{"unknown[]"}
	case "object":
		return []string{t.record + "<string, unknown>"}
	}
	return []string{"unknown"}
}
