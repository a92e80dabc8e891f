package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/report"
)

// logEntry is what one release did to a kind.
type logEntry struct {
	Kind, Group, Link string
	Tally             tally
	Changes           []change // those that matter most
	More              int

	causes []report.Cause
}

func (w *familyWriter) keepChangelog() {
	const few = 6
	w.changelog = make([]*logEntry, len(w.series))
	for at := range w.past.releases {
		r := &w.past.releases[at]
		if r.isEmpty() {
			continue
		}
		best := slices.Concat(w.versionsIn(at), w.versionsIn(at-1))[0]
		entry := &logEntry{
			Kind: best.Name(), Group: refdoc.GroupName(best.Group()), Link: best.link() + "#" + releaseAnchor(w.labels[at]),
			Tally: r.tally(), causes: r.causes,
		}
		changes := slices.DeleteFunc(slices.Clone(r.logged), func(c change) bool { return c.Detail.Sort == reworded })
		slices.SortStableFunc(changes, func(a, b change) int {
			return cmp.Or(compareImpacts(a.Detail.Impact, b.Detail.Impact), a.Detail.Sort-b.Detail.Sort)
		})
		for _, c := range changes[:min(len(changes), few)] {
			c.Link = w.fieldLink(nil, c, at)
			entry.Changes = append(entry.Changes, c)
		}
		entry.More, w.changelog[at] = len(changes)-len(entry.Changes), entry
	}
}

type changelogBody struct {
	Project, ProjectLink string
	Oldest, Newest       string
	Releases             []logRelease
}

// logRelease is one release that changed something, or a run of those that did not.
type logRelease struct {
	Label, Through, Anchor string
	Tally                  tally
	Entries                []logEntry
	Open                   bool
}

func (b *builder) writeChangelog(ctx context.Context, p *project) error {
	body := changelogBody{Project: p.Name, ProjectLink: linkTo(p.dir()), Oldest: p.labels[0], Newest: p.labels[p.newest()]}
	opened := false
	for at := p.newest(); at > 0; at-- {
		r := logRelease{Label: p.labels[at], Anchor: releaseAnchor(p.labels[at])}
		var causes []report.Cause
		for _, f := range p.families {
			if e := f.changelog[at]; e != nil {
				r.Entries, r.Tally.Counts, causes = append(r.Entries, *e), sumOf(r.Tally.Counts, e.Tally.Counts), append(causes, e.causes...)
			}
		}
		r.Tally.Totals = report.TotalsOf(causes)
		slices.SortStableFunc(r.Entries, func(a, b logEntry) int { return compareImpacts(a.Tally.worst(), b.Tally.worst()) })
		if last := len(body.Releases) - 1; r.Entries == nil && last >= 0 && body.Releases[last].Entries == nil {
			run := &body.Releases[last]
			run.Label, run.Through = r.Label, cmp.Or(run.Through, run.Label)
			continue
		}
		r.Open, opened = r.Entries != nil && !opened, opened || r.Entries != nil
		body.Releases = append(body.Releases, r)
	}
	pg := page{
		Dir: p.changelogDir(), Title: "Changelog · " + p.Name, Body: render("changelog", body),
		Description: "What each release of " + p.Name + ", from " + body.Oldest + " to " + body.Newest + ", changed in its API, and what it broke.",
	}
	return b.writePage(ctx, pg.of(p, p.newest()))
}

func (p *project) changelogDir() string { return p.dir() + "changelog/" }
