package kubelore

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/gather"
)

// ofPaths judges what the paths deploy. What a renderer makes cannot be edited, so the fixes are worked out on the files
// as they stand, and then proven by rendering again.
func (o UpgradeOptions) ofPaths(ctx context.Context, route upgrade.Route, options check.Options) (*finding.Upgrade, error) {
	deployed, err := o.plan(ctx, route, options)
	if err != nil {
		return nil, err
	}
	if err := o.Reading.refuseEmpty(deployed.Read); err != nil {
		return nil, err
	}
	again := o
	again.Reading.Render, again.Reading.RequireChart, again.Reading.Progress, again.Env.Notes = false, false, nil, nil
	again.Paths = slices.DeleteFunc(slices.Clone(o.Paths), isPipe)
	editable, rereads := deployed, len(again.Paths) == len(o.Paths)
	if rereads && deployed.HasRenderedFixes() {
		asWritten := again
		asWritten.Reading.NoRender = true
		editable, err = asWritten.plan(ctx, route, options)
		if err != nil {
			return nil, err
		}
	}
	if (rereads || len(again.Paths) > 0) && (o.Write || o.Diff || !o.Reading.NoRender) {
		if err := editable.Prove(ctx, again.renderer(options)); err != nil {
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
	if fixed == nil || (editable == deployed && (!rereads || !o.Reading.NoRender || !o.Write)) {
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
		inputs[i] = upgrade.Input{Input: asInput(&found.Streams[i]), Frozen: o.whyFrozen(&found.Streams[i])}
		if s := &found.Streams[i]; (s.Skip == gather.NotBuilt || s.Skip == gather.OfABuild) && o.mayWrite(s.Name) {
			inputs[i].Settings, _ = os.ReadFile(s.Name) // What cannot be read is not edited, and the proof allows for that.
		}
	}
	return route.Plan(ctx, inputs, found.Unseen...)
}

// renderer renders all that uses the paths, wherever in the repository that is.
func (o UpgradeOptions) renderer(options check.Options) upgrade.Renderer {
	return func(ctx context.Context, edited map[string][]byte) (upgrade.Rendering, error) {
		reading := o.Reading
		reading.NoRender, reading.bystanders, reading.edited = false, true, map[string][]byte{}
		for path, data := range edited {
			reading.edited[walk.RealPath(path)] = data
		}
		found, err := reading.gather(ctx, o.Env, o.Paths, options, o.From+","+o.To)
		rendering := upgrade.Rendering{Unseen: found.Unseen, Used: func(path string) bool { return found.Used[walk.RealPath(path)] }}
		for i := range found.Streams {
			if s := &found.Streams[i]; s.Rendered != nil {
				rendering.Inputs = append(rendering.Inputs, asInput(s))
			}
		}
		return rendering, err
	}
}

func isPipe(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err != nil || !info.IsDir() && !info.Mode().IsRegular()
}

// names reports whether a file is among the paths or under one.
func (o UpgradeOptions) names(file string) bool {
	holds := func(path string) bool { return walk.Within(walk.RealPath(file), walk.RealPath(path)) }
	return slices.ContainsFunc(o.Paths, holds) || len(o.Paths) == 0 && holds(".")
}

// mayWrite reports whether a file lies in the checkout or among the paths that were named. --trust lets a run read further, but not write.
func (o UpgradeOptions) mayWrite(file string) bool {
	paths := o.Paths
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return !o.Env.Trust || fence.Around(fence.Default, paths...).Admit(file) == nil
}

// whyFrozen is the reason that a stream cannot be edited, or "".
func (o UpgradeOptions) whyFrozen(s *input.Stream) string {
	switch {
	case s.Skip != "":
		return ""
	case s.Rendered != nil && !isPipe(s.Name) && !o.names(s.Name):
		return "it is rendered from a file outside the paths that were named; name that too, and what else uses it"
	case s.Rendered != nil:
		return "it is rendered output, and its source cannot be edited safely; change the template or the patch that it comes from"
	case s.Origin == input.Stdin:
		return "it was piped in; change the file or template that it came from"
	}
	if info, err := os.Stat(s.Name); s.Origin != input.WholeFile || err != nil || !info.Mode().IsRegular() {
		return "it is not a file of its own"
	}
	if !o.mayWrite(s.Name) {
		return "a link leads to it outside the checkout, where git could not undo a change; name the file to have it rewritten"
	}
	return ""
}
