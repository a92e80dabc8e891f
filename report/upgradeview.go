package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// upgradeSection is one heading of an upgrade report. Every format renders the same sections.
type upgradeSection struct {
	Title   string
	Groups  []*upgradeGroup
	byText  map[string]*upgradeGroup
	byHand  bool // it holds what a patch does not settle
	isFixes bool // it holds the fixes that --write makes
}

// upgradeGroup is one thing to say, and the objects of which it is true.
type upgradeGroup struct {
	Number  string // of a step of a plan
	Label   string
	Tone    string // bad, warn, good, or old for a fault that the upgrade does not cause
	Text    string
	Code    string // the expression with which Text ends
	Details []string
	IsList  bool // each of Details is a thing to do
	Members []upgradeMember
	ID      string // of its place in a page
}

type upgradeMember struct{ Place, Subject, Evidence string }

// longGroup is how many objects a group lists unless all are asked for.
const longGroup = 20

func (g *upgradeGroup) shown(all bool) (members []upgradeMember, more int) {
	if all || len(g.Members) <= longGroup {
		return g.Members, 0
	}
	return g.Members[:longGroup], len(g.Members) - longGroup
}

func (s *upgradeSection) add(g upgradeGroup, members ...upgradeMember) {
	key := strings.Join(append([]string{g.Label, g.Text}, g.Details...), "\n")
	if s.byText == nil {
		s.byText = map[string]*upgradeGroup{}
	}
	if s.byText[key] == nil {
		s.byText[key], s.Groups = &g, append(s.Groups, &g)
	}
	s.byText[key].Members = append(s.byText[key].Members, members...)
}

func (s *upgradeSection) addImpact(label, tone string, i finding.Impact) {
	g := upgradeGroup{Label: label, Tone: tone, Text: i.Message, Code: i.Code}
	if i.Help != "" {
		g.Details = []string{i.Help}
	}
	object := finding.Object{File: i.File, Line: i.Line, Kind: i.Kind, Namespace: i.Namespace, Name: i.Name}
	s.add(g, member(object, i.Evidence))
}

// member names a cluster's object by its evidence, as it has no file to open.
func member(o finding.Object, evidence string) upgradeMember {
	m := upgradeMember{Subject: objectName(o.Kind, o.Namespace, o.Name), Evidence: evidence}
	if evidence == "" || m.Subject == "" {
		m.Place = place(o.File, o.Line)
	}
	return m
}

func upgradeSections(u *finding.Upgrade, all bool) []*upgradeSection {
	sections := planSections(u)
	open := func(title string, byHand bool) *upgradeSection {
		sections = append(sections, &upgradeSection{Title: title, byHand: byHand})
		return sections[len(sections)-1]
	}
	for _, step := range u.Steps {
		s := open("In "+stepName(step), false)
		for _, i := range step.Impacts {
			if i.Blocks {
				s.addImpact("blocks", "bad", i)
			} else {
				s.addImpact(strings.ReplaceAll(i.Change, "-", " "), "warn", i)
			}
		}
	}
	fixed, fixes := open("Fixed", false), open("Fixes", false)
	fixed.isFixes, fixes.isFixes = true, true
	byHand, decisions := open("Fixes to make by hand", true), open("For you to decide", true)
	for _, o := range u.Objects {
		switch {
		case o.Fix == nil:
		case o.Fix.Applied:
			fixed.add(fixGroup(u, o), member(o.Object, o.Evidence))
		case o.Fix.Refused == "":
			fixes.add(fixGroup(u, o), member(o.Object, o.Evidence))
		default:
			byHand.add(fixGroup(u, o), member(o.Object, o.Evidence))
		}
		for i, text := range o.Decisions {
			g := upgradeGroup{Text: text}
			if i == 0 && len(o.Edits) > 0 {
				g.Details, g.IsList = slices.Concat(o.Edits, guideLine(o)), true
			}
			decisions.add(g, member(o.Object, o.Evidence))
		}
	}
	from, _, _ := ends(u)
	if movesBoth(u) {
		from = "the releases that run now"
	}
	ahead, existing := open("Too new for "+from, false), open("Already so in "+from, false)
	for _, i := range u.Existing {
		switch {
		case isAhead(u, i):
			i.Message = cmp.Or(i.Gist, i.Message)
			ahead.addImpact("", "", i)
		case i.Severity == finding.Error:
			existing.addImpact("error", "old", i)
		default:
			existing.addImpact("deprecated", "warn", i)
		}
	}
	unchecked := open("Not checked", true)
	for _, i := range u.Unchecked {
		i.Message = cmp.Or(i.Gist, i.Message)
		unchecked.addImpact("", "", i)
	}
	for _, text := range u.Unlisted {
		unchecked.add(upgradeGroup{Label: "not listed", Tone: "bad", Text: text})
	}
	unseen, skipped := open("Not "+unseenVerb(u.Unseen), true), open("Skipped", false)
	if all {
		for _, n := range u.Unseen {
			m := upgradeMember{Place: place(n.File, n.Line), Subject: unseenName(n)}
			unseen.add(upgradeGroup{Text: harmless.Line(unseenReason(n))}, m)
		}
		for _, skip := range u.Skipped {
			skipped.add(upgradeGroup{Text: skip.Reason}, upgradeMember{Place: place(skip.File, skip.Line)})
		}
	}
	return slices.DeleteFunc(sections, func(s *upgradeSection) bool { return len(s.Groups) == 0 })
}

// isAhead reports whether a fault is only that the object waits for a release on the way, as a rewritten one may.
func isAhead(u *finding.Upgrade, i finding.Impact) bool {
	return (i.Cause == finding.TooNew || i.Cause == finding.FieldTooNew) && !holdsAtEnd(u, i.Finding)
}

func fixGroup(u *finding.Upgrade, o finding.Outlook) upgradeGroup {
	fix := o.Fix
	g := upgradeGroup{Label: o.Kind, Tone: "good", Text: fix.Changes[0], Details: slices.Clone(fix.Changes[1:])}
	switch ahead := fix.Both & finding.Span(u.From, u.To); {
	case fix.Operator != nil:
		g.Details = slices.Concat(g.Details, []string{operatorRollout(routeOf(u, o.OnTheWay.Operator), fix.Operator)})
		if len(fix.Changes) > 1 {
			g.Details = append(g.Details, guideLine(o)...)
		}
	case fix.Both.Has(u.From):
		g.Details = append(g.Details, fmt.Sprintf("Both forms work on %s: it can go out now.", fix.Both))
	case ahead != 0:
		g.Details = append(g.Details,
			fmt.Sprintf("Both forms work on %s: roll it out once you are on %s.", fix.Both, ahead.Oldest()))
	case fix.Works.Has(u.From):
		g.Details = append(g.Details, fmt.Sprintf("The new form works on %s: it can go out now.", fix.Works))
	default:
		g.Details = append(g.Details,
			fmt.Sprintf("No release takes both forms, and the new one needs %s: go in stages, with an earlier --to first.", fix.Works.Oldest()))
	}
	if fix.Refused != "" {
		g.Tone, g.Details = "warn", append(g.Details, "Not edited: "+fix.Refused+".")
	}
	return g
}

// guideLine points at the guide of an object's operator, if there is one.
func guideLine(o finding.Outlook) []string {
	if o.Guide == "" {
		return nil
	}
	return []string{"See " + o.Guide}
}
