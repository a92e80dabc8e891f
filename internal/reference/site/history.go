package site

import (
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/report"
)

// past is what each release did to a kind in all its API versions. The history of each version's page and the project's
// changelog are both made of it, so they have the same numbers.
type past struct {
	since    string // the first release that has the kind
	releases []releaseChanges
}

// releaseChanges has what the commands say of one release: history of the kind, and the changelog.
type releaseChanges struct {
	counts history.Counts
	listed []change
	folded []change // the rewordings beneath another

	logged []change       // the changelog's, each place once
	others []change       // those of them that history leaves out, since it follows one API version at a time
	causes []report.Cause // of each place
}

func (r *releaseChanges) isEmpty() bool { return len(r.listed)+len(r.logged) == 0 }

func (r *releaseChanges) tally() tally { return tally{r.counts, report.TotalsOf(r.causes)} }

func (p *past) changedIn(release int) bool { return !p.releases[release].isEmpty() }

func releaseAnchor(label string) string {
	return "_in-" + strings.ReplaceAll(segment(label), "%2E", ".")
}

// changeKey finds a change of the history among those of the changelog.
type changeKey struct {
	apiVersion, path, keyword, before, after string
	depth                                    int
	sort                                     diff.Type
}

// keyOf is the zero key for a change from one API version to another, which the changelog does not have.
func keyOf(c diff.Change) changeKey {
	if c.OldKind != nil && c.NewKind != nil && c.OldKind.Version() != c.NewKind.Version() {
		return changeKey{}
	}
	return changeKey{kindOf(c).APIVersion(), c.Path, c.Keyword, c.Before, c.After, len(c.Steps), c.Type}
}

func (w *familyWriter) readPast(ctx context.Context) *past {
	h := history.Across(w.series, w.kinds[0].Group(), w.kinds[0].Name(), "")
	p := &past{since: h.Since, releases: make([]releaseChanges, len(w.series))}
	followed := make([]history.Release, len(w.series))
	for _, release := range h.Releases {
		followed[1+slices.Index(w.labels[1:], release.Label)] = release
	}
	for at, logged := range history.Changes(w.series) {
		if at > 0 {
			p.releases[at] = w.readRelease(ctx, at, followed[at], logged)
		}
	}
	return p
}

func (w *familyWriter) readRelease(ctx context.Context, at int, followed history.Release, logged []history.Change) releaseChanges {
	r := releaseChanges{counts: followed.Counts()}
	verdicts, ratings := make([]diff.Verdict, len(logged)), map[changeKey]compat.Rating{}
	for i, c := range logged {
		rating := w.rater.Rate(ctx, w.series[at-1].Spec, w.series[at].Spec, c.Change, new(compat.Trial))
		verdicts[i], ratings[keyOf(c.Change)] = w.verdictOf(c.Change, rating, at-1, at), rating
	}
	r.causes = report.Causes(verdicts)

	inHistory := map[changeKey]bool{}
	for _, c := range followed.Changes {
		rating, isLogged := ratings[keyOf(c.Change)]
		if !isLogged || len(c.Steps) == 0 && c.APIVersion != "" { // History words what happens to one of several versions.
			rating.Message = c.Message
		}
		inHistory[keyOf(c.Change)] = true
		described := w.describe(c, rating, at-1, at)
		if c.Under == "" {
			r.listed = append(r.listed, described)
		} else {
			r.folded = append(r.folded, described)
		}
	}

	places, isShown := map[placeKey]int{}, map[placeKey]bool{}
	for i, c := range logged {
		place := placeOf(verdicts[i])
		isShown[place] = isShown[place] || inHistory[keyOf(c.Change)] && len(c.Steps) > 0
		if _, repeats := places[place]; !repeats {
			places[place], r.logged = len(r.logged), append(r.logged, w.describe(c, ratings[keyOf(c.Change)], at-1, at))
		}
		if row := &r.logged[places[place]]; len(w.kinds) > 1 && !slices.Contains(row.Versions, kindOf(c.Change).Version()) {
			row.Versions = append(row.Versions, kindOf(c.Change).Version())
		}
	}
	for i, c := range logged {
		place := placeOf(verdicts[i])
		if !isShown[place] && !inHistory[keyOf(c.Change)] {
			r.others, isShown[place] = append(r.others, r.logged[places[place]]), true
		}
	}
	return r
}
