package kubelore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/input"
)

// tryManifests fails where nothing could be tried, which would otherwise look like success.
func (o DiffOptions) tryManifests(
	ctx context.Context, comparison *compat.Comparison, chosen *compat.Selection, target finding.Release, verdicts []diff.Verdict,
) (*diff.Trial, error) {
	found, err := o.Reading.gather(ctx, o.Env, o.Manifests, check.Options{Targets: target.Set(), CRDs: comparison.Before}, o.Releases)
	if err != nil {
		return nil, &OptionError{"manifests", err}
	}
	var objects []compat.Object
	skipped, unseen := 0, found.Unseen
	for i := range found.Streams {
		read, templates, err := objectsIn(&found.Streams[i], chosen)
		if err != nil {
			return nil, err
		}
		unseen = append(unseen, templates...)
		for _, object := range read {
			if chosen.Has(object.APIVersion, object.Kind) {
				objects = append(objects, object)
			} else {
				skipped++
			}
		}
	}
	trial, err := comparison.Try(ctx, objects, verdicts)
	if err != nil {
		return nil, err
	}
	trial.Skipped, trial.Unseen = trial.Skipped+skipped, unseen
	if trial.Tried+trial.Invalid == 0 && !o.Reading.AllowEmpty {
		err := fmt.Errorf("%s has no object of a kind that the old CRDs serve", strings.Join(o.Manifests, ", "))
		if len(unseen) > 0 {
			err = fmt.Errorf("%w (%q was not rendered: %s)", err, unseen[0].File, unseen[0].Reason)
		}
		return nil, &OptionError{"manifests", err}
	}
	return trial, nil
}

// objectsIn passes over a patch, which is tried as part of what it is applied to.
func objectsIn(stream *input.Stream, chosen *compat.Selection) ([]compat.Object, []finding.Unseen, error) {
	if stream.Rendered != nil && stream.Rendered.Err != nil {
		return nil, nil, fmt.Errorf("%s: %w", stream.Name, stream.Rendered.Err)
	}
	if !stream.HasText() || stream.Patch {
		return nil, nil, nil
	}
	in := asInput(stream)
	reader, err := in.Reader()
	if err != nil {
		return nil, nil, err
	}
	data, err := io.ReadAll(reader)
	if err := errors.Join(err, reader.Close()); err != nil {
		return nil, nil, err
	}
	return chosen.Objects(stream, data)
}
