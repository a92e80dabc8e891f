package custom

import (
	"context"
	"math"
	"reflect"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/kubelore/kubelore/finding"
)

// FaultsIn is ValidateIn for a caller that has no use for the stored object.
//
// An operator's resource is judged by many CRDs, and most take it. So it is first held to the common keywords in a quick walk, which
// can only say yes. Any fault, and anything whose edges differ by release, is left to the library. A differential test holds the two together.
func (d *Definition) FaultsIn(ctx context.Context, versionName string, obj map[string]any, in finding.Releases) (Outcome, error) {
	v, err := d.version(versionName)
	if err != nil || v.plainlyTakes(obj) {
		return Outcome{}, err
	}
	return d.ValidateIn(ctx, versionName, obj, in)
}

type structural = structuralschema.Structural

func (v *version) plainlyTakes(obj map[string]any) bool {
	root := v.structural
	if root == nil || v.rules != nil || root.Type != "object" {
		return false
	}
	// The server rewrites the metadata and may drop the status before it validates.
	if metadata, ok := root.Properties["metadata"]; ok && (len(metadata.Properties) > 0 || len(keywordsOf(&metadata).Required) > 0 ||
		metadata.AdditionalProperties != nil || metadata.Default.Object != nil) {
		return false
	}
	if v.subresources != nil && (v.subresources.Scale != nil || slices.Contains(keywordsOf(root).Required, "status")) {
		return false
	}
	return plainWalk{root, v.prunes}.takes(root, obj)
}

type plainWalk struct {
	root   *structural
	prunes bool
}

var (
	noKeywords  structuralschema.ValueValidation
	intOrString = []structuralschema.NestedValueValidation{
		{ForbiddenGenerics: structuralschema.Generic{Type: "integer"}}, {ForbiddenGenerics: structuralschema.Generic{Type: "string"}},
	}
)

func keywordsOf(s *structural) *structuralschema.ValueValidation {
	if s.ValueValidation == nil {
		return &noKeywords
	}
	return s.ValueValidation
}

// isPlain reports whether the walk knows all that a place says.
func isPlain(s *structural) bool {
	k := keywordsOf(s)
	return !s.XEmbeddedResource && k.Not == nil && len(k.AllOf)+len(k.OneOf) == 0 && k.MultipleOf == nil && !k.UniqueItems &&
		k.MinProperties == nil && k.MaxProperties == nil &&
		(k.Format == "" || s.Type == "integer" && (k.Format == "int32" || k.Format == "int64")) &&
		(len(k.AnyOf) == 0 || s.XIntOrString && reflect.DeepEqual(k.AnyOf, intOrString))
}

func (w plainWalk) takes(s *structural, value any) bool {
	k := keywordsOf(s)
	text, isText := value.(string)
	listed := func(choice structuralschema.JSON) bool { return isText && choice.Object == text }
	if !isPlain(s) || len(k.Enum) > 0 && !slices.ContainsFunc(k.Enum, listed) {
		return false
	}
	is := func(name string) bool {
		if s.XIntOrString {
			return name == "integer" || name == "string"
		}
		return s.Type == name || s.Type == "" && s.XPreserveUnknownFields
	}
	switch value := value.(type) {
	case bool:
		return is("boolean")
	case int64:
		return is("integer") && takesNumber(k, float64(value))
	case string:
		return is("string") && isBetween(k.MinLength, utf8.RuneCountInString(value), k.MaxLength) && Matches(k.Pattern, value)
	case []any:
		return s.Type == "array" && s.Items != nil && plainlyDistinct(s, value) && isBetween(k.MinItems, len(value), k.MaxItems) &&
			!slices.ContainsFunc(value, func(item any) bool { return !w.takes(s.Items, item) })
	case map[string]any:
		return is("object") && w.takesFields(s, value)
	}
	return false
}

func (w plainWalk) takesFields(s *structural, fields map[string]any) bool {
	for _, name := range keywordsOf(s).Required {
		if fields[name] == nil && s.Properties[name].Default.Object == nil {
			return false
		}
	}
	for name, value := range fields {
		if !w.takesField(s, name, value) {
			return false
		}
	}
	for name := range s.Properties {
		if filled := s.Properties[name].Default.Object; filled != nil && fields[name] == nil && !w.takesField(s, name, filled) {
			return false
		}
	}
	return true
}

func (w plainWalk) takesField(s *structural, name string, value any) bool {
	property, declared := s.Properties[name]
	standard := s == w.root && (name == "apiVersion" || name == "kind" || name == "metadata")
	switch {
	case declared && standard && name == "metadata":
		return plainWalk{w.root, false}.takes(&property, value)
	case declared:
		return w.takes(&property, value)
	case s.AdditionalProperties != nil:
		return !standard && s.AdditionalProperties.Structural != nil && w.takes(s.AdditionalProperties.Structural, value)
	}
	return standard || s.XPreserveUnknownFields || !w.prunes
}

// plainlyDistinct tells the items of a set apart if they are text, and those of a keyed list by the text of their first key.
func plainlyDistinct(s *structural, items []any) bool {
	if len(items) == 0 || s.XListType == nil || *s.XListType == "atomic" {
		return true
	}
	seen := map[string]bool{}
	for _, item := range items {
		if *s.XListType == "map" {
			fields, _ := item.(map[string]any)
			if fields == nil || len(s.XListMapKeys) == 0 {
				return false
			}
			item = fields[s.XListMapKeys[0]]
		}
		text, isText := item.(string)
		if len(items) > 1 && (!isText || seen[text]) {
			return false
		}
		seen[text] = true
	}
	return true
}

// takesNumber keeps to what fits any format of an integer, and strictly within a bound that is exclusive.
func takesNumber(k *structuralschema.ValueValidation, n float64) bool {
	small := func(n float64) bool { return math.Abs(n) <= math.MaxInt32 && n == math.Trunc(n) }
	return small(n) &&
		(k.Minimum == nil || small(*k.Minimum) && (n > *k.Minimum || n == *k.Minimum && !k.ExclusiveMinimum)) &&
		(k.Maximum == nil || small(*k.Maximum) && (n < *k.Maximum || n == *k.Maximum && !k.ExclusiveMaximum))
}

func isBetween(least *int64, n int, most *int64) bool {
	return (least == nil || int64(n) >= *least) && (most == nil || int64(n) <= *most)
}

var patterns sync.Map // of *regexp.Regexp, which is nil for one that does not compile

// Matches reports whether a text fits the pattern of a schema. None fits one that does not compile.
func Matches(pattern, text string) bool {
	if pattern == "" {
		return true
	}
	known, ok := patterns.Load(pattern)
	if !ok {
		compiled, _ := regexp.Compile(pattern) // The library says what is wrong with it.
		known, _ = patterns.LoadOrStore(pattern, compiled)
	}
	compiled := known.(*regexp.Regexp)
	return compiled != nil && compiled.MatchString(text)
}
