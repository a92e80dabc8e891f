package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// upgradeSection is one heading of an upgrade report. Every format renders the same sections.
type upgradeSection struct {
	Title  string
	Groups []*upgradeGroup
	byText map[string]*upgradeGroup
	byHand bool // it holds what a patch does not settle
}

// upgradeGroup is one thing to say, and the objects of which it is true.
type upgradeGroup struct {
	Label   string
	Tone    string // bad, warn or good
	Text    string
	Code    string // the expression with which Text ends
	Details []string
	Members []upgradeMember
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
		m.Place = o.File + ":" + strconv.Itoa(o.Line)
	}
	return m
}

func upgradeSections(u *finding.Upgrade, all bool) []*upgradeSection {
	var sections []*upgradeSection
	open := func(title string, byHand bool) *upgradeSection {
		sections = append(sections, &upgradeSection{Title: title, byHand: byHand})
		return sections[len(sections)-1]
	}
	for _, step := range u.Steps {
		s := open("In "+stepName(u, step), false)
		for _, i := range step.Impacts {
			if i.Blocks {
				s.addImpact("blocks", "bad", i)
			} else {
				s.addImpact(strings.ReplaceAll(i.Change, "-", " "), "warn", i)
			}
		}
	}
	fixed, fixes := open("Fixed", false), open("Fixes", false)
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
		for _, text := range o.Decisions {
			decisions.add(upgradeGroup{Text: text}, member(o.Object, o.Evidence))
		}
	}
	from, _, _ := ends(u)
	ahead, existing := open("Too new for "+from, false), open("Already so in "+from, false)
	for _, i := range u.Existing {
		switch {
		case isAhead(u, i):
			i.Message = cmp.Or(i.Gist, i.Message)
			ahead.addImpact("", "", i)
		case i.Severity == finding.Error:
			existing.addImpact("error", "bad", i)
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
	unseen, skipped := open("Not rendered", true), open("Skipped", false)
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
	case u.Operator != nil:
		g.Details = append(g.Details, operatorRollout(u.Operator, o))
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

// upgradeAnswer is the sentences that open the report. The first is the verdict.
func upgradeAnswer(u *finding.Upgrade) []string {
	var fixable, stuck, applied, optional int
	for _, o := range u.Objects {
		switch editable := o.Fix != nil && o.Fix.Refused == ""; {
		case o.StaysBroken:
			stuck++
		case o.BlockedFrom != 0:
			fixable++
		case editable && !o.Fix.Applied:
			optional++
		}
		if o.Fix != nil && o.Fix.Applied {
			applied++
		}
	}
	early := map[upgradeMember]bool{}
	for _, i := range u.Existing {
		if isAhead(u, i) {
			early[upgradeMember{Place: i.File, Subject: strconv.Itoa(i.Index)}] = true
		}
	}
	from, _, _ := ends(u)
	lines := []string{upgradeVerdict(u)}
	say := func(n int, format string, args ...any) {
		if n > 0 {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	say(applied, "Rewrote %s in %s.", counted(applied, "object"), counted(len(u.Written), "file"))
	say(len(early), "%s cannot go out until you are past %s.", counted(len(early), "object"), from)
	say(fixable, "--write fixes %s; --diff shows how.", counted(fixable, "blocking object"))
	say(optional, "--write would update %s that the upgrade does not break.", counted(optional, "object"))
	say(stuck, "%s must be fixed by hand.", counted(stuck, "blocking object"))
	faults := 0
	for _, i := range u.Existing {
		if i.Severity == finding.Error && !isAhead(u, i) {
			faults++
		}
	}
	say(faults, "Set apart: %s that %s has already.", counted(faults, "error"), from)
	say(u.Summary.Unchecked, "%s could not be checked.", counted(u.Summary.Unchecked, "object"))
	say(len(u.Unlisted), "%s of the cluster could not be listed.", counted(len(u.Unlisted), "part"))
	return slices.Concat(lines, unseenLines(&u.Result), operatorAnswer(u))
}

func upgradeVerdict(u *finding.Upgrade) string {
	objects := counted(len(u.Objects), "object")
	from, to, reachable := ends(u)
	switch {
	case u.Ready && len(u.Unseen) > 0:
		return fmt.Sprintf("Ready as far as was read: nothing in %s blocks the upgrade from %s to %s.", objects, from, to)
	case u.Ready:
		return fmt.Sprintf("Ready for %s: nothing in %s blocks the upgrade from %s.", to, objects, from)
	case u.Blocking == 0:
		return fmt.Sprintf("Not known to be ready for %s: nothing that was checked blocks the upgrade from %s.",
			to, from)
	}
	verb := "block"
	if u.Blocking == 1 {
		verb = "blocks"
	}
	return fmt.Sprintf("Not ready for %s: %d of %s %s the upgrade from %s. The furthest release without a change is %s.",
		to, u.Blocking, objects, verb, from, reachable)
}
