package diff

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/openapi"
)

// keywords compares what two schemas say of their own place.
func (l *list) keywords(before, after *openapi.Schema, builtIn bool) {
	b, a := before.Data(), after.Data()
	if b.Digest != a.Digest {
		l.add(Description, "", b.Description, a.Description, "description changed")
	}
	l.flag(Deprecated, "", b.Deprecated, a.Deprecated, "now deprecated", "no longer deprecated")
	if b.Type != a.Type || b.IntOrString != a.IntOrString {
		l.value(DataType, "type", typeName(before), typeName(after))
		if retyped(before, after) {
			return
		}
	}
	l.value(DataType, "format", b.Format, a.Format)
	if b.Type == a.Type {
		l.flag(DataType, "items", b.Items != nil, a.Items != nil, "items now have a schema", "items no longer have a schema")
	}
	l.flag(DataType, "additionalProperties", b.Values != nil, a.Values != nil, "now a map, with any keys", "no longer a map with any keys")
	l.value(Required, "required", undeclared(before, after), undeclared(after, before))
	// Enums come and go in the official files with the way each was generated, which is not history.
	if !builtIn || len(b.Enum) > 0 && len(a.Enum) > 0 {
		l.enum(b.Enum, a.Enum)
	}
	l.value(Merge, "x-kubernetes-list-type", b.ListType, a.ListType)
	if b.ListType == a.ListType && !slices.Equal(b.ListMapKeys, a.ListMapKeys) {
		l.value(Merge, "x-kubernetes-list-map-keys", sortedList(b.ListMapKeys), sortedList(a.ListMapKeys))
	}
	l.value(Merge, "x-kubernetes-map-type", b.MapType, a.MapType)
	l.value(Merge, "x-kubernetes-patch-strategy", b.PatchStrategy, a.PatchStrategy)
	l.value(Merge, "x-kubernetes-patch-merge-key", b.PatchMergeKey, a.PatchMergeKey)
	if b.Rare != nil || a.Rare != nil {
		l.rare(cmp.Or(b.Rare, &openapi.Rare{}), cmp.Or(a.Rare, &openapi.Rare{}), builtIn)
		l.value(Constraint, "allOf", alternatives(before.AllOf()), alternatives(after.AllOf()))
		l.value(Constraint, "anyOf", anyOf(before), anyOf(after))
		l.value(Constraint, "oneOf", alternatives(before.OneOf()), alternatives(after.OneOf()))
		l.value(Constraint, "not", spell(before.Not()), spell(after.Not()))
	}
}

func (l *list) rare(b, a *openapi.Rare, builtIn bool) {
	l.flag(Deprecated, Unread, b.Unread, a.Unread, "no longer read by any template", "now read by a template")
	l.flag(DataType, "nullable", b.Nullable, a.Nullable, "now nullable", "no longer nullable")
	l.flag(DataType, "x-kubernetes-preserve-unknown-fields", b.PreserveUnknownFields, a.PreserveUnknownFields,
		"unknown fields are now kept", "unknown fields are no longer kept")
	l.flag(DataType, "x-kubernetes-embedded-resource", b.EmbeddedResource, a.EmbeddedResource,
		"now an embedded resource", "no longer an embedded resource")
	l.flag(Constraint, "additionalProperties", b.Closed, a.Closed, "unknown fields are now refused", "unknown fields are no longer refused")
	// Of the official files only those in OpenAPI 3 have defaults.
	if !builtIn || b.Default != "" && a.Default != "" {
		l.value(Default, "default", b.Default, a.Default)
	}
	l.value(Constraint, "minimum", bound(b.Minimum, b.ExclusiveMinimum), bound(a.Minimum, a.ExclusiveMinimum))
	l.value(Constraint, "maximum", bound(b.Maximum, b.ExclusiveMaximum), bound(a.Maximum, a.ExclusiveMaximum))
	l.value(Constraint, "multipleOf", bound(b.MultipleOf, false), bound(a.MultipleOf, false))
	l.value(Constraint, "minLength", count(b.MinLength), count(a.MinLength))
	l.value(Constraint, "maxLength", count(b.MaxLength), count(a.MaxLength))
	l.value(Constraint, "minItems", count(b.MinItems), count(a.MinItems))
	l.value(Constraint, "maxItems", count(b.MaxItems), count(a.MaxItems))
	l.value(Constraint, "minProperties", count(b.MinProperties), count(a.MinProperties))
	l.value(Constraint, "maxProperties", count(b.MaxProperties), count(a.MaxProperties))
	l.value(Constraint, "pattern", b.Pattern, a.Pattern)
	l.flag(Constraint, "uniqueItems", b.UniqueItems, a.UniqueItems, "items must now be unique", "items need no longer be unique")
	hasText := b.Digests == nil && a.Digests == nil
	if hasText {
		l.rules(b.Rules, a.Rules)
	} else {
		l.ruleDigests(b.Digested(), a.Digested())
	}
	l.opaque(Merge, "x-kubernetes-unions", unions(b.Unions), unions(a.Unions))
	if hasText {
		l.opaque(Annotation, "title", b.Title, a.Title)
		l.opaque(Annotation, "example", b.Example, a.Example)
	} else {
		l.digest("title", b.Digested().Title, a.Digested().Title)
		l.digest("example", b.Digested().Example, a.Digested().Example)
	}
	l.opaque(Annotation, "externalDocs", b.ExternalDocs, a.ExternalDocs)
}

