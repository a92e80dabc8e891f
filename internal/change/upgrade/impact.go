package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// report puts the events of all objects and the obstacles on one timeline.
func (r Route) report(result *finding.Result, subjects []*subject, obstacles []obstacle) *finding.Upgrade {
	u := &finding.Upgrade{
		From: r.From, To: r.To, Reachable: r.To, OnlyOperators: r.OnlyOperators, Result: *result,
		Objects: make([]finding.Outlook, 0, len(subjects)), Plans: []finding.Plan{}, Steps: []finding.Step{},
		Existing: []finding.Impact{}, Unchecked: []finding.Impact{}, Unlisted: []string{}, Written: []string{},
	}
	for _, s := range subjects {
		if s.Status != finding.Unchecked {
			s.events = s.eventsOf(s.findings)
		}
		s.setApart(u)
		r.judge(s)
		if s.BlockedFrom != 0 {
			u.Blocking++
		}
		for _, e := range s.events {
			e.Evidence = s.Evidence
			step := finding.Step{Release: releaseOf(e.at)}
			if e.on.series != nil {
				step = finding.Step{Release: r.To, Operator: e.on.series.Name, Version: e.at}
			}
			addImpact(u, step, e.Impact)
		}
	}
	for _, o := range obstacles {
		o.addTo(u)
	}
	u.Ready = len(u.Unchecked) == 0
	for _, step := range u.Steps {
		slices.SortStableFunc(step.Impacts, func(a, b finding.Impact) int { return cmp.Compare(b.Severity, a.Severity) })
		if !slices.ContainsFunc(step.Impacts, func(i finding.Impact) bool { return i.Blocks }) {
			continue
		}
		u.Ready = false
		if step.Operator == "" {
			u.Reachable = min(u.Reachable, step.Release-1)
		}
	}
	r.addRoutes(u, subjects)
	for _, s := range subjects {
		if !s.isGap {
			u.Objects = append(u.Objects, s.Outlook)
		}
	}
	return u
}

// compareSteps puts a release of Kubernetes before the releases that operators reach on it.
func compareSteps(a, b finding.Step) int {
	return cmp.Or(cmp.Compare(a.Release, b.Release), cmp.Compare(a.Operator, b.Operator), operators.CompareVersions(a.Version, b.Version))
}

// addImpact keeps the steps in order.
func addImpact(u *finding.Upgrade, step finding.Step, impact finding.Impact) {
	i, found := slices.BinarySearchFunc(u.Steps, step, compareSteps)
	if !found {
		u.Steps = slices.Insert(u.Steps, i, step)
	}
	u.Steps[i].Impacts = append(u.Steps[i].Impacts, impact)
}

// setApart files what the upgrade does not cause. A deprecation that ends on the way is told there.
func (s *subject) setApart(u *finding.Upgrade) {
	for _, f := range s.findings {
		impact, on := finding.Impact{Finding: f, Evidence: s.Evidence}, s.trackOf(f)
		ends := func(e event) bool { return e.Blocks && e.Field == f.Field }
		lasting := f.Cause == finding.Deprecated && !slices.ContainsFunc(s.events, ends)
		// A kind that is newer than the catalog is only a warning, and still was not checked.
		unread := isError(f) || (f.Rule == finding.RuleMissingSchema && f.Severity == finding.Warning)
		if s.Status == finding.Unchecked && unread {
			u.Unchecked = append(u.Unchecked, impact)
		} else if (isError(f) || lasting) && f.Cause != finding.NewBehavior && on.affected(f).Has(on.from()) {
			u.Existing = append(u.Existing, impact)
		}
	}
}

// judge fills in an object's timeline in Kubernetes' releases, and gives whatever will still block a reason.
func (r Route) judge(s *subject) {
	for _, f := range s.findingsOn(s.kubernetes, s.findings) {
		if isError(f) && s.Status != finding.Unchecked {
			s.Broken |= f.Releases
		} else if f.Cause == finding.Deprecated {
			s.Deprecated |= f.Releases
		}
	}
	for _, e := range s.events {
		if e.Change == finding.ChangeStopsWorking && e.on == s.kubernetes {
			s.Broken |= finding.Span(releaseOf(e.at), r.To)
		}
	}
	if s.operator != nil {
		s.OnTheWay = &finding.OperatorOutlook{Operator: s.operator.series.Name, BlockedFrom: firstBlocking(s.events, s.operator), ByHand: s.byHand}
		if s.Status != finding.Unchecked && s.brokenByOperator().Has(s.operator.to()) {
			s.Broken |= r.To.Set()
		}
		if s.OnTheWay.BlockedFrom != "" {
			s.BlockedFrom = r.To
		}
	}
	if first := firstBlocking(s.events, s.kubernetes); first != "" {
		s.BlockedFrom = releaseOf(first)
	}
	s.explainRemainder()
}

// explainRemainder says what still blocks once the object's fix is made.
func (s *subject) explainRemainder() {
	events, isExplained := s.events, s.Fix == nil && len(s.Decisions) > 0
	if s.Fix != nil {
		events, s.Fix.NeededBy = s.eventsOf(s.after), firstBlocking(s.events, s.fixedOn())
		s.StaysBroken = s.Fix.Refused != "" && s.BlockedFrom != 0
	}
	var remainder []string
	for _, e := range events {
		if !e.Blocks {
			continue
		}
		s.StaysBroken = s.BlockedFrom != 0
		if !isExplained || e.Change != finding.ChangeAPIRemoved && len(s.Edits) == 0 {
			remainder = append(remainder, fmt.Sprintf("Not fixed, and it breaks in %s: %s.", e.on.name(e.at), e.Message))
		}
	}
	s.Decisions = append(s.Decisions, remainder...)
}
