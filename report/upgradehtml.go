package report

import (
	"bufio"
	"cmp"
	_ "embed" // for the page's template
	"fmt"
	"html/template"
	"io"
	"slices"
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
	Releases  []string
	Bands     []*timelineBand
	Untouched int
	Sections  []*upgradeSection
}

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
	Class, Mark, Words string
	Both               bool // the fix can be rolled out here
}

// UpgradeHTML writes one page that needs no other file and no script, with a timeline of objects against releases.
func UpgradeHTML(w io.Writer, u *finding.Upgrade) error {
	answer := upgradeAnswer(u)
	from, to, _ := ends(u)
	page := upgradePage{
		From: from, To: to, Verdict: answer[0], Tone: verdictTone(u), Answer: answer[1:],
		Command: u.Command, Releases: timeline(u), Sections: upgradeSections(u, true),
	}
	page.addRows(u)
	out := bufio.NewWriter(w)
	if err := upgradeTemplate().Execute(out, &page); err != nil {
		return err
	}
	return out.Flush()
}

// Columns counts the object, the releases and the fix.
func (page *upgradePage) Columns() int { return len(page.Releases) + 2 }

func (page *upgradePage) addRows(u *finding.Upgrade) {
	blocking := &timelineBand{Title: "Blocking the upgrade", Class: "blocking"}
	unchecked := &timelineBand{Title: "Not checked"}
	lesser := &timelineBand{Title: "Deprecated or fixed, and not blocking"}
	already := &timelineBand{Title: "Refused whether or not you upgrade, and not blocking"}
	advice := page.anchors()
	for _, o := range u.Objects {
		way, band := fares(o), lesser
		switch {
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
			first: cmp.Or(slices.Index(page.Releases, way.BlockedFrom)+1, len(page.Releases)+1),
		}
		row.Advice = cmp.Or(advice[row.upgradeMember], advice[upgradeMember{Subject: row.Subject}])
		if row.Remedy == "" && row.Advice != "" {
			row.Remedy = "why"
		}
		for i, release := range page.Releases {
			row.Cells = append(row.Cells, cellAt(o, way, release, i+1 >= row.first))
		}
		band.Rows, page.CanWrite = append(band.Rows, row), page.CanWrite || row.Remedy == "--write"
	}
	for _, band := range []*timelineBand{blocking, unchecked, lesser, already} {
		if len(band.Rows) > 0 {
			slices.SortStableFunc(band.Rows, func(a, b timelineRow) int { return a.first - b.first })
			page.Bands = append(page.Bands, band)
		}
	}
}

// anchors gives each group an ID, and finds the one with the most to say of each object: by hand before any other.
// A finding has a line of its own, so the object's name alone leads to those.
func (page *upgradePage) anchors() map[upgradeMember]string {
	advice, isByHand := map[upgradeMember]string{}, map[upgradeMember]bool{}
	for i, section := range page.Sections {
		for j, g := range section.Groups {
			g.ID = fmt.Sprintf("item-%d-%d", i+1, j+1)
			for _, m := range g.Members {
				if !isByHand[m] {
					advice[m], isByHand[m] = g.ID, section.byHand
				}
				if named := (upgradeMember{Subject: m.Subject}); advice[named] == "" || g.Tone == "old" {
					advice[named] = g.ID
				}
			}
		}
	}
	return advice
}

func cellAt(o finding.Outlook, way finding.OperatorOutlook, release string, isBlocked bool) timelineCell {
	cell := timelineCell{Class: "good", Words: "works", Both: slices.Contains(way.Both, release)}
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