func typeName(s *openapi.Schema) string {
	if s.IntOrString() {
		return "int-or-string"
	}
	return cmp.Or(s.Type(), "any")
}

// undeclared lists what s requires although neither side declares it as a property.
func undeclared(s, other *openapi.Schema) string {
	var names []string
	for _, name := range s.Data().Required {
		if s.Property(name) == nil && (other.Property(name) == nil || !other.Requires(name)) {
			names = append(names, name)
		}
	}
	return sortedList(names)
}

func (l *list) enum(before, after []string) {
	lost, gained := without(before, after), without(after, before)
	var message string
	switch {
	case len(lost)+len(gained) == 0:
		return
	case len(before) == 0:
		message = "now limited to " + strings.Join(after, ", ")
	case len(after) == 0:
		message = "no longer limited to " + strings.Join(before, ", ")
	case len(lost) == 0:
		message = "enum gained " + strings.Join(gained, ", ")
	case len(gained) == 0:
		message = "enum lost " + strings.Join(lost, ", ")
	default:
		message = "enum lost " + strings.Join(lost, ", ") + " and gained " + strings.Join(gained, ", ")
	}
	l.add(Enum, "", jsonList(before), jsonList(after), message)
}

func jsonList(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return "[" + strings.Join(values, ",") + "]"
}

// rules pairs CEL rules by their text, and those left over by their message, or else by their text without its constants.
func (l *list) rules(before, after []openapi.Rule) {
	const keyword = "x-kubernetes-validations"
	gone := slices.Clone(before)
	take := func(matches func(openapi.Rule) bool) (rule openapi.Rule, found bool) {
		i := slices.IndexFunc(gone, matches)
		if i >= 0 {
			rule = gone[i]
			gone = slices.Delete(gone, i, i+1)
		}
		return rule, i >= 0
	}
	var unmatched, fresh []openapi.Rule
	for _, r := range after {
		if _, found := take(func(old openapi.Rule) bool { return old == r }); !found {
			unmatched = append(unmatched, r)
		}
	}
	for _, r := range unmatched {
		if _, found := take(func(old openapi.Rule) bool { return old.Rule == r.Rule && old.OptionalOldSelf == r.OptionalOldSelf }); found {
			l.add(Annotation, keyword, r.Rule, r.Rule, "the message of a rule changed: "+oneLine(r.Rule))
		} else {
			fresh = append(fresh, r)
		}
	}
	forms, reworked := map[string]string{}, map[string]bool{}
	for _, r := range gone {
		forms[r.Rule] = withoutConstants(r.Rule)
	}
	for _, r := range fresh {
		reworked[r.Message] = r.Message != ""
	}
	for _, r := range fresh {
		old, found := take(func(old openapi.Rule) bool { return old.Message == r.Message && r.Message != "" })
		if !found {
			form := withoutConstants(r.Rule)
			old, found = take(func(old openapi.Rule) bool { return forms[old.Rule] == form && !reworked[old.Message] })
		}
		if found {
			l.add(Rule, keyword, old.Rule, r.Rule, "rule changed to: "+oneLine(r.Rule))
		} else {
			l.add(Rule, keyword, "", r.Rule, "new rule: "+oneLine(r.Rule))
		}
	}
	for _, r := range gone {
		l.add(Rule, keyword, r.Rule, "", "rule dropped: "+oneLine(r.Rule))
	}
}

// constants matches a CEL string or number, with the comma that may follow it in a list.
var constants = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b\d+\b),?|\s+`)
})

func withoutConstants(rule string) string { return constants().ReplaceAllString(rule, "") }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func bound(limit *float64, exclusive bool) string {
	if limit == nil {
		return ""
	}
	text := strconv.FormatFloat(*limit, 'f', -1, 64)
	if exclusive {
		text += " (exclusive)"
	}
	return text
}

func count(limit *int64) string {
	if limit == nil {
		return ""
	}
	return strconv.FormatInt(*limit, 10)
}

func unions(all []openapi.Union) string {
	if len(all) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(all) // Strings always encode.
	return string(encoded)
}
