package witness

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/internal/change/compat/pattern"
)

// unknownKey is a field that no schema declares.
const unknownKey = "undeclared"

// probes yields objects that differ from base at the changed place, in ways that the change could object to.
func (s *search) probes(base map[string]any) iter.Seq[map[string]any] {
	return func(yield func(map[string]any) bool) {
		current, _ := s.at.get(base)
		for _, value := range s.values(current) {
			if !yield(edit{s.at, value}.apply(base)) {
				return
			}
		}
		if h := s.hints(); h != nil {
			s.wander(base, s.here, s.at, h, 1500)(yield)
		}
	}
}

// hints is nil where the change is simple enough for values to cover it.
func (s *search) hints() *hints {
	h := &hints{names: []string{}}
	switch {
	case s.change.Type == diff.Rule:
		h.addRule(s.change.After)
		if len(h.names) == 0 {
			h.names = nil
		}
	case isCombinator(s.change.Keyword):
		h.addBranches(s.here.old)
		h.addBranches(s.here.new)
	default:
		return nil
	}
	return h
}

// wander yields the objects that are one edit away, and then some that are a few random edits away.
func (s *search) wander(from map[string]any, p pair, at place, h *hints, tries int) iter.Seq[map[string]any] {
	editsOf := func(object map[string]any) []choices {
		value, _ := at.get(object)
		return h.edits(p, at, value)
	}
	return func(yield func(map[string]any) bool) {
		first, left := editsOf(from), tries
		for e := range each(first) {
			if left == 0 {
				break
			}
			left--
			if !yield(e.apply(from)) {
				return
			}
		}
		if value, _ := at.get(from); len(first) == 0 || isScalar(value) {
			return
		}
		const longestWalk = 8
		object := from
		for try := range tries {
			if s.spent() {
				return
			}
			var groups []choices
			if try%longestWalk > 0 {
				groups = editsOf(object)
			}
			if len(groups) == 0 {
				object, groups = from, first
			}
			group := groups[s.random.IntN(len(groups))]
			values := group.all()
			object = edit{group.at, values[s.random.IntN(len(values))]}.apply(object)
			if try%longestWalk > 0 && !yield(object) {
				return
			}
		}
	}
}

func isScalar(value any) bool {
	switch value.(type) {
	case map[string]any, []any:
		return false
	}
	return true
}

// values are what to try at the changed place, best first. The old side has yet to accept them.
func (s *search) values(current any) []any {
	c, p := s.change, s.here
	switch {
	case c.Type == diff.Added:
		return append([]any{absent{}}, anything()...)
	case c.Type == diff.Default, c.Type == diff.Required && c.Keyword == "":
		return []any{absent{}}
	case c.Keyword == "nullable":
		return []any{nil}
	case c.Type == diff.Removed:
		return append([]any{current}, admitted(p.old, anything())...)
	}
	values := []any{current}
	switch v := current.(type) {
	case map[string]any:
		values = append(values, objectProbes(p, v)...)
		if isCombinator(c.Keyword) {
			values = append(values, inEachBranch(p, v)...)
		}
	case []any:
		values = append(values, listProbes(p, v)...)
	}
	if c.Type != diff.Rule {
		values = slices.Concat(values, scalarProbes(p), anything())
	}
	if p.old.Nullable() {
		values = append(values, nil)
	}
	return slices.DeleteFunc(values, func(v any) bool { return !domain.Admits(p.old, v) || !s.bites(v) })
}

// anything has a value of each type.
func anything() []any {
	return []any{"a", int64(1), true, 0.5, map[string]any{unknownKey: "a"}, []any{"a"}, []any{map[string]any{unknownKey: "a"}}, "", int64(-1)}
}

// bites reports whether a value fails the changed keyword itself, as far as that can be told without a validator.
func (s *search) bites(value any) bool {
	if _, isText := value.(string); isText && s.change.Type == diff.Enum {
		return domain.Breaks(s.here.new, "enum", value)
	}
	switch keyword := s.change.Keyword; keyword {
	case "type", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "pattern", "minItems", "maxItems":
		return domain.Breaks(s.here.new, keyword, value) || domain.PastFormat(s.here.new, keyword)
	case "maxProperties":
		// Defaults can add to the fields that an object declares, but not to the keys of a map.
		return s.here.new.NumProperties() > 0 || domain.Breaks(s.here.new, keyword, value)
	}
	return true
}

