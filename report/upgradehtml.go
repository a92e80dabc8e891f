package report

import (
	"bufio"
	"cmp"
	_ "embed" // for the page's template
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

//go:embed upgrade.html
var upgradePageText string

var upgradeTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("upgrade").Funcs(template.FuncMap{"text": harmless.Line}).Parse(upgradePageText))
})

type upgradePage struct {
	From, To  string
	Verdict   string
	Tone      string
	Answer    []string
	Command   string
	CanWrite  bool // the command, with --write, would fix something
	Plans     []*upgradeSection
	Lanes     []*timeline // one for each plan that has operators
	Timelines []*timeline // of objects: that of Kubernetes, and one for each operator that moves
	Untouched int
	Sections  []*upgradeSection
}

// timeline is a table of rows against releases.
type timeline struct {
	Title    string
	Releases []string
	Bands    []*timelineBand
}

// Columns counts the row's name, the releases and the fix.
func (t *timeline) Columns() int { return len(t.Releases) + 2 }

// timelineBand is the rows that matter for the same reason.
type timelineBand struct {
	Title, Class string
	Rows         []timelineRow
}

type timelineRow struct {
	upgradeMember
	Cells          []timelineCell
	Remedy, Advice string // Advice is the ID of the group that says more
	first          int    // the release that breaks it, for the order
}

type timelineCell struct {
	Release, Class, Mark, Words string
	Both                        bool // the fix can be rolled out here
}

// UpgradeHTML writes one page that needs no other file and no script, with the plan and a timeline of operators and objects.
func UpgradeHTML(w io.Writer, u *finding.Upgrade) error {
	answer := upgradeAnswer(u)
	from, to, _ := ends(u)
	page := upgradePage{
		From: from, To: to, Verdict: answer[0], Tone: verdictTone(u), Answer: answer[1:],
		Command: u.Command, Sections: upgradeSections(u, true),
	}
	links := linksTo(page.Sections)
	plans := len(planSections(u))
	page.Plans, page.Sections = page.Sections[:plans], page.Sections[plans:]
	for _, plan := range u.Plans {
		if len(plan.Operators) > 0 && plan.To != 0 {
			page.Lanes = append(page.Lanes, lanesOf(u, plan))
		}
	}
	page.addTimeline(u, "", spellReleases(finding.Span(u.From, u.To)), links)
	for _, route := range u.Routes {
		page.addTimeline(u, route.Name, route.Milestones, links)
	}
	out := bufio.NewWriter(w)
	if err := upgradeTemplate().Execute(out, &page); err != nil {
		return err
	}
	return out.Flush()
}

// addTimeline adds the table of the objects whose fate an operator decides, or for "" Kubernetes.
func (page *upgradePage) addTimeline(u *finding.Upgrade, operator string, releases []string, links links) {
	blocking := &timelineBand{Title: "Blocking the upgrade", Class: "blocking"}
	unchecked := &timelineBand{Title: "Not checked"}
	lesser := &timelineBand{Title: "Deprecated or fixed, and not blocking"}
	already := &timelineBand{Title: "Refused whether or not you upgrade, and not blocking"}
	for _, o := range u.Objects {
		way, band := fares(o), lesser
		switch {
		case way.Operator != operator:
			continue
		case way.BlockedFrom != "":
			band = blocking
		case o.Status == finding.Unchecked:
			band = unchecked
		case len(way.Broken) > 0 && (o.Fix == nil || !o.Fix.Applied):
			band = already
		case len(way.Deprecated) == 0 && o.Fix == nil:
			page.Untouched++
			continue
		}
		row := timelineRow{
			upgradeMember: member(o.Object, o.Evidence), Remedy: remedy(o),
			first: cmp.Or(slices.Index(releases, way.BlockedFrom)+1, len(releases)+1),
		}
		row.Advice = links.of(row)
		if row.Remedy == "" && row.Advice != "" {
			row.Remedy = "why"
		}
		for i, release := range releases {
			row.Cells = append(row.Cells, cellAt(o, way, release, i+1 >= row.first))
		}
		band.Rows, page.CanWrite = append(band.Rows, row), page.CanWrite || row.Remedy == "--write"
	}
	t := &timeline{Title: "Objects, by release of " + cmp.Or(operator, "Kubernetes"), Releases: releases}
	for _, band := range []*timelineBand{blocking, unchecked, lesser, already} {
		if len(band.Rows) > 0 {
			slices.SortStableFunc(band.Rows, func(a, b timelineRow) int { return a.first - b.first })
			t.Bands = append(t.Bands, band)
		}
	}
	if len(t.Bands) > 0 {
		page.Timelines = append(page.Timelines, t)
	}
}

