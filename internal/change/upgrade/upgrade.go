// Package upgrade says what each release on the way from one to another
// does to a set of objects, and plans their fixes.
package upgrade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// Input is what check reads, with where it comes from.
type Input struct {
	check.Input

	// Frozen is why the text cannot be edited, or "".
	Frozen string

	// Evidence says how a cluster is known to have been given this text.
	Evidence string

	// Settings is the text of a file that is skipped since it only configures a build, and that may refer to objects.
	Settings []byte

	data []byte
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
	Report *finding.Upgrade
	Edits  []Edit
	Read   *finding.Result // of all the input, of which the report on an operator has a part

	route  Route
	inputs []Input
	unseen []finding.Unseen

	moves     moves
	followers map[string]moves  // by the file that refers to them
	held      map[source]string // why a fix is not offered
}

// Edit is the change to one file.
type Edit struct {
	Path   string
	Old    []byte
	Change *edit.Change

	input int
}

// Plan reads the inputs once, judges them, and works out every fix. It changes nothing.
func (r Route) Plan(ctx context.Context, inputs []Input, unseen ...finding.Unseen) (*Plan, error) {
	p := &Plan{route: r, unseen: unseen, inputs: slices.Clone(inputs)}
	for i := range p.inputs {
		if err := p.inputs[i].load(); err != nil {
			return nil, err
		}
	}
	return p, p.make(ctx)
}

// hasText is false for what is skipped or failed to render, which the check reports by itself.
func (in *Input) hasText() bool {
	return in.Skip == "" && (in.Rendered == nil || in.Rendered.Err == nil && in.Rendered.Finding == nil)
}

func (in *Input) load() error {
	if !in.hasText() {
		return nil
	}
	reader, err := in.Reader()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(reader)
	if err = errors.Join(err, reader.Close()); err != nil {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	in.hold(data)
	return nil
}

func (in *Input) hold(data []byte) { in.data, in.Open = data, check.Bytes(in.Name, data).Open }

func (p *Plan) make(ctx context.Context) error {
	inputs := make([]check.Input, len(p.inputs))
	for i := range p.inputs {
		inputs[i] = p.inputs[i].Input
	}
	result, err := p.route.Checker.Check(ctx, inputs...)
	if err != nil {
		return err
	}
	result.Unseen = append(result.Unseen, p.unseen...)
	if p.route.Operator == nil {
		if err := p.addComponents(ctx, result); err != nil {
			return err
		}
	}
	p.Read = result
	report := p.route.report
	if p.route.Operator != nil {
		result, report = p.route.ofOperator().narrow(result), p.route.ofOperator().report
	}
	subjects := gather(result, p.inputs)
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
	after := &Plan{route: p.route, unseen: p.unseen, inputs: slices.Clone(p.inputs), held: p.held}
	files := make([]safefile.File, len(p.Edits))
	for i, e := range p.Edits {
		files[i] = safefile.File{Path: e.Path, Data: e.Change.Bytes(), MayReplace: e.stillApplies}
		if in := &after.inputs[e.input]; in.Settings == nil {
			in.hold(files[i].Data)
		}
	}
	if err := after.make(ctx); err != nil {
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

func (e Edit) stillApplies(now []byte) error {
	if !bytes.Equal(now, e.Old) {
		return errors.New("it changed while it was being read")
	}
	return nil
}
