package report

import (
	"bufio"
	"cmp"
	_ "embed" // for the page's template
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
	From, To  finding.Release
	Verdict   string
	Tone      string
	Answer    []string
	Releases  []finding.Release
	Rows      []timelineRow
	Untouched int
	Sections  []*upgradeSection
}

type timelineRow struct {
	upgradeMember
	Cells  []timelineCell
	Remedy string
	first  int // the release that breaks it, for the order
}

type timelineCell struct {
	Class, Mark, Words string
	Both               bool // the fix can be rolled out here
}

// UpgradeHTML writes one page that needs no other file and no script, with a timeline of objects against releases.
func UpgradeHTML(w io.Writer, u *finding.Upgrade) error {
	answer := upgradeAnswer(u)
	page := upgradePage{
		From: u.From, To: u.To, Verdict: answer[0], Tone: verdictTone(u), Answer: answer[1:],
		Releases: slices.Collect(finding.Span(u.From, u.To).All()), Sections: upgradeSections(u, true),
	}
	for _, o := range u.Objects {
		if o.Broken|o.Deprecated == 0 && o.Fix == nil && o.Status != finding.Unchecked {
			page.Untouched++
			continue
		}
		row := timelineRow{
			upgradeMember: member(o.Object, o.Evidence), Remedy: remedy(o),
			first: cmp.Or(int(o.BlockedFrom), int(u.To)+1),
		}
		for _, release := range page.Releases {
			row.Cells = append(row.Cells, cellAt(o, release))
		}
		page.Rows = append(page.Rows, row)
	}
	slices.SortStableFunc(page.Rows, func(a, b timelineRow) int { return a.first - b.first })
	out := bufio.NewWriter(w)
	if err := upgradeTemplate().Execute(out, page); err != nil {
		return err
	}
	return out.Flush()
}

func cellAt(o finding.Outlook, release finding.Release) timelineCell {
	cell := timelineCell{Class: "good", Words: "works", Both: o.Fix != nil && o.Fix.Both.Has(release)}
	switch {
	case o.Status == finding.Unchecked:
		cell.Class, cell.Mark, cell.Words = "none", "?", "not checked"
	case o.Broken.Has(release):
		cell.Class, cell.Mark, cell.Words = "bad", "×", "broken"
	case o.Deprecated.Has(release):
		cell.Class, cell.Mark, cell.Words = "warn", "!", "deprecated"
	}
	cell.Words = release.String() + ": " + cell.Words
	if cell.Both {
		cell.Words += ", and takes both forms"
	}
	return cell
}

func remedy(o finding.Outlook) string {
	switch {
	case o.StaysBroken, o.Fix != nil && o.Fix.Refused != "":
		return "by hand"
	case o.Fix == nil:
		return ""
	case o.Fix.Applied:
		return "fixed"
	}
	return "--write"
}
