package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
)

// sameFailure is equal for the failures that several renderings share.
type sameFailure struct {
	object.Position
	releases finding.Releases
	reason   string
}

// reportProblems makes findings of the failures and faults of a source's rendering.
func (r *run) reportProblems(s *source) {
	rendering := s.renderings[0]
	for _, failure := range rendering.Failures {
		if failure.Cause != object.Unknowable && !r.deployment.IsExcluded(failure.Place.Path) {
			r.reportFailure(s, failure)
		}
	}
	for _, fault := range rendering.Faults {
		if r.deployment.Reports(rendering, fault.Place.Path) {
			r.reportFault(s, fault)
		}
	}
}

// reportFailure counts a broken rendering as one object that is unchecked.
func (r *run) reportFailure(s *source, failure object.Failure) {
	kind := map[object.Cause]*rule.Rule{object.Broken: rule.RenderFailed, object.Limit: rule.InputLimit, object.Missing: rule.NotRendered}[failure.Cause]
	f := r.findingAt(s, failure.Place, kind, failure.Releases)
	f.Message, f.Gist, f.Origin.File = notChecked+failure.Err.Error(), failure.Err.Error(), failure.Origin
	if by := s.renderings[0].By; failure.Cause == object.Missing && by != nil {
		f.Ref = by.Ref
	}
	if failure.Unsupported {
		f.Cause = finding.Unsupported
	}
	if failure.Remedy.Action != "" {
		f.Help = failure.Remedy.Action + "."
	}
	isIgnored := failure.Place.Ignores(f.Rule) || s.renderings[0].By != nil && s.renderings[0].By.Home.Ignores(f.Rule)
	if !isIgnored && r.isKept(&f) {
		r.keep(placed{order: s.order, finding: &f, need: failure.Remedy.Need}, nil)
	}
	key := sameFailure{failure.Place.Position(), failure.Releases, f.Gist}
	if r.failures[key] || failure.Cause == object.Missing {
		return
	}
	r.failures[key] = true
	r.result.Summary.Objects++
	r.result.Summary.Unchecked++
	if !r.options.OmitObjects {
		r.result.Objects = append(r.result.Objects, finding.Object{
			File: f.File, Index: f.Index, Line: f.Line, Status: finding.Unchecked, Environments: s.environments,
		})
	}
}

// reportFault takes the IDs of the objects that an error makes invalid.
func (r *run) reportFault(s *source, fault object.Fault, subjects ...int) {
	f := r.findingAt(s, fault.Place, rule.ByID(fault.Rule), fault.Releases)
	f.Message, f.Help, f.Suggestion, f.Severity = fault.Message, fault.Help, fault.Suggestion, cmp.Or(fault.Severity, f.Severity)
	f.SetPath(fault.Path)
	if fault.Of != nil {
		f.Ref, f.Origin = fault.Of.Ref, fault.Of.Origin
		f.Source = fault.Of.Source
	}
	f.Origin.Shared = true
	if f.Releases != 0 && !fault.Place.Ignores(f.Rule) && r.isKept(&f) {
		r.keep(placed{order: s.order, finding: &f, subjects: subjects}, nil)
	}
}

func (r *run) findingAt(s *source, place object.Place, kind *rule.Rule, releases finding.Releases) finding.Finding {
	f := finding.Finding{
		Rule: kind.ID, Severity: kind.Severity, Cause: kind.Cause, Releases: r.options.Targets & cmp.Or(releases, r.options.Targets),
		Environments: s.environments,
	}
	place.Move(&f)
	return f
}

// foldNotRendered leaves one not-rendered finding for each thing that the user can supply. Result.Unseen has the others.
func foldNotRendered(all []placed) []placed {
	first := map[string]*finding.Finding{}
	all = slices.DeleteFunc(all, func(p placed) bool {
		if p.finding.Rule != finding.RuleNotRendered {
			return false
		}
		kept := cmp.Or(first[p.need], p.finding)
		kept.Count, kept.Environments, first[p.need] = kept.Count+1, union(kept.Environments, p.finding.Environments), kept
		return kept != p.finding
	})
	for need, f := range first {
		if f.Count > 1 {
			f.Gist = fmt.Sprintf("%d parts of the input need %s; this is the first: %s", f.Count, need, f.Gist)
			f.Message, f.Help = notChecked+f.Gist, f.Help+" --verbose lists them all."
		}
	}
	return all
}
