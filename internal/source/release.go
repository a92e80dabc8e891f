package source

import (
	"os"
	"strings"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

// IsRelease reports whether a source names releases of the catalog: 1.34, 1.29-1.34, latest or all.
// A file or directory of that name, such as an operator's v1.2.0, comes first.
func IsRelease(source string) bool {
	first, _, _ := strings.Cut(source, ",")
	first, _, _ = strings.Cut(first, "-")
	// Whatever looks like a release is taken for one, so that the error names those that are known.
	if first != "latest" && first != "all" && !strings.HasPrefix(strings.TrimPrefix(first, "v"), "1.") {
		return false
	}
	_, err := os.Stat(source)
	return err != nil && !strings.ContainsAny(source, `/\`) && !hasSpecExtension(source)
}

func releases(source string) ([]entry, error) {
	set, err := specs.ParseReleases(source)
	if err != nil {
		return nil, err
	}
	var entries []entry
	for r := range set.All() {
		entries = append(entries, entry{r.String(), func(notes) (*openapi.Document, error) { return catalog.Document(r) }})
	}
	return entries, nil
}
