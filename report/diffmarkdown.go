package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

const (
	// commentRoom keeps a report under GitHub's limit of 65,536 characters for a comment.
	commentRoom = 55_000
	// notesLines is the length beyond which release notes get no more witnesses.
	notesLines = 150
)

// DiffMarkdown writes a comparison for release notes or a pull-request comment: by impact, and within that by kind.
// Unless opts.All is set it counts rewordings, and keeps within a comment by leaving out first witnesses,
// then the long lists of places, and only then changes.
func DiffMarkdown(w io.Writer, r diff.Result, opts Options) error {
	n := &notes{all: opts.All}
	sections := diffSections(r, opts.All)
	n.text("## API changes\n\n%s to %s: %s.", commentCode(r.Old), commentCode(r.New), diffSummary(r))
	n.sections(sections[:1])
	if t := r.Manifests; t != nil {
		n.text("\n### Manifests\n\n%s\n", commentText(trialSummary(t)))
		for _, c := range t.Casualties {
			line := "- " + commentCode(place(c.File, c.Line)) + ", " + commentCode(casualtyName(c))
			for _, problem := range c.Problems {
				line += "\n  - " + commentCode(problem)
			}
			n.item(line)
		}
	}
	n.sections(sections[1:2])
	if len(r.Warnings) > 0 {
		n.text("\n### Warnings\n")
	}
	for _, warning := range foldWarnings(r.Warnings) {
		n.item("- " + commentText(harmless.Line(inWords(warning.subjects)+": "+warning.message)))
	}
	n.sections(sections[2:])
	if len(r.Stale) > 0 {
		n.text("\n### Stale entries\n")
	}
	for _, stale := range r.Stale {
		n.item("- " + commentCode(place(stale.File, stale.Line)) + ": " + commentText(staleMessage(stale)))
	}
	_, err := io.WriteString(w, n.fit(opts))
	return err
}

// notes is a Markdown report in pieces, of which some can be left out.
type notes struct {
	all    bool
	pieces []piece
}

type piece struct {
	text, short string // short stands in for the text where room is scarce
	witness     string
	optional    bool
	tooLong     bool // the witness is
}

func (n *notes) text(format string, args ...any) {
	n.pieces = append(n.pieces, piece{text: fmt.Sprintf(format+"\n", args...)})
}

func (n *notes) item(line string) {
	n.pieces = append(n.pieces, piece{text: line + "\n", optional: true})
}

// fit joins the pieces, with as much of what is optional as there is room for.
func (n *notes) fit(opts Options) string {
	size, lines := 0, 0
	for _, p := range n.pieces {
		size, lines = size+len(p.text), lines+strings.Count(p.text, "\n")
	}
	const footnote = 2
	scarce, unproven, cut := !opts.All && size > commentRoom, 0, 0
	var out strings.Builder
	for _, p := range n.pieces {
		if scarce {
			p.text = cmp.Or(p.short, p.text)
		}
		if p.optional && scarce && (cut > 0 || out.Len()+len(p.text) > commentRoom) {
			cut++
		} else if cut == 0 {
			out.WriteString(p.text)
		}
		switch more := strings.Count(p.witness, "\n"); {
		case p.witness == "" || opts.NoWitnesses:
		case opts.All || !p.tooLong && size+len(p.witness) <= commentRoom && lines+more+footnote <= notesLines:
			size, lines = size+len(p.witness), lines+more
			out.WriteString(p.witness)
		default:
			unproven++
		}
	}
	if cut > 0 {
		fmt.Fprintf(&out, "- and %d more, which `--all` lists\n", cut)
	} else if unproven > 0 {
		fmt.Fprintf(&out, "\n`--all` shows the objects that prove %d more of these.\n", unproven)
	}
	return out.String()
}

func (n *notes) sections(sections []diffSection) {
	for _, section := range sections {
		if section.empty() {
			continue
		}
		n.text("\n### %s", section.title)
		for _, groups := range byKind(section.groups) {
			title, sameVersions := kindTitle(groups)
			n.text("\n#### %s", title)
			for _, g := range groups {
				n.pieces = append(n.pieces, n.entry(g, sameVersions))
			}
		}
		if quiet := section.quiet(); len(quiet) > 0 {
			n.text("\n%s.", strings.Join(quiet, "; "))
		}
	}
}

// home is the group and the kind that has all the places of a change, and is "" if there are several.
func (g *changeGroup) home() string {
	of := func(p *changePlace) string { return p.Kind + " " + path.Dir(p.APIVersion) }
	if g.shared() || slices.ContainsFunc(g.places, func(p *changePlace) bool { return of(p) != of(g.places[0]) }) {
		return ""
	}
	return of(g.places[0])
}

