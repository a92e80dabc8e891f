package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// customFacts is what a custom resource leaves for the end of the run.
type customFacts struct {
	series   *lineage.Series // that judged it, if one did
	accepted operators.Versions
	nearest  operators.Versions // those that would, but for what may be newer than them all
	unseen   bool               // there is such a thing

	transitions int // the CEL rules that need a stored object
	missing     resource.MissingRules
	kindAt      struct {
		line, column int
		snippet      finding.Snippet
	}
}

func (r *customResource) note(survey *resource.Survey) {
	r.series, r.accepted = survey.Kind.Series, survey.Accepted
	r.nearest, r.unseen = survey.Nearest()
}

func (r *customResource) leave(o *outcome, lines *snippets) {
	if r.series != nil {
		o.object.Operator = &finding.Operator{Name: r.series.Name, Accepted: r.accepted.String()}
	}
	if r.transitions > 0 {
		n, at := typeField(r.j, "kind").Node(), &r.kindAt
		at.line, at.column = int(n.Line), int(n.Column)
		at.snippet = lines.at(at.line, at.column, 0)
	}
	o.custom = new(r.customFacts)
}

// sumUpCustom says what the custom resources need of their operators, and once which rules were not run.
func (r *run) sumUpCustom() {
	accepted, unseen := map[*lineage.Series]operators.Versions{}, map[*lineage.Series]bool{}
	var first *outcome
	var transitions int
	for _, o := range r.waiting {
		facts := o.custom
		if facts == nil {
			continue
		}
		if sofar, ok := accepted[facts.series]; ok {
			accepted[facts.series] = sofar.And(facts.nearest)
		} else if facts.series != nil {
			accepted[facts.series] = facts.nearest
		}
		unseen[facts.series] = unseen[facts.series] || facts.unseen
		transitions += facts.transitions
		r.recordPartlyChecked(o)
		if facts.kindAt.line > 0 {
			first = cmp.Or(first, o)
		}
	}
	for series, versions := range accepted {
		r.result.Operators = append(r.result.Operators, finding.OperatorRange{
			Operator: finding.Operator{Name: series.Name, Accepted: versions.String()},
			Targets:  series.Targets.String(), Newest: series.All.Newest(), Beyond: unseen[series],
		})
	}
	slices.SortFunc(r.result.Operators, func(a, b finding.OperatorRange) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Targets, b.Targets), cmp.Compare(a.Accepted, b.Accepted))
	})
	r.result.Operators = slices.Compact(r.result.Operators)
	if first != nil {
		r.reportNotRun(first, transitions)
	}
}

func (r *run) reportNotRun(o *outcome, transitions int) {
	at := o.custom.kindAt
	message := fmt.Sprintf("CEL rules not run, since they compare with the stored object: %d", transitions)
	f := r.report(o, rule.RuleNotRun, at.line, at.column, message)
	f.Snippet = at.snippet
	f.SetPath(finding.Path{fieldpath.Key("kind")})
}
