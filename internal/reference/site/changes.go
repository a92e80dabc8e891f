package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

// changeSort is how changes are listed and counted. compare.js has the same four.
type changeSort struct{ ID, Sign, Title string }

var sorts = [...]changeSort{{"added", "+", "Added"}, {"removed", "-", "Removed"}, {"other", "!", "Changed"}, {"description", "~", "Reworded"}}

const added, removed, other, reworded = 0, 1, 2, 3

// change is one entry of a history, a changelog or a comparison.
type change struct {
	Path     []string
	Versions []string // that have the change, where a list has the changes of several
	Link     string
	Detail   detail

	old, new *openapi.Kind // nil for the side that lacks the version
}

// Sort is how the change is listed.
func (c change) Sort() changeSort { return sorts[c.Detail.Sort] }

// Leading is the names before the last.
func (c change) Leading() []string { return c.Path[:max(len(c.Path)-1, 0)] }

// Name is the last name, or "" for a change to the kind itself.
func (c change) Name() string { return strings.Join(c.Path[len(c.Leading()):], "") }

// detail is all that is said of a change but its path.
type detail struct {
	Sort   int           `json:"sort"`
	Impact diff.Impact   `json:"impact"`
	HTML   template.HTML `json:"html"`

	IsField  bool `json:"field,omitempty"`  // it is a change to the schema, and not to the kind's settings
	IsServed bool `json:"served,omitempty"` // it says whether the version is served
}

type detailView struct {
	compat.Rating
	Type     typeBadge
	Words    template.HTML
	TextURL  string // where the words of a rewording are, if the build lacks them
	Backport bool
}

// kindOf is the API version that a change is to.
func kindOf(c diff.Change) *openapi.Kind { return cmp.Or(c.NewKind, c.OldKind) }

// describe words a change from one release to another.
func (w *familyWriter) describe(c history.Change, rating compat.Rating, from, to int) change {
	sort, view := other, detailView{Rating: rating, Backport: c.Backport}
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
		holder := c.Steps[max(len(c.Steps)-2, 0)]
		if was, is, known := wordings(c.Change, w.Lore[from], w.Lore[to]); known {
			view.Words = w.site.words.between(was, is)
		} else if w.lacksText(c.NewKind, to) {
			view.TextURL = w.textURL(c.NewKind, to, holder.New)
		} else {
			view.TextURL = w.textURL(c.OldKind, from, holder.Old)
		}
	case diff.Rule:
		hasBothRules := c.Before != "" && c.After != "" && !operators.FactsOnly(c.OldKind) && !operators.FactsOnly(c.NewKind)
		if hasBothRules && view.Message == c.Message {
			view.Message, view.Words = "a rule changed", w.site.words.between(c.Before, c.After)
		}
	default:
	}
	if view.Message == string(c.Type) {
		view.Message = ""
	}
	if _, known := w.details[view]; !known {
		w.details[view] = render("detail", view)
	}
	described := change{Path: refdoc.FieldPath(c.Change), old: c.OldKind, new: c.NewKind}
	described.Detail = detail{sort, rating.Impact, w.details[view], len(c.Steps) > 0, c.Type == diff.Served}
	return described
}

// verdictOf has what diff goes by when it counts a change.
func (w *familyWriter) verdictOf(c diff.Change, rating compat.Rating, from, to int) diff.Verdict {
	v := diff.Verdict{Change: c, Impact: rating.Impact, Reason: rating.Reason, Unserved: len(c.Steps) > 0 && compat.IsUnserved(c.NewKind)}
	v.Message = rating.Message
	if known := w.tracer.Follows(c); known != (embedded.Type{}) {
		v.Embedded = known.String()
	}
	w.Lore[to].Summarize(&v, w.series[from].Spec)
	return v
}

// placeKey is equal for one change to one field in several API versions of a kind.
type placeKey struct {
	path, message, reason string
	impact                diff.Impact
}

func placeOf(v diff.Verdict) placeKey { return placeKey{v.Path, v.Message, v.Reason, v.Impact} }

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
	return cmp.Compare(slices.Index(order, cmp.Or(a, diff.Compatible)), slices.Index(order, cmp.Or(b, diff.Compatible)))
}
