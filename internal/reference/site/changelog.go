package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
)

// logEntry is what one release did to one API version of a kind.
type logEntry struct {
	Kind, APIVersion, Link string
	Tally                  tally
	Changes                []loggedChange // those that matter most
	More                   int
}

type loggedChange struct {
	change
	Sort changeSort
}

func (w *familyWriter) keepChangelog(ctx context.Context, pasts map[*kind]past) {
	const few = 6
	w.changelog = make([][]logEntry, len(w.series))
	for at, release := range history.Changes(w.series) {
		for _, k := range w.kinds {
			var changes []change
			for _, c := range release {
				if c.APIVersion == k.APIVersion() {
					changes = append(changes, w.rated(ctx, c, at))
				}
			}
			if changes == nil {
				continue
			}
			entry := logEntry{Kind: k.Name(), APIVersion: k.APIVersion(), Link: k.link(), Tally: tallyOf(changes)}
			if pasts[k].changedIn(at) {
				entry.Link += "#" + releaseAnchor(w.labels[at])
			}
			changes = slices.DeleteFunc(changes, func(c change) bool { return c.Detail.Sort == reworded })
			slices.SortStableFunc(changes, func(a, b change) int {
				return cmp.Or(compareImpacts(a.Detail.Impact, b.Detail.Impact), a.Detail.Sort-b.Detail.Sort)
			})
			for _, c := range changes[:min(len(changes), few)] {
				entry.Changes = append(entry.Changes, loggedChange{c, sorts[c.Detail.Sort]})
			}
			entry.More = len(changes) - len(entry.Changes)
			w.changelog[at] = append(w.changelog[at], entry)
		}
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
		for _, f := range p.families {
			r.Entries = append(r.Entries, f.changelog[at]...)
		}
		for _, e := range r.Entries {
			r.Tally.add(e.Tally)
		}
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

func (t *tally) add(more tally) {
	for sort, n := range more.bySort {
		t.bySort[sort] += n
	}
	t.Breaking, t.Review = t.Breaking+more.Breaking, t.Review+more.Review
}

func (t tally) worst() diff.Impact {
	switch {
	case t.Breaking > 0:
		return diff.Breaking
	case t.Review > 0:
		return diff.Review
	}
	return diff.Compatible
}
