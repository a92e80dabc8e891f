package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

// changeSort is how changes are listed and counted. compare.js has the same four.
type changeSort struct{ ID, Sign, Title string }

var sorts = [...]changeSort{{"added", "+", "Added"}, {"removed", "-", "Removed"}, {"other", "!", "Changed"}, {"description", "~", "Reworded"}}

const added, removed, other, reworded = 0, 1, 2, 3

// change is one entry of a history, a changelog or a comparison.
type change struct {
	Path   []string
	Link   string
	Detail detail
}

// Leading is the names before the last.
func (c change) Leading() []string { return c.Path[:max(len(c.Path)-1, 0)] }

// Name is the last name, or "" for a change to the kind itself.
func (c change) Name() string { return strings.Join(c.Path[len(c.Leading()):], "") }

// detail is all that is said of a change but its path.
type detail struct {
	Sort   int           `json:"sort"`
	Impact diff.Impact   `json:"impact"`
	HTML   template.HTML `json:"html"`
}

type detailView struct {
	compat.Rating
	Type  typeBadge
	Words template.HTML
}

// describer words the changes of one family.
type describer struct {
	words *wordDiffs
	known map[detailView]template.HTML
}

func (d describer) describe(c diff.Change, rating compat.Rating, before, after refdoc.Lore) change {
	sort, view := other, detailView{Rating: rating}
	switch c.Type {
	case diff.Added:
		sort = added
		if len(c.Steps) > 0 {
			view.Type = badgeOf(c.Place().New)
		}
	case diff.Removed:
		sort = removed
	case diff.Description:
		sort, view.Message = reworded, strings.TrimSuffix(strings.TrimSuffix(view.Message, "description changed"), ": ")
		if was, is, known := wordings(c, before, after); known {
			view.Words = d.words.between(was, is)
		}
	default:
	}
	if view.Message == string(c.Type) {
		view.Message = ""
	}
	if _, known := d.known[view]; !known {
		d.known[view] = render("detail", view)
	}
	return change{Path: refdoc.FieldPath(c), Detail: detail{sort, rating.Impact, d.known[view]}}
}

// wordings finds the two texts of a rewording. The catalog has neither, unless they were pulled or are still current.
func wordings(c diff.Change, from, to refdoc.Lore) (before, after string, known bool) {
	holder, place := c.Steps[max(len(c.Steps)-2, 0)], c.Place()
	own := func(lore refdoc.Lore, holder, s *openapi.Schema) (string, bool) {
		text := prose.Text{Text: s.Description()}
		if text.Text == "" && place.Via == diff.Property {
			text = lore.Book.Field(holder, place.Name)
		} else if text.Text == "" && s.DescriptionDigest() != 0 {
			text = lore.Type(s)
		}
		return text.Text, text.From == 0 && (text.Text != "" || s.DescriptionDigest() == 0)
	}
	before, knowsBefore := own(from, holder.Old, place.Old)
	after, knowsAfter := own(to, holder.New, place.New)
	return before, after, knowsBefore && knowsAfter && before != after
}

func compareImpacts(a, b diff.Impact) int {
	order := []diff.Impact{diff.Breaking, diff.Review, diff.Compatible}
	return cmp.Compare(slices.Index(order, a), slices.Index(order, b))
}

// tally counts some changes by sort and by impact.
type tally struct {
	bySort           [len(sorts)]int
	Breaking, Review int
}

func tallyOf(changes []change) (t tally) {
	for _, c := range changes {
		t.bySort[c.Detail.Sort]++
		switch c.Detail.Impact {
		case diff.Breaking:
			t.Breaking++
		case diff.Review:
			t.Review++
		case diff.Compatible:
		}
	}
	return t
}

type badge struct {
	changeSort
	Count int
}

// Badges leaves out the sorts of which there are none.
func (t tally) Badges() (badges []badge) {
	for _, sort := range []int{added, removed, reworded, other} {
		if t.bySort[sort] > 0 {
			badges = append(badges, badge{sorts[sort], t.bySort[sort]})
		}
	}
	return badges
}
