package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// DiffText writes a comparison for a terminal, worst first. Rewordings are only counted, unless opts.All is set.
func DiffText(w io.Writer, r diff.Result, opts Options) error {
	s := &sheet{style: opts.style()}
	sections := diffSections(r, opts.All)
	for _, section := range sections {
		if len(section.groups)+section.quiet == 0 {
			continue
		}
		paint := map[diff.Impact]func(string) string{
			diff.Breaking: s.red, diff.Review: s.yellow, diff.Compatible: s.green, "": s.cyan,
		}[section.impact]
		s.linef("%s", s.bold(paint(section.title)))
		for _, g := range section.groups {
			s.diffGroup(g, opts.All)
		}
		if section.quiet > 0 {
			s.linef("  %s", s.dim(counted(section.quiet, "change")+" of wording only; --all lists them"))
		}
		s.linef("")
	}
	if t := r.Manifests; t != nil {
		s.linef("%s", s.bold("Manifests"))
		for _, c := range t.Casualties {
			s.linef("  %s", harmless.Line(fmt.Sprintf("%s:%d: %s", c.File, c.Line, casualtyName(c))))
			for _, problem := range c.Problems {
				s.linef("      %s", harmless.Line(problem))
			}
		}
		s.linef("  %s\n", trialSummary(t))
	}
	for _, stale := range r.Stale {
		s.linef("%s:%d: %s %s\n", harmless.Line(stale.File), stale.Line, s.yellow("stale:"), harmless.Line(staleMessage(stale)))
	}
	s.linef("%s to %s: %s.", harmless.Line(r.Old), harmless.Line(r.New), diffSummary(r, sections))
	return s.flush(w)
}

func casualtyName(c diff.Casualty) string {
	if c.Accepted {
		return c.Kind + " " + c.Name + " (accepted)"
	}
	return c.Kind + " " + c.Name
}

func (s *sheet) diffGroup(g *changeGroup, all bool) {
	const indent = "      "
	s.linef("  %s %s: %s", s.mark(g.Type), s.bold(harmless.Line(g.subject())), harmless.Line(g.Message))
	if reach := g.reach(); reach != "" {
		s.paragraphs(indent, "in "+reach)
	}
	if g.Type == diff.Description && hasWording(g.Change) {
		s.linef("%s%s", indent, s.wordDiff(g.Before, g.After))
	}
	if text := explanation(g.Verdict); text != "" {
		s.paragraphs(indent, text)
	}
	if g.Impact != diff.Compatible && g.Line > 0 {
		s.linef("%s%s", indent, s.dim(fmt.Sprintf("%s:%d", harmless.Line(g.File), g.Line)))
	}
	if g.Witness != nil && (g.Accepted == "" || all) {
		s.linef("%sThis was accepted; now %s", indent, harmless.Line(g.Outcome))
		for line := range strings.Lines(witnessYAML(g.Verdict, all)) {
			s.linef("%s  %s", indent, s.cyan(harmless.Line(strings.TrimSuffix(line, "\n"))))
		}
	}
}

// commentRoom keeps a report under GitHub's limit of 65,536 characters for a comment.
const commentRoom = 55_000

// DiffMarkdown writes a comparison for a pull-request comment or release notes.
// Unless opts.All is set it counts rewordings, and whatever would not fit in a comment.
func DiffMarkdown(w io.Writer, r diff.Result, opts Options) error {
	s := &sheet{}
	sections := diffSections(r, opts.All)
	s.linef("## API changes\n\n%s to %s: %s.", commentCode(r.Old), commentCode(r.New), diffSummary(r, sections))
	for _, section := range sections {
		if len(section.groups)+section.quiet == 0 {
			continue
		}
		s.linef("\n### %s\n", section.title)
		s.bullets(len(section.groups), opts.All, func(item *sheet, i int) {
			item.markdownGroup(section.groups[i], opts.All)
		})
		if section.quiet > 0 {
			s.linef("- %s of wording only", counted(section.quiet, "change"))
		}
	}
	if t := r.Manifests; t != nil {
		s.linef("\n### Manifests\n\n%s\n", trialSummary(t))
		s.bullets(len(t.Casualties), opts.All, func(item *sheet, i int) {
			c := t.Casualties[i]
			item.linef("- %s, %s", commentCode(fmt.Sprintf("%s:%d", c.File, c.Line)), commentCode(casualtyName(c)))
			for _, problem := range c.Problems {
				item.linef("  - %s", commentCode(problem))
			}
		})
	}
	if len(r.Stale) > 0 {
		s.linef("\n### Stale entries\n")
		s.bullets(len(r.Stale), opts.All, func(item *sheet, i int) {
			stale := r.Stale[i]
			item.linef("- %s: %s",
				commentCode(fmt.Sprintf("%s:%d", stale.File, stale.Line)), commentText(staleMessage(stale)))
		})
	}
	return s.flush(w)
}

// bullets writes items while there is room, and counts the rest.
func (s *sheet) bullets(n int, all bool, write func(item *sheet, i int)) {
	for i := range n {
		item := &sheet{}
		write(item, i)
		if !all && s.Len()+item.Len() > commentRoom {
			s.linef("- and %d more, which `--all` lists", n-i)
			return
		}
		s.WriteString(item.String())
	}
}

func (s *sheet) markdownGroup(g *changeGroup, all bool) {
	line := "- " + commentCode(g.subject()) + ": " + commentChange(g.Change)
	if reach := g.reach(); reach != "" {
		line += ", in " + commentText(reach)
	}
	if text := explanation(g.Verdict); text != "" {
		line += ". " + commentText(text)
	}
	s.linef("%s", line)
	if g.Witness != nil {
		s.linef("  <details><summary>An object that was accepted</summary>\n\n  Now %s\n", commentCode(g.Outcome))
		s.fenced("  ", "yaml", witnessYAML(g.Verdict, all))
		s.linef("\n  </details>")
	}
}