func scalarProbes(p pair) []any {
	values, finite := domain.Finite(p.old)
	var m sampler
	for n, listed := 0, len(p.new.Enum()); !finite && n <= listed; n++ {
		values = append(values, m.value(pair{old: p.old}, n))
	}
	low, high := domain.Range(p.old)
	newLow, newHigh := domain.Range(p.new)
	for _, step := range []float64{domain.Step(p.old), 1, 0.5, 0.001} {
		for _, n := range []float64{newLow, newHigh, max(low, 0), 0, math.MaxInt32, math.MinInt32} {
			b := math.Round(n / step)
			if step > 0 {
				values = append(values, numbers((b-1)*step, b*step, (b+1)*step)...)
			}
		}
	}
	values = append(values, numbers(low, high)...)
	if !domain.Holds(p.old, "string") {
		return values
	}
	least, most := domain.Lengths(p.old)
	newLeast, newMost := domain.Lengths(p.new)
	if limit := p.new.Bounds().MaxLength; limit != nil {
		newMost = int(min(*limit, pattern.Unbounded))
	}
	for _, length := range []int{least, newLeast - 1, newMost + 1, newMost + 2, min(most, newMost+16)} {
		values = append(values, texts(p.old, length, 0)...)
	}
	if text, found, _ := pattern.Escape(p.old.Pattern(), p.new.Pattern()); found {
		pad := strings.Repeat("a", max(min(least, maxText)-len(text), 1))
		values = append(values, text, text+pad, pad+text)
	}
	for variant := range 20 {
		values = append(values, pattern.Example(p.old.Pattern(), min(least+variant%5, maxPatternText), variant))
	}
	return append(values, oddStrings()...)
}

func listProbes(p pair, list []any) []any {
	least, _ := domain.Items(p.old)
	sizes := []int{least, max(least, 1), max(least, 2)}
	if limit := p.new.Bounds().MaxItems; limit != nil && *limit < maxItems {
		sizes = append(sizes, int(*limit)+1)
	}
	var values []any
	for _, n := range sizes {
		if n <= maxItems {
			// Where the old list refuses duplicates, a list of them would only send the search into repairs.
			unique := p.old.ListType() == "map" || p.old.ListType() == "set"
			values = append(values, grown(p, list, n, unique), grown(p, list, n, !unique))
		}
	}
	two := grown(p, list, min(max(least, 2), maxItems), true)
	if first, ok := two[0].(map[string]any); ok {
		// Two items that differ, but not in the new keys.
		for _, key := range p.new.ListMapKeys() {
			if _, set := first[key]; !set {
				two, _ = place{"0", key}.set(two, sample(p.items().property(key), 0)).([]any)
			}
			shared, _ := place{"0", key}.get(two)
			two, _ = place{"1", key}.set(two, shared).([]any)
		}
		values = append(values, two, place{"0", unknownKey}.set(two[:min(max(least, 1), len(two))], "a"))
	}
	return values
}

func objectProbes(p pair, object map[string]any) []any {
	values := []any{sample(pair{old: p.old}, 0)}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		values = append(values, place{name}.set(object, absent{}))
	}
	for _, value := range append([]any{sample(p.property(unknownKey), 0)}, anything()...) {
		values = append(values, place{unknownKey}.set(object, value))
	}
	if limit := p.new.Bounds().MaxProperties; limit != nil && *limit < maxItems {
		values = append(values, new(sampler).filled(p, object, int(*limit)+1, 0))
	}
	return values
}

// inEachBranch moves an object to each of the old alternatives, first to those that ask for what no new one does.
func inEachBranch(p pair, object map[string]any) []any {
	var still hints
	if p.new != nil {
		still.addBranches(p.new)
	}
	alternatives := slices.Concat(p.old.OneOf(), p.old.AnyOf())
	bare := maps.Clone(object)
	for _, branch := range alternatives {
		for _, name := range branch.Required() {
			if !p.old.Requires(name) {
				delete(bare, name)
			}
		}
	}
	var lost, kept []any
	for _, branch := range alternatives {
		moved := maps.Clone(bare)
		for _, name := range branch.Required() {
			moved[name] = sample(p.property(name), 0)
		}
		if slices.ContainsFunc(branch.Required(), func(name string) bool { return !slices.Contains(still.names, name) }) {
			lost = append(lost, moved)
		} else {
			kept = append(kept, moved)
		}
	}
	return append(lost, kept...)
}
