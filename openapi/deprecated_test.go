package openapi

import "testing"

func TestSaysDeprecated(t *testing.T) {
	for text, want := range map[string]bool{
		"The old name. Deprecated: use name.":                       true,
		"DEPRECATED. Nothing reads it.":                             true,
		"(Deprecated) The old name.":                                true,
		"The old name.\n\nDeprecated in v2.":                        true,
		"The old name; this field is deprecated and will go.":       true,
		"One of: * A: the first. * B: the second. (Deprecated) Or":  false,
		"deprecated indicates that this version should not be used": false,
		"Replaces the deprecated size field.":                       false,
		"deprecatedCount is kept for old clients.":                  false,
	} {
		if got := saysDeprecated(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
