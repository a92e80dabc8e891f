// Package specs names the Kubernetes releases that the built-in catalog knows.
package specs

import (
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// ParseReleases reads 1.31, v1.31.4, 1.29-1.34, latest, all, and comma-separated lists of them.
// The error for a release that the catalog lacks names those that it has.
func ParseReleases(text string) (finding.Releases, error) {
	return catalog.Embedded().ParseReleases(text)
}
