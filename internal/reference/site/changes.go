package site

import (
	"slices"
	"strconv"
	"sync"
	"unicode/utf16"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

// change is one entry of a release's history.
type change struct {
	Type    diff.Type `json:"type"`
	Path    []string  `json:"path"`
	Message string    `json:"message,omitempty"`
	Folded  bool      `json:"folded,omitempty"` // a rewording beneath another, which the badges do not count
	Texts   []int     `json:"texts,omitempty"`  // before and after a rewording, where both are known
}

func (b *kindBuilder) changes() [][]change {
	all := make([][]change, len(b.Series))
	for i := range all {
		all[i] = []change{}
	}
	for _, release := range history.Of(b.Series, b.entry.newest.APIVersion(), b.entry.Kind, "").Releases {
		at := 1 + slices.IndexFunc(b.Series[1:], func(s history.Snapshot) bool { return s.Label == release.Label })
		for _, c := range release.Changes {
			entry := change{Type: c.Type, Path: append([]string{}, refdoc.FieldPath(c.Change)...), Message: c.Message, Folded: c.Under != ""}
			if c.Type == diff.Description {
				entry.Message, entry.Texts = "", b.rewording(c.Change, at)
			}
			all[at] = append(all[at], entry)
		}
	}
	return all
}

// rewording finds the two texts of a change. The catalog has neither, unless they were pulled or are still current.
func (b *kindBuilder) rewording(c diff.Change, at int) []int {
	before, after := c.Before, c.After
	if before == "" && after == "" && len(c.Steps) > 0 {
		holder, place := c.Steps[max(len(c.Steps)-2, 0)], c.Place()
		var knowsBefore, knowsAfter bool
		before, knowsBefore = ownText(b.Lore[at-1], holder.Old, place.Old, place)
		after, knowsAfter = ownText(b.Lore[at], holder.New, place.New, place)
		if !knowsBefore || !knowsAfter || before == after {
			return nil
		}
	}
	texts := []int{b.texts.place(before), b.texts.place(after)}
	b.diffTexts(texts[0], texts[1])
	return texts
}

func ownText(lore refdoc.Lore, holder, s *openapi.Schema, place diff.Step) (string, bool) {
	var text prose.Text
	if place.Via == diff.Property {
		text = lore.Book.Field(holder, place.Name)
	} else {
		text = lore.Type(s)
	}
	return text.Text, text.From == 0 && (text.Text != "" || s.DescriptionDigest() == 0)
}

func (b *kindBuilder) noteWording(slot string, text int) {
	if !slices.Contains(b.wordings[slot], text) {
		b.wordings[slot] = append(b.wordings[slot], text)
	}
}

// diffWordings prepares the word diffs that a comparison of any two releases can need.
// Wordings that are further apart than reach are shown whole.
func (b *kindBuilder) diffWordings() {
	const reach = 12
	for _, texts := range b.wordings {
		for i, after := range texts {
			for _, before := range texts[max(0, i-reach):i] {
				b.diffTexts(before, after)
			}
		}
	}
}

func (b *kindBuilder) diffTexts(before, after int) {
	b.edits[strconv.Itoa(before)+"-"+strconv.Itoa(after)] = b.words.between(b.texts.values[before], b.texts.values[after])
}

// wordDiffs remembers diffs, since every workload shares the wording of a pod. It is safe for concurrent use.
type wordDiffs struct{ known sync.Map }

// between gives the lengths of the runs that are kept, deleted and inserted, in that order
// and over again. They count UTF-16 units, as JavaScript does.
func (w *wordDiffs) between(before, after string) []int {
	key := [2]string{before, after}
	if runs, ok := w.known.Load(key); ok {
		return runs.([]int)
	}
	order := []history.Edit{history.Kept, history.Deleted, history.Inserted}
	runs := []int{}
	for _, span := range history.Words(before, after) {
		for order[len(runs)%len(order)] != span.Edit {
			runs = append(runs, 0)
		}
		runs = append(runs, len(utf16.Encode([]rune(span.Text))))
	}
	w.known.Store(key, runs)
	return runs
}
