package check

import (
	"slices"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// review puts an outcome's findings in their final form and drops those that are ignored.
func (r *run) review(o *outcome) {
	kept := o.findings[:0]
	for i, f := range o.findings {
		hide := func() {}
		if w, ok := o.written[i]; ok {
			hide = w.reveal(&f)
		}
		keep := r.reviewOne(o, &f)
		hide()
		if keep {
			kept = append(kept, f)
		}
	}
	o.findings, o.written = kept, nil
	if o.object.Status == finding.Unchecked {
		return
	}
	o.object.Status = finding.Valid
	if slices.ContainsFunc(kept, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		o.object.Status = finding.Invalid
	}
}

func (r *run) reviewOne(o *outcome, f *finding.Finding) (keep bool) {
	f.Index = o.object.Index
	if o.input.Unfinished && mayBeSupplied(f) {
		return false
	}
	if o.notes != nil {
		if o.notes.Ignores(f.Rule, f.Line) {
			return false
		}
		f.Source = o.notes.Source()
	}
	if rendered := o.input.Rendered; rendered != nil {
		f.Line, f.Column, f.Snippet.Rendered = max(f.Line, 1), max(f.Column, 1), true
		if rendered.Trace != nil && !rendered.Trace(f) {
			return false
		}
	}
	return r.options.Review == nil || r.options.Review(f)
}

// mayBeSupplied reports whether patches, labels or a namespace often mend a finding. A name of _ stands for that namespace.
func mayBeSupplied(f *finding.Finding) bool {
	switch f.Rule {
	case rule.MissingField.ID, rule.SelectorMismatch.ID, rule.InvalidSelector.ID, rule.UnknownVolume.ID:
		return true
	}
	return f.Rule == rule.InvalidName.ID && f.Name == "_"
}

// site is what makes two findings in rendered objects the same, as when overlays share a base.
type site struct {
	file, rule, path, message string
	line, column              int
	releases                  finding.Releases
	severity                  finding.Severity
}

// sighting is the first finding at a site.
type sighting struct {
	*finding.Finding
	input *Input
}

func (r *run) keepFindings(o *outcome) {
	if len(o.findings) == 0 {
		return
	}
	r.review(o)
	for i := range o.findings {
		if f := &o.findings[i]; o.input.Rendered == nil || r.isFirst(f, o.input) {
			r.findings = append(r.findings, placed{o.file, f})
		}
	}
}

// isFirst keeps one finding for each cause. The same words for other releases join the first. Otherwise one place is
// reported once: for each field of an object, whatever a rendering calls that, and altogether if it is a setting.
func (r *run) isFirst(f *finding.Finding, input *Input) bool {
	exact := site{file: f.File, rule: f.Rule, path: f.Path, message: f.Message, line: f.Line, column: f.Column}
	if same, seen := r.sites[exact]; seen && (same.Index == f.Index || f.Origin.Shared) {
		same.Releases |= f.Releases
		return false
	}
	place := site{file: f.File, line: f.Line, column: f.Column, releases: f.Releases, severity: f.Severity}
	if !f.Origin.Shared {
		place.rule, place.path, place.message = f.Rule, fieldpath.WithoutIndexes(f.Path), f.Kind+" "+f.Origin.Name
	} else if f.Path == "" {
		place.message = f.Message // A renderer may find several things on one line.
	}
	if same, seen := r.sites[place]; seen && (f.Origin.Shared || same.input != input && f.Kind != "") {
		return false
	}
	r.sites[exact], r.sites[place] = sighting{f, input}, sighting{f, input}
	return true
}

// namesKind reports whether a list has an object's kind, alone or after its API version.
func namesKind(list []string, o *finding.Object) bool {
	return len(list) > 0 && (slices.Contains(list, o.Kind) || slices.Contains(list, o.APIVersion+"/"+o.Kind))
}
