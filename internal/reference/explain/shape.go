package explain

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/report"
)

// shape is what a schema says without help from its surroundings.
func shape(s *openapi.Schema) report.Field {
	f := report.Field{Type: typeName(s, 0), Format: s.Format(), Deprecated: s.Deprecated(), Enum: s.Enum(), Default: s.Default()}
	if f.Format == "quantity" {
		f.Format = ""
	}
	f.Constraints, f.Rules = limits(s), rules(s)
	if element := s.Element(); element != s {
		if f.Enum == nil {
			f.Enum = element.Enum()
		}
		for _, limit := range limits(element) {
			f.Constraints = append(f.Constraints, "each: "+limit)
		}
		for _, rule := range rules(element) {
			f.Rules = append(f.Rules, "each: "+rule)
		}
	}
	return f
}

func typeName(s *openapi.Schema, nesting int) string {
	const maxNesting = 8 // A definition can be a list of itself.
	switch {
	case s.Format() == "quantity":
		return "quantity"
	case s.IntOrString():
		return "integer or string"
	case s.Items() != nil && nesting < maxNesting:
		return "list of " + typeName(s.Items(), nesting+1)
	case s.Values() != nil && s.NumProperties() == 0 && nesting < maxNesting:
		return "map of " + typeName(s.Values(), nesting+1)
	case s.Name() != "" && s.NumProperties() > 0:
		return s.Name()[strings.LastIndexByte(s.Name(), '.')+1:]
	}
	return cmp.Or(s.Type(), "anything")
}

func limits(s *openapi.Schema) []string {
	var out []string
	add := func(when bool, text string) {
		if when {
			out = append(out, text)
		}
	}
	number := func(limit *float64, exclusive bool, inclusiveWords, exclusiveWords string) {
		if exclusive {
			inclusiveWords = exclusiveWords
		}
		if limit != nil {
			out = append(out, inclusiveWords+" "+strconv.FormatFloat(*limit, 'f', -1, 64))
		}
	}
	size := func(least, most *int64, noun string) {
		switch {
		case least != nil && most != nil:
			out = append(out, fmt.Sprintf("%s %d to %d", noun, *least, *most))
		case least != nil:
			out = append(out, fmt.Sprintf("%s at least %d", noun, *least))
		case most != nil:
			out = append(out, fmt.Sprintf("%s at most %d", noun, *most))
		}
	}
	b := s.Bounds()
	number(b.Minimum, b.ExclusiveMinimum, "at least", "above")
	number(b.Maximum, b.ExclusiveMaximum, "at most", "below")
	number(b.MultipleOf, false, "a multiple of", "")
	size(b.MinLength, b.MaxLength, "length")
	size(b.MinItems, b.MaxItems, "items")
	size(b.MinProperties, b.MaxProperties, "entries")
	add(s.Pattern() != "", "matches "+s.Pattern())
	add(b.UniqueItems || s.ListType() == "set", "no duplicates")
	add(s.ListType() == "map", "one item for each "+strings.Join(s.ListMapKeys(), " and "))
	add(s.Nullable(), "may be null")
	add(s.PreserveUnknownFields(), "keeps unknown fields")
	add(s.EmbeddedResource(), "a whole object, with apiVersion and kind")
	add(len(s.OneOf()) > 0, fmt.Sprintf("fits exactly one of %d alternatives", len(s.OneOf())))
	add(len(s.AnyOf()) > 0 && !s.IntOrString(), fmt.Sprintf("fits at least one of %d alternatives", len(s.AnyOf())))
	return out
}

func rules(s *openapi.Schema) []string {
	var out []string
	for _, r := range s.Rules() {
		text := strings.Join(strings.Fields(r.Rule), " ")
		if r.Message != "" {
			text += " (" + r.Message + ")"
		}
		out = append(out, text)
	}
	return out
}
