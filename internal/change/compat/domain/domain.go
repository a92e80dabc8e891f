// Package domain says which values one place in a schema allows, by its own keywords.
//
// Values are those of Kubernetes' unstructured objects: nil, bool, int64, float64, string, []any and map[string]any.
package domain

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"sync"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/internal/change/compat/pattern"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/openapi"
)

// Decode reads a default or an enum value.
func Decode(raw []byte) any {
	if len(raw) > 1 && raw[0] == '"' && !bytes.ContainsRune(raw, '\\') {
		return string(raw[1 : len(raw)-1])
	}
	var value any
	_ = json.Unmarshal(raw, &value) // The model holds only JSON.
	return value
}

// Enum lists the values of the schema's enum.
func Enum(s *openapi.Schema) []any {
	var values []any
	for _, raw := range s.Enum() {
		values = append(values, Decode(raw))
	}
	return values
}

// Holds reports whether the schema allows values of a JSON type. A number may be an integer.
func Holds(s *openapi.Schema, jsonType string) bool {
	if s.IntOrString() {
		return jsonType == "integer" || jsonType == "string"
	}
	return s.Type() == "" || s.Type() == jsonType || s.Type() == "number" && jsonType == "integer"
}

// Admits reports whether a value passes the type, enum, bounds and pattern of s. It does not look inside the value.
func Admits(s *openapi.Schema, value any) bool {
	return fits(s, value) && !Breaks(s, "enum", value)
}

// fits is Admits without the enum.
func fits(s *openapi.Schema, value any) bool {
	b := s.Bounds()
	return !slices.ContainsFunc([]string{
		"type", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "pattern",
		"minItems", "maxItems", "minProperties", "maxProperties",
	}, func(keyword string) bool { return breaks(s, b, keyword, value) })
}

// Breaks reports whether a value fails one of those keywords of s.
func Breaks(s *openapi.Schema, keyword string, value any) bool {
	if keyword == "enum" {
		return !inEnum(s, value)
	}
	return breaks(s, s.Bounds(), keyword, value)
}

// longEnums has a set of the values of each enum that is too long to search for every value.
var longEnums sync.Map // of map[any]bool by *openapi.Schema

func inEnum(s *openapi.Schema, value any) bool {
	const short = 32
	listed := s.Data().Enum
	switch value.(type) {
	case string, int64:
		if len(listed) > short {
			return enumSet(s)[value]
		}
	}
	return len(listed) == 0 || slices.ContainsFunc(listed, func(raw string) bool { return sameValue(Decode([]byte(raw)), value) })
}

func enumSet(s *openapi.Schema) map[any]bool {
	if known, ok := longEnums.Load(s); ok {
		return known.(map[any]bool)
	}
	set := map[any]bool{}
	for _, value := range Enum(s) {
		switch value.(type) {
		case string, int64:
			set[value] = true
		}
	}
	longEnums.Store(s, set)
	return set
}

// sameValue compares as servers do: against a whole number of an enum, they cut a number's fraction off.
func sameValue(listed, value any) bool {
	whole, isWhole := listed.(int64)
	if fraction, ok := value.(float64); ok && isWhole {
		return math.Trunc(fraction) == float64(whole)
	}
	return reflect.DeepEqual(listed, value)
}

// fractions stand for the numbers that pass as the whole ones of an enum.
func fractions(enum []any) (values []any) {
	for _, listed := range enum {
		n, _ := listed.(int64)
		for _, offset := range []float64{0.5, -0.5, 1 - 1e-6, 1e-6 - 1, 1e-6, -1e-6} {
			if near := float64(n) + offset; sameValue(listed, near) {
				values = append(values, near)
			}
		}
	}
	return values
}

func breaks(s *openapi.Schema, b openapi.Bounds, keyword string, value any) bool {
	size := func(n int, jsonType, unit string, least, most *int64) bool {
		return keyword == "type" && !Holds(s, jsonType) ||
			keyword == "min"+unit && least != nil && int64(n) < *least || keyword == "max"+unit && most != nil && int64(n) > *most
	}
	switch v := value.(type) {
	case bool:
		return keyword == "type" && !Holds(s, "boolean")
	case int64:
		return keyword == "type" && !Holds(s, "integer") || breaksNumber(b, keyword, float64(v))
	case float64:
		return keyword == "type" && !Holds(s, "number") || breaksNumber(b, keyword, v)
	case string:
		return keyword == "pattern" && !custom.Matches(s.Pattern(), v) || size(utf8.RuneCountInString(v), "string", "Length", b.MinLength, b.MaxLength)
	case []any:
		return size(len(v), "array", "Items", b.MinItems, b.MaxItems)
	case map[string]any:
		return size(len(v), "object", "Properties", b.MinProperties, b.MaxProperties)
	}
	return keyword == "type" && !s.Nullable()
}

