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
	From, To  string
	Verdict   string
	Tone      string
	Answer    []string
	Releases  []string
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
	from, to, _ := ends(u)
	page := upgradePage{
		From: from, To: to, Verdict: answer[0], Tone: verdictTone(u), Answer: answer[1:],
		Releases: timeline(u), Sections: upgradeSections(u, true),
	}
	for _, o := range u.Objects {
		way := fares(o)
		if len(way.Broken)+len(way.Deprecated) == 0 && o.Fix == nil && o.Status != finding.Unchecked {
			page.Untouched++
			continue
		}
		row := timelineRow{
			upgradeMember: member(o.Object, o.Evidence), Remedy: remedy(o),
			first: cmp.Or(slices.Index(page.Releases, way.BlockedFrom)+1, len(page.Releases)+1),
		}
		for _, release := range page.Releases {
			row.Cells = append(row.Cells, cellAt(o, way, release))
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

func cellAt(o finding.Outlook, way finding.OperatorOutlook, release string) timelineCell {
	cell := timelineCell{Class: "good", Words: "works", Both: slices.Contains(way.Both, release)}
	switch {
	case o.Status == finding.Unchecked:
		cell.Class, cell.Mark, cell.Words = "none", "?", "not checked"
	case slices.Contains(way.Broken, release):
		cell.Class, cell.Mark, cell.Words = "bad", "×", "broken"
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
	case o.StaysBroken, o.Fix != nil && o.Fix.Refused != "":
		return "by hand"
	case o.Fix == nil:
		return ""
	case o.Fix.Applied:
		return "fixed"
	}
	return "--write"
}
