package kubelore

import (
	"cmp"
	"context"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/specs"
)

// DiffOptions are those of kubelore diff. The zero value compares the latest release with the one before.
type DiffOptions struct {
	Old, New string // SOURCEs

	Kinds      []string // compare only these
	APIVersion string   // compare only this version, or group and version
	Manifests  []string // files or directories of objects to try against both sides
	Reading    Reading  // how those are read
	Releases   string   // of Kubernetes, each of which must install the new CRDs: 1.31, 1.29-1.34, a comma list or latest

	Config Config
	Env    Env
}

// Diff compares two releases or two sets of CRDs. It rates each change, and proves a break with a witness where it can.
func Diff(ctx context.Context, o DiffOptions) (*diff.Result, error) {
	settings, err := o.Config.parse(o.Env)
	if err != nil {
		return nil, err
	}
	var targets finding.Releases
	if o.Releases != "" {
		targets, err = specs.ParseReleases(o.Releases)
		if err != nil {
			return nil, &OptionError{"kubernetes-version", err}
		}
	}
	opener := o.Env.opener()
	before, err := opener.Newest(ctx, cmp.Or(o.Old, releaseBefore(catalog.Latest())))
	if err != nil {
		return nil, err
	}
	after, err := opener.Newest(ctx, cmp.Or(o.New, "latest"))
	if err != nil {
		return nil, err
	}
	chosen, err := compat.Select(before.Spec, after.Spec, o.Kinds, o.APIVersion)
	if err != nil {
		return nil, err
	}
	opener.NoteMissingText(before, after)
	comparison := &compat.Comparison{Before: before.Spec, After: after.Spec}
	result, err := judge(ctx, comparison, chosen.Changes(), before, after)
	if err != nil {
		return nil, err
	}
	if err := comparison.Install(ctx, chosen, targets, result); err != nil {
		return nil, err
	}
	result.Stale = comparison.Apply(settings, result.Changes, chosen.Covers)
	if len(o.Manifests) > 0 {
		target := cmp.Or(targets, catalog.Latest().Set()).Newest()
		result.Manifests, err = o.tryManifests(ctx, comparison, chosen, target, result.Changes)
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

// judge rates the changes between two snapshots, and gives them the words that a report needs.
func judge(ctx context.Context, comparison *compat.Comparison, changes []diff.Change, before, after history.Snapshot) (*diff.Result, error) {
	shelf := source.Shelf{}
	for i := range changes {
		if err := shelf.Reword(&changes[i], before, after); err != nil {
			return nil, err
		}
	}
	lore, err := refdoc.LoreOf(after, shelf)
	if err != nil {
		return nil, err
	}
	verdicts, err := comparison.Verdicts(ctx, changes)
	for i := range verdicts {
		lore.Summarize(&verdicts[i], before.Spec)
	}
	return &diff.Result{Old: before.Label, New: after.Label, Changes: verdicts}, err
}

func releaseBefore(r finding.Release) string { return max(r-1, catalog.Releases().Oldest()).String() }
