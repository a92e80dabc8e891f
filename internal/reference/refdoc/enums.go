package refdoc

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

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

// itemEnd is the last character of a paragraph, of a list item, or of a sentence after which a line starts at the margin.
var itemEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`.\n\n|.\n\s*[-*] |\.\n[A-Z]`) })

// The ways in which a description starts to say what a value means. VALUE stands for any of the values, with or without quotes.
const (
	sentenceStart = `(?m)(?:^\s*(?:[-*]\s+)?|[.;:]\s+(?:[-*]\s+)?|\s[-*]\s+)`
	asAnItem      = sentenceStart + `VALUE(?: \([^()]*\))?(?::\s+|\s+[-–]+\s+|\s+((?:will|[a-z]+s)\s))` // Never: …, or Never means …
	asACondition  = sentenceStart + `(?:If|When) (?:set to )?VALUE,\s+()`
	inParentheses = `\sVALUE \(([^()]+)\)`
)

// DescribeEnum finds in a description what it says of each of an enum's values.
func DescribeEnum(description string, allowed []json.RawMessage) (values []EnumValue) {
	byWord, words := map[string]json.RawMessage{}, []string{}
	for _, value := range allowed {
		var word string
		if json.Unmarshal(value, &word) == nil && word != "" && strings.Contains(description, word) {
			byWord[word], words = value, append(words, regexp.QuoteMeta(word))
		}
	}
	for _, form := range []string{asAnItem, asACondition, inParentheses} {
		pattern, err := regexp.Compile(strings.Replace(form, "VALUE", "[\"'`]*("+strings.Join(words, "|")+")[\"'`]*", 1))
		if err != nil || len(words) == 0 {
			return nil // An enum may be too large for a pattern.
		}
		matches := pattern.FindAllStringSubmatchIndex(description, -1)
		for i, at := range matches {
			start, end := at[1], len(description)
			if at[4] >= 0 {
				start = at[4]
			}
			if form == inParentheses {
				end = at[5]
			} else if i+1 < len(matches) {
				end = matches[i+1][0] + 1
			}
			if text := meaning(description[start:end], form == asACondition); text != "" {
				values = withValue(values, EnumValue{byWord[description[at[2]:at[3]]], text})
			}
		}
	}
	return values
}

// meaning is a text up to the end of its item, or of its first sentence, on one line. To be the default is no meaning.
func meaning(text string, isOneSentence bool) string {
	if stop := itemEnd().FindStringIndex(text); stop != nil {
		text = text[:stop[0]+1]
	}
	text = strings.TrimRight(strings.Join(strings.Fields(text), " "), ";,")
	if isOneSentence {
		return Summary(text)
	}
	if strings.HasPrefix(text, "default") || strings.HasPrefix(text, "is the default") {
		return ""
	}
	return text
}
