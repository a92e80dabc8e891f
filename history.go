package kubelore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

// HistoryOptions are those of kubelore history. The zero value looks through the built-in releases,
// and for a kind that Kubernetes does not have, those of the built-in operators.
type HistoryOptions struct {
	Specs      string // a SOURCE to read in their place
	APIVersion string // by default all of them, and the fields of the most stable in each release
	Since      string // a release to leave out, with the earlier ones
	Env        Env
}

// History shows what each release changed in a kind or a field, named like job or pod.spec.containers.resources.
func History(ctx context.Context, subject string, o HistoryOptions) (*history.History, error) {
	opener := o.Env.opener()
	opener.Only(func(outline *openapi.Document) bool { return lookup.MayName(subject, outline) })
	series, err := opener.SeriesWith(ctx, subject, o.APIVersion, o.Specs, catalog.Releases().Newest())
	if err != nil {
		return nil, err
	}
	match, err := lookup.Find(subject, o.APIVersion, lookup.Documents(series)...)
	if err != nil {
		return nil, err
	}
	h := match.History(series)
	if h.Since == "" {
		_, err := lookup.Field(match.Kind, match.Path)
		return nil, err
	}
	first, err := o.firstCompared(series)
	if err != nil {
		return nil, err
	}
	h.Releases = slices.DeleteFunc(h.Releases, func(r history.Release) bool {
		return slices.ContainsFunc(series[:first+1], func(s history.Snapshot) bool { return s.Label == r.Label })
	})
	opener.NoteMissingText(series...)
	if err := (source.Shelf{}).RewordHistory(h, series); err != nil {
		return nil, err
	}
	return &h, nil
}

// firstCompared is the place of the newest release whose own changes are left out.
func (o HistoryOptions) firstCompared(series []history.Snapshot) (int, error) {
	if o.Since == "" {
		return 0, nil
	}
	at, err := lookup.Labelled(series, o.Since)
	if err != nil {
		return 0, &OptionError{"since", err}
	}
	return at, nil
}

// Changelog shows what each release changed in all the kinds of a series, and rates each change as [Diff] does.
// By default the series is Kubernetes' own.
func Changelog(ctx context.Context, o HistoryOptions) (*history.Changelog, error) {
	opener := o.Env.opener()
	series, err := opener.Series(ctx, cmp.Or(o.Specs, catalog.Releases().String()))
	if err != nil {
		return nil, err
	}
	first, err := o.firstCompared(series)
	if err != nil {
		return nil, err
	}
	opener.NoteMissingText(series...)
	log := &history.Changelog{Oldest: series[first].Label, Newest: series[len(series)-1].Label, Releases: []diff.Result{}}
	inVersion := func(k *openapi.Kind) bool { return lookup.InVersion(k, o.APIVersion) }
	if !slices.ContainsFunc(slices.Collect(openapi.Merge(lookup.Documents(series)...).Kinds()), inVersion) {
		return nil, fmt.Errorf("no release has a kind%s", strings.TrimSuffix(" in "+o.APIVersion, " in "))
	}
	for i, release := range slices.Backward(history.Changes(series)[first+1:]) {
		var changes []diff.Change
		for _, c := range release {
			if inVersion(cmp.Or(c.NewKind, c.OldKind)) {
				changes = append(changes, c.Change)
			}
		}
		before, after := series[first+i], series[first+i+1]
		result, err := judge(ctx, &compat.Comparison{Before: before.Spec, After: after.Spec}, changes, before, after)
		if err != nil {
			return nil, err
		}
		log.Releases = append(log.Releases, *result)
	}
	return log, nil
}
