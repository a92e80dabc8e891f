package refdoc

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/gosource"
)

// EnumValue is one value of an enum, with its meaning.
type EnumValue struct {
	Value       json.RawMessage `json:"value"`
	Description string          `json:"description,omitempty"`
}

// enumValues describes the values that a schema allows by their constants. Without an enum, any constant of the type is a value.
func enumValues(allowed []json.RawMessage, constants []gosource.Constant) (values []EnumValue) {
	for _, c := range constants {
		isIt := func(value json.RawMessage) bool { return bytes.Equal(value, c.Value) }
		if slices.ContainsFunc(allowed, isIt) || len(allowed) == 0 && !c.IsUntyped {
			values = append(values, EnumValue{c.Value, c.Doc})
		}
	}
	for _, value := range allowed {
		values = withValue(values, EnumValue{Value: value})
	}
	return values
}

// withValue adds a value unless the list has it.
func withValue(values []EnumValue, added EnumValue) []EnumValue {
	if slices.ContainsFunc(values, func(v EnumValue) bool { return bytes.Equal(v.Value, added.Value) }) {
		return values
	}
	return append(values, added)
}

// DescribeEnum finds in a description the list items and sentences that start with one of an enum's values.
func DescribeEnum(description string, allowed []json.RawMessage) (values []EnumValue) {
	var words []string
	for _, value := range allowed {
		var word string
		if json.Unmarshal(value, &word) == nil && word != "" {
			words = append(words, regexp.QuoteMeta(word))
		}
	}
	if len(words) == 0 || description == "" {
		return nil
	}
	// A value opens an item or a sentence. What follows it shows that it is being defined: a colon, a dash or a verb.
	opening, err := regexp.Compile(`(?m)(?:^\s*(?:[-*]\s+)?|[.;:,]\s+(?:[-*]\s+)?|\s[-*]\s+)(?:If (?:set to )?)?(["'` + "`" + `]*)(` + strings.Join(words, "|") +
		`)["'` + "`" + `]*( \([^()]*\))?(:\s+|\s+[-–]+\s+|\s+(?:means|indicates|will|is|causes|tells|specifies|uses|allows|[a-z]+s)\s)`)
	if err != nil {
		return nil // The enum is too large for a pattern.
	}
	matches := opening.FindAllStringSubmatchIndex(description, -1)
	for i, at := range matches {
		end := len(description)
		if i+1 < len(matches) {
			end = matches[i+1][0] + 1
		}
		text, _, _ := strings.Cut(description[at[8]:end], "\n\n")
		text = strings.TrimLeft(strings.TrimRight(strings.Join(strings.Fields(text), " "), ";,"), ":-– ")
		word := description[at[4]:at[5]]
		for _, value := range allowed {
			var own string
			if json.Unmarshal(value, &own) == nil && own == word && text != "" {
				values = withValue(values, EnumValue{value, text})
			}
		}
	}
	return values
}
