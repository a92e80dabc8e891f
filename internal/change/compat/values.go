package compat

import (
	"math"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/internal/change/compat/pattern"
	"github.com/kubelore/kubelore/openapi"
)

const nothingNew = "It excludes nothing that was allowed."

// passesAll reports whether the old side allows few enough values to try, and all pass one keyword of the new side.
func passesAll(c diff.Change, keyword string) (passes, tried bool) {
	values, ok := domain.Finite(c.Place().Old)
	return ok && !slices.ContainsFunc(values, func(v any) bool { return domain.Breaks(c.Place().New, keyword, v) }), ok
}

func ofConstraint(c diff.Change) ruling {
	if c.After == "" || c.After == "false" {
		return compatible("")
	}
	before, after := c.Place().Old, c.Place().New
	switch c.Keyword {
	case "":
		// An enum, with or without null in it, refuses null.
		if passes, _ := passesAll(c, "enum"); passes && (c.Before != "" || !before.Nullable()) {
			return compatible("")
		}
		return tighter()
	case "allOf", "anyOf", "oneOf", "not":
		return ofCombinator(c)
	case "additionalProperties":
		if !keeps(c.OldKind, c.Steps, oldSide) && before.Values() == nil && c.OldKind.Custom() {
			return compatible("They were pruned before.")
		}
		return tighter()
	case "uniqueItems":
		if _, most := domain.Items(before); most < 2 || before.ListType() == "set" || before.ListType() == "map" {
			return compatible(nothingNew)
		}
		return tighter()
	}
	passes, tried := passesAll(c, c.Keyword)
	switch {
	case passes, !tried && implied(c):
		if c.Before != "" && c.Keyword != "pattern" {
			return compatible("")
		}
		return compatible(nothingNew)
	case c.Keyword == "pattern" && !tried:
		return suspect("No string was found that only the old pattern allows, and no proof that there is none.")
	case c.Keyword == "multipleOf" && !domain.Holds(after, "number") && domain.Step(after) == 1:
		return suspect("Servers disagree on a fractional multipleOf for an integer.")
	}
	return tighter()
}

// implied reports whether all that the old side says already satisfies the changed keyword.
func implied(c diff.Change) bool {
	before, after := c.Place().Old, c.Place().New
	b := after.Bounds()
	within := func(jsonType string, least, most int, minimum, maximum *int64) bool {
		if strings.HasPrefix(c.Keyword, "min") {
			return !domain.Holds(before, jsonType) || int64(least) >= *minimum
		}
		return !domain.Holds(before, jsonType) || most < pattern.Unbounded && int64(most) <= *maximum
	}
	switch low, high := domain.Range(before); c.Keyword {
	case "minimum":
		return !domain.Holds(before, "integer") || !domain.Breaks(after, c.Keyword, low)
	case "maximum":
		return !domain.Holds(before, "integer") || !domain.Breaks(after, c.Keyword, high)
	case "multipleOf":
		step := domain.Step(before)
		whole := domain.Holds(after, "number") || *b.MultipleOf == math.Trunc(*b.MultipleOf)
		return !domain.Holds(before, "integer") || step > 0 && whole && domain.Divides(*b.MultipleOf, step)
	case "minLength", "maxLength":
		least, most := domain.Lengths(before)
		return within("string", least, most, b.MinLength, b.MaxLength)
	case "minItems", "maxItems":
		least, most := domain.Items(before)
		return within("array", least, most, b.MinItems, b.MaxItems)
	case "minProperties", "maxProperties":
		least, most := domain.Entries(before, keeps(c.OldKind, c.Steps, oldSide) || len(c.Steps) == 1 || !c.OldKind.Custom())
		return within("object", least, most, b.MinProperties, b.MaxProperties)
	case "pattern":
		_, found, decided := pattern.Escape(before.Pattern(), after.Pattern())
		return !domain.Holds(before, "string") || decided && !found
	}
	return false
}

// ofCombinator knows that an anyOf may gain branches, and an allOf lose them.
func ofCombinator(c diff.Change) ruling {
	before, after := c.Place().Old, c.Place().New
	among := func(some, all []*openapi.Schema) bool {
		return len(some) > 0 && !slices.ContainsFunc(some, func(s *openapi.Schema) bool {
			return !slices.ContainsFunc(all, func(other *openapi.Schema) bool { return len(diff.Schemas(s, other)) == 0 })
		})
	}
	if c.Keyword == "anyOf" && (among(before.AnyOf(), after.AnyOf()) || among(before.OneOf(), after.AnyOf())) ||
		c.Keyword == "allOf" && among(after.AllOf(), before.AllOf()) {
		return compatible(nothingNew)
	}
	return suspect("No object was found that it turns away, and no proof that there is none.")
}

