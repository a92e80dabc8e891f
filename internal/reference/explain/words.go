package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/report"
)

// fieldOf puts the view of a field into explain's words.
func fieldOf(s *openapi.Schema, view *refdoc.Field) report.Field {
	f := report.Field{
		Name: view.Name, Type: refdoc.TypeInWords(s), Required: view.Required, Deprecated: view.Deprecated,
		Description: view.Description, WordingFrom: view.From, Enum: view.Enum, Default: view.Default,
		Constraints: limits(s, &view.Constraints), Rules: rules(&view.Constraints),
	}
	if view.Format != "quantity" {
		f.Format = view.Format
	}
	if element := s.Element(); element != s {
		each := view.OfElement(s)
		if f.Enum == nil {
			f.Enum = each.Enum
		}
		for _, limit := range limits(element, each) {
			f.Constraints = append(f.Constraints, "each: "+limit)
		}
		for _, rule := range rules(each) {
			f.Rules = append(f.Rules, "each: "+rule)
		}
	}
	for _, v := range refdoc.DescribeEnum(f.Description, f.Enum) {
		f.EnumValues = append(f.EnumValues, report.EnumValue(v))
	}
	return f
}

func limits(s *openapi.Schema, c *refdoc.Constraints) []string {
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
	number(c.Minimum, c.ExclusiveMinimum, "at least", "above")
	number(c.Maximum, c.ExclusiveMaximum, "at most", "below")
	number(c.MultipleOf, false, "a multiple of", "")
	size(c.MinLength, c.MaxLength, "length")
	size(c.MinItems, c.MaxItems, "items")
	size(c.MinProperties, c.MaxProperties, "entries")
	add(c.Pattern != "", "matches "+c.Pattern)
	add(c.UniqueItems, "no duplicates")
	add(s.ListType() == "map", "one item for each "+strings.Join(c.ListMapKeys, " and "))
	add(c.Nullable, "may be null")
	add(s.PreserveUnknownFields(), "keeps unknown fields")
	add(c.Embedded, "a whole object, with apiVersion and kind")
	for _, fact := range c.Alternatives() {
		out = append(out, strings.ToLower(fact.Label[:1])+fact.Label[1:]+": "+strings.Join(fact.Values, ", "))
	}
	return out
}

func rules(c *refdoc.Constraints) []string {
	var out []string
	for _, r := range c.Rules {
		text := strings.Join(strings.Fields(r.Rule), " ")
		if r.Message != "" {
			text += " (" + r.Message + ")"
		}
		out = append(out, text)
	}
	return append(out, c.Stated...)
}
