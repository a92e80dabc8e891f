package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// ends spells where an upgrade starts, where it ends, and how far it gets without a change.
func ends(u *finding.Upgrade) (from, to, reachable string) {
	if !u.OnlyOperators {
		return u.From.String(), u.To.String(), u.Reachable.String()
	}
	var starts, goals, reached []string
	for _, op := range u.Routes {
		starts, goals = append(starts, op.Name+" "+op.From), append(goals, op.Name+" "+op.To)
		if op.Reachable != op.To {
			reached = append(reached, op.Name+" "+op.Reachable)
		}
	}
	if u.Operator != nil {
		reached = []string{u.Operator.Reachable}
	}
	return phrase.List(starts), phrase.List(goals), phrase.List(reached)
}

// movesBoth reports whether an upgrade moves operators as well as Kubernetes.
func movesBoth(u *finding.Upgrade) bool { return !u.OnlyOperators && len(u.Routes) > 0 }

func stepName(step finding.Step) string {
	if step.Operator != "" {
		return step.Operator + " " + step.Version
	}
	return step.Release.String()
}

// routeOf finds the route of an operator that moves.
func routeOf(u *finding.Upgrade, operator string) finding.OperatorRoute {
	return u.Routes[slices.IndexFunc(u.Routes, func(r finding.OperatorRoute) bool { return r.Name == operator })]
}

// operatorRollout says when a fix for an operator's upgrade can go out.
func operatorRollout(op finding.OperatorRoute, fix *finding.OperatorFix) string {
	switch {
	case fix.Both == "" && fix.Earliest == op.From:
		return fmt.Sprintf("The new form works on %s %s: it can go out now.", op.Name, fix.Works)
	case fix.Both == "":
		return fmt.Sprintf("No release takes both forms: roll it out together with %s %s or later.", op.Name, fix.Earliest)
	case fix.Earliest == op.From:
		return fmt.Sprintf("Both forms work on %s %s: it can go out now.", op.Name, fix.Both)
	default:
		return fmt.Sprintf("Both forms work on %s %s: roll it out once you are on %s.", op.Name, fix.Both, fix.Earliest)
	}
}

// operatorAnswer is what the opening of a report adds about operators.
func operatorAnswer(u *finding.Upgrade) (lines []string) {
	var unknown, inGap, unpulled []string
	for _, plan := range u.Plans {
		for _, lane := range plan.Operators {
			if n := len(lane.Stages); plan.To != 0 && (n == 0 || lane.Stages[n-1].Support == nil) {
				unknown = append(unknown, lane.Name)
			}
		}
		for _, gap := range plan.Gaps {
			inGap = append(inGap, gap.Operator)
		}
	}
	if len(inGap) > 0 {
		lines = append(lines, fmt.Sprintf("No order keeps %s supported at every step; the plan says where the gap is.", listOnce(inGap)))
	}
	if len(unknown) > 0 {
		lines = append(lines, fmt.Sprintf("Support for Kubernetes %s is not known for %s.", u.To, listOnce(unknown)))
	}
	if stored := len(impactsOf(u, finding.ChangeStoredVersion)); stored > 0 {
		lines = append(lines, fmt.Sprintf("First migrate %s that the new CRDs drop.", phrase.Count(stored, "stored version")))
	}
	for _, op := range u.Routes {
		if op.RulesNotRun {
			unpulled = append(unpulled, op.Name+"@"+op.To)
		}
	}
	if len(unpulled) > 0 {
		lines = append(lines, "Some CEL rules were not run; to get them: kubelore specs pull "+strings.Join(unpulled, " "))
	}
	return lines
}

func impactsOf(u *finding.Upgrade, change string) (impacts []finding.Impact) {
	for _, step := range u.Steps {
		for _, i := range step.Impacts {
			if i.Change == change {
				impacts = append(impacts, i)
			}
		}
	}
	return impacts
}

// holdsAtEnd reports whether a finding holds for the releases that an upgrade is to reach.
func holdsAtEnd(u *finding.Upgrade, f finding.Finding) bool {
	isOfIt := func(o finding.Outlook) bool {
		return o.OnTheWay != nil && o.APIVersion == f.APIVersion && o.Kind == f.Kind
	}
	if f.Affects == "" || len(u.Routes) == 0 {
		return f.Releases.Has(u.To)
	}
	i := slices.IndexFunc(u.Objects, isOfIt)
	if i < 0 {
		return f.Releases.Has(u.To)
	}
	to := routeOf(u, u.Objects[i].OnTheWay.Operator).To
	return f.Affects == to || strings.HasSuffix(f.Affects, ".."+to) || strings.HasSuffix(f.Affects, ","+to)
}

// listOnce lists names in order, without repeats.
func listOnce(names []string) string {
	return phrase.List(slices.Compact(slices.Sorted(slices.Values(names))))
}
