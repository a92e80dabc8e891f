// Package upgrade says what each release on the way from one to another
// does to a set of objects, and plans their fixes.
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
	"github.com/kubelore/kubelore/internal/schema/lineage"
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

// Route is an upgrade. The checker's targets must be all the releases on it.
type Route struct {
	From, To finding.Release
	Checker  *check.Checker

	FeatureGates map[string]bool // as the checker has them

	// Operator makes it the upgrade of an operator, through its targets. From and To are then equal.
	Operator *lineage.Series
}

// Plan is a report, and the edits that it offers.
type Plan struct {
	Input
	Report *finding.Upgrade
	Edits  []Edit
	Read   *finding.Result // of all the input, of which the report on an operator has a part

	route Route
	texts []text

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

func (p *Plan) judge(ctx context.Context) (err error) {
	p.Read, err = p.route.Checker.CheckDeployment(ctx, p.Deployment, check.Live{})
	if err != nil {
		return err
	}
	p.Read.Unseen = append(p.Read.Unseen, p.Unseen...)
	if p.route.Operator == nil {
		if err := p.addComponents(ctx, p.Read); err != nil {
			return err
		}
	}
	return p.make(ctx)
}

// make works out the fixes that are not held back, and the report.
func (p *Plan) make(ctx context.Context) error {
	result, report := p.Read, p.route.report
	if p.route.Operator != nil {
		result, report = p.route.ofOperator().narrow(result), p.route.ofOperator().report
	}
	subjects := gather(result, p.Evidence)
	if err := p.fix(ctx, subjects); err != nil {
		return err
	}
	p.Report = report(result, subjects.all)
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
			fix.Applied, after.Report.Objects[i].Fix = true, &fix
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
