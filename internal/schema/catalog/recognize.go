package catalog

import (
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

func pod(doc *openapi.Document) *openapi.Kind { return doc.Kind("v1", "Pod") }

// IsKubernetes reports whether a document has Kubernetes' own kinds. Its label cannot tell: an operator's may be v1.30.
func IsKubernetes(doc *openapi.Document) bool { return pod(doc) != nil }

// IsEmbedded reports whether a document is a release of the catalog itself, which has no descriptions.
func IsEmbedded(doc *openapi.Document) bool { return IsKubernetes(doc) && pod(doc).File() == "" }

// ReleaseOf is the release of the catalog that a labelled document stands for, or 0.
func ReleaseOf(label string, doc *openapi.Document) finding.Release {
	release, err := finding.ParseRelease(label)
	if err != nil {
		// A lone file is labelled with its path, like specs/v1.34.json.gz.
		name, _, _ := strings.Cut(filepath.Base(label), ".json")
		release, err = finding.ParseRelease(name)
	}
	if err != nil || !IsKubernetes(doc) || !Embedded().All.Has(release) {
		return 0
	}
	return release
}
