package kubelore

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/input"
)

// ofPaths judges what the paths deploy. What a renderer makes cannot be edited, so where nobody asked for the rendering,
// the fixes are worked out on the files as they stand.
func (o UpgradeOptions) ofPaths(ctx context.Context, route upgrade.Route, options check.Options) (*finding.Upgrade, error) {
	deployed, err := o.plan(ctx, route, options)
	if err != nil {
		return nil, err
	}
	if err := o.Reading.refuseEmpty(deployed.Read); err != nil {
		return nil, err
	}
	editable := deployed
	if o.fixesFilesApart(deployed.Report) {
		asWritten := o
		asWritten.Reading.onlyNamed, asWritten.Reading.RequireChart, asWritten.Env.Notes = true, false, nil
		editable, err = asWritten.plan(ctx, route, options)
		if err != nil {
			return nil, err
		}
	}
	fixed := editable.Report
	var notes []string
	if o.Write {
		fixed, notes, err = editable.Write(ctx)
	} else if o.Diff {
		fixed.Patch, notes, err = editable.Patch()
	}
	o.Env.note(notes...)
	if editable == deployed || fixed == nil {
		return fixed, err
	}
	if len(fixed.Written) > 0 {
		deployed, err = o.plan(ctx, route, options)
		if err != nil {
			return nil, fmt.Errorf("the files were rewritten, and could not be read again: %w", err)
		}
	}
	upgrade.TakeFixes(deployed.Report, fixed)
	return deployed.Report, err
}

func (o UpgradeOptions) plan(ctx context.Context, route upgrade.Route, options check.Options) (*upgrade.Plan, error) {
	found, err := o.Reading.gather(ctx, o.Env, o.Paths, options, o.From+","+o.To)
	if err != nil {
		return nil, err
	}
	inputs := make([]upgrade.Input, len(found.Streams))
	for i := range inputs {
		inputs[i] = upgrade.Input{Input: asInput(&found.Streams[i]), Frozen: whyFrozen(&found.Streams[i])}
	}
	return route.Plan(ctx, inputs, found.Unseen...)
}

// fixesFilesApart reports whether a rendered object has a fix, and the paths can be read a second time.
func (o UpgradeOptions) fixesFilesApart(report *finding.Upgrade) bool {
	isPipe := func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir() && !info.Mode().IsRegular()
	}
	isRendered := func(object finding.Outlook) bool { return object.Fix != nil && object.Fix.Refused == frozenByRendering }
	return !o.Reading.Render && !slices.ContainsFunc(o.Paths, isPipe) && slices.ContainsFunc(report.Objects, isRendered)
}

const frozenByRendering = "it is rendered output; edit the chart's template, or for a kustomization run again with --no-render"

// whyFrozen is the reason that a stream cannot be edited, or "".
func whyFrozen(s *input.Stream) string {
	switch {
	case s.Skip != "":
		return ""
	case s.Rendered != nil:
		return frozenByRendering
	case s.Origin == input.Stdin:
		return "it was piped in; change the file or template that it came from"
	}
	if info, err := os.Stat(s.Name); s.Origin != input.WholeFile || err != nil || !info.Mode().IsRegular() {
		return "it is not a file of its own"
	}
	return ""
}
