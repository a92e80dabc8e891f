package lookup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/openapi"
)

// Documents are those of a series.
func Documents(series []history.Snapshot) []*openapi.Document {
	docs := make([]*openapi.Document, len(series))
	for i, snapshot := range series {
		docs[i] = snapshot.Spec
	}
	return docs
}

// Newest finds a kind or a field in the newest snapshot that has it, and says which that is.
func Newest(query, apiVersion string, series []history.Snapshot) (match Match, at int, err error) {
	if match, err = Find(query, apiVersion, Documents(series)...); err != nil {
		return Match{}, 0, err
	}
	if at = newestWith(series, match); at < 0 {
		_, err = Field(match.Kind, match.Path)
		return Match{}, 0, err
	}
	match.Kind = series[at].Spec.Kind(match.Kind.APIVersion(), match.Kind.Name())
	return match, at, nil
}

// At finds a kind or a field in the snapshot of that label or, for "", in the newest that has it.
func At(query, apiVersion string, series []history.Snapshot, label string) (match Match, at int, err error) {
	if label == "" {
		return Newest(query, apiVersion, series)
	}
	if at, err = Labelled(series, label); err != nil {
		return Match{}, 0, err
	}
	match, err = Find(query, apiVersion, series[at].Spec)
	if err == nil {
		if _, err = Field(match.Kind, match.Path); err == nil {
			return match, at, nil
		}
	} else if elsewhere, otherErr := Find(query, apiVersion, Documents(series)...); otherErr == nil {
		match = elsewhere
	}
	// It may be spelt right, and belong to other releases.
	if match.Kind == nil || newestWith(series, match) < 0 || newestWith(series[at:at+1], match) == 0 {
		return Match{}, 0, err
	}
	h := history.Of(series, match.Kind.APIVersion(), match.Kind.Name(), match.Path)
	life := "it first appears in " + h.Since
	if newestWith(series, match) < at {
		life = "it was removed in " + h.Removed
	} else if newestWith(series[:at], match) >= 0 {
		life = "it is in earlier and later ones"
	}
	return Match{}, 0, fmt.Errorf("%s %s%s is not in %s; %s", h.APIVersion, h.Kind, h.Path, series[at].Label, life)
}

// Labelled is the place of the snapshot that a user has named.
func Labelled(series []history.Snapshot, label string) (int, error) {
	if label == "latest" {
		return len(series) - 1, nil
	}
	var labels []string
	for i, snapshot := range series {
		if strings.TrimPrefix(snapshot.Label, "v") == strings.TrimPrefix(label, "v") {
			return i, nil
		}
		labels = append(labels, snapshot.Label)
	}
	if release, err := finding.ParseRelease(label); err == nil && slices.Contains(labels, release.String()) {
		return slices.Index(labels, release.String()), nil
	}
	return 0, fmt.Errorf("--specs has no release %q; it has %s", label, strings.Join(labels, ", "))
}

// newestWith is the place of the last snapshot whose version of the kind has the path, or -1.
func newestWith(series []history.Snapshot, match Match) int {
	for i, snapshot := range slices.Backward(series) {
		if kind := snapshot.Spec.Kind(match.Kind.APIVersion(), match.Kind.Name()); kind != nil {
			if field, _, _ := kind.Schema().Find(match.Path); field != nil {
				return i
			}
		}
	}
	return -1
}
