package upgrade

import (
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade/convert"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// convert drafts an object of a moving operator for the last release. It moves to the API version that follows its own,
// if that release drops or deprecates its own. What was not reported of the subject is not changed.
func (s *subject) convert(item *edit.Item, partial bool) migrate.Outcome {
	t := s.operator
	isReported := func(test func(finding.Finding) bool) bool { return t.where(s.findings, test).Has(t.to()) }
	options := convert.Options{Guide: migration.Of(t.series.Name), Partial: partial}
	for _, change := range options.Guide.Changes {
		isOfChange := func(f finding.Finding) bool { return f.Cause == finding.NewBehavior && f.Message == change.Message }
		if t.way.After(t.from()).Has(change.Release) && isReported(isOfChange) {
			options.OnTheWay = append(options.OnTheWay, change)
		}
	}
	group, version := catalog.SplitAPIVersion(item.APIVersion)
	kind, _ := t.series.Kind(group, item.Kind) // The check has reported it.
	ends := func(f finding.Finding) bool { return f.Cause == finding.APIGone || f.Rule == finding.RuleAPIDeprecated }
	if kind != nil && item.APIVersion == s.APIVersion && isReported(ends) {
		served := kind.Serving(version)
		if served.Has(t.from()) {
			served = served.Only(t.from())
		}
		if next := kind.Successor(t.to()); next != nil && next.APIVersion() != item.APIVersion && !served.Empty() {
			options.Old, options.Next = kind.In(served.Newest()).API(version), next
		}
	}
	return convert.Object(item, options)
}

// passesOperator records the fix if the draft is all that must change, and otherwise lists the edits.
func (p proposal) passesOperator(after finding.Object) bool {
	s, t := p.subject, p.operator
	edits := slices.Clone(p.Decisions)
	for _, f := range s.findingsOn(t, s.after) {
		isInTheWay := isError(f) && f.Rule != finding.RulePlaceholder && t.affected(f).Has(t.to())
		if edit := editFor(f); isInTheWay && !slices.Contains(edits, edit) {
			edits = append(edits, edit)
		}
	}
	s.Decisions, s.Guide = nil, p.Source
	if len(edits) > 0 && after.APIVersion != s.APIVersion {
		s.Decisions = []string{fmt.Sprintf("Change %s to %s, with these edits:", s.APIVersion, after.APIVersion)}
		s.Edits, s.byHand = slices.Concat(edits, p.Changes[1:]), s.timing(s.serving(after.APIVersion))
	}
	if len(edits) > 0 || after.Operator == nil {
		return false
	}
	works := t.series.All.Spelt(after.Operator.Accepted)
	s.Fix = &finding.Fix{
		APIVersion: after.APIVersion, Changes: p.Changes, Works: *after.Accepted, Both: *after.Accepted & *s.Accepted, Operator: s.timing(works),
	}
	if i := slices.IndexFunc(t.ends, func(end string) bool { return !works.Has(end) }); i >= 0 {
		s.Fix.Refused = fmt.Sprintf("an environment that stays on %s has it too, and that release does not take the new form", t.name(t.ends[i]))
	}
	return true
}

// timing says when an object can take a new form that some releases of its operator accept.
func (s *subject) timing(works operators.Versions) *finding.OperatorFix {
	all := s.operator.series.All
	both := works.And(all.Spelt(s.Operator.Accepted))
	stopsWorking := func(f finding.Finding) bool { return isError(f) && f.Cause == finding.NewBehavior }
	if broken := s.operator.where(s.findings, stopsWorking); !broken.Empty() { // These releases accept what they cannot use.
		both = both.Before(broken.Oldest())
	}
	for _, span := range both.Spans() {
		if all.Before(s.operator.from()).Has(span.To) { // The cluster is past these releases.
			both = both.After(span.To)
		}
	}
	return &finding.OperatorFix{Both: both.String(), Works: works.String(), Earliest: works.And(s.operator.way).Oldest()}
}

// serving is the releases of the object's operator that serve its kind in an API version.
func (s *subject) serving(apiVersion string) operators.Versions {
	group, version := catalog.SplitAPIVersion(apiVersion)
	kind, _ := s.operator.series.Kind(group, s.Kind) // The draft was judged by it.
	return kind.Serving(version)
}

func editFor(f finding.Finding) string {
	switch name := f.Path.Name(); f.Rule {
	case finding.RuleUnknownField, finding.RuleFieldRemoved, finding.RuleFieldTooNew:
		if f.Suggestion != "" {
			return fmt.Sprintf("remove %s, or rename it to %s", name, f.Suggestion)
		}
		return "remove or replace " + name
	case finding.RuleMissingField:
		return "add " + name
	}
	return "fix this: " + f.Message
}
