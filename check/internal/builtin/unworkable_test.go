package builtin

import (
	_ "crypto/sha256" // The library knows only the digests that are linked.
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/distribution/reference"
)

// The library that kubelets use compiles its expressions as a program starts, so only this test links it.
func TestImageFaultAgreesWithTheLibrary(t *testing.T) {
	parts := []string{
		"shop", "web", "1", "Web", "localhost", "example.com", ":5000", "/", "/", "/", ":", ":", ".", "-", "--", "_", "__", "+", " ",
		"@", "@sha256:" + strings.Repeat("0a", 32), "@sha256:0a", strings.Repeat("ab", 32), "https://",
	}
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	for range 50_000 {
		image := ""
		for range 1 + random.IntN(6) {
			image += parts[random.IntN(len(parts))]
		}
		_, err := reference.ParseNormalizedNamed(image)
		if cause := imageFault(image); (cause == "") != (err == nil) {
			t.Fatalf("%q: we say %q, and the library %v", image, cause, err)
		} else if cause == "" {
			valid++
		}
	}
	if valid < 2000 {
		t.Errorf("only %d images were valid", valid)
	}
}