func ofType(c diff.Change) ruling {
	before, after := c.Place().Old, c.Place().New
	gained := c.After == "true"
	switch c.Keyword {
	case "type":
		return ofJSONType(c)
	case "format":
		return ofFormat(c)
	case "nullable":
		return ofNullable(c)
	case "x-kubernetes-preserve-unknown-fields":
		if gained || keeps(c.NewKind, c.Steps, newSide) || !domain.Holds(before, "object") && !domain.Holds(before, "array") || before.Values() != nil {
			return compatible("")
		}
		if after.Values() != nil {
			return suspect("Unknown fields are now the map's values, and must fit their schema.")
		}
		r := tighter()
		r.hurts = everyone()
		return r
	case "additionalProperties":
		switch {
		case gained && !keeps(c.OldKind, c.Steps, oldSide) && before.Type() == "object" && c.OldKind.Custom():
			return compatible("")
		case gained:
			return suspect("Any value was kept here before, and now it must fit the schema of the map's values.")
		case !keeps(c.NewKind, c.Steps, newSide):
		case hasDefaults(before.Values()) || after.Bounds().MaxProperties != nil || combines(after) || len(after.Enum()) > 0 || entangled(c):
			return suspect("Its entries are still kept, as unknown fields, but no longer defaulted, nor dropped when null.")
		default:
			return compatible("Its entries are still kept, as unknown fields.")
		}
		r := tighter()
		r.hurts = everyone()
		return r
	}
	return suspect("A server checks and prunes it differently.")
}

func ofJSONType(c diff.Change) ruling {
	before, after := c.Place().Old, c.Place().New
	passes, _ := passesAll(c, "type")
	lost := slices.ContainsFunc([]string{"object", "array", "string", "integer", "number", "boolean"}, func(t string) bool {
		step := domain.Step(before)
		whole := t == "number" && step > 0 && step == math.Trunc(step)
		return domain.Holds(before, t) && !domain.Holds(after, t) && !whole
	})
	switch {
	case lost && !passes:
		r := tighter()
		r.hurts = everyone()
		return r
	case ruled(c):
		return suspect("CEL rules now see a value of another type.")
	}
	return compatible("Every old value still fits; typed clients need the new type before they read new ones.")
}

// ruled reports whether a CEL rule looks at the place.
func ruled(c diff.Change) bool {
	return hasRules(c.Place().New) || mentioned(c)
}

func ofFormat(c diff.Change) ruling {
	before, after := c.Place().Old, c.Place().New
	low, high := domain.Range(before)
	retypes := func(format string) bool {
		return slices.Contains([]string{"byte", "date", "date-time", "duration"}, format)
	}
	switch format := after.Format(); {
	case (retypes(format) || retypes(before.Format())) && ruled(c):
		return suspect("CEL rules now see a value of another type.")
	case format == "" || format == "int64" || format == "double":
		return compatible("")
	case format == "int32" || format == "float":
		limit := map[string]float64{"int32": math.MaxInt32, "float": math.MaxFloat32}[format]
		if values, ok := domain.Finite(before); ok {
			low, high = 0, 0
			for _, v := range values {
				n, _ := v.(int64)
				low, high = min(low, float64(n)), max(high, float64(n))
			}
		}
		if !domain.Holds(before, "integer") || low >= -limit-1 && high <= limit {
			return compatible(nothingNew)
		}
		return suspect("Numbers that were allowed do not fit the new format.")
	case !domain.Holds(before, "string"), format == "password", !strfmt.Default.ContainsName(format) && !strings.HasPrefix(format, "k8s-"):
		return compatible("Servers do not check this format.")
	}
	return suspect("No string was found that the new format refuses, and no proof that there is none.")
}

func ofNullable(c diff.Change) ruling {
	after := c.Place().New
	switch {
	case c.After == "false":
		r := tighter()
		r.reason = "A null is no longer kept."
		return r
	case c.Place().Via == diff.Items && c.Place().Old.Default() == nil && c.Place().Old.Type() != "":
		return compatible("") // A null item was refused.
	case len(after.Enum()) > 0 || after.Default() != nil || combines(after) || entangled(c):
		return suspect("A null used to be dropped or defaulted, and now stays to be judged.")
	}
	return compatible("")
}

const pastFormat = "A bound does not fit the field's own type and format, so servers that check the format refuse every value."

// isPastFormat reports whether the change is what puts a bound out of the format's range.
func isPastFormat(c diff.Change) bool {
	after := c.Place().New
	return !boundPastFormat(c.Place().Old) &&
		(domain.PastFormat(after, c.Keyword) || c.Type == diff.DataType && boundPastFormat(after))
}

func boundPastFormat(s *openapi.Schema) bool {
	return domain.PastFormat(s, "minimum") || domain.PastFormat(s, "maximum") || domain.PastFormat(s, "multipleOf")
}
