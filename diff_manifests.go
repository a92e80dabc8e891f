package kubelore

import (
	"context"
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/object"
)

// tryManifests fails where nothing could be tried, which would otherwise look like success.
func (o DiffOptions) tryManifests(
	ctx context.Context, comparison *compat.Comparison, chosen *compat.Selection, target finding.Release, verdicts []diff.Verdict,
) (*diff.Trial, error) {
	d, err := o.readManifests(ctx, check.Options{Targets: target.Set(), CRDs: comparison.Before})
	if err != nil {
		return nil, &OptionError{"manifests", err}
	}
	read, err := chosen.Objects(d)
	if err != nil {
		return nil, err
	}
	trial, err := comparison.Try(ctx, read.Objects, verdicts)
	if err != nil {
		return nil, err
	}
	trial.Skipped, trial.Unseen = trial.Skipped+read.Skipped, read.Unseen
	if trial.Tried+trial.Invalid == 0 && !o.Reading.AllowEmpty {
		err := fmt.Errorf("%s has no object of a kind that the old CRDs serve", strings.Join(o.Manifests, ", "))
		if len(read.Unseen) > 0 {
			err = fmt.Errorf("%w (%q was not rendered: %s)", err, read.Unseen[0].File, read.Unseen[0].Reason)
		}
		return nil, &OptionError{"manifests", err}
	}
	return trial, nil
}

func (o DiffOptions) readManifests(ctx context.Context, cluster check.Options) (*object.Deployment, error) {
	downloads, err := o.Reading.downloads(o.Env, nil)
	if err != nil {
		return nil, err
	}
	in, err := o.Reading.open(ctx, o.Env, downloads.store, o.Manifests, cluster, o.Releases)
	if err != nil {
		return nil, err
	}
	return in.readChosen(ctx, o.Env)
}
