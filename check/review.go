package check

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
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
