package diff

import (
	"cmp"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// anyOf leaves out the two branches with which a CRD may spell int-or-string a second time.
func anyOf(s *openapi.Schema) string {
	text := alternatives(s.AnyOf())
	if s.IntOrString() && text == "[{type: integer}, {type: string}]" {
		return ""
	}
	return text
}

// alternatives spells the branches of a combinator. Their order means nothing, so they are sorted.
func alternatives(branches []*openapi.Schema) string {
	var spelt []string
	for _, s := range branches {
		spelt = append(spelt, spell(s))
	}
	return bracket(spelt)
}

func bracket(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + sortedList(items) + "]"
}

// spell writes on one line all that a schema demands of a value, so that equal demands are equal text.
func spell(s *openapi.Schema) string {
	if s == nil {
		return ""
	}
	var parts []string
	put := func(keyword, value string) {
		if value != "" {
			parts = append(parts, keyword+": "+value)
		}
	}
	set := func(keyword string, on bool) {
		if on {
			put(keyword, "true")
		}
	}
	if s.Name() != "" {
		return "{$ref: " + s.Name() + "}"
	}
	d := s.Data()
	r := cmp.Or(d.Rare, &openapi.Rare{})
	put("type", d.Type)
	put("format", d.Format)
	put("required", bracket(d.Required))
	put("enum", bracket(d.Enum))
	put("pattern", r.Pattern)
	put("minimum", bound(r.Minimum, r.ExclusiveMinimum))
	put("maximum", bound(r.Maximum, r.ExclusiveMaximum))
	put("multipleOf", bound(r.MultipleOf, false))
	put("minLength", count(r.MinLength))
	put("maxLength", count(r.MaxLength))
	put("minItems", count(r.MinItems))
	put("maxItems", count(r.MaxItems))
	put("minProperties", count(r.MinProperties))
	put("maxProperties", count(r.MaxProperties))
	set("uniqueItems", r.UniqueItems)
	set("nullable", r.Nullable)
	set("closed", r.Closed)
	put("items", spell(s.Items()))
	put("additionalProperties", spell(s.Values()))
	var properties, rules []string
	for name, child := range s.Properties() {
		properties = append(properties, name+": "+spell(child))
	}
	if len(properties) > 0 {
		put("properties", "{"+strings.Join(properties, ", ")+"}")
	}
	for _, rule := range r.Rules {
		rules = append(rules, oneLine(rule.Rule))
	}
	put("rules", bracket(rules))
	put("allOf", alternatives(s.AllOf()))
	put("anyOf", alternatives(s.AnyOf()))
	put("oneOf", alternatives(s.OneOf()))
	put("not", spell(s.Not()))
	return "{" + strings.Join(parts, ", ") + "}"
}
