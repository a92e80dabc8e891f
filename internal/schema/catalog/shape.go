package catalog

import (
	"encoding/json"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// Shape is a field's type and what goes with it, as words: "[]@core.v1.Container required list:map keys:name".
//
// The type is []T, {}T (a map), @definition, or a JSON type with perhaps a format, like integer/int32.
// "any" stands for no type, and "intstr" for an integer or a string.
type Shape string

// Type is the first word.
func (s Shape) Type() string {
	expr, _, _ := strings.Cut(string(s), " ")
	return expr
}

// Required reports whether the OpenAPI file lists the field as required.
func (s Shape) Required() bool { return strings.HasPrefix(string(s[len(s.Type()):]), " required") }

// apply sets what the words after the type say.
func (s Shape) apply(d *openapi.SchemaData) {
	for word := range strings.FieldsSeq(string(s[len(s.Type()):])) {
		switch name, value, _ := strings.Cut(word, ":"); name {
		case "list":
			d.ListType = value
		case "keys":
			d.ListMapKeys = strings.Split(value, ",")
		case "map":
			d.MapType = value
		case "patch":
			d.PatchStrategy = value
		case "mergekey":
			d.PatchMergeKey = value
		case "unions":
			d.Rare = &openapi.Rare{}
			_ = json.Unmarshal([]byte(value), &d.Rare.Unions) // shapeOf wrote it.
		}
	}
}

// shapeOf spells a schema whose type is expr, leaving out what a reference inherits.
func shapeOf(d *openapi.SchemaData, expr string, required bool) string {
	inherited := &openapi.SchemaData{}
	if strings.HasPrefix(expr, "@") && d.Definition != nil {
		inherited = d.Definition.Data()
	}
	words := []string{expr}
	if required {
		words = append(words, "required")
	}
	add := func(name string, value func(*openapi.SchemaData) string) {
		if own := value(d); own != value(inherited) {
			words = append(words, name+":"+own)
		}
	}
	add("list", func(d *openapi.SchemaData) string { return d.ListType })
	add("keys", func(d *openapi.SchemaData) string { return strings.Join(d.ListMapKeys, ",") })
	add("map", func(d *openapi.SchemaData) string { return d.MapType })
	add("patch", func(d *openapi.SchemaData) string { return d.PatchStrategy })
	add("mergekey", func(d *openapi.SchemaData) string { return d.PatchMergeKey })
	add("unions", func(d *openapi.SchemaData) string {
		if d.Rare == nil || d.Rare.Unions == nil {
			return ""
		}
		encoded, _ := json.Marshal(d.Rare.Unions) // Only strings.
		return string(encoded)
	})
	return strings.Join(words, " ")
}
