package kubelore

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/specs"
)

// DiffOptions are those of kubelore diff. The zero value compares the latest release with the one before.
type DiffOptions struct {
	Old, New string // SOURCEs

	Kinds      []string // compare only these
	APIVersion string   // compare only this version, or group and version
	Manifests  []string // files or directories of objects to try against both sides

	Config Config
	Env    Env
}

// Diff compares two releases or two sets of CRDs. It rates each change, and proves a break with a witness where it can.
func Diff(ctx context.Context, o DiffOptions) (*diff.Result, error) {
	settings, err := o.Config.parse(o.Env)
	if err != nil {
		return nil, err
	}
	opener := o.Env.opener()
	before, err := opener.Newest(ctx, cmp.Or(o.Old, releaseBefore(specs.Latest())))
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
	changes, shelf := chosen.Changes(), source.Shelf{}
	for i := range changes {
		if err := shelf.Reword(&changes[i], before, after); err != nil {
			return nil, err
		}
	}
	comparison := &compat.Comparison{Before: before.Spec, After: after.Spec}
	result := &diff.Result{Old: before.Label, New: after.Label}
	result.Changes, err = comparison.Verdicts(ctx, changes)
	if err != nil {
		return nil, err
	}
	result.Stale = compat.Accept(result.Changes, settings, chosen.Covers)
	if len(o.Manifests) > 0 {
		result.Manifests, err = o.tryManifests(ctx, opener, comparison, chosen, result.Changes)
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

// tryManifests fails where nothing could be tried, which would otherwise look like success.
func (o DiffOptions) tryManifests(
	ctx context.Context, opener *source.Opener, comparison *compat.Comparison, chosen *compat.Selection, verdicts []diff.Verdict,
) (*diff.Trial, error) {
	var objects []compat.Object
	skipped := 0
	for _, path := range o.Manifests {
		files, err := opener.Files(path)
		if err != nil {
			return nil, &OptionError{"manifests", err}
		}
		for _, file := range files {
			found, err := compat.Objects(file.Name, file.Data)
			if err != nil && (file.Name == path || !manifest.IsForeign(file.Name, bytes.NewReader(file.Data))) {
				return nil, err
			}
			for _, object := range found {
				if chosen.Has(object.APIVersion, object.Kind) {
					objects = append(objects, object)
				} else {
					skipped++
				}
			}
		}
	}
	trial, err := comparison.Try(ctx, objects, verdicts)
	if err != nil {
		return nil, err
	}
	trial.Skipped += skipped
	if trial.Tried+trial.Invalid == 0 {
		err := fmt.Errorf("%s has no object of a kind that the old CRDs serve", strings.Join(o.Manifests, ", "))
		return nil, &OptionError{"manifests", err}
	}
	return trial, nil
}
