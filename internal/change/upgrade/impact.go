package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// event is an impact at the release that brings it.
type event struct {
	at finding.Release
	finding.Impact
}

func (r Route) report(result *finding.Result, subjects []*subject) *finding.Upgrade {
	u := &finding.Upgrade{
		From: r.From, To: r.To, Reachable: r.To, Result: *result, Objects: make([]finding.Outlook, 0, len(subjects)),
		Steps: []finding.Step{}, Existing: []finding.Impact{},
		Unchecked: []finding.Impact{}, Unlisted: []string{}, Written: []string{},
	}
	var all []event
	for _, s := range subjects {
		events := r.events(s.findings)
		if s.Status == finding.Unchecked {
			events = nil
		}
		r.setApart(u, s, events)
		r.judge(s, events)
		if s.BlockedFrom != 0 {
			u.Blocking, u.Reachable = u.Blocking+1, min(u.Reachable, s.BlockedFrom-1)
		}
		for _, e := range events {
			e.Evidence = s.Evidence
			all = append(all, e)
		}
		if !s.isGap {
			u.Objects = append(u.Objects, s.Outlook)
		}
	}
	slices.SortStableFunc(all, func(a, b event) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(b.Severity, a.Severity))
	})
	for _, e := range all {
		if len(u.Steps) == 0 || u.Steps[len(u.Steps)-1].Release != e.at {
			u.Steps = append(u.Steps, finding.Step{Release: e.at})
		}
		step := &u.Steps[len(u.Steps)-1]
		step.Impacts = append(step.Impacts, e.Impact)
	}
	u.Ready = u.Blocking == 0 && len(u.Unchecked) == 0
	return u
}

// setApart files what the upgrade does not cause. A deprecation that ends on the way is told there.
func (r Route) setApart(u *finding.Upgrade, s *subject, events []event) {
	for _, f := range s.findings {
		impact := finding.Impact{Finding: f, Evidence: s.Evidence}
		ends := func(e event) bool { return e.Blocks && e.Field == f.Field }
		lasting := f.Cause == finding.Deprecated && !slices.ContainsFunc(events, ends)
		// A kind that is newer than the catalog is only a warning, and still was not checked.
		unread := f.Severity == finding.Error || (f.Rule == finding.RuleMissingSchema && f.Severity == finding.Warning)
		if s.Status == finding.Unchecked && unread {
			u.Unchecked = append(u.Unchecked, impact)
		} else if f.Releases.Has(r.From) && (f.Severity == finding.Error || lasting) {
			u.Existing = append(u.Existing, impact)
		}
	}
}

// judge fills in an object's timeline, and gives whatever will still block a reason.
func (r Route) judge(s *subject, events []event) {
	for _, f := range s.findings {
		if f.Severity == finding.Error && s.Status != finding.Unchecked {
			s.Broken |= f.Releases
		} else if f.Cause == finding.Deprecated {
			s.Deprecated |= f.Releases
		}
	}
	for _, e := range events {
		if e.Blocks && (s.BlockedFrom == 0 || e.at < s.BlockedFrom) {
			s.BlockedFrom = e.at
		}
		if e.Change == "stops-working" {
			s.Broken |= finding.Span(e.at, r.To)
		}
	}
	explained := s.Fix == nil && len(s.Decisions) > 0
	if s.Fix != nil {
		events = r.events(s.after)
	}
	for _, e := range events {
		if !e.Blocks {
			continue
		}
		s.StaysBroken = s.BlockedFrom != 0
		if !explained || e.Change != "api-removed" {
			s.Decisions = append(s.Decisions, fmt.Sprintf("Not fixed, and it breaks in %s: %s.", e.at, e.Message))
		}
	}
	if s.Fix != nil && s.Fix.Refused != "" {
		s.StaysBroken = s.BlockedFrom != 0
	}
}

// events finds the releases on the way at which the findings of one object begin or end.
func (r Route) events(findings []finding.Finding) []event {
	type cause struct {
		rule, path string
		severity   finding.Severity
	}
	same := map[cause]finding.Releases{} // One cause may be worded differently from release to release.
	faulty := map[string]finding.Releases{}
	for _, f := range findings {
		same[cause{f.Rule, f.Field, f.Severity}] |= f.Releases
		if f.Severity == finding.Error {
			faulty[f.Field] |= f.Releases
		}
	}
	way := finding.Span(r.From, r.To) &^ r.From.Set()
	var events []event
	for _, f := range findings {
		// What starts only because the API arrives is no news.
		begins := f.Releases &^ (same[cause{f.Rule, f.Field, f.Severity}] << 1) & way
		if f.Field != ".apiVersion" {
			begins &^= faulty[".apiVersion"] << 1
		}
		add := func(at finding.Release, change string, blocks bool) {
			events = append(events, event{at, finding.Impact{Change: change, Blocks: blocks, Finding: f}})
		}
		if begins != 0 && f.Severity == finding.Error {
			add(begins.Oldest(), breakage(f.Cause), true)
		} else if begins != 0 && (f.Cause == finding.Deprecated || breakage(f.Cause) != "tightened") {
			add(begins.Oldest(), "deprecated", false)
		}
		if way.Has(f.Ends) {
			add(f.Ends, "stops-working", true)
		}
		kept := f.Releases << 1 &^ f.Releases &^ faulty[f.Field] &^ faulty[".apiVersion"] & way
		if kept != 0 && (f.Cause == finding.FieldDropped || f.Cause == finding.FieldTooNew) {
			f.Severity, f.Help = finding.Warning, "Make sure that you still want it."
			f.Message = fmt.Sprintf("%s was not kept before, and takes effect in %s",
				f.Path.Name(), kept.Oldest())
			add(kept.Oldest(), "takes-effect", false)
		}
	}
	return events
}

// breakage is the kind of change that a cause is.
func breakage(cause finding.Cause) string {
	switch cause {
	case finding.APIGone:
		return "api-removed"
	case finding.FieldRemoved, finding.FieldDropped:
		return "field-removed"
	}
	return "tightened"
}
