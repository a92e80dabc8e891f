package report

import (
	"io"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// ChangelogText writes a project's changelog for a terminal, newest first, each release as [DiffText] would without witnesses.
func ChangelogText(w io.Writer, log history.Changelog, opts Options) error {
	s := &sheet{style: opts.style()}
	opts.NoWitnesses = true
	s.linef("%s\n", harmless.Line(changelogSpan(log)))
	for _, r := range joinQuiet(log.Releases) {
		sections := diffSections(r, opts.All)
		s.linef("%s  %s\n", s.bold(harmless.Line(r.New)), diffSummary(r))
		s.diffSections(sections, opts)
	}
	_, err := io.WriteString(w, strings.TrimSuffix(s.String(), "\n"))
	return err
}

// ChangelogMarkdown writes a project's changelog as a page, with a section for each release.
func ChangelogMarkdown(w io.Writer, log history.Changelog, opts Options) error {
	n := &notes{}
	n.text("# API changelog\n\n%s", commentText(changelogSpan(log)))
	for _, r := range joinQuiet(log.Releases) {
		sections, mark := diffSections(r, opts.All), ""
		if !sections[0].empty() {
			mark = " (breaking)"
		}
		n.text("\n## %s%s", commentText(r.New), mark)
		if len(r.Changes) == 0 {
			n.text("\nNo changes.")
		}
		n.sections(sections)
	}
	_, err := io.WriteString(w, n.fit(Options{All: true, NoWitnesses: true}))
	return err
}

func changelogSpan(log history.Changelog) string {
	if len(log.Releases) == 0 {
		return log.Newest + singleRelease
	}
	return "What each release from " + log.Oldest + " to " + log.Newest + " changed, newest first."
}

// joinQuiet makes one of neighbouring releases that changed nothing.
func joinQuiet(releases []diff.Result) (joined []diff.Result) {
	for i := 0; i < len(releases); i++ {
		r, newest := releases[i], releases[i].New
		for len(r.Changes) == 0 && i+1 < len(releases) && len(releases[i+1].Changes) == 0 {
			i++
			r.New = releases[i].New + " to " + newest
		}
		joined = append(joined, r)
	}
	return joined
}
