package kubelore

import (
	"context"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/specs"
)

// HistoryOptions are those of kubelore history. The zero value looks through the built-in releases.
type HistoryOptions struct {
	Specs      string // a SOURCE to read in their place
	APIVersion string // by default the most stable
	Env        Env
}

// History shows what each release changed in a kind or a field, named like job or pod.spec.containers.resources.
func History(ctx context.Context, subject string, o HistoryOptions) (*history.History, error) {
	series, err := o.Env.opener().SeriesOrCatalog(ctx, o.Specs, specs.Releases().Newest())
	if err != nil {
		return nil, err
	}
	match, _, err := lookup.Newest(subject, o.APIVersion, series)
	if err != nil {
		return nil, err
	}
	h := history.Of(series, match.Kind.APIVersion(), match.Kind.Name(), match.Path)
	if err := (source.Shelf{}).RewordHistory(h, series); err != nil {
		return nil, err
	}
	return &h, nil
}