// lanesOf has a row for each operator of a plan, with the releases that it runs on each release of Kubernetes.
func lanesOf(u *finding.Upgrade, plan finding.Plan) *timeline {
	band := &timelineBand{}
	for _, lane := range plan.Operators {
		row := timelineRow{upgradeMember: upgradeMember{Subject: lane.Name, Evidence: lane.Evidence}}
		for release := range finding.Span(plan.From, plan.To).All() {
			row.Cells = append(row.Cells, laneCell(lane, release))
		}
		band.Rows = append(band.Rows, row)
	}
	title := "Operators" + strings.TrimPrefix(planTitle(u, plan), "Plan") + ", by release of Kubernetes"
	return &timeline{Title: title, Releases: spellReleases(finding.Span(plan.From, plan.To)), Bands: []*timelineBand{band}}
}

func laneCell(lane finding.Lane, release finding.Release) timelineCell {
	stages := slices.DeleteFunc(slices.Clone(lane.Stages), func(s finding.Stage) bool { return s.Kubernetes != release })
	cell := timelineCell{Release: release.String(), Class: "none", Mark: "?", Words: "support is not known"}
	if len(stages) == 0 {
		return cell
	}
	first, last := stages[0], stages[len(stages)-1]
	cell.Mark = first.Version
	if len(stages) > 1 {
		cell.Mark += " → " + last.Version
	}
	switch i := slices.IndexFunc(stages, finding.Stage.IsOutside); {
	case i >= 0:
		cell.Class, cell.Mark, cell.Words = "warn", "! "+cell.Mark, stages[i].Version+" "+stages[i].Support.String()
	case last.Support != nil:
		cell.Class, cell.Words = "good", last.Version+" "+last.Support.String()
	}
	return cell
}

// fares lists the columns in which an object is broken, deprecated, and takes both forms. It is blocked from one, or "".
// They are the releases of its operator if that moves, unless only Kubernetes blocks it.
func fares(o finding.Outlook) finding.OperatorOutlook {
	if o.OnTheWay != nil && (o.OnTheWay.BlockedFrom != "" || o.BlockedFrom == 0) {
		return *o.OnTheWay
	}
	way := finding.OperatorOutlook{Broken: spellReleases(o.Broken), Deprecated: spellReleases(o.Deprecated)}
	if o.BlockedFrom != 0 {
		way.BlockedFrom = o.BlockedFrom.String()
	}
	if o.Fix != nil {
		way.Both = spellReleases(o.Fix.Both)
	}
	return way
}

func spellReleases(releases finding.Releases) (list []string) {
	for release := range releases.All() {
		list = append(list, release.String())
	}
	return list
}

// links has, for each object, the IDs of the groups that say most about it.
type links struct{ fix, byHand, other map[upgradeMember]string }

// linksTo gives each group an ID. A finding has a line of its own, so the object's name alone leads to those.
func linksTo(sections []*upgradeSection) links {
	l := links{map[upgradeMember]string{}, map[upgradeMember]string{}, map[upgradeMember]string{}}
	for i, section := range sections {
		for j, g := range section.Groups {
			g.ID = fmt.Sprintf("item-%d-%d", i+1, j+1)
			for _, m := range g.Members {
				if section.isFixes {
					l.fix[m] = g.ID
				} else if section.byHand {
					l.byHand[m] = cmp.Or(l.byHand[m], g.ID)
				}
				if named := (upgradeMember{Subject: m.Subject}); l.other[named] == "" || g.Tone == "old" {
					l.other[named] = g.ID
				}
			}
		}
	}
	return l
}

// of is the ID of the group that a row's remedy leads to, or "".
func (l links) of(row timelineRow) string {
	if row.Remedy == "--write" || row.Remedy == "fixed" {
		return l.fix[row.upgradeMember]
	}
	return cmp.Or(l.byHand[row.upgradeMember], l.other[upgradeMember{Subject: row.Subject}])
}

func cellAt(o finding.Outlook, way finding.OperatorOutlook, release string, isBlocked bool) timelineCell {
	cell := timelineCell{Release: release, Class: "good", Words: "works", Both: slices.Contains(way.Both, release)}
	switch isBroken := slices.Contains(way.Broken, release); {
	case o.Status == finding.Unchecked:
		cell.Class, cell.Mark, cell.Words = "none", "?", "not checked"
	case isBroken && isBlocked:
		cell.Class, cell.Mark, cell.Words = "bad", "×", "broken"
	case isBroken:
		cell.Class, cell.Mark, cell.Words = "old", "○", "refused, and not because of the upgrade"
	case slices.Contains(way.Deprecated, release):
		cell.Class, cell.Mark, cell.Words = "warn", "!", "deprecated"
	}
	cell.Words = release + ": " + cell.Words
	if cell.Both {
		cell.Words += ", and takes both forms"
	}
	return cell
}

func remedy(o finding.Outlook) string {
	switch {
	case o.StaysBroken, o.Fix != nil && o.Fix.Refused != "", o.Fix == nil && len(o.Decisions) > 0:
		return "by hand"
	case o.Fix == nil:
		return ""
	case o.Fix.Applied:
		return "fixed"
	}
	return "--write"
}
