package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/openapi"
)

// HistoryText writes a history for a terminal, newest first.
// Rewordings beneath another are only counted, and a change to several lists of containers is said once, unless opts.All is set.
func HistoryText(w io.Writer, h history.History, opts Options) error {
	s := &sheet{style: opts.style()}
	s.linef("%s", s.bold(harmless.Line(strings.TrimSpace(h.APIVersion+" "+h.Kind+" "+h.Path))))
	s.linef("%s", harmless.Line(lifespan(h)))
	folded := 0
	for _, span := range releaseSpans(h.Releases) {
		s.linef("\n%s  %s%s", s.bold(harmless.Line(span.Label)), s.counts(span.Counts()), s.dim(harmless.Line(comparison(span))))
		shown := map[[2]string]string{}
		for _, row := range historyRows(span, opts.All) {
			s.linef("  %s %s%s", s.mark(row.Type), harmless.Line(row.subject(h)), s.dim(harmless.Line(row.remark()+row.alsoIn()+row.backported())))
			if wording := [2]string{row.Before, row.After}; hasWording(row.Change.Change) && shown[wording] != "" {
				s.linef("      %s", s.dim("as "+harmless.Line(shown[wording])))
			} else if hasWording(row.Change.Change) {
				shown[wording] = row.subject(h)
				s.linef("      %s", s.wordDiff(row.Before, row.After))
			}
		}
		folded += span.Counts().Folded
	}
	if folded > 0 && !opts.All {
		const legend = "+ added, - removed, ~ reworded, ! changed otherwise. --all lists the "
		s.linef("\n%s", s.dim(legend+phrase.Count(folded, "folded rewording")+"."))
	}
	return s.flush(w)
}

// HistoryMarkdown writes a history as a page with a section for each release.
func HistoryMarkdown(w io.Writer, h history.History, opts Options) error {
	s := &sheet{}
	s.linef("# History of %s\n", commentCode(strings.TrimSpace(h.APIVersion+" "+h.Kind+" "+h.Path)))
	s.linef("%s", commentText(lifespan(h)))
	for _, span := range releaseSpans(h.Releases) {
		s.linef("\n## %s\n", commentText(span.Label))
		if len(span.Changes) == 0 {
			s.linef("No changes.")
			continue
		}
		s.linef("%s%s\n", commentCode(s.counts(span.Counts())), commentText(comparison(span)))
		for _, row := range historyRows(span, opts.All) {
			text := commentChange(row.Change.Change)
			if row.beneath > 0 {
				text += ", " + row.alsoBeneath()
			}
			s.linef("- %s: %s%s%s", commentCode(row.subject(h)), text, row.alsoIn(), row.backported())
			if hasWording(row.Change.Change) {
				s.fenced("  ", "text", strings.Join(wrapWords(s.wordDiff(row.Before, row.After), textWidth), "\n"))
			}
		}
	}
	return s.flush(w)
}

const singleRelease = " is a single release, so there is nothing to compare. A series is a directory of versions, or a pattern of git tags."

func lifespan(h history.History) string {
	if h.Oldest == h.Newest {
		return h.Newest + singleRelease
	}
	text := "First in " + h.Since
	if h.Since == h.Oldest {
		text = "Already in " + h.Since + ", the oldest release here"
	}
	var gaps []string
	for _, gap := range h.Gaps {
		gaps = append(gaps, strings.TrimSuffix(gap.From+" to "+gap.To, " to "+gap.From))
	}
	if len(gaps) > 0 {
		text += ", but not in " + strings.Join(gaps, ", ")
	}
	if h.Removed != "" {
		text += ". Removed in " + h.Removed + "."
	} else {
		text += ". Still in " + h.Newest + "."
	}
	if h.FirstAs != "" {
		text += " It began as " + h.FirstAs + "."
	}
	return text
}

// comparison names the API versions whose fields a release's changes are of, where the title does not.
func comparison(r history.Release) string {
	switch {
	case len(r.Compared) != 2 || !slices.ContainsFunc(r.Changes, func(c history.Change) bool { return len(c.Steps) > 0 }):
		return ""
	case r.Compared[0] == r.Compared[1]:
		return " in " + r.Compared[1]
	}
	return " from " + r.Compared[0] + " to " + r.Compared[1]
}

// releaseSpans joins neighbouring releases that changed nothing.
func releaseSpans(releases []history.Release) []history.Release {
	var spans []history.Release
	for i := 0; i < len(releases); i++ {
		span := releases[i]
		newest := span.Label
		for len(span.Changes) == 0 && i+1 < len(releases) && len(releases[i+1].Changes) == 0 {
			i++
			span.Label = releases[i].Label + " to " + newest
		}
		spans = append(spans, span)
	}
	return spans
}

