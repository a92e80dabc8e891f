package pattern

import (
	"regexp"
	"testing"
)

// TestEscape checks every pair of patterns against every short string.
func TestEscape(t *testing.T) {
	patterns := []string{"", "^a", "a$", "^[ab]*$", "^.*$", `\ba`, "(?i)^a+$", "^(a|b1){1,2}$", "(?m)^b", "^$"}
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		for _, r := range "abA1 \n" {
			texts = append(texts, texts[i]+string(r))
		}
	}
	for _, before := range patterns {
		for _, after := range patterns {
			a, b := regexp.MustCompile(before), regexp.MustCompile(after)
			text, found, decided := Escape(before, after)
			if !decided || found && (!a.MatchString(text) || b.MatchString(text)) {
				t.Errorf("%q to %q: %q, found %v, decided %v", before, after, text, found, decided)
			}
			for _, s := range texts {
				if a.MatchString(s) && !b.MatchString(s) && (!found || len(s) < len(text)) {
					t.Fatalf("%q to %q: got %q, missed %q", before, after, text, s)
				}
			}
		}
	}
}

func TestExample(t *testing.T) {
	for pattern, length := range map[string]int{
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`: 254, `^$|^[a-z]+$`: 5, `^([0-9]{1,5}(h|m|s|ms)){1,4}$`: 2, `^sg-`: 9,
	} {
		if got := Example(pattern, length, 0); len(got) != length || !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("%s: got %q, want a match of %d characters", pattern, got, length)
		}
	}
}
