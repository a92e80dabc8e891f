package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// reviewer has the findings on their way to the result. Each is traced to the line that caused it, held to the ignore
// comments and to Options.Review, and merged with those of the same cause. Options.Suppress then sees them all.
type reviewer struct {
	findings []placed
	causes   map[cause]firstSeen
	names    files.HostNames
}

func newReviewer() reviewer {
	return reviewer{causes: map[cause]firstSeen{}}
}

// placed is a finding with what it needs to reach the result.
type placed struct {
	order    int // of its source
	finding  *finding.Finding
	subjects []int  // the IDs of the objects that it is about
	need     string // for not-rendered: what the user can supply

	isAboutOtherSide bool // it says that something was not compared, which the other side's own finding must not suppress
}

// unhidden is what a finding hides of the place that it is about, and what ignores and traces go by.
type unhidden struct {
	namespace, name string
	path            finding.Path
}

// locate gives the newest finding its path and takes out all that is secret.
// Every finding about a part of an object passes through here, once it is worded.
func (o *outcome) locate(root, at *tree.Node, path finding.Path, mayBeSecret bool) {
	last := len(o.findings) - 1
	f := &o.findings[last]
	if mayBeSecret {
		if o.unhidden == nil {
			o.unhidden = map[int]unhidden{}
		}
		metadata := root.Get("metadata")
		o.unhidden[last] = unhidden{metadata.Get("namespace").Str(), metadata.Get("name").Str(), path}
		path = secret.Path(root, at, path)
		for _, text := range []*string{&f.Message, &f.Help, &f.Gist, &f.Code, &f.Suggestion} {
			*text = secret.Conceal(*text, at)
		}
	}
	f.SetPath(path)
}

// reveal puts back into a finding what was written, until the function that it returns is called.
func (u unhidden) reveal(f *finding.Finding) (hide func()) {
	namespace, name, path := f.Namespace, f.Name, f.Path
	f.Namespace, f.Name = u.namespace, u.name
	f.SetPath(u.path)
	return func() {
		f.Namespace, f.Name = namespace, name
		f.SetPath(path)
	}
}

// keepFindings reviews the findings of an outcome.
func (r *run) keepFindings(o *outcome) {
	for i := range o.findings {
		f, hide := &o.findings[i], func() {}
		if u, isHidden := o.unhidden[i]; isHidden {
			hide = u.reveal(f)
		}
		isKept := r.trace(o, f) && r.isKept(f)
		hide()
		if !isKept {
			continue
		}
		p := placed{order: o.source.order, finding: f}
		if o.isObject {
			p.subjects = []int{o.id}
		}
		if o.source.file != nil && len(o.source.renderings) == 1 && o.source.renderings[0].Deployer == "" {
			r.findings = append(r.findings, p) // No other rendering has this file.
		} else {
			r.keep(p, o.of)
		}
	}
	o.findings, o.unhidden = nil, nil
}

// trace moves a finding to where its cause was written. It reports whether the finding stands, and was asked about.
func (r *run) trace(o *outcome, f *finding.Finding) bool {
	f.Index = o.object.Index
	if o.source.Unfinished && mayBeSupplied(f) {
		return false
	}
	if o.source.IsUnused && f.Severity == finding.Error {
		f.Severity, f.Help = finding.Warning, strings.TrimSpace(f.Help+" No kustomization uses this patch.")
	}
	place, stands := o.of.Trace(f)
	return stands && slices.ContainsFunc(o.source.renderings, func(in *object.Rendering) bool { return r.deployment.Reports(in, place.Path) })
}

// isKept asks Options.Review.
func (r *run) isKept(f *finding.Finding) bool {
	f.FromTop = r.names.FromTop(f.File)
	return r.options.Review == nil || r.options.Review(f)
}

// mayBeSupplied reports whether patches, labels or a namespace often mend a finding. A name of _ stands for that namespace.
func mayBeSupplied(f *finding.Finding) bool {
	switch f.Rule {
	case rule.MissingField.ID, rule.SelectorMismatch.ID, rule.InvalidSelector.ID, rule.UnknownVolume.ID:
		return true
	}
	return f.Rule == rule.InvalidName.ID && (f.Name == "_" || f.Namespace == "_")
}

