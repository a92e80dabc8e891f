package specs_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/specs"
)

func TestParseReleases(t *testing.T) {
	for text, want := range map[string]string{
		"1.31": "1.31", "v1.31.4": "1.31", "v1.31.4-eks-a1b2c3": "1.31", "1.20": "1.20", "v1.29.1-v1.31.0": "1.29-1.31",
		"1.21, 1.10-1.15": "1.10-1.15,1.21", "latest": catalog.Latest().String(), "all": catalog.Releases().String(),
	} {
		if got, err := specs.ParseReleases(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "1.99", "1.9", "1.2", "2.0", "1.30-1.62", "1.34-1.29", "1.30,", "newest"} {
		if got, err := specs.ParseReleases(text); err == nil || !strings.Contains(err.Error(), catalog.Releases().String()) {
			t.Errorf("%q: got %s, %v; want an error that names the known releases", text, got, err)
		}
	}
}
