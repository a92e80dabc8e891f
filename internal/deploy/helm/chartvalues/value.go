package chartvalues

import (
	"hash/maphash"
	"maps"
	"slices"
	"strings"
)

// value is all that an expression may evaluate to. It is empty for nil. Nobody may change one.
type value []term

// term is one thing that an expression may evaluate to.
type term struct {
	kind      termKind
	isEncoded bool // a reference or a collection has been turned into YAML or JSON, which may be decoded again

	text  string
	usage *usage
	made  *collection
	chart *unit
}

type termKind uint8

const (
	literal   termKind = iota // the text, in which a hole stands for anything
	number                    // the text is its digits
	reference                 // the place in the values that has the usage
	made                      // a map or a list that a template has made
	excerpt                   // the other terms may have the text of the usage in them. This term's text says where, as outline spells it
	files                     // the files of the chart whose names match the text, or a string with their contents in it
)

// hole stands for the part of a text that is not known. It is a letter, so that a template with a hole in a name parses.
const hole = "\u01c2"

var (
	unknownTerm = term{kind: literal, text: hole}
	unknown     = value{unknownTerm} // nothing of the values can be reached through it
)

func literalOf(text string) value { return value{{kind: literal, text: text}} }

func referenceTo(u *usage) value { return value{{kind: reference, usage: u}} }

func (t term) isConstant() bool { return t.kind == literal || t.kind == number }

// isTemplate reports whether tpl would find an action in a literal.
func (t term) isTemplate() bool { return t.kind == literal && strings.Contains(t.text, "{{") }

// isPlain reports whether a term leads to nothing of the values.
func (t term) isPlain() bool { return t.isConstant() && !t.isTemplate() }

// mostConstants limits the constants of a value. Further ones are unknown.
const mostConstants = 64

// fewTerms is the length up to which a search is quicker than a map.
const fewTerms = 24

// without lists the terms that another value lacks.
func (v value) without(other value) (rest value) {
	if len(v) >= len(other) && slices.Equal(v[:len(other)], other) {
		v = v[len(other):]
	}
	has := func(t term) bool { return slices.Contains(other, t) }
	if min(len(v), len(other)) > fewTerms {
		set := make(map[term]bool, len(other))
		for _, t := range other {
			set[t] = true
		}
		has = func(t term) bool { return set[t] }
	}
	for _, t := range v {
		if !has(t) {
			rest = append(rest, t)
		}
	}
	return rest
}

// distinct removes repeats in place.
func (v value) distinct() value {
	if len(v) > fewTerms {
		seen := make(map[term]bool, len(v))
		return slices.DeleteFunc(v, func(t term) (wasSeen bool) {
			wasSeen, seen[t] = seen[t], true
			return wasSeen
		})
	}
	kept := v[:0]
	for _, t := range v {
		if !slices.Contains(kept, t) {
			kept = append(kept, t)
		}
	}
	return kept
}

// or is the union of two values. It starts with the terms of the first.
func (v value) or(other value) value {
	if len(v) == 0 {
		return other
	}
	more := other.without(v)
	if len(more) == 0 {
		return v
	}
	if len(v) >= mostConstants && slices.ContainsFunc(more, term.isPlain) {
		more = append(slices.DeleteFunc(more, term.isPlain), unknown.without(v)...)
	}
	return slices.Concat(v, more.distinct())
}

func unionOf(values ...value) (union value) {
	for _, v := range values {
		union = union.or(v)
	}
	return union
}

// beyond lists the terms that an earlier value does not account for.
func (v value) beyond(earlier value) value {
	more := v.without(earlier)
	if len(more) > 0 && slices.Contains(earlier, unknownTerm) {
		return slices.DeleteFunc(more, term.isPlain)
	}
	return more
}

// texts lists the strings that a value may be, with holes for what is not known.
func (v value) texts() (texts []string) {
	for _, t := range v {
		text := hole
		if t.isConstant() {
			text = t.text
		}
		if t.kind != excerpt && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 && len(v) > 0 {
		return []string{hole}
	}
	return texts
}

func literalsOf(texts []string) (v value) {
	for _, text := range texts {
		v = v.or(literalOf(text))
	}
	return v
}

// longestText limits the texts that are computed. Longer ones are unknown, since only names and keys are of interest.
const longestText = 500

// concatenated lists each start with each end.
func concatenated(starts, ends []string) (texts []string) {
	if len(starts)*len(ends) > mostConstants || len(ends) == 0 {
		return []string{hole}
	}
	for _, start := range starts {
		for _, end := range ends {
			text := hole
			if len(start)+len(end) <= longestText {
				text = strings.ReplaceAll(start+end, hole+hole, hole)
			}
			if !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// collection is a map or a list that a template has made. Writing to it adds possibilities, and never removes one.
type collection struct {
	id      int // collections that were made later have higher ones
	entries map[string]value
	items   []value // of a list whose length is known
	others  value   // the entries whose keys are not known, or the items whose positions are not
	merged  value   // what it has absorbed, apart from other collections

	isList    bool // its items are all that it has
	isContext bool // it is the dot with which the files of a chart start
	isShared  bool // it is such a dot, or can be reached from one
	isChanged bool // a template has written to it

	hash     uint64
	hashedIn int // the number of the fingerprint for which the hash holds
}

var hashSeed = maphash.MakeSeed()

func mix(hash, more uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{hash, more}) }

// fingerprint is a hash that is equal for values that a template cannot tell apart. It does not look into the dot of a
// chart, since share drops all results when that changes.
func (a *analysis) fingerprint(v value) uint64 {
	a.fingerprints++
	return a.hashOf(v)
}

func (a *analysis) hashOf(v value) (hash uint64) {
	a.steps += len(v)
	for _, t := range v {
		c := t.made
		if c != nil && !c.isContext {
			if c.hashedIn != a.fingerprints {
				c.hashedIn, c.hash = a.fingerprints, 0 // It may hold itself.
				c.hash = a.hashOfContents(c)
			}
			t.made, hash = nil, mix(hash, c.hash)
		}
		hash = mix(hash, maphash.Comparable(hashSeed, t))
	}
	return hash
}

func (a *analysis) hashOfContents(c *collection) (hash uint64) {
	for key, entry := range c.entries {
		hash += mix(maphash.String(hashSeed, key), a.hashOf(entry))
	}
	for _, item := range c.items {
		hash = mix(hash, a.hashOf(item))
	}
	return mix(mix(hash, a.hashOf(c.others)), a.hashOf(c.merged))
}

// contents lists all the values that a collection itself holds, in a fixed order.
func (c *collection) contents() []value {
	all := append([]value{c.others}, c.items...)
	for _, key := range slices.Sorted(maps.Keys(c.entries)) {
		all = append(all, c.entries[key])
	}
	return all
}
