package report

import (
	"io"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// UpgradeText writes the answer, then what each release changes, the fixes, and what is left to decide.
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
		s.linef("\n%s", s.bold(section.Title))
		for _, g := range section.Groups {
			if g.Label == "" {
				s.paragraphs("  ", harmless.Line(g.Text))
			} else {
				s.linef("  %s %s", s.tone(g.Tone, harmless.Line(g.Label)+":"), harmless.Line(g.Text))
			}
			for _, detail := range g.Details {
				s.linef("    %s", harmless.Line(detail))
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
	case len(u.Unseen) > 0:
		return "warn"
	}
	return "good"
}

func (s style) tone(tone, text string) string {
	switch tone {
	case "bad":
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

// UpgradeMarkdown writes the same report for a pull request or a wiki.
func UpgradeMarkdown(w io.Writer, u *finding.Upgrade, options Options) error {
	var s sheet
	answer := upgradeAnswer(u)
	from, to, _ := ends(u)
	s.linef("## Upgrade from %s to %s\n\n**%s**", from, to, answer[0])
	if len(answer) > 1 {
		flagsAsCode := strings.NewReplacer("--write", "`--write`", "--diff", "`--diff`")
		s.linef("\n%s", flagsAsCode.Replace(strings.Join(answer[1:], " ")))
	}
	for _, section := range upgradeSections(u, options.All) {
		s.linef("\n### %s\n", section.Title)
		for _, g := range section.Groups {
			label := ""
			if g.Label != "" {
				label = "**" + commentText(g.Label) + ":** "
			}
			s.linef("- %s%s", label, commentWithCode(g.Text, g.Code))
			for _, detail := range g.Details {
				s.linef("  - %s", commentText(detail))
			}
			members, more := g.shown(options.All)
			for _, m := range members {
				s.linef("  - %s", m.line(commentCode, commentText))
			}
			if more > 0 {
				s.linef("  - and %d more", more)
			}
		}
	}
	return s.flush(w)
}
