package openapi

import (
	"slices"
	"strings"
)

// saysDeprecated looks for the word where it is about the field itself: opening a sentence, or in "this field is deprecated".
func saysDeprecated(text string) bool {
	if !strings.Contains(text, "eprecated") && !strings.Contains(text, "EPRECATED") {
		return false
	}
	// In brackets it counts only at the very start. Further on it is about one of the field's values.
	text = strings.TrimLeft(strings.ToLower(text), " [(")
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == '\n' }) {
		sentence = strings.TrimLeft(sentence, " \t+")
		if rest, ok := strings.CutPrefix(sentence, "deprecated"); ok && (rest == "" || strings.ContainsAny(rest[:1], " :,;)]-")) {
			// A field that is itself named deprecated opens its description with its name and a verb.
			verb, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ")
			if !slices.Contains([]string{"is", "indicates", "marks", "specifies", "defines", "denotes", "says"}, verb) {
				return true
			}
		}
		for _, phrase := range []string{"this field is deprecated", "this field has been deprecated", "this api is deprecated", " deprecated: "} {
			if strings.Contains(sentence, phrase) {
				return true
			}
		}
	}
	return false
}
