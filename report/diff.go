package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// DiffText writes a comparison for a terminal, worst first, and a change that repeats once.
// Rewordings and the fields of versions that are not served are only counted, unless opts.All is set.
func DiffText(w io.Writer, r diff.Result, opts Options) error {
	s := &sheet{style: opts.style()}
	sections := diffSections(r, opts.All)
	s.diffSections(sections, opts)
	if len(r.Warnings) > 0 {
		s.linef("%s", s.bold(s.yellow("Warnings")))
		for _, warning := range foldWarnings(r.Warnings) {
			s.paragraphs("  ", strings.Join(warning.subjects, ", "))
			s.paragraphs("      ", warning.message)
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
	s.linef("%s to %s: %s.", harmless.Line(r.Old), harmless.Line(r.New), diffSummary(r))
	return s.flush(w)
}

func (s *sheet) diffSections(sections []diffSection, opts Options) {
	for _, section := range sections {
		if section.empty() {
			continue
		}
		paint := map[diff.Impact]func(string) string{
			diff.Breaking: s.red, diff.Review: s.yellow, diff.Compatible: s.green, "": s.cyan,
		}[section.impact]
		s.linef("%s", s.bold(paint(section.title)))
		for _, g := range section.groups {
			s.diffGroup(g, opts)
		}
		for _, line := range section.quiet() {
			s.linef("  %s", s.dim(line+"; --all lists them"))
		}
		s.linef("")
	}
}

func casualtyName(c diff.Casualty) string {
	if c.Accepted {
		return c.Kind + " " + c.Name + " (accepted)"
	}
	return c.Kind + " " + c.Name
}

func (s *sheet) diffGroup(g *changeGroup, opts Options) {
	const indent, shown = "      ", 4
	all := opts.All
	s.linef("  %s %s: %s%s", s.mark(g.Type), s.bold(harmless.Line(g.subject())), harmless.Line(g.message()), s.dim(g.aside()))
	if reach := g.reach(); reach != "" && !all {
		s.paragraphs(indent, "in "+reach)
	}
	for i, p := range g.places {
		if i == shown && len(g.places) > shown+1 && g.repeats() && g.Path != "" && !all {
			s.linef("%s%s", indent, s.dim(fmt.Sprintf("and %d more; --all lists them", len(g.places)-i)))
			break
		}
		if len(p.Lost) > 0 {
			s.paragraphs(indent, p.Kind+" loses "+p.losses(all, harmless.Line))
		} else if g.repeats() || all && g.shared() {
			s.linef("%s%s", indent, harmless.Line(p.subject()+p.position(g)))
		}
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
	if g.Witness != nil && !opts.NoWitnesses && (g.Accepted == "" || all) {
		s.linef("%sThis was accepted; now %s", indent, harmless.Line(g.Outcome))
		for line := range strings.Lines(witnessYAML(g.Verdict, all)) {
			s.linef("%s  %s", indent, s.cyan(harmless.Line(strings.TrimSuffix(line, "\n"))))
		}
	}
}
