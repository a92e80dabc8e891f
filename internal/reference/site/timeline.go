package site

import (
	"math"
	"slices"

	"github.com/kubelore/kubelore/internal/base/phrase"
)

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

func (p *past) timeline(k *kind) *timeline {
	labels := k.family.labels
	t := &timeline{Releases: len(p.releases), Width: min(max(len(p.releases)*14, 110), 400), Shown: k.last, Oldest: labels[0], Newest: labels[len(p.releases)-1]}
	tallest := 2
	for _, release := range p.releases {
		tallest = max(tallest, len(release.listed))
	}
	for at, release := range p.releases {
		if len(release.listed) == 0 {
			continue
		}
		b := bar{Release: at, Anchor: releaseAnchor(labels[at]), Title: labels[at] + ": " + phrase.Count(len(release.listed), "change")}
		badges, weight := tally{Counts: release.counts}.Badges(), 0.0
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
