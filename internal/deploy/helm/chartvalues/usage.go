package chartvalues

import (
	"maps"
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// usage says how the templates use one place in the values. A place that no template reaches has no usage.
type usage struct {
	parent *usage
	key    string
	depth  int

	keys map[string]*usage
	each *usage // any entry of a map or item of a list, as range or a computed key reaches it

	isWhole   bool // it is printed or passed on, with all that it holds
	isUnknown bool // what reads it could not be followed, so it also counts as whole
	isTested  bool // it matters whether it is empty
	losesKeys bool // a template takes keys out of it, after which any other key decides whether it is empty
	isScope   bool // it is the values of a chart
	isNeeded  bool // something reads it besides a check that only calls fail
	hasNames  bool // a range takes its keys, so it is more likely a map than a list

	contexts []context // with which tpl runs the texts at and below this place
	landings []string  // where it is printed in the manifests, as outline spells that
}

// context is the second argument of tpl.
type context struct {
	dot         value
	fingerprint uint64
}

// deepestUsage limits the paths that loops and recursion can build.
const deepestUsage = 24

func (a *analysis) newUsage(parent *usage, key string) *usage {
	a.usages++
	return &usage{parent: parent, key: key, depth: parent.depth + 1}
}

// entryOf notes that a template reads a key.
func (a *analysis) entryOf(u *usage, key string) *usage {
	if u.depth == deepestUsage {
		u.isWhole = true
		return u
	}
	if u.keys[key] == nil {
		if u.keys == nil {
			u.keys = map[string]*usage{}
		}
		u.keys[key] = a.newUsage(u, key)
	}
	u.keys[key].isNeeded = u.keys[key].isNeeded || !a.isInRefusal
	return u.keys[key]
}

// eachOf notes that a template may read any entry or item.
func (a *analysis) eachOf(u *usage) *usage {
	if u.depth == deepestUsage {
		u.isWhole = true
		return u
	}
	if u.each == nil {
		u.each = a.newUsage(u, "")
	}
	u.each.isNeeded = u.each.isNeeded || !a.isInRefusal
	return u.each
}

// usageAt notes that a template reads a path.
func (a *analysis) usageAt(u *usage, path ...string) *usage {
	for _, key := range path {
		u = a.entryOf(u, key)
	}
	return u
}

func (u *usage) giveUp() { u.isWhole, u.isUnknown = true, true }

func (u *usage) isEach() bool { return u.parent != nil && u.parent.each == u }

// cursor is all the usages that apply to one place: that of its own key, and those that stand for any key.
type cursor []*usage

func (c cursor) step(step fieldpath.Step) (next cursor) {
	for _, u := range c {
		if named := u.keys[step.Key]; named != nil && !step.IsIndex {
			next = append(next, named)
		}
		if u.each != nil {
			next = append(next, u.each)
		}
	}
	return next
}

func (c cursor) isWhole() bool {
	return slices.ContainsFunc(c, func(u *usage) bool { return u.isWhole })
}

func (c cursor) isUnknown() bool {
	return slices.ContainsFunc(c, func(u *usage) bool { return u.isUnknown })
}

func (c cursor) isTested() bool {
	return slices.ContainsFunc(c, func(u *usage) bool { return u.isTested })
}

func (c cursor) isNeeded() bool {
	return slices.ContainsFunc(c, func(u *usage) bool { return u.isNeeded })
}

// isOpen reports whether any key may be set below a place that is read. That also holds where no key is known at all.
func (c cursor) isOpen() bool {
	hasShape := func(u *usage) bool { return u.isScope || u.each != nil || len(u.keys) > 0 }
	return c.isWhole() || len(c) > 0 && !slices.ContainsFunc(c, hasShape)
}

// spells reports whether templates name each key of a path, so that none of them is merely one of any keys.
func (c cursor) spells(path fieldpath.Path) bool {
	for _, step := range path {
		if !step.IsIndex && !slices.ContainsFunc(c, func(u *usage) bool { return u.keys[step.Key] != nil }) {
			return false
		}
		c = c.step(step)
	}
	return true
}

// names lists the keys that templates spell out, in order.
func (c cursor) names() (names []string) {
	for _, u := range c {
		names = slices.AppendSeq(names, maps.Keys(u.keys))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
