// Package derive works out which constraints a CEL rule states, and tests constraints against the real rule.
package derive

import (
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubelore/kubelore/openapi"
)

// Rule is a real CEL rule at one place of a CRD.
type Rule struct {
	Text            string `json:"text"`
	OptionalOldSelf bool   `json:"optionalOldSelf,omitempty"`
	Message         string `json:"message,omitempty"`
	Place           string `json:"place"` // like HTTPRoute.spec.rules[]

	// Schema is the part of the place's schema that the rule can read.
	Schema v1.JSONSchemaProps `json:"schema"`
}

// Digest is the number by which the catalog knows the rule.
func (r Rule) Digest() uint32 {
	rare := openapi.Rare{Rules: []openapi.Rule{{Rule: r.Text, OptionalOldSelf: r.OptionalOldSelf}}}
	return rare.Digested().Rules[0].Rule
}

// RulesOf lists the rules in the schema of a kind.
func RulesOf(kind string, root v1.JSONSchemaProps) []Rule {
	text := v1.JSONSchemaProps{Type: "string"}
	root.Properties = maps.Clone(root.Properties)
	if root.Properties != nil { // A rule on a whole object can read these, whatever the schema says.
		root.Properties["apiVersion"], root.Properties["kind"] = text, text
		root.Properties["metadata"] = v1.JSONSchemaProps{
			Type: "object", Required: []string{"name"},
			Properties: map[string]v1.JSONSchemaProps{"name": text, "generateName": text},
		}
	}
	return rulesAt(kind, root)
}

func rulesAt(place string, s v1.JSONSchemaProps) (rules []Rule) {
	for _, r := range s.XValidations {
		rules = append(rules, Rule{
			Text: r.Rule, OptionalOldSelf: r.OptionalOldSelf != nil && *r.OptionalOldSelf, Message: r.Message,
			Place: place, Schema: readableBy(r.Rule, s),
		})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		rules = append(rules, rulesAt(place+"."+name, s.Properties[name])...)
	}
	if s.Items != nil && s.Items.Schema != nil {
		rules = append(rules, rulesAt(place+"[]", *s.Items.Schema)...)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		rules = append(rules, rulesAt(place+"[]", *s.AdditionalProperties.Schema)...)
	}
	return rules
}

// readableBy cuts a schema down to the properties that a rule names, so that generated objects vary where it matters.
func readableBy(rule string, s v1.JSONSchemaProps) v1.JSONSchemaProps {
	cut := v1.JSONSchemaProps{
		Type: s.Type, Format: s.Format, Enum: s.Enum, Pattern: s.Pattern, Minimum: s.Minimum,
		MinLength: s.MinLength, MaxLength: s.MaxLength, MinItems: s.MinItems, MaxItems: s.MaxItems,
		XIntOrString: s.XIntOrString, XPreserveUnknownFields: s.XPreserveUnknownFields,
		XListType: s.XListType, XListMapKeys: s.XListMapKeys,
	}
	if s.Items != nil && s.Items.Schema != nil {
		cut.Items = &v1.JSONSchemaPropsOrArray{Schema: new(readableBy(rule, *s.Items.Schema))}
		for _, key := range s.XListMapKeys {
			if cut.Items.Schema.Properties != nil {
				cut.Items.Schema.Properties[key] = readableBy(rule, s.Items.Schema.Properties[key])
			}
		}
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		cut.AdditionalProperties = &v1.JSONSchemaPropsOrBool{Allows: true, Schema: new(readableBy(rule, *s.AdditionalProperties.Schema))}
	}
	if len(s.Properties) == 0 {
		return cut
	}
	cut.Properties = map[string]v1.JSONSchemaProps{}
	names := slices.Sorted(maps.Keys(s.Properties))
	named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !mentions(rule, name) })
	if len(named) == 0 {
		named = names[:1] // A rule that compares whole objects needs something that can differ.
	}
	for _, name := range named {
		property := s.Properties[name]
		cut.Properties[name] = readableBy(rule, property)
		if slices.Contains(s.Required, name) || property.Default != nil {
			cut.Required = append(cut.Required, name)
		}
	}
	return cut
}

func mentions(rule, name string) bool {
	words := strings.FieldsFunc(rule, func(r rune) bool { return strings.ContainsRune(" \n\t.,()[]{}?:!=<>&|+-*/'\"", r) })
	return slices.ContainsFunc(words, func(word string) bool { return unescape(word) == name || word == name })
}

// unescape undoes the escaping by which CEL spells a property whose name is no identifier.
func unescape(name string) string {
	name = strings.NewReplacer("__dot__", ".", "__dash__", "-", "__slash__", "/", "__underscores__", "__").Replace(name)
	if word, ok := strings.CutPrefix(name, "__"); ok && strings.HasSuffix(word, "__") {
		return strings.TrimSuffix(word, "__")
	}
	return name
}
