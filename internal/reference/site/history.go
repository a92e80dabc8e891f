package site

import (
	"context"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/change/compat"
)

// releaseChanges is what one release did to a kind.
type releaseChanges struct {
	listed []change
	folded []change // the rewordings beneath another, which are not counted
}

// past is a kind's history, by release.
type past []releaseChanges

func (p past) changedIn(release int) bool { return len(p[release].listed) > 0 }

func releaseAnchor(label string) string {
	return "_in-" + strings.ReplaceAll(segment(label), "%2E", ".")
}

// rated words a change of the history, with the impact that the changelog gives it.
func (w *familyWriter) rated(ctx context.Context, c history.Change, release int) change {
	rating := w.rater.Rate(ctx, w.series[release-1].Spec, w.series[release].Spec, c.Change, new(compat.Trial))
	return w.describe(c.Change, rating, w.Lore[release-1], w.Lore[release])
}

func (w *familyWriter) pastOf(ctx context.Context, k *kind) past {
	p := make(past, len(w.series))
	for _, release := range history.Of(w.series, k.APIVersion(), k.Name(), "").Releases {
		at := 1 + slices.Index(w.labels[1:], release.Label)
		for _, c := range release.Changes {
			if c.Under == "" {
				p[at].listed = append(p[at].listed, w.rated(ctx, c, at))
			} else {
				p[at].folded = append(p[at].folded, w.rated(ctx, c, at))
			}
		}
	}
	return p
}

// historyLine is one release that changed a kind, or a run of those that did not.
type historyLine struct {
	Label, Through string
	Anchor, Gist   string
	Tally          tally
	Lists          []changeList
	Compare        string // the address of the comparison with the release before
}

type changeList struct {
	changeSort
	Changes []change
	More    int
}

// maxHistoryRows keeps a page quick to load. Beyond it the longest lists are cut, and lead to the comparison.
const maxHistoryRows = 3000

// lines has the newest first. anchors are those of the fields on the page.
func (p past) lines(k *kind, anchors map[string]bool) (lines []historyLine) {
	labels := k.family.labels
	for at := len(p) - 1; at > 0; at-- {
		switch last := len(lines) - 1; {
		case k.in[at] == nil && k.in[at-1] == nil:
		case p.changedIn(at):
			lines = append(lines, p.line(k, at, anchors))
		case last >= 0 && lines[last].Lists == nil && lines[last].Through == "":
			lines[last].Label, lines[last].Through = labels[at], lines[last].Label
		case last >= 0 && lines[last].Lists == nil:
			lines[last].Label = labels[at]
		default:
			lines = append(lines, historyLine{Label: labels[at]})
		}
	}
	for most, rows := maxHistoryRows, math.MaxInt; rows > maxHistoryRows && most >= 10; most = most * 3 / 4 {
		rows = 0
		for _, line := range lines {
			for i := range line.Lists {
				list := &line.Lists[i]
				list.More += max(len(list.Changes)-most, 0)
				list.Changes = list.Changes[:min(len(list.Changes), most)]
				rows += len(list.Changes)
			}
		}
	}
	return lines
}

func (p past) line(k *kind, at int, anchors map[string]bool) historyLine {
	labels := k.family.labels
	line := historyLine{
		Label: labels[at], Anchor: releaseAnchor(labels[at]), Tally: tallyOf(p[at].listed), Gist: gist(p[at].listed),
		Compare: "?" + url.Values{"release": {labels[at]}, "from": {labels[at-1]}}.Encode() + "#_compare",
	}
	lists := make([]changeList, len(sorts)+1)
	for i, c := range slices.Concat(p[at].listed, p[at].folded) {
		switch anchor := anchorOf(c.Path); {
		case len(c.Path) == 0:
		case anchors[anchor]:
			c.Link = "#" + anchor
		case c.Detail.Sort == removed:
			c.Link = "?" + url.Values{"release": {labels[at-1]}, "field": {anchor}}.Encode()
		default:
			c.Link = "?" + url.Values{"release": {labels[at]}, "field": {anchor}}.Encode()
		}
		list := &lists[c.Detail.Sort]
		list.changeSort = sorts[c.Detail.Sort]
		if i >= len(p[at].listed) {
			list = &lists[len(sorts)]
			list.changeSort = changeSort{sorts[reworded].ID, sorts[reworded].Sign, "Reworded beneath those"}
		}
		list.Changes = append(list.Changes, c)
	}
	line.Lists = slices.DeleteFunc(lists, func(list changeList) bool { return list.Changes == nil })
	for _, list := range line.Lists {
		slices.SortStableFunc(list.Changes, func(a, b change) int { return compareImpacts(a.Detail.Impact, b.Detail.Impact) })
	}
	return line
}

// gist names the fields that came and went, for a line that is closed.
func gist(changes []change) string {
	var parts []string
	for sort, verb := range [...]string{added: "adds ", removed: "removes "} {
		var names []string
		for _, c := range changes {
			name := c.Name()
			if len(c.Path) == 0 {
				name = "the kind"
			}
			if c.Detail.Sort == sort && len(names) < 12 && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if names != nil {
			parts = append(parts, verb+strings.Join(names, ", "))
		}
	}
	return strings.Join(parts, "; ")
}

// timeline has a bar for each release, as tall as the logarithm of its changes.
type timeline struct {
	Releases, Width, Shown int
	Oldest, Newest         string
	Bars                   []bar
}

type bar struct {
	Release       int
	Anchor, Title string
	Parts         []barPart
}

type barPart struct {
	Sort      string
	Y, Height int
}

func (p past) timeline(k *kind) *timeline {
	labels := k.family.labels
	t := &timeline{Releases: len(p), Width: min(max(len(p)*14, 110), 400), Shown: k.last, Oldest: labels[0], Newest: labels[len(p)-1]}
	tallest := 2
	for _, release := range p {
		tallest = max(tallest, len(release.listed))
	}
	for at, release := range p {
		if !p.changedIn(at) {
			continue
		}
		b := bar{Release: at, Anchor: releaseAnchor(labels[at]), Title: labels[at] + ": " + phrase.Count(len(release.listed), "change")}
		badges, weight := tallyOf(release.listed).Badges(), 0.0
		for _, badge := range badges {
			weight += math.Sqrt(float64(badge.Count))
		}
		height, y := 8+88*math.Log1p(float64(len(release.listed)))/math.Log1p(float64(tallest)), 100
		for _, badge := range slices.Backward(badges) {
			part := int(math.Round(height * math.Sqrt(float64(badge.Count)) / weight))
			y -= part
			b.Parts = append(b.Parts, barPart{badge.ID, y, part})
		}
		t.Bars = append(t.Bars, b)
	}
	return t
}