// byKind puts what several kinds share first.
func byKind(groups []*changeGroup) (kinds [][]*changeGroup) {
	homes := map[string][]*changeGroup{}
	for _, g := range groups {
		homes[g.home()] = append(homes[g.home()], g)
	}
	for _, home := range slices.Sorted(maps.Keys(homes)) {
		kinds = append(kinds, homes[home])
	}
	return kinds
}

// kindTitle has the versions too, if all the changes are to the same.
func kindTitle(groups []*changeGroup) (title string, sameVersions bool) {
	first := groups[0].places[0]
	if groups[0].home() == "" {
		return "Several kinds", false
	}
	for _, g := range groups {
		if slices.ContainsFunc(g.places, func(p *changePlace) bool { return p.versions() != first.versions() }) {
			return commentText(first.Kind) + " (" + commentCode(strings.TrimPrefix(path.Dir(first.APIVersion), ".")) + ")", false
		}
	}
	return commentText(first.Kind) + " (" + commentCode(first.groupAndVersions()) + ")", true
}

func (n *notes) entry(g *changeGroup, sameVersions bool) piece {
	change, said := g.Change, g.Verdict
	change.Message, said.Hurts = g.message(), nil
	line := "- " + entrySubject(g, sameVersions) + ": " + commentChange(change) + g.aside()
	if reach := g.reach(); reach != "" {
		line += ", in " + commentText(reach)
	}
	line += "."
	summary := g.Summary
	if summary != "" && g.Type == diff.Rule {
		summary = "Its message: " + strings.TrimSuffix(summary, ".") + "."
	}
	for _, text := range []string{commentProse(harmless.Line(summary)), commentText(harmless.Line(explanation(said)))} {
		if text != "" {
			line += " " + text
		}
	}
	p := piece{text: line + "\n", optional: true}
	switch {
	case len(g.Lost) > 0:
		for _, at := range g.places {
			p.text += "  - " + commentText(at.Kind) + " loses " + at.losses(n.all, commentCode) + ".\n"
		}
	case n.all && g.shared():
		for _, at := range g.places {
			p.text += "  - " + placeName(at, true, true) + "\n"
		}
	case g.repeats():
		long, short := placeLists(g, sameVersions)
		p.text, p.short = line+long+"\n", line+short+"\n"
	}
	if g.Witness != nil {
		const readable = 20
		text := witnessYAML(g.Verdict, n.all)
		p.tooLong = strings.Count(text, "\n") > readable
		s := &sheet{}
		s.linef("  <details><summary>An object that was accepted</summary>\n\n  Now %s\n", commentCode(g.Outcome))
		s.fenced("  ", "yaml", text)
		s.linef("\n  </details>")
		p.witness = s.String()
	}
	return p
}

func entrySubject(g *changeGroup, sameVersions bool) string {
	var subject string
	switch first := g.places[0]; {
	case g.shared():
		subject = commentCode(g.subject())
	case g.Path == "":
		subject = commentCode(first.versions())
	case g.repeats() && g.ending() == "":
		subject = phrase.Count(len(g.places), "field")
	case g.repeats():
		subject = commentCode(g.ending()) + " at " + phrase.Count(len(g.places), "place")
	default:
		subject = placeName(first, false, !sameVersions)
	}
	if g.FieldType != "" {
		subject += " (" + commentText(g.FieldType) + ")"
	}
	return subject
}

func placeName(p *changePlace, withKind, withVersions bool) string {
	name := p.Path
	if withKind {
		name = p.Kind + name
	}
	if withVersions {
		return commentCode(name) + " in " + commentText(strings.ReplaceAll(p.versions(), ",", ", "))
	}
	return commentCode(name)
}

// placeLists says where a change repeats: in full, which is folded away if it is long, and by its kinds alone.
func placeLists(g *changeGroup, sameVersions bool) (long, short string) {
	const inSight = 3
	several, wholePath := g.home() == "", g.ending() == g.Path
	if several {
		short = " In " + commentText(inWords(g.kinds())) + "."
	}
	if wholePath {
		return short, short
	}
	names := make([]string, len(g.places))
	for i, p := range g.places {
		names[i] = placeName(p, several, !several && !sameVersions) + p.position(g)
	}
	if len(names) <= inSight {
		return " At " + inWords(names) + ".", short
	}
	return short + " <details><summary>Where</summary>" + strings.Join(names, "<br>") + "</details>", short
}
