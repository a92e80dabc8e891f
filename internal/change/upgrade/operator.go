package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// operatorRoute is the upgrade of an operator, through its targets, on one release of Kubernetes.
type operatorRoute struct {
	*lineage.Series
	release finding.Release
}

func (r Route) ofOperator() operatorRoute { return operatorRoute{r.Operator, r.To} }

func (r operatorRoute) from() string { return r.Targets.Oldest() }
func (r operatorRoute) to() string   { return r.Targets.Newest() }

// affected is the releases on the way for which a finding holds. One about the metadata holds for all.
func (r operatorRoute) affected(f finding.Finding) operators.Versions {
	if f.Affects == "" {
		return r.Targets
	}
	return r.Targets.Spelt(f.Affects)
}

func (r operatorRoute) broken(findings []finding.Finding) (releases operators.Versions) {
	for _, f := range findings {
		if f.Severity == finding.Error {
			releases = releases.Or(r.affected(f))
		}
	}
	return releases
}

// narrow leaves the operator's objects, and what could not be read and so may hold some.
func (r operatorRoute) narrow(all *finding.Result) *finding.Result {
	result := *all
	result.Objects, result.Findings = []finding.Object{}, []finding.Finding{}
	result.Summary = finding.Summary{Files: all.Summary.Files, Skipped: all.Summary.Skipped}
	result.Operators = slices.DeleteFunc(slices.Clone(all.Operators), func(o finding.OperatorRange) bool {
		return o.Name != r.Name
	})
	kinds := map[[2]string]bool{}
	for _, o := range all.Objects {
		group, _ := catalog.SplitAPIVersion(o.APIVersion)
		switch {
		case o.Operator != nil && o.Operator.Name == r.Name:
		case o.Operator == nil && o.Status != finding.Valid && slices.Contains(r.Operator.Groups, group):
		case o.Status == finding.Unchecked && (o.APIVersion == "" || o.Kind == ""):
		default:
			continue
		}
		kinds[[2]string{o.APIVersion, o.Kind}] = true
		result.Objects = append(result.Objects, o)
		result.Summary.Objects++
		switch o.Status {
		case finding.Valid:
			result.Summary.Valid++
		case finding.Invalid:
			result.Summary.Invalid++
		default:
			result.Summary.Unchecked++
		}
	}
	for _, f := range all.Findings {
		if kinds[[2]string{f.APIVersion, f.Kind}] && f.Rule != finding.RuleRuleNotRun || f.Rule == finding.RuleNotRendered {
			result.Findings = append(result.Findings, f)
		}
	}
	return &result
}

// operatorEvent is an impact at the release of the operator that brings it.
type operatorEvent struct {
	at string
	finding.Impact
}

// events finds the releases on the way at which the findings of one object begin. An operator's releases may be
// skipped, so an error blocks only if the object stays broken from there on.
func (r operatorRoute) events(findings []finding.Finding) (events []operatorEvent) {
	broken := r.broken(findings)
	lasting := broken.After(r.Targets.Without(broken).Newest())
	for _, f := range findings {
		in := r.affected(f)
		add := func(at, change string, blocks bool) {
			events = append(events, operatorEvent{at, finding.Impact{Change: change, Blocks: blocks, Finding: f}})
		}
		spans := in.Spans()
		if len(spans) == 0 {
			continue
		}
		switch begins := spans[len(spans)-1].From; {
		case begins == r.from() && f.Cause == finding.FieldTooNew && !in.Has(r.to()):
			next := r.Targets.After(in.Newest()).Oldest()
			f.Severity, f.Help = finding.Warning, "Make sure that you still want it."
			f.Message = fmt.Sprintf("%s was not kept before, and takes effect in %s %s",
				f.Path.Name(), r.Name, next)
			add(next, "takes-effect", false)
		case begins == r.from():
		case f.Severity == finding.Error && lasting.Has(begins):
			add(begins, breakage(f.Cause), true)
		case f.Severity == finding.Error && !in.Has(r.from()):
			f.Severity, f.Help = finding.Warning, fmt.Sprintf("Only in %s %s: skip those releases.", r.Name, in)
			add(in.Oldest(), "passing", false)
		case f.Severity != finding.Error && (f.Cause == finding.Deprecated || breakage(f.Cause) != "tightened"):
			add(begins, "deprecated", false)
		}
	}
	return events
}

func (r operatorRoute) report(result *finding.Result, subjects []*subject) *finding.Upgrade {
	u := Route{From: r.release, To: r.release}.report(result, nil)
	u.Operator = &finding.OperatorRoute{Name: r.Name, From: r.from(), To: r.to(), Reachable: r.to()}
	for _, s := range subjects {
		for _, e := range r.judge(u, s) {
			e.Evidence = s.Evidence
			r.addImpact(u, e.at, e.Impact)
		}
		if blocked := s.OnTheWay.BlockedFrom; blocked != "" {
			u.Blocking++
			if !r.Targets.Before(blocked).Has(u.Operator.Reachable) {
				u.Operator.Reachable = r.Targets.Before(blocked).Newest()
			}
		}
		u.Operator.RulesNotRun = u.Operator.RulesNotRun || r.hidesRules(s)
	}
	u.Operator.Milestones = r.milestones(u, subjects).List()
	for _, s := range subjects {
		r.fillTimeline(s, r.Targets.Only(u.Operator.Milestones...))
		if !s.isGap {
			u.Objects = append(u.Objects, s.Outlook)
		}
	}
	u.Ready = u.Blocking == 0 && len(u.Unchecked) == 0
	return u
}

