package specs_test

import (
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/specs"
)

// FuzzParseReleases holds that what parses is a set of known releases, and is spelt in a way that parses to the same set.
func FuzzParseReleases(f *testing.F) {
	testenv.Seed(f, "1.31", "v1.31.4-eks-a1b2c3", "1.29-1.34", "1.10-v1.15.2+k3s1, 1.21,latest", "all", "1.0-1.63")
	f.Fuzz(func(t *testing.T, data []byte) {
		if set, err := finding.ParseReleases(string(data)); err == nil {
			if again, err := finding.ParseReleases(set.String()); err != nil || again != set {
				t.Errorf("%q is %q, which reads back as %q, %v", data, set, again, err)
			}
		}
		if set, err := specs.ParseReleases(string(data)); err == nil && (set == 0 || set&^catalog.Releases() != 0) {
			t.Errorf("%q is %q, which is not a set of known releases", data, set)
		}
	})
}
