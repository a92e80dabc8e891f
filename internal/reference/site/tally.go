package site

import (
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/report"
)

// tally is the numbers of a release: by sort as history counts, and by impact as diff does.
type tally struct {
	history.Counts
	Totals report.Totals
}

type badge struct {
	changeSort
	Count int
}

// Badges leaves out the sorts of which there are none.
func (t tally) Badges() (badges []badge) {
	for _, b := range []badge{{sorts[added], t.Added}, {sorts[removed], t.Removed}, {sorts[reworded], t.Reworded}, {sorts[other], t.Other}} {
		if b.Count > 0 {
			badges = append(badges, b)
		}
	}
	return badges
}

// Breaking counts causes, as does Review.
func (t tally) Breaking() int { return t.Totals.Causes[diff.Breaking] }

func (t tally) Review() int { return t.Totals.Causes[diff.Review] }

func (t tally) worst() diff.Impact {
	switch {
	case t.Breaking() > 0:
		return diff.Breaking
	case t.Review() > 0:
		return diff.Review
	}
	return diff.Compatible
}

func sumOf(a, b history.Counts) history.Counts {
	return history.Counts{
		Added: a.Added + b.Added, Removed: a.Removed + b.Removed, Reworded: a.Reworded + b.Reworded,
		Folded: a.Folded + b.Folded, Other: a.Other + b.Other,
	}
}
