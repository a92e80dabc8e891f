package chartvalues

import (
	"maps"
	"slices"
	"strconv"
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
	excerpt                   // a string with the text of the usage in it. The term's text says where, as outline spells it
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

// mostConstants limits the constants of a value. Further ones are unknown.
const mostConstants = 64

// or is the union of two values.
func (v value) or(other value) value {
	if len(v) == 0 {
		return other
	}
	v = slices.Clip(v)
	for _, t := range other {
		if t.isConstant() && !t.isTemplate() && len(v) >= mostConstants && !slices.Contains(v, t) {
			t = unknownTerm
		}
		if !slices.Contains(v, t) {
			v = append(v, t)
		}
	}
	return v
}

func unionOf(values ...value) (union value) {
	for _, v := range values {
		union = union.or(v)
	}
	return union
}

// beyond lists the terms that an earlier value does not account for.
func (v value) beyond(earlier value) (more value) {
	for _, t := range v {
		isCovered := t.isConstant() && slices.Contains(earlier, unknownTerm)
		if !isCovered && !slices.Contains(earlier, t) {
			more = append(more, t)
		}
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
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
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
	merged  value   // the maps whose entries it has too, or the value of which it is a copy

	isList    bool // its items are all that it has
	isContext bool // it is the dot with which the files of a chart start
	isChanged bool // a template has written to it
}

// fingerprint is equal for values that a template cannot tell apart.
func (v value) fingerprint() string { return string(v.appendFingerprint(nil, new([]*collection))) }

func (v value) appendFingerprint(out []byte, seen *[]*collection) []byte {
	for _, t := range v {
		out = strconv.AppendBool(append(out, byte(t.kind)), t.isEncoded)
		out = append(strconv.AppendInt(out, int64(len(t.text)), 10), ':')
		out = append(out, t.text...)
		switch {
		case t.usage != nil:
			out = strconv.AppendInt(out, int64(t.usage.id), 10)
		case t.chart != nil:
			out = append(out, t.chart.path...)
		case t.made != nil:
			out = t.made.appendFingerprint(out, seen)
		}
	}
	return append(out, ';')
}

func (c *collection) appendFingerprint(out []byte, seen *[]*collection) []byte {
	if c.isContext {
		out = strconv.AppendInt(append(out, '$'), int64(c.id), 10)
	}
	if i := slices.Index(*seen, c); i >= 0 || c.isContext && !c.isChanged {
		return strconv.AppendInt(append(out, '^'), int64(i), 10)
	}
	*seen, out = append(*seen, c), append(out, '{')
	for _, key := range slices.Sorted(maps.Keys(c.entries)) {
		out = c.entries[key].appendFingerprint(strconv.AppendQuote(out, key), seen)
	}
	for _, item := range c.items {
		out = item.appendFingerprint(out, seen)
	}
	return append(c.merged.appendFingerprint(c.others.appendFingerprint(out, seen), seen), '}')
}

// contents lists all the values that a collection holds, in a fixed order.
func (c *collection) contents() []value {
	all := append([]value{c.others, c.merged}, c.items...)
	for _, key := range slices.Sorted(maps.Keys(c.entries)) {
		all = append(all, c.entries[key])
	}
	return all
}
