package kubelore

import (
	"context"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/specs"
)

// HistoryOptions are those of kubelore history. The zero value looks through the built-in releases,
// and for a kind that Kubernetes does not have, those of the built-in operators.
type HistoryOptions struct {
	Specs      string // a SOURCE to read in their place
	APIVersion string // by default all of them, and the fields of the most stable in each release
	Env        Env
}

// History shows what each release changed in a kind or a field, named like job or pod.spec.containers.resources.
func History(ctx context.Context, subject string, o HistoryOptions) (*history.History, error) {
	opener := o.Env.opener()
	series, err := opener.SeriesWith(ctx, subject, o.APIVersion, o.Specs, specs.Releases().Newest())
	if err != nil {
		return nil, err
	}
	match, err := lookup.Find(subject, o.APIVersion, lookup.Documents(series)...)
	if err != nil {
		return nil, err
	}
	var h history.History
	if match.OneVersion {
		h = history.Of(series, match.Kind.APIVersion(), match.Kind.Name(), match.Path)
	} else {
		h = history.Across(series, match.Kind.Group(), match.Kind.Name(), match.Path)
	}
	if h.Since == "" {
		_, err := lookup.Field(match.Kind, match.Path)
		return nil, err
	}
	opener.NoteMissingText(series...)
	if err := (source.Shelf{}).RewordHistory(h, series); err != nil {
		return nil, err
	}
	return &h, nil
}
