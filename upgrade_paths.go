package kubelore

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/deploy"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// ofPaths judges what the paths deploy. What a deployer makes cannot be edited, so the fixes are worked out on the files
// as they stand, and then proven by rendering with them.
func (o UpgradeOptions) ofPaths(ctx context.Context, e ends) (*finding.Upgrade, error) {
	in, options, kubernetes, err := o.open(ctx, e)
	if err != nil {
		return nil, err
	}
	d, err := in.readChosen(ctx, o.Env)
	if err != nil {
		return nil, err
	}
	o.downloads.pullOperators(ctx, d, options.Operators)
	route, err := e.route(e.clustersOf(d, options, kubernetes), options)
	if err != nil {
		return nil, err
	}
	report, err := o.fix(ctx, route, in, d)
	if report != nil {
		route.Schedule(ctx, report)
	}
	return report, err
}

// open finds the releases of Kubernetes that the files state, unless From names one, since charts are rendered for each on the way.
func (o UpgradeOptions) open(ctx context.Context, e ends) (in *input, options check.Options, stated []installed.Kubernetes, err error) {
	options, err = o.checkOptions(ctx, e, cmp.Or(e.to.release, e.from.release, catalog.Latest()).Set())
	if err != nil {
		return nil, options, nil, err
	}
	for _, pin := range e.from.pins { // Charts then find its APIs, and its objects are judged by it if it does not move.
		if _, _, err := (*lineage.Known)(options.Operators).Pin(pin); err != nil {
			return nil, options, nil, err
		}
	}
	if in, err = o.Reading.open(ctx, o.Env, o.downloads.store, o.Paths, options, e.spelt()); err != nil {
		return nil, options, nil, err
	}
	in.options.Bystanders = true // A fix must not harm what else uses the files.
	if e.from.release == 0 {
		written := in.on(in.fs, in.paths)
		if err := written.list(); err != nil {
			return nil, options, nil, err
		}
		stated = slices.DeleteFunc(installed.KubernetesIn(written.AsWritten()), func(k installed.Kubernetes) bool {
			return !catalog.Releases().Has(k.Release)
		})
	}
	options.Targets, err = o.span(e, stated)
	in.options.Helm.Targets = options.Targets
	return in, options, stated, err
}

func (o UpgradeOptions) fix(ctx context.Context, route upgrade.Route, in *input, d *object.Deployment) (*finding.Upgrade, error) {
	deployed, err := route.Plan(ctx, o.planInput(in, d))
	if err == nil {
		err = o.Reading.refuseEmpty(deployed.Read)
	}
	if err != nil {
		return nil, err
	}
	editable, err := o.planEdits(ctx, in, deployed)
	if err != nil {
		return nil, err
	}
	fixed := editable.Report
	var notes []string
	if o.Write {
		fixed, notes, err = editable.Write(ctx)
	} else if o.Diff {
		fixed.Patch, notes, err = editable.Patch()
		fixed.Edited = editable.Edited()
	}
	o.Env.note(notes...)
	if fixed == nil || editable == deployed && len(fixed.Written) == 0 {
		return fixed, err
	}
	if len(fixed.Written) > 0 {
		if deployed, err = o.planAgain(ctx, route, in.with(editable.Edited())); err != nil {
			return nil, fmt.Errorf("the files were rewritten, and could not be read again: %w", err)
		}
	}
	upgrade.TakeFixes(deployed.Report, fixed)
	deployed.Report.Edited = fixed.Edited
	return deployed.Report, err
}

// planEdits gives the plan whose edits are offered: that of the files as they stand, without the fixes that do harm.
func (o UpgradeOptions) planEdits(ctx context.Context, in *input, deployed *upgrade.Plan) (editable *upgrade.Plan, err error) {
	editable = deployed
	if deployed.HasRenderedFixes() {
		asWritten := o.planInput(in, in.AsWritten())
		if in.reading.Environment != "" {
			asWritten.Deployment = asWritten.Deployment.UsedBy(deployed.Deployment)
		}
		if editable, err = deployed.OfFiles(ctx, asWritten); err != nil {
			return nil, err
		}
	}
	if !o.Write && !o.Diff && o.Reading.NoRender {
		return editable, nil
	}
	return editable, editable.Prove(ctx, func(ctx context.Context, edited map[string][]byte) (*object.Deployment, error) {
		if edited == nil && !o.Reading.NoRender {
			return deployed.Deployment, nil
		}
		again := in.with(edited)
		again.reading.NoRender, again.options.Progress = false, nil
		return again.read(ctx)
	})
}

// with is the input with other contents for some files.
func (in *input) with(edited map[string][]byte) *input {
	return in.on(in.fs.WithUnsaved(edited), in.paths)
}

func (o UpgradeOptions) planAgain(ctx context.Context, route upgrade.Route, in *input) (*upgrade.Plan, error) {
	d, err := in.read(ctx)
	if err != nil {
		return nil, err
	}
	return route.Plan(ctx, o.planInput(in, in.chosen(d)))
}

func (o UpgradeOptions) planInput(in *input, d *object.Deployment) upgrade.Input {
	// --trust lets a run read beyond the checkout, but not write there.
	writable := files.Around(files.Default, slices.DeleteFunc(slices.Clone(o.Paths), func(name string) bool { return name == "-" })...)
	if len(o.Paths) == 0 {
		writable.Include(".")
	}
	mayWrite := func(path string) bool { return !o.Env.Trust || writable.Admit(path) == nil }
	planned := upgrade.Input{Deployment: d, WhyFrozen: func(file *object.File, rendered *object.Object) string {
		switch {
		case rendered != nil && !d.IsInFocus(rendered.Home.Path):
			return "it is rendered from a file outside the paths that were named; name that too, and what else uses it"
		case rendered != nil:
			return "it is rendered output, and its source cannot be edited safely; change the template or the patch that it comes from"
		case file.Path == files.Stdin:
			return "it was piped in; change the file or template that it came from"
		case file.IsStream:
			return "it is not a file of its own"
		case !d.IsInFocus(file.Path):
			return "it is outside the paths that were named; name it too"
		case !mayWrite(file.Path):
			return "a link leads to it outside the checkout, where git could not undo a change; name the file to have it rewritten"
		}
		return ""
	}}
	for _, skip := range d.Skipped {
		if skip.Reason != deploy.NotBuilt && skip.Reason != deploy.OfABuild {
			continue
		}
		if file, err := in.fs.Read(skip.File); err == nil && mayWrite(file.Path) { // What cannot be read is not edited, and the proof allows for that.
			planned.Settings = append(planned.Settings, file)
		}
	}
	return planned
}
