package refdoc

import (
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
)

// past is what a series says about a kind.
type past struct {
	since    string // "" if the oldest snapshot already has it
	marks    *marks
	releases []Release
}

// pastOf follows a kind through a series, keeping the changes at or beneath start.
func pastOf(series []history.Snapshot, apiVersion, kind string, start []string, hides func(path []string) bool) past {
	p := past{marks: &marks{}}
	if len(series) < 2 {
		return p
	}
	for _, release := range slices.Backward(history.Of(series, apiVersion, kind, "").Releases) {
		shown := Release{Release: release.Label}
		for _, c := range release.Changes {
			path := FieldPath(c.Change)
			moved := c.Type == diff.Added || c.Type == diff.Removed
			if c.Type == diff.Added && (len(path) == 0 && len(c.Steps) == 0 || c.Place().Via == diff.Property) {
				// What arrives anew has no earlier past.
				*p.marks.make(path...) = marks{since: release.Label}
			}
			beneath := len(path) >= len(start) && slices.Equal(path[:len(start)], start)
			holds := len(path) < len(start) && slices.Equal(start[:len(path)], path)
			// A rewording under a reworded field is left out, unless the page starts between the two.
			if hidden := c.Under != "" && len(c.Under) >= len("."+dotted(start)); beneath && !hidden && !hides(path) || holds && moved {
				shown.add(c.Change)
			}
		}
		if len(shown.Changes) > 0 {
			p.releases = append(p.releases, shown)
		}
	}
	p.since = p.marks.since
	slices.Reverse(p.releases)
	return p
}

func (r *Release) add(c diff.Change) {
	switch c.Type {
	case diff.Added:
		r.Added++
	case diff.Removed:
		r.Removed++
	case diff.Description:
		r.Reworded++
	default:
		r.Other++
	}
	r.Changes = append(r.Changes, Change{Change: c.Type, Path: c.Path, Message: c.Message})
}

// FieldPath is the names that lead to a change. Unlike its Path, they cannot be misread where a name has a dot.
func FieldPath(c diff.Change) []string {
	var path []string
	for _, step := range c.Steps {
		if step.Via == diff.Property {
			path = append(path, step.Name)
		}
	}
	return path
}
