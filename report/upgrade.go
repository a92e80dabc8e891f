package report

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// UpgradeText writes the answer, then the plan, what each release changes, the fixes, and what is left to decide.
func UpgradeText(w io.Writer, u *finding.Upgrade, options Options) error {
	return upgradeText(w, u, upgradeSections(u, options.All), options)
}

// UpgradeRemainder is the text that goes with a patch: the answer, and what the patch does not settle.
func UpgradeRemainder(w io.Writer, u *finding.Upgrade, options Options) error {
	left := slices.DeleteFunc(upgradeSections(u, options.All), func(s *upgradeSection) bool { return !s.byHand })
	return upgradeText(w, u, left, options)
}

func upgradeText(w io.Writer, u *finding.Upgrade, sections []*upgradeSection, options Options) error {
	s := sheet{style: options.style()}
	answer := upgradeAnswer(u)
	answer[0] = s.bold(s.tone(verdictTone(u), answer[0]))
	s.linef("%s", strings.Join(answer, "\n"))
	for _, section := range sections {
		s.linef("\n%s", s.bold(harmless.Line(section.Title)))
		for _, g := range section.Groups {
			margin := "    "
			switch {
			case g.Number != "":
				s.linef("  %s. %s", g.Number, harmless.Line(g.Text))
				margin = "       "
			case g.Label != "":
				s.linef("  %s %s", s.tone(g.Tone, harmless.Line(g.Label)+":"), harmless.Line(g.Text))
			default:
				s.paragraphs("  ", harmless.Line(g.Text))
			}
			if g.IsList {
				margin += "- "
			}
			for _, detail := range g.Details {
				s.linef("%s%s", margin, harmless.Line(detail))
			}
			members, more := g.shown(options.All)
			for _, m := range members {
				s.linef("      %s", s.dim(m.line(harmless.Line, harmless.Line)))
			}
			if more > 0 {
				s.linef("      and %d more; --verbose lists them", more)
			}
		}
	}
	return s.flush(w)
}

func verdictTone(u *finding.Upgrade) string {
	switch {
	case !u.Ready:
		return "bad"
	case len(gaps(u)) > 0 || refusedAlready(u) > 0 || slices.ContainsFunc(u.Plans, func(p finding.Plan) bool { return len(p.Gaps) > 0 }):
		return "warn"
	}
	return "good"
}

func (s style) tone(tone, text string) string {
	switch tone {
	case "bad", "old":
		return s.red(text)
	case "good":
		return s.green(text)
	}
	return s.yellow(text)
}

// line spells a member with a format's escapes for names and for sentences.
func (m upgradeMember) line(name, sentence func(string) string) string {
	var parts []string
	for _, text := range []string{m.Place, m.Subject} {
		if text != "" {
			parts = append(parts, name(text))
		}
	}
	if m.Evidence != "" {
		parts = append(parts, "(evidence: "+sentence(m.Evidence)+")")
	}
	return strings.Join(parts, " ")
}

// UpgradeMarkdown writes the same report for a pull request or a wiki. Without All it stays within what a comment
// holds: it names fewer objects of each group, and at last leaves groups out and says how many.
func UpgradeMarkdown(w io.Writer, u *finding.Upgrade, options Options) error {
	sections := upgradeSections(u, options.All)
	if options.All {
		s, _ := upgradeComment(u, sections, math.MaxInt, math.MaxInt)
		return s.flush(w)
	}
	s, whole := upgradeComment(u, sections, longGroup, commentBytes)
	if !whole {
		s, _ = upgradeComment(u, sections, 3, commentBytes)
	}
	return s.flush(w)
}

func upgradeComment(u *finding.Upgrade, sections []*upgradeSection, members, limit int) (s *sheet, whole bool) {
	s = &sheet{}
	answer := upgradeAnswer(u)
	from, to, _ := ends(u)
	flagsAsCode := regexp.MustCompile(`--[a-z-]+`)
	s.linef("## Upgrade from %s to %s\n\n**%s**", from, to, flagsAsCode.ReplaceAllString(answer[0], "`$0`"))
	if len(answer) > 1 {
		s.linef("\n%s", flagsAsCode.ReplaceAllString(strings.Join(answer[1:], " "), "`$0`"))
	}
	omitted := 0
	for _, section := range sections {
		heading := "\n### " + commentText(section.Title) + "\n\n"
		for _, g := range section.Groups {
			item := heading + markdownGroup(g, members)
			if omitted > 0 || s.Len()+len(item) > limit {
				omitted++
				continue
			}
			heading = ""
			s.linef("%s", item)
		}
	}
	if omitted > 0 {
		s.linef("\n%s left out for length; `--verbose` or `-o html` lists all.", phrase.Count(omitted, "more item"))
	}
	return s, omitted == 0
}

func markdownGroup(g *upgradeGroup, members int) string {
	label := ""
	if g.Number != "" {
		label = "**Step " + g.Number + ":** "
	} else if g.Label != "" {
		label = "**" + commentText(g.Label) + ":** "
	}
	lines := []string{"- " + label + commentWithCode(g.Text, g.Code)}
	for _, detail := range g.Details {
		lines = append(lines, commentText(detail))
	}
	for _, m := range g.Members[:min(members, len(g.Members))] {
		lines = append(lines, m.line(commentCode, commentText))
	}
	if more := len(g.Members) - members; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n  - ")
}