func breaksNumber(b openapi.Bounds, keyword string, n float64) bool {
	switch keyword {
	case "minimum":
		return b.Minimum != nil && (n < *b.Minimum || n == *b.Minimum && b.ExclusiveMinimum)
	case "maximum":
		return b.Maximum != nil && (n > *b.Maximum || n == *b.Maximum && b.ExclusiveMaximum)
	case "multipleOf":
		return b.MultipleOf != nil && !Divides(*b.MultipleOf, n)
	}
	return false
}

// PastFormat reports whether the number that a keyword gives is itself no value of the schema's format.
func PastFormat(s *openapi.Schema, keyword string) bool {
	b := s.Bounds()
	bound := map[string]*float64{"minimum": b.Minimum, "maximum": b.Maximum, "multipleOf": b.MultipleOf}[keyword]
	switch {
	case bound == nil:
		return false
	case s.Type() == "integer" && s.Format() == "int32":
		return *bound < math.MinInt32 || *bound > math.MaxInt32
	case s.Type() == "number" && s.Format() == "float":
		return math.Abs(*bound) > math.MaxFloat32
	}
	return false
}

// Divides reports whether n is a whole multiple of factor.
func Divides(factor, n float64) bool {
	return factor > 0 && math.Abs(n/factor-math.Round(n/factor)) < 1e-9
}

// Finite lists every value that the schema allows apart from null, if they are few.
func Finite(s *openapi.Schema) (values []any, ok bool) {
	const few = 256
	switch low, high := Range(s); {
	case len(s.Enum()) > 0:
		values = Enum(s)
		if s.Type() == "number" {
			values = append(values, fractions(values)...)
		}
	case s.Type() == "boolean":
		values = []any{false, true}
	case s.Type() == "integer" && high-low < few && math.Abs(low) < 1<<53:
		for n := int64(low); n <= int64(high); n++ {
			values = append(values, n)
		}
	default:
		return nil, false
	}
	return slices.DeleteFunc(values, func(v any) bool { return v == nil || !fits(s, v) }), true
}

// Range is the least and the greatest number that the schema allows, or an infinity.
func Range(s *openapi.Schema) (low, high float64) {
	b := s.Bounds()
	low, high = math.Inf(-1), math.Inf(1)
	if b.Minimum != nil {
		low = *b.Minimum
		if b.ExclusiveMinimum {
			low = math.Nextafter(low, math.Inf(1))
		}
	}
	if b.Maximum != nil {
		high = *b.Maximum
		if b.ExclusiveMaximum {
			high = math.Nextafter(high, math.Inf(-1))
		}
	}
	if s.Type() == "integer" && s.Format() == "int32" {
		low, high = max(low, math.MinInt32), min(high, math.MaxInt32)
	}
	step := Step(s)
	if step == 0 || step != math.Trunc(step) {
		return low, high
	}
	low, high = math.Ceil(low), math.Floor(high)
	return math.Ceil(low/step) * step, math.Floor(high/step) * step
}

// Step is what every number of the schema is a multiple of, or 0.
func Step(s *openapi.Schema) float64 {
	factor := s.Bounds().MultipleOf
	switch whole := !Holds(s, "number"); {
	case factor != nil && *factor > 0 && (!whole || *factor == math.Trunc(*factor)):
		return *factor
	case whole:
		return 1
	}
	return 0
}

// Lengths bounds the characters of the schema's strings.
func Lengths(s *openapi.Schema) (least, most int) {
	least, most = pattern.Lengths(s.Pattern())
	return within(least, most, s.Bounds().MinLength, s.Bounds().MaxLength)
}

// Items bounds the items of the schema's lists.
func Items(s *openapi.Schema) (least, most int) {
	most = pattern.Unbounded
	if items := s.Items(); items != nil && s.ListType() == "set" && !items.Nullable() {
		if values, ok := Finite(items); ok {
			most = len(values)
		}
	}
	return within(0, most, s.Bounds().MinItems, s.Bounds().MaxItems)
}

// Entries bounds the keys of the schema's objects once they are defaulted. Open says that undeclared keys are kept.
func Entries(s *openapi.Schema, open bool) (least, most int) {
	present := map[string]bool{}
	for _, name := range s.Required() {
		present[name] = true
	}
	for name, child := range s.Properties() {
		if child.Default() != nil {
			present[name] = true
		}
	}
	most = s.NumProperties()
	if open || s.Values() != nil || s.EmbeddedResource() {
		most = pattern.Unbounded
	}
	return within(len(present), most, s.Bounds().MinProperties, s.Bounds().MaxProperties)
}

func within(least, most int, minimum, maximum *int64) (int, int) {
	if minimum != nil {
		least = max(least, int(min(*minimum, pattern.Unbounded)))
	}
	if maximum != nil {
		most = min(most, int(min(*maximum, pattern.Unbounded)))
	}
	return least, most
}
