package builtin

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// TestPlainFormsAreValid holds each shortcut to the library that it spares.
func TestPlainFormsAreValid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "z", "A", "0", "9", "-", ".", "_", "/", " ", "%", "é", "@", "{", strings.Repeat("b", 14), strings.Repeat("c", 61)}
	for _, f := range []*form{dnsLabel, letterLabel, dnsName, pathSegment, qualifiedName, annotationKey, labelValue, dataKey, portName, headerName} {
		plain := 0
		for range 20000 {
			var text string
			for range random.IntN(6) {
				text += pieces[random.IntN(len(pieces))]
			}
			if !f.plain(text) {
				continue
			}
			plain++
			if len(f.library(text)) > 0 {
				t.Errorf("%q is taken as %s, but the library says %q", text, f.name, f.library(text))
			}
		}
		if plain < 100 {
			t.Errorf("only %d strings took the shortcut of %s", plain, f.name)
		}
	}
}
