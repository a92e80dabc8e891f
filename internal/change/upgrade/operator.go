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

// narrow leaves the objects of the operators that move, and what could not be read and so may hold some.
func (r Route) narrow(all *finding.Result) *finding.Result {
	result := *all
	result.Objects, result.Findings = []finding.Object{}, []finding.Finding{}
	result.Summary = finding.Summary{Files: all.Summary.Files, Skipped: all.Summary.Skipped}
	result.Operators = slices.DeleteFunc(slices.Clone(all.Operators), func(o finding.OperatorRange) bool {
		return !slices.ContainsFunc(r.Operators, func(s *lineage.Series) bool { return s.Name == o.Name })
	})
	kinds := map[[2]string]bool{}
	for _, o := range all.Objects {
		isUnread := o.Status == finding.Unchecked && (o.APIVersion == "" || o.Kind == "")
		if r.seriesOf(o) == nil && !isUnread {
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

// addRoutes sums up the way of each operator that moves, and fills in its objects' timelines.
func (r Route) addRoutes(u *finding.Upgrade, subjects []*subject) {
	for _, series := range r.Operators {
		way := series.Targets
		route := finding.OperatorRoute{Name: series.Name, From: way.Oldest(), To: way.Newest(), Reachable: way.Newest()}
		own := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool {
			return s.operator == nil || s.operator.series != series || s.Status == finding.Unchecked
		})
		marks := []string{route.From, route.To}
		for _, s := range own {
			if blocked := s.OnTheWay.BlockedFrom; blocked != "" && !way.Before(blocked).Has(route.Reachable) {
				route.Reachable = way.Before(blocked).Newest()
			}
			route.RulesNotRun, marks = route.RulesNotRun || s.hidesRules(), append(marks, s.milestones()...)
		}
		milestones := way.Only(slices.Compact(slices.Sorted(slices.Values(marks)))...)
		for _, s := range own {
			s.fillTimeline(milestones)
		}
		route.Milestones = milestones.List()
		u.Routes = append(u.Routes, route)
	}
	if r.OnlyOperators && len(u.Routes) == 1 {
		u.Operator = &u.Routes[0]
	}
}

// hidesRules reports whether the operator's last release has CEL rules for an object's kind which only a pull would bring.
func (s *subject) hidesRules() bool {
	group, _ := catalog.SplitAPIVersion(s.APIVersion)
	kind, _ := s.operator.series.Kind(group, s.Kind) // The check has reported it.
	if kind == nil {
		return false
	}
	crd := kind.In(s.operator.to())
	return crd != nil && crd.Facts != nil && crd.Facts.LacksRules()
}

// milestones are the releases of its operator at which something happens to an object.
func (s *subject) milestones() (marks []string) {
	for _, e := range s.events {
		if e.on == s.operator {
			marks = append(marks, e.at)
		}
	}
	for _, span := range s.brokenByOperator().Spans() {
		marks = append(marks, s.operator.way.After(span.To).Oldest())
	}
	if s.Fix != nil {
		marks = append(marks, s.Fix.Operator.Earliest)
	}
	return marks
}

func (s *subject) fillTimeline(milestones operators.Versions) {
	deprecated := s.operator.where(s.findingsOn(s.operator, s.findings), isDeprecation)
	s.OnTheWay.Broken, s.OnTheWay.Deprecated = milestones.And(s.brokenByOperator()).List(), milestones.And(deprecated).List()
	if s.Fix != nil {
		s.OnTheWay.Both = milestones.Spelt(s.Fix.Operator.Both).List()
	}
}

// StoredVersion is a version in which a cluster keeps, or once kept, objects of a kind.
type StoredVersion struct {
	Kind         *lineage.Kind
	CRD, Version string
}

// WarnOfStored adds a warning for each stored version that its operator's last release no longer lists.
func (r Route) WarnOfStored(u *finding.Upgrade, stored []StoredVersion) {
	const storedVersions = ".status.storedVersions"
	for _, s := range stored {
		way := s.Kind.Series
		if last := s.Kind.In(way.Latest()); last == nil || last.API(s.Version) != nil {
			continue
		}
		listed := s.Kind.Where(func(c *lineage.CRD) bool { return c.API(s.Version) != nil })
		at := cmp.Or(way.Targets.After(listed.Newest()).Oldest(), way.Latest())
		addImpact(u, finding.Step{Release: r.To, Operator: way.Name, Version: at}, finding.Impact{
			Change: finding.ChangeStoredVersion, Evidence: "its status.storedVersions", Finding: finding.Finding{
				Rule: finding.RuleAPIRemoved, Severity: finding.Warning, File: "cluster:customresourcedefinitions/" + s.CRD,
				Line: 1, Column: 1, Path: fieldpath.Parse(storedVersions), Field: storedVersions, Releases: r.To.Set(),
				Ref:     finding.Ref{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition", Name: s.CRD},
				Message: fmt.Sprintf("%s %s drops %s of %s, which is a stored version", way.Name, at, s.Version, s.Kind.Name),
				Help: "The server refuses the new CRD until every object is written again in the current " +
					"stored version, and the old one is taken out of status.storedVersions.",
			},
		})
	}
}
