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
	match.Kind = match.with(series[at].Spec)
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
		if kind := match.with(series[at].Spec); kind != nil {
			match.Kind = kind
			return match, at, nil
		}
		_, err = Field(match.Kind, match.Path)
	} else if elsewhere, otherErr := Find(query, apiVersion, Documents(series)...); otherErr == nil {
		match = elsewhere
	}
	// It may be spelt right, and belong to other releases.
	if match.Kind == nil || newestWith(series, match) < 0 || newestWith(series[at:at+1], match) == 0 {
		return Match{}, 0, err
	}
	h := match.History(series)
	life := "it first appears in " + h.Since
	if newestWith(series, match) < at {
		life = "it was removed in " + h.Removed
	} else if newestWith(series[:at], match) >= 0 {
		life = "it is in earlier and later ones"
	}
	return Match{}, 0, fmt.Errorf("%s %s%s is not in %s; %s", h.APIVersion, h.Kind, h.Path, series[at].Label, life)
}

// History follows the kind or the field through a series: in all API versions, unless the query named one.
func (m Match) History(series []history.Snapshot) history.History {
	if m.OneVersion {
		return history.Of(series, m.Kind.APIVersion(), m.Kind.Name(), m.Path)
	}
	return history.Across(series, m.Kind.Group(), m.Kind.Name(), m.Path)
}

// Labelled is the place of the snapshot that a user has named. The v is optional, as is an operator's name and @,
// and a minor version stands for its newest patch.
func Labelled(series []history.Snapshot, label string) (int, error) {
	if label == "latest" {
		return len(series) - 1, nil
	}
	wanted := strings.TrimPrefix(label[strings.IndexByte(label, '@')+1:], "v")
	labels := make([]string, len(series))
	for i, snapshot := range series {
		labels[i] = strings.TrimPrefix(snapshot.Label, "v")
	}
	if at := slices.Index(labels, wanted); at >= 0 {
		return at, nil
	}
	for at, own := range slices.Backward(labels) {
		if strings.Count(wanted, ".") == 1 && strings.HasPrefix(own, wanted+".") {
			return at, nil
		}
	}
	if release, err := finding.ParseRelease(label); err == nil && slices.Contains(labels, release.String()) {
		return slices.Index(labels, release.String()), nil
	}
	const few = 8
	if len(series) > few {
		return 0, fmt.Errorf("there is no release %q; they run from %s to %s", label, series[0].Label, series[len(series)-1].Label)
	}
	for i, snapshot := range series {
		labels[i] = snapshot.Label
	}
	return 0, fmt.Errorf("there is no release %q; there are %s", label, strings.Join(labels, ", "))
}

// with is the version of the kind that has the path in a document, or nil. That is the most stable, unless the query named one.
func (m Match) with(doc *openapi.Document) *openapi.Kind {
	kind := doc.Kind(m.Kind.APIVersion(), m.Kind.Name())
	if !m.OneVersion {
		kind = history.Followed(doc, m.Kind.Group(), m.Kind.Name(), m.Path)
	}
	if kind != nil {
		if field, _, _ := kind.Schema().Find(m.Path); field != nil {
			return kind
		}
	}
	return nil
}

// newestWith is the place of the last snapshot in which the kind has the path, or -1.
func newestWith(series []history.Snapshot, match Match) int {
	for i, snapshot := range slices.Backward(series) {
		if match.with(snapshot.Spec) != nil {
			return i
		}
	}
	return -1
}