func (s style) counts(n history.Counts) string {
	var parts []string
	add := func(paint func(string) string, format string, count int) {
		if count > 0 {
			parts = append(parts, paint(fmt.Sprintf(format, count)))
		}
	}
	add(s.green, "+%d", n.Added)
	add(s.red, "-%d", n.Removed)
	add(s.yellow, "~%d", n.Reworded)
	add(s.cyan, "!%d", n.Other)
	add(s.dim, "(%d folded)", n.Folded)
	if len(parts) == 0 {
		return s.dim("no changes")
	}
	return strings.Join(parts, " ")
}

func (s style) mark(t diff.Type) string {
	switch t {
	case diff.Added:
		return s.green("+")
	case diff.Removed:
		return s.red("-")
	case diff.Description:
		return s.yellow("~")
	}
	return s.cyan("!")
}

type historyRow struct {
	history.Change
	beneath    int      // rewordings folded into it
	otherLists []string // of containers, that have the same change
}

// historyRows puts what was added and removed first, and rewordings last.
func historyRows(r history.Release, all bool) []historyRow {
	beneath := map[string]int{}
	for _, c := range r.Changes {
		if c.Under != "" && !all {
			beneath[c.Under]++
		}
	}
	var added, removed, other, reworded []historyRow
	for _, c := range r.Changes {
		switch {
		case c.Type == diff.Added:
			added = append(added, historyRow{Change: c})
		case c.Type == diff.Removed:
			removed = append(removed, historyRow{Change: c})
		case c.Type != diff.Description:
			other = append(other, historyRow{Change: c})
		case c.Under == "" || all:
			reworded = append(reworded, historyRow{Change: c, beneath: beneath[c.Path]})
		}
	}
	if all {
		return slices.Concat(added, removed, other, reworded)
	}
	return joinContainerLists(slices.Concat(added, removed, other, reworded))
}

var containerList = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\.(containers|initContainers|ephemeralContainers)\.`)
})

// joinContainerLists makes one row of those that say the same of a pod's several lists of containers.
func joinContainerLists(rows []historyRow) (joined []historyRow) {
	type sameChange struct {
		path, message, before, after string
		backport                     bool
	}
	places := map[sameChange]int{}
	for _, row := range rows {
		list := containerList().FindString(row.Path)
		key := sameChange{strings.Replace(row.Path, list, ".*.", 1), row.Message, row.Before, row.After, row.Backport}
		at, repeats := places[key]
		if list == "" || !repeats || joined[at].Path == row.Path {
			places[key], joined = len(joined), append(joined, row)
			continue
		}
		first := &joined[at]
		first.otherLists, first.beneath = append(first.otherLists, strings.Trim(list, ".")), first.beneath+row.beneath
	}
	return joined
}

func (r historyRow) alsoIn() string {
	if len(r.otherLists) == 0 {
		return ""
	}
	return " (also in " + strings.Join(r.otherLists, ", ") + ")"
}

func (r historyRow) subject(h history.History) string {
	if r.Path == "" {
		return h.Kind
	}
	return r.Path
}

func (r historyRow) alsoBeneath() string { return fmt.Sprintf("and %d beneath it", r.beneath) }

func (r historyRow) backported() string {
	if r.Backport {
		return " (backported)"
	}
	return ""
}

func (r historyRow) remark() string {
	switch {
	case r.beneath > 0:
		return " (" + r.alsoBeneath() + ")"
	case r.Message == "added" || r.Message == "removed" || r.Message == "description changed":
		return ""
	}
	return ": " + r.Message
}

// hasWording is false where a side has only the digest of its description.
func hasWording(c diff.Change) bool {
	known := func(text string, s *openapi.Schema) bool { return text != "" || s != nil && s.DescriptionDigest() == 0 }
	return c.Type == diff.Description && known(c.Before, c.Place().Old) && known(c.After, c.Place().New)
}

// wordDiff shows the edits on one line, with a few words around each.
func (s style) wordDiff(before, after string) string {
	const context = 6
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if flat(before) == flat(after) {
		return s.dim("only the spacing changed")
	}
	var out strings.Builder
	spans := history.Words(flat(before), flat(after))
	for i, span := range spans {
		text := harmless.Line(span.Text)
		switch span.Edit {
		case history.Deleted:
			text = s.red("[-" + text + "-]")
		case history.Inserted:
			text = s.green("{+" + text + "+}")
		case history.Kept:
			text = phrase.Elide(text, i, len(spans), context)
		}
		out.WriteString(text)
	}
	return out.String()
}
