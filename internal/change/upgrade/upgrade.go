// Package upgrade says what each release of Kubernetes and of its operators on the way does to a set of objects,
// works out their fixes, and puts the steps in order.
package upgrade

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// Input is what an upgrade is planned for.
type Input struct {
	Deployment *object.Deployment

	// WhyFrozen is the reason that a file, or else a rendered object, cannot be edited. It is "" for a file that can.
	// It may be nil.
	WhyFrozen func(file *object.File, rendered *object.Object) string

	// Settings are the files that are skipped since they only configure a build, and that may refer to objects.
	Settings []*files.File

	// Evidence says, by the name of a file, how a cluster is known to have been given its text.
	Evidence map[string]string

	// Unseen is what could not be read, besides what the deployment lacks.
	Unseen []finding.Unseen

	// Obstacles are what a live cluster has in the way of the upgrade.
	Obstacles []Obstacle

	deployedIn map[source][]string // the environments of objects that are read as they are written
}

// text is something that may have objects to fix: a file, one rendered object, or a file of settings.
type text struct {
	name string
	data []byte

	file     *object.File   // nil for the others
	rendered *object.Object // nil for the others

	isPatch, isSettings bool
	frozen              string // why it cannot be edited, or ""
}

// texts lists each file and each distinct rendered object that the user has asked about, and then the settings.
func (in Input) texts() (all []text) {
	type sameObject struct {
		object.Position
		releases finding.Releases
		text     string
	}
	files, objects := map[*object.File]bool{}, map[sameObject]bool{}
	add := func(t text) {
		if in.WhyFrozen != nil {
			t.frozen = in.WhyFrozen(t.file, t.rendered)
		}
		all = append(all, t)
	}
	for _, r := range in.Deployment.Renderings {
		for _, file := range r.Files {
			if in.Deployment.Reports(r, file.Path) && !files[file] {
				files[file] = true
				add(text{name: file.Name, data: file.Data, file: file, isPatch: r.Role.Patch})
			}
		}
		for _, o := range r.Objects {
			if key := (sameObject{o.Home.Position(), o.Releases, string(o.Text())}); in.Deployment.Reports(r, o.Home.Path) && !objects[key] {
				objects[key] = true
				add(text{name: o.Home.File, data: o.Text(), rendered: o})
			}
		}
	}
	for _, file := range in.Settings {
		all = append(all, text{name: file.Name, data: file.Data, isSettings: true})
	}
	return all
}

// Plan is a report, and the edits that it offers.
type Plan struct {
	Input
	Report *finding.Upgrade
	Edits  []Edit
	Read   *finding.Result // of all the input, of which a report on operators alone has a part

	route     Route
	texts     []text
	obstacles []obstacle

	converted map[source]*subject // the custom resources that have a fix
	moves     moves
	followers map[string]moves  // by the file that refers to them
	held      map[source]string // why a fix is not offered
}

// Edit is the change to one file.
type Edit struct {
	Path   string
	Old    []byte
	Change *edit.Change

	file *object.File // nil for a file of settings
}

// Plan judges the input, and works out every fix. It changes nothing.
func (r Route) Plan(ctx context.Context, in Input) (*Plan, error) {
	p := &Plan{Input: in, route: r, texts: in.texts()}
	return p, p.judge(ctx)
}

// OfFiles is the plan for the files that a deployment was rendered from. Each object keeps the environments that deploy it.
func (p *Plan) OfFiles(ctx context.Context, in Input) (*Plan, error) {
	in.deployedIn = map[source][]string{}
	for _, o := range p.Report.Objects {
		at := source{o.File, o.Index}
		in.deployedIn[at] = append(in.deployedIn[at], o.Environments...)
	}
	return p.route.Plan(ctx, in)
}

func (p *Plan) judge(ctx context.Context) (err error) {
	p.Read, err = p.route.Checker.CheckDeployment(ctx, p.Deployment, check.Live{})
	if err != nil {
		return err
	}
	p.Read.Unseen = append(p.Read.Unseen, p.Unseen...)
	if !p.route.OnlyOperators {
		if err := p.addComponents(ctx, p.Read); err != nil {
			return err
		}
	}
	if err := p.findObstacles(ctx); err != nil {
		return err
	}
	return p.make(ctx)
}

// make works out the fixes that are not held back, and the report.
func (p *Plan) make(ctx context.Context) error {
	result := p.Read
	if p.route.OnlyOperators {
		result = p.route.narrow(result)
	}
	subjects := p.gather(result)
	if err := p.fix(ctx, subjects); err != nil {
		return err
	}
	p.Report = p.route.report(result, subjects.all, p.obstacles)
	return nil
}

// Write checks the edited files as a whole, replaces them, and returns the report on them as they then are.
// The notes say what a file could not keep.
func (p *Plan) Write(ctx context.Context) (report *finding.Upgrade, notes []string, err error) {
	if len(p.Edits) == 0 {
		return p.Report, nil, nil
	}
	files, rewritten := make([]safefile.File, len(p.Edits)), map[*object.File]*object.File{}
	for i, e := range p.Edits {
		files[i] = safefile.File{Path: e.Path, Data: e.Change.Bytes(), MayReplace: e.stillApplies}
		if e.file != nil {
			rewritten[e.file] = e.file.With(files[i].Data)
		}
	}
	after := &Plan{Input: p.Input, route: p.route, held: p.held}
	after.Deployment = p.Deployment.Map(func(r *object.Rendering) {
		r.Files = slices.Clone(r.Files)
		for i, file := range r.Files {
			r.Files[i] = cmp.Or(rewritten[file], file)
		}
	})
	after.texts = after.Input.texts()
	if err := after.judge(ctx); err != nil {
		return nil, nil, err
	}
	if len(after.Report.Objects) != len(p.Report.Objects) {
		return nil, nil, errors.New("the fixes would change which objects are checked, as when --skip names an API version; no file was changed")
	}
	for i, before := range p.Report.Objects {
		o := after.Report.Objects[i]
		if o.Broken.Has(p.route.To) && !before.Broken.Has(p.route.To) && before.Status != finding.Unchecked {
			return nil, nil, fmt.Errorf("%s:%d: the fixes would break %s %q; no file was changed",
				before.File, before.Line, o.Kind, o.Name)
		}
		if before.Fix != nil && before.Fix.Refused == "" {
			fix := *before.Fix
			fix.Applied, after.Report.Objects[i].Fix, after.Report.Objects[i].Guide = true, &fix, before.Guide
		}
	}
	for _, file := range files {
		after.Report.Written = append(after.Report.Written, file.Path)
	}
	if notes, err = safefile.Write(ctx, files...); err != nil {
		return nil, nil, err
	}
	return after.Report, notes, nil
}

// Edited has the new contents of the files, by their names.
func (p *Plan) Edited() map[string][]byte {
	edited := map[string][]byte{}
	for _, e := range p.Edits {
		edited[e.Path] = e.Change.Bytes()
	}
	return edited
}

func (e Edit) stillApplies(now []byte) error {
	if !bytes.Equal(now, e.Old) {
		return errors.New("it changed while it was being read")
	}
	return nil
}
