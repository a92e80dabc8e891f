package witness

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/internal/change/compat/pattern"
	"github.com/kubelore/kubelore/internal/change/compat/prove"
	"github.com/kubelore/kubelore/openapi"
)

// hints are the names and constants that a rule or a combinator turns on. Only edits to those can change its mind.
type hints struct {
	names     []string // nil for every property
	constants []any

	// What has been worked out from them.
	values, entries map[*openapi.Schema][]any
}

func (h *hints) addRule(rule string) {
	names, constants := prove.Mentions(rule)
	h.names, h.constants = append(h.names, names...), append(h.constants, constants...)
}

func branches(s *openapi.Schema) []*openapi.Schema {
	all := slices.Concat(s.AllOf(), s.AnyOf(), s.OneOf())
	if s.Not() != nil {
		all = append(all, s.Not())
	}
	return all
}

// addBranches takes what the combinators of s speak of.
func (h *hints) addBranches(s *openapi.Schema) {
	for _, branch := range branches(s) {
		h.addSchema(branch)
	}
}

func (h *hints) addSchema(s *openapi.Schema) {
	h.names = append(h.names, s.Required()...)
	h.constants = slices.Concat(h.constants, domain.Enum(s), formatted(s.Format(), 0))
	if s.Pattern() != "" {
		h.constants = append(h.constants, pattern.Example(s.Pattern(), 1, 0))
	}
	b := s.Bounds()
	for _, limit := range []*int64{b.MinLength, b.MaxLength, b.MinItems, b.MaxItems, b.MinProperties, b.MaxProperties} {
		if limit != nil {
			h.constants = append(h.constants, *limit)
		}
	}
	h.constants = append(h.constants, numbers(domain.Range(s))...)
	for name, child := range s.Properties() {
		h.names = append(h.names, name)
		h.addSchema(child)
	}
	if s.Items() != nil {
		h.addSchema(s.Items())
	}
	h.addBranches(s)
}

