package chartvalues

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// spread calls a function for each term of a value, and for what has been merged into its collections.
func (a *analysis) spread(v value, visit func(term)) {
	a.steps += len(v)
	for _, t := range v {
		if t.isEncoded {
			a.spread(a.opaque([]value{{t}}), visit)
			continue
		}
		visit(t)
		if t.kind == made {
			a.spread(t.made.merged, visit)
		}
	}
}

// field reads one key of a map.
func (a *analysis) field(of value, key string) (result value) {
	if strings.Contains(key, hole) {
		return a.elements(of)
	}
	a.spread(of, func(t term) {
		switch {
		case t.kind == reference && t.usage.isScope && key == "AsMap": // .Values has methods.
			result = append(result, t)
		case t.kind == reference && t.usage.isScope && slices.Contains([]string{"YAML", "Table", "PathValue"}, key):
			result = append(result, a.opaque([]value{{t}})...)
		case t.kind == reference:
			result = append(result, term{kind: reference, usage: a.entryOf(t.usage, key)})
		case t.kind == made:
			result = append(append(result, t.made.entries[key]...), t.made.others...)
		default:
			result = append(result, partOf(t))
		}
	})
	return result.distinct()
}

// partOf is an entry or an item of something that is neither among the values nor made by a template.
func partOf(t term) term {
	switch {
	case t.kind == excerpt:
		return term{kind: excerpt, usage: t.usage}
	case t.kind == files || t.isTemplate():
		return t
	}
	return unknownTerm
}

// elements reads any entry of a map or item of a list.
func (a *analysis) elements(of value) (result value) {
	a.spread(of, func(t term) {
		switch t.kind {
		case reference:
			result = append(result, term{kind: reference, usage: a.eachOf(t.usage)})
		case made:
			result = append(result, slices.Concat(t.made.contents()...)...)
		default:
			result = append(result, partOf(t))
		}
	})
	return result.distinct()
}

// keys are the keys of a map or the indexes of a list.
func (a *analysis) keys(of value) (result value) {
	a.spread(of, func(t term) {
		switch t.kind {
		case reference:
			a.eachOf(t.usage)
			t.usage.hasNames = true
			result = result.or(value{{kind: excerpt, usage: t.usage}, unknownTerm}) // A key may be a template too.
		case made:
			result = result.or(literalsOf(slices.Sorted(maps.Keys(t.made.entries))))
			if len(t.made.items)+len(t.made.others) > 0 {
				result = result.or(unknown)
			}
		case files:
			result = result.or(literalOf(t.text))
		default:
			result = result.or(unknown)
		}
	})
	return result
}

// index reads an entry or an item by a key that is computed.
func (a *analysis) index(of, key value) (result value) {
	a.consume(key)
	for _, k := range key {
		switch k.kind {
		case literal:
			result = result.or(a.field(of, k.text))
		case number:
			result = result.or(a.item(of, k.text))
		case excerpt:
		default:
			result = result.or(a.elements(of))
		}
	}
	return result
}

func (a *analysis) item(of value, digits string) (result value) {
	i, err := strconv.Atoi(digits)
	for _, t := range of {
		if items, isKnown := t.knownItems(); isKnown && err == nil && i >= 0 && i < len(items) {
			result = result.or(items[i])
		} else {
			result = result.or(a.elements(value{t}))
		}
	}
	return result
}

func (t term) knownItems() (items []value, isKnown bool) {
	if t.kind != made || t.isEncoded || !t.made.isList {
		return nil, false
	}
	return t.made.items, true
}

// test notes that it matters whether a value is empty.
func (a *analysis) test(v value) {
	a.spread(v, func(t term) {
		if t.kind == reference {
			t.usage.isTested = true
		}
	})
}

// leaves calls a function for all that a value holds at any depth, apart from the collections themselves.
// It does not look into a collection for which skip, which may be nil, is true.
func (a *analysis) leaves(v value, skip func(*collection) bool, visit func(term)) {
	var seen map[*collection]bool
	var walk func(value)
	walk = func(v value) {
		a.steps += len(v)
		for _, t := range v {
			if t.kind != made {
				visit(t)
				continue
			}
			if seen[t.made] || skip != nil && skip(t.made) {
				continue
			}
			if seen == nil {
				seen = map[*collection]bool{}
			}
			seen[t.made] = true
			walk(t.made.merged)
			for _, inner := range t.made.contents() {
				walk(inner)
			}
		}
	}
	walk(v)
}

// consume notes that all of a value is read. It returns what a string that is made of the value may have in it.
func (a *analysis) consume(v value) (sources value) {
	a.leaves(v, nil, func(t term) {
		if t.kind == reference {
			t.usage.isWhole = true
			t = term{kind: excerpt, usage: t.usage}
		}
		if !t.isPlain() {
			sources = append(sources, partOf(t))
		}
	})
	return sources.distinct()
}

// abandon counts all of a value as read where a loop or a recursion is followed no further. It spares the values of
// whole charts, which are passed along everywhere, and whose uses the earlier passes have seen.
func (a *analysis) abandon(v value) {
	a.leaves(v, func(c *collection) bool { return c.isContext }, func(t term) {
		if t.kind == reference && !t.usage.isScope {
			t.usage.isWhole = true
		}
	})
}

// extend adds to one of the values in a collection.
func (a *analysis) extend(c *collection, old, more value) value {
	all := old.or(more)
	a.steps += len(all)
	if len(all[len(old):].beyond(old)) > 0 {
		a.grown = append(a.grown, c)
		if c.isShared {
			a.share(more)
		}
	}
	return all
}

// share notes that a value can now be reached from the dot of a chart, so that any template may give another result.
func (a *analysis) share(v value) {
	a.shares++
	clear(a.calls)
	a.leaves(v, func(c *collection) (wasShared bool) {
		wasShared, c.isShared = c.isShared, true
		return wasShared
	}, func(term) {})
}

func (a *analysis) put(c *collection, key, entry value) {
	for _, text := range key.texts() {
		if strings.Contains(text, hole) {
			c.others = a.extend(c, c.others, entry.or(a.consume(key)))
			continue
		}
		if c.entries == nil {
			c.entries = map[string]value{}
		}
		c.entries[text] = a.extend(c, c.entries[text], entry)
	}
}

// absorb gives a collection all that a value has at present.
func (a *analysis) absorb(c *collection, v value) {
	var others value
	a.spread(v, func(t term) {
		if t.kind != made {
			others = append(others, t)
			return
		}
		for key, entry := range t.made.entries {
			a.put(c, literalOf(key), entry)
		}
		c.others = a.extend(c, c.others, unionOf(t.made.items...).or(t.made.others))
	})
	c.merged = a.extend(c, c.merged, others.distinct())
}

// write changes a map in place. Either function is given what the map may be. If the map may be something else,
// the written value cannot be followed.
func (a *analysis) write(to, written value, toCollection func(*collection), toValues func(*usage)) {
	for _, t := range to {
		switch {
		case t.kind == made && !t.isEncoded:
			t.made.isChanged = true
			if !t.made.isShared {
				a.oldestWritten = min(a.oldestWritten, t.made.id)
			}
			toCollection(t.made)
		case t.kind == reference && !t.isEncoded:
			toValues(t.usage)
		default:
			a.abandon(written)
		}
	}
}
