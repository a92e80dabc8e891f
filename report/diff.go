package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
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

// DiffSARIF writes what is breaking or needs review as SARIF 2.1.0, and with opts.All what is compatible too.
func DiffSARIF(w io.Writer, r diff.Result, opts Options) error {
	return writeSARIF(w, []finding.Rule{
		{
			ID: "breaking-change", Severity: finding.Error,
			Summary: "Something that was accepted is refused or pruned, or clients lose something",
		},
		{
			ID: "review-change", Severity: finding.Warning,
			Summary: "The schemas cannot decide whether this change breaks anyone",
		},
		{ID: "compatible-change", Severity: finding.Note, Summary: "Everything that was accepted still is"},
		{ID: "broken-manifest", Severity: finding.Error, Summary: "The new schema refuses or prunes this object"},
		{ID: "stale-accept", Severity: finding.Warning, Summary: "An accepted break matches no change"},
	}, diffAnnotations(r, opts.All))
}

// DiffGitHub writes the same as annotations for GitHub Actions, and then a line that sums up.
func DiffGitHub(w io.Writer, r diff.Result, opts Options) error {
	if err := writeGitHub(w, diffAnnotations(r, opts.All)); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "kubelore diff: %s.\n", diffSummary(r, diffSections(r, opts.All)))
	return err
}

func diffAnnotations(r diff.Result, all bool) []annotation {
	var out []annotation
	severities := map[diff.Impact]finding.Severity{diff.Breaking: finding.Error, diff.Review: finding.Warning}
	for _, v := range r.Changes {
		if v.Impact == diff.Compatible && !all {
			continue
		}
		identity := strings.TrimSpace(v.APIVersion+" "+v.Kind+" "+v.Path) + ": " + v.Message
		message := strings.TrimSpace(identity + "\n" + explanation(v))
		if v.Witness != nil {
			message += "\nThis was accepted; now " + v.Outcome + "\n" + strings.TrimSuffix(witnessYAML(v, false), "\n")
		}
		out = append(out, annotation{
			rule: string(v.Impact) + "-change", severity: cmp.Or(severities[v.Impact], finding.Note), message: message,
			file: v.File, line: v.Line, identity: identity, suppressed: v.Accepted,
		})
	}
	for _, c := range cmp.Or(r.Manifests, &diff.Trial{}).Casualties {
		a := annotation{
			rule: "broken-manifest", severity: finding.Error, file: c.File,
			line: c.Line, identity: c.File + " " + c.Kind + " " + c.Name,
			message: casualtyName(c) + " breaks:\n" + strings.Join(c.Problems, "\n"),
		}
		if c.Accepted {
			a.suppressed = "every change that breaks it is accepted"
		}
		out = append(out, a)
	}
	for _, s := range r.Stale {
		out = append(out, annotation{
			rule: "stale-accept", severity: finding.Warning, message: staleMessage(s),
			file: s.File, line: s.Line, identity: s.Subject,
		})
	}
	return out
}