// sizes are the counts on either side of each integer constant, as many of the smallest as a search can afford.
func (h *hints) sizes(limit int) []int {
	var sizes []int
	for _, c := range h.constants {
		if n, ok := c.(int64); ok && n >= 0 && n < int64(limit) {
			sizes = append(sizes, int(n)+1, int(n), max(int(n)-1, 0))
		}
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	total := 0
	for i, size := range sizes {
		total += size
		if total > 4*limit {
			return sizes[:i]
		}
	}
	return sizes
}

// oddStrings tend to fall on one side or the other of what rules ask of a string.
func oddStrings() []any {
	return []any{"a", "", "A", "1", "a.b", "a/b", "/a", "a-b", "a_b", "a b", "a:b", "a@b", "*", "-", "0", "1s", "1h", "1%", "10.0.0.1", "https://example.com"}
}

// scalars lists the values worth trying at a place that holds one.
func (h *hints) scalars(s *openapi.Schema) []any {
	if values, ok := h.values[s]; ok {
		return values
	}
	values := slices.Concat(scalars(s, 0), scalars(s, 1))
	for _, c := range h.constants {
		switch c := c.(type) {
		case string:
			values = append(values, c, c+"a", "a"+c, "a."+c+"/a", c+"/a", pattern.Example(c, 1, 0))
		case int64:
			values = append(values, c, c+1, c-1)
		case float64:
			values = append(values, numbers(c, c+0.5, c-0.5)...)
		}
	}
	if domain.Holds(s, "string") {
		for _, length := range h.sizes(maxText) {
			values = append(values, texts(s, length, 0)...)
		}
	}
	values = admitted(s, slices.Concat(values, oddStrings(), numbers(0, -1, 2, 0.5), numbers(domain.Range(s))))
	var distinct []any
	seen := map[any]bool{}
	for _, v := range values {
		switch v.(type) {
		case string, int64, float64, bool:
			if !seen[v] {
				distinct, seen[v] = append(distinct, v), true
			}
		}
	}
	if h.values == nil {
		h.values = map[*openapi.Schema][]any{}
	}
	h.values[s] = distinct
	return distinct
}

// edits lists single changes to a value and what is inside it, grouped by the place that they change.
func (h *hints) edits(p pair, at place, value any) []choices {
	if p.old == nil {
		return nil
	}
	switch v := value.(type) {
	case map[string]any:
		return h.objectEdits(p, at, v)
	case []any:
		return h.listEdits(p, at, v)
	}
	own := h.scalars(p.old)
	if i := slices.Index(own, value); i >= 0 {
		own = slices.Concat(own[:i], own[i+1:])
	}
	if len(own) == 0 {
		return nil
	}
	return []choices{{at: at, values: own}}
}

func (h *hints) objectEdits(p pair, at place, object map[string]any) []choices {
	var names []string
	for name := range p.old.Properties() {
		if h.names == nil || slices.Contains(h.names, name) {
			names = append(names, name)
		}
	}
	var groups []choices
	if p.old.Values() != nil {
		names = h.keys(object)
		for _, n := range h.sizes(maxItems) {
			groups = append(groups, choices{at: at, values: []any{later(func() any { return new(sampler).filled(p, object, n, 0) })}})
		}
	}
	for _, name := range names {
		child, childAt := p.property(name), at.child(name)
		if value, set := object[name]; set {
			if !p.old.Requires(name) {
				groups = append(groups, choices{at: childAt, values: []any{absent{}}})
			}
			groups = append(groups, h.edits(child, childAt, value)...)
			continue
		}
		groups = append(groups, choices{at: childAt, find: func() []any { return h.newEntries(child) }})
	}
	return groups
}

// newEntries are the values that a field may start with: plain, or one edit from plain.
func (h *hints) newEntries(p pair) []any {
	if values, ok := h.entries[p.old]; ok {
		return values
	}
	plain := sample(p, 0)
	values := []any{plain}
	for e := range each(h.edits(p, nil, plain)) {
		values = append(values, later(func() any { return e.on(plain) }))
	}
	if h.entries == nil {
		h.entries = map[*openapi.Schema][]any{}
	}
	h.entries[p.old] = values
	return values
}

// keys are some that a map has, and some that it could have.
func (h *hints) keys(object map[string]any) []string {
	keys := slices.Sorted(maps.Keys(object))
	keys = append(keys[:min(len(keys), 3)], "a", "b", "A b", "")
	for _, c := range h.constants {
		if text, ok := c.(string); ok && text != "" {
			keys = append(keys, text, text+"a", text+"/a")
		}
	}
	const longestKey = 1024
	for _, length := range h.sizes(longestKey) {
		keys = append(keys, strings.Repeat("a", length))
	}
	keys = append(keys, h.names...)
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (h *hints) listEdits(p pair, at place, list []any) []choices {
	_, most := domain.Items(p.old)
	var own []any
	if len(list) < most {
		// An item may start with anything that a field of its schema may.
		starts := []any{later(func() any { return sample(p.items(), len(list)) })}
		if len(list) > 0 {
			starts = append(starts, list[0])
		} else {
			starts = h.newEntries(p.items())
		}
		for _, start := range starts {
			own = append(own, later(func() any { return append(slices.Clip(list), edit{value: start}.on(nil)) }))
		}
	}
	if len(list) > 0 {
		own = append(own, list[:len(list)-1])
	}
	for _, n := range h.sizes(maxItems) {
		if n = min(n, most); n > 2 {
			own = append(own, later(func() any { return grown(p, list, n, true) }))
		}
	}
	var groups []choices
	if len(own) > 0 {
		groups = append(groups, choices{at: at, values: own})
	}
	for i, item := range list[:min(len(list), 3)] {
		groups = append(groups, h.edits(p.items(), at.child(strconv.Itoa(i)), item)...)
	}
	return groups
}

// grown is a list of n items in the likeness of the first, all the same or each with values of its own.
func grown(p pair, list []any, n int, distinct bool) []any {
	out := append([]any{}, list[:min(len(list), n)]...)
	var m sampler
	for i, total := len(out), 0; i < n && total <= maxWeight; i++ {
		switch {
		case i == 0:
			out = append(out, m.value(p.items(), 0))
		case distinct:
			out = append(out, m.varied(p.items(), out[0], i, p.old.ListMapKeys()))
		default:
			out = append(out, out[0])
		}
		total += weight(out[i])
	}
	return out
}

// varied changes an item's keys, or failing those whatever in it is free to change.
func (m *sampler) varied(p pair, item any, n int, keys []string) any {
	object, ok := item.(map[string]any)
	if !ok || p.old == nil {
		return m.value(p, n)
	}
	object = maps.Clone(object)
	for name, child := range p.old.Properties() {
		_, set := object[name]
		free := (set || name == "name") && (child.Type() == "string" || child.Type() == "integer") && len(child.Enum()) == 0
		if free || slices.Contains(keys, name) {
			object[name] = m.value(p.property(name), n)
		}
	}
	return object
}
