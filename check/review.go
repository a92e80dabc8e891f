package check

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// review puts an outcome's findings in their final form and drops those that are ignored.
func (r *run) review(o *outcome) {
	kept := o.findings[:0]
	for _, f := range o.findings {
		f.Index = o.object.Index
		if o.notes != nil {
			if o.notes.Ignores(f.Rule, f.Line) {
				continue
			}
			f.Source = o.notes.Source()
		}
		if rendered := o.input.Rendered; rendered != nil {
			f.Line, f.Column, f.Snippet.Rendered = max(f.Line, 1), max(f.Column, 1), true
			if rendered.Trace != nil && !rendered.Trace(&f) {
				continue
			}
		}
		if r.options.Review == nil || r.options.Review(&f) {
			kept = append(kept, f)
		}
	}
	o.findings = kept
	if o.object.Status == finding.Unchecked {
		return
	}
	o.object.Status = finding.Valid
	if slices.ContainsFunc(kept, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		o.object.Status = finding.Invalid
	}
}

// site is what makes two findings in rendered objects the same, as when overlays share a base.
type site struct {
	file, rule, path, message string
	index, line, column       int
}

func (r *run) keepFindings(o *outcome) {
	if len(o.findings) == 0 {
		return
	}
	r.review(o)
	for i := range o.findings {
		f := &o.findings[i]
		if o.input.Rendered != nil {
			at := site{f.File, f.Rule, f.Path, f.Message, f.Index, f.Line, f.Column}
			if same := r.sites[at]; same != nil {
				same.Releases |= f.Releases
				continue
			}
			r.sites[at] = f
		}
		r.findings = append(r.findings, placed{o.file, f})
	}
}

// namesKind reports whether a list has an object's kind, alone or after its API version.
func namesKind(list []string, o *finding.Object) bool {
	return len(list) > 0 && (slices.Contains(list, o.Kind) || slices.Contains(list, o.APIVersion+"/"+o.Kind))
}