// addImpact keeps the steps in order, and errors first within one.
func (r operatorRoute) addImpact(u *finding.Upgrade, at string, impact finding.Impact) {
	i, found := slices.BinarySearchFunc(u.Steps, at, func(step finding.Step, at string) int {
		return operators.CompareVersions(step.Version, at)
	})
	if !found {
		u.Steps = slices.Insert(u.Steps, i, finding.Step{Release: r.release, Version: at})
	}
	impacts := u.Steps[i].Impacts
	place := len(impacts)
	for place > 0 && impacts[place-1].Severity < impact.Severity {
		place--
	}
	u.Steps[i].Impacts = slices.Insert(impacts, place, impact)
}

// judge files what the upgrade does not cause, gives whatever will still block a reason, and returns the events.
func (r operatorRoute) judge(u *finding.Upgrade, s *subject) []operatorEvent {
	s.OnTheWay = &finding.OperatorOutlook{}
	if s.Status == finding.Unchecked {
		Route{}.setApart(u, s, nil)
		return nil
	}
	events := r.events(s.findings)
	for _, f := range s.findings {
		ends := func(e operatorEvent) bool { return e.Blocks && e.Field == f.Field }
		lasting := f.Cause == finding.Deprecated && !slices.ContainsFunc(events, ends)
		if r.affected(f).Has(r.from()) && (f.Severity == finding.Error || lasting) {
			u.Existing = append(u.Existing, finding.Impact{Finding: f, Evidence: s.Evidence})
		}
	}
	if r.broken(s.findings).Has(r.to()) {
		s.Broken = r.release.Set()
	}
	for _, e := range events {
		if e.Blocks && !r.Targets.Before(e.at).Has(s.OnTheWay.BlockedFrom) {
			s.BlockedFrom, s.OnTheWay.BlockedFrom = r.release, e.at
		}
	}
	s.StaysBroken = s.BlockedFrom != 0 && (s.Fix == nil || s.Fix.Refused != "")
	if s.Fix == nil && len(s.Decisions) == 0 {
		for _, e := range events {
			if e.Blocks {
				s.Decisions = append(s.Decisions, fmt.Sprintf("Not fixed, and it breaks in %s: %s.", e.at, e.Message))
			}
		}
	}
	return events
}

// hidesRules reports whether the last release has CEL rules for an object's kind which only a pull would bring.
func (r operatorRoute) hidesRules(s *subject) bool {
	group, _ := catalog.SplitAPIVersion(s.APIVersion)
	kind, _ := r.Kind(group, s.Kind) // The check has reported it.
	if kind == nil {
		return false
	}
	crd := kind.In(r.to())
	return crd != nil && crd.Facts != nil && crd.Facts.LacksRules()
}

// milestones are the ends of the way, and the releases at which something happens to an object.
func (r operatorRoute) milestones(u *finding.Upgrade, subjects []*subject) operators.Versions {
	marks := []string{r.from(), r.to()}
	for _, step := range u.Steps {
		marks = append(marks, step.Version)
	}
	for _, s := range subjects {
		for _, span := range r.broken(s.findings).Spans() {
			marks = append(marks, r.Targets.After(span.To).Oldest())
		}
		if s.Fix != nil {
			marks = append(marks, s.Fix.Operator.Earliest)
		}
	}
	return r.Targets.Only(marks...)
}

func (r operatorRoute) fillTimeline(s *subject, milestones operators.Versions) {
	if s.Status == finding.Unchecked {
		return
	}
	var deprecated operators.Versions
	for _, f := range s.findings {
		if f.Cause == finding.Deprecated {
			deprecated = deprecated.Or(r.affected(f))
		}
	}
	way := s.OnTheWay
	way.Broken, way.Deprecated = milestones.And(r.broken(s.findings)).List(), milestones.And(deprecated).List()
	if s.Fix != nil {
		way.Both = milestones.And(r.All.Spelt(s.Fix.Operator.Both)).List()
	}
}

// StoredVersion is a version in which a cluster keeps, or once kept, objects of a kind.
type StoredVersion struct{ CRD, Group, Kind, Version string }

// WarnOfStored adds a warning for each stored version that the operator's last release no longer lists.
func (r Route) WarnOfStored(u *finding.Upgrade, stored []StoredVersion) error {
	const storedVersions = ".status.storedVersions"
	way := r.ofOperator()
	for _, s := range stored {
		kind, err := way.Kind(s.Group, s.Kind)
		if err != nil {
			return err
		}
		if kind == nil || kind.In(way.to()) == nil || kind.In(way.to()).API(s.Version) != nil {
			continue
		}
		listed := kind.Where(func(c *lineage.CRD) bool { return c.API(s.Version) != nil })
		at := cmp.Or(way.Targets.After(listed.Newest()).Oldest(), way.to())
		way.addImpact(u, at, finding.Impact{
			Change: "stored-version", Evidence: "its status.storedVersions", Finding: finding.Finding{
				Rule: finding.RuleAPIRemoved, Severity: finding.Warning, File: "cluster:customresourcedefinitions/" + s.CRD,
				Line: 1, Column: 1, Path: fieldpath.Parse(storedVersions), Field: storedVersions, Releases: way.release.Set(),
				Ref:     finding.Ref{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition", Name: s.CRD},
				Message: fmt.Sprintf("%s %s drops %s of %s, which is a stored version", way.Name, at, s.Version, s.Kind),
				Help: "The server refuses the new CRD until every object is written again in the current " +
					"stored version, and the old one is taken out of status.storedVersions.",
			},
		})
	}
	return nil
}
