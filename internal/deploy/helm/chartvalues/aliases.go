package chartvalues

import (
	"maps"
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// alias says that whatever reads a place in the values may get something else. That comes of set and merge, which change
// their first argument, and of what Helm copies between charts.
type alias struct {
	at    *usage
	means value
}

func (a *analysis) addAlias(at *usage, means value) {
	means = slices.DeleteFunc(slices.Clone(means), func(t term) bool { return t.isPlain() || t.usage == at })
	if i := slices.IndexFunc(a.aliases, func(other alias) bool { return other.at == at }); i >= 0 {
		a.aliases[i].means = a.aliases[i].means.or(means)
	} else if len(means) > 0 {
		a.aliases = append(a.aliases, alias{at, means})
	}
}

// followAliases applies the uses of each alias to what it means.
func (a *analysis) followAliases() {
	for _, one := range slices.Clone(a.aliases) {
		if a.isExhausted() {
			return
		}
		same, above := overlapping(a.root, one.at)
		for _, u := range above {
			a.repeat(&usage{isWhole: u.isWhole, contexts: u.contexts}, one.means)
		}
		for _, u := range same {
			a.repeat(u.snapshot(one.means), one.means)
		}
	}
	for _, u := range a.chart.units {
		for _, sub := range u.subcharts {
			a.inheritGlobals(a.scopeOf(u), a.scopeOf(sub))
		}
		for _, d := range u.declared {
			if absent := a.scopeOf(u).keys[nameOf(d)]; absent.isUnknown {
				a.entryOf(a.scopeOf(u), globalKey).giveUp()
			}
		}
	}
}

// inheritGlobals counts a subchart's use of its globals as a use of those of its parent.
func (a *analysis) inheritGlobals(parent, sub *usage) {
	if sub.isWhole {
		a.entryOf(parent, globalKey).isWhole = true
	}
	for _, global := range (cursor{sub}).step(fieldpath.Key(globalKey)) {
		a.repeat(global.snapshot(nil), referenceTo(a.entryOf(parent, globalKey)))
	}
}

// overlapping lists the usages that may be about the same place as one of them, and those above these.
func overlapping(root, u *usage) (same, above cursor) {
	if u == root {
		return cursor{root}, nil
	}
	parents, above := overlapping(root, u.parent)
	same = parents.step(fieldpath.Step{Key: u.key, IsIndex: u.isEach()})
	for i := 0; u.isEach() && i < len(parents); i++ {
		for _, name := range parents[i : i+1].names() {
			same = append(same, parents[i].keys[name])
		}
	}
	return same, append(above, parents...)
}

// snapshot copies a usage, which repeat may add to while it reads the copy. It leaves out the places that a value refers
// to, since merging a.b into a would otherwise lead to a.b.b, and so on.
func (u *usage) snapshot(without value) *usage {
	if u == nil {
		return nil
	}
	copied := *u
	copied.keys, copied.each = make(map[string]*usage, len(u.keys)), u.each.snapshot(without)
	for key, entry := range u.keys {
		if !slices.Contains(without, term{kind: reference, usage: entry}) {
			copied.keys[key] = entry.snapshot(without)
		}
	}
	return &copied
}

// repeat uses a value in all the ways that a usage records.
func (a *analysis) repeat(u *usage, on value) {
	if len(on) == 0 || a.isExhausted() {
		return
	}
	if u.isWhole {
		a.consume(on)
	}
	if u.isTested {
		a.test(on)
	}
	for _, c := range u.contexts {
		a.markAsTemplate(on, c)
	}
	for _, t := range on {
		if t.kind == reference && u.isUnknown {
			t.usage.giveUp()
		}
	}
	for _, key := range slices.Sorted(maps.Keys(u.keys)) {
		a.isInRefusal = !u.keys[key].isNeeded
		a.repeat(u.keys[key], a.field(on, key))
	}
	a.isInRefusal = false
	if u.each != nil {
		a.repeat(u.each, a.elements(on))
	}
}
