package report

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// ends spells where an upgrade starts, where it ends, and how far it gets without a change.
func ends(u *finding.Upgrade) (from, to, reachable string) {
	if op := u.Operator; op != nil {
		return op.Name + " " + op.From, op.Name + " " + op.To, op.Reachable
	}
	return u.From.String(), u.To.String(), u.Reachable.String()
}

func stepName(u *finding.Upgrade, step finding.Step) string {
	if u.Operator != nil {
		return u.Operator.Name + " " + step.Version
	}
	return step.Release.String()
}

// operatorRollout says when a fix for an operator's upgrade can go out.
func operatorRollout(op *finding.OperatorRoute, o finding.Outlook) string {
	switch fix := o.Fix.Operator; {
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

// operatorAnswer is what the opening of a report adds for an operator.
func operatorAnswer(u *finding.Upgrade) (lines []string) {
	stored := 0
	for _, step := range u.Steps {
		for _, i := range step.Impacts {
			if i.Change == "stored-version" {
				stored++
			}
		}
	}
	if stored > 0 {
		lines = append(lines, fmt.Sprintf("First migrate %s that the new CRDs drop.", phrase.Count(stored, "stored version")))
	}
	if op := u.Operator; op != nil && op.RulesNotRun {
		lines = append(lines, fmt.Sprintf("Some CEL rules were not run; to get them: kubelore specs pull %s@%s", op.Name, op.To))
	}
	return lines
}

// holdsAtEnd reports whether a finding holds for the release that an upgrade is to reach.
func holdsAtEnd(u *finding.Upgrade, f finding.Finding) bool {
	if u.Operator == nil {
		return f.Releases.Has(u.To)
	}
	to := u.Operator.To
	return f.Affects == "" || f.Affects == to || strings.HasSuffix(f.Affects, ".."+to) || strings.HasSuffix(f.Affects, ","+to)
}

// timeline is the columns of an upgrade's timeline: every release of Kubernetes, or an operator's milestones.
func timeline(u *finding.Upgrade) (releases []string) {
	if u.Operator != nil {
		return u.Operator.Milestones
	}
	for release := range finding.Span(u.From, u.To).All() {
		releases = append(releases, release.String())
	}
	return releases
}

// fares lists the columns in which an object is broken, deprecated, and takes both forms. It is blocked from one, or "".
func fares(o finding.Outlook) finding.OperatorOutlook {
	if o.OnTheWay != nil {
		return *o.OnTheWay
	}
	spell := func(releases finding.Releases) (list []string) {
		for release := range releases.All() {
			list = append(list, release.String())
		}
		return list
	}
	way := finding.OperatorOutlook{Broken: spell(o.Broken), Deprecated: spell(o.Deprecated)}
	if o.BlockedFrom != 0 {
		way.BlockedFrom = o.BlockedFrom.String()
	}
	if o.Fix != nil {
		way.Both = spell(o.Fix.Both)
	}
	return way
}