// cause is a finding's key, with where in its file it points and what it says. Parts of it are left empty to compare loosely.
type cause struct {
	finding.Key
	line, column int
	message      string
	releases     finding.Releases
	severity     finding.Severity
}

// firstSeen is the first finding with a cause.
type firstSeen struct {
	at int // in reviewer.findings
	of *object.Object
}

// keep adds a finding about an object, which may be nil, unless an earlier one has the same cause. The same words for
// other releases join the earlier one. Otherwise one place is reported once: for each field of an object, whatever
// a rendering calls that, and altogether if the place is a setting.
func (r *run) keep(p placed, of *object.Object) {
	f := p.finding
	same := cause{Key: f.Key(), line: f.Line, column: f.Column, message: f.Message}
	alike := cause{Key: f.Key().WithoutIndexes(), line: f.Line, column: f.Column, releases: f.Releases, severity: f.Severity}
	if f.Origin.Shared {
		same.Kind, same.Namespace, same.Name = "", "", ""
		alike.Key = (finding.Key{File: same.File})
		if len(f.Path) == 0 {
			alike.message = f.Message // A deployer may find several things on one line.
		}
	}
	if first, seen := r.causes[same]; seen && (r.findings[first.at].finding.Index == f.Index || f.Origin.Shared) {
		r.findings[first.at].finding.Releases |= f.Releases
		r.findings[first.at].join(p)
		return
	}
	if first, seen := r.causes[alike]; seen && (f.Origin.Shared || first.of != of && f.Kind != "") {
		r.findings[first.at].join(p)
		return
	}
	first := firstSeen{len(r.findings), of}
	r.causes[same], r.causes[alike], r.findings = first, first, append(r.findings, p)
}

func (p *placed) join(other placed) {
	p.subjects, p.finding.Environments = append(p.subjects, other.subjects...), union(p.finding.Environments, other.finding.Environments)
}

// union takes sorted lists, and changes neither.
func union(a, b []string) []string {
	if slices.Equal(a, b) {
		return a
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

const overflowAt = 5000

// overflow waits for a file that is not rendered, since the renderings of one chart share their findings.
func (r *run) overflow(last *outcome) {
	if r.options.Overflow != nil && r.options.Suppress == nil && len(r.findings) >= overflowAt && last.source.file != nil {
		r.options.Overflow(r.takeFindings(false))
	}
}

// takeFindings suppresses the known findings, and settles the status of the objects that the others are about.
func (r *run) takeFindings(isLast bool) []finding.Finding {
	all := r.findings
	r.findings = nil
	clear(r.causes)
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(a.order-b.order, finding.Compare(*a.finding, *b.finding)) })
	if r.options.Suppress != nil {
		isKnown, i := r.options.Suppress(findingsOf(all)), -1
		all = slices.DeleteFunc(all, func(p placed) bool { i++; return isKnown[i] && !p.isAboutOtherSide })
	}
	if isLast {
		all = foldNotRendered(all)
	} else {
		isFolded := func(p placed) bool { return p.finding.Rule == finding.RuleNotRendered }
		r.findings = slices.DeleteFunc(slices.Clone(all), func(p placed) bool { return !isFolded(p) })
		all = slices.DeleteFunc(all, isFolded)
	}
	for _, p := range all {
		switch p.finding.Severity {
		case finding.Error:
			r.result.Summary.Errors++
			for _, id := range p.subjects {
				r.markInvalid(id)
			}
		case finding.Warning:
			r.result.Summary.Warnings++
		default:
		}
	}
	return findingsOf(all)
}

func findingsOf(all []placed) []finding.Finding {
	findings := make([]finding.Finding, len(all))
	for i, p := range all {
		findings[i] = *p.finding
	}
	return findings
}

// namesKind reports whether a list has an object's kind, alone or after its API version.
func namesKind(list []string, apiVersion, kind string) bool {
	return len(list) > 0 && (slices.Contains(list, kind) || slices.Contains(list, apiVersion+"/"+kind))
}
