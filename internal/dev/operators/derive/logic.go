package derive

import (
	"encoding/json"
	"slices"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// literal is a test whose field starts at a variable: 0 is self, and each quantifier adds one.
type literal struct {
	constraint.Test
	variable int
	id       string // equal for literals that differ only in Not and In
}

func newLiteral(variable int, t constraint.Test) literal {
	bare := t
	bare.Not = false
	if bare.In != nil {
		bare.In = []string{}
	}
	id, _ := json.Marshal([]any{variable, bare}) // A test is plain data.
	return literal{t, variable, string(id)}
}

func (l literal) negated() literal {
	l.Not = !l.Not
	return l
}

func isSubset(a, b []string) bool {
	return !slices.ContainsFunc(a, func(value string) bool { return !slices.Contains(b, value) })
}

func (l literal) implies(other literal) bool {
	switch {
	case l.Not && other.Not:
		return other.negated().implies(l.negated())
	case l.Not:
		return false
	case other.Not:
		return l.id == other.id && l.In != nil && !slices.ContainsFunc(l.In, func(v string) bool { return slices.Contains(other.In, v) })
	case l.id == other.id:
		return isSubset(l.In, other.In)
	}
	// Only a field that is set passes a test.
	return other.IsPresence() && !other.Key && l.variable == other.variable &&
		(other.Field.Covers(l.Field) || l.Other != nil && other.Field.Covers(*l.Other))
}

// term holds if all its literals do.
type term []literal

func (t term) implies(l literal) bool {
	return slices.ContainsFunc(t, func(own literal) bool { return own.implies(l) })
}

func (t term) impliesAll(other term) bool {
	return !slices.ContainsFunc(other, func(l literal) bool { return !t.implies(l) })
}

// with adds a literal. It reports false if the term can then never hold.
func (t term) with(l literal) (term, bool) {
	if t.implies(l.negated()) {
		return nil, false
	}
	if t.implies(l) {
		return t, true
	}
	if i := slices.IndexFunc(t, func(own literal) bool { return own.id == l.id && own.In != nil }); i >= 0 {
		return slices.Delete(slices.Clone(t), i, i+1).with(bothLists(t[i], l))
	}
	return append(slices.DeleteFunc(slices.Clone(t), l.implies), l), true
}

// bothLists joins two tests of one field against lists of values.
func bothLists(a, b literal) literal {
	if a.Not && b.Not {
		a.In = slices.Concat(a.In, slices.DeleteFunc(slices.Clone(b.In), func(v string) bool { return slices.Contains(a.In, v) }))
		return a
	}
	if a.Not {
		a, b = b, a
	}
	a.In = slices.DeleteFunc(slices.Clone(a.In), func(v string) bool { return slices.Contains(b.In, v) == b.Not })
	return a
}

// formula holds if any of its terms does.
type formula []term

var (
	always = formula{nil}
	never  = formula{}
)

// mostTerms bounds a formula. A rule that needs more is no simple fact.
const mostTerms = 200

func only(l literal) formula { return formula{{l}} }

func (f formula) or(other formula) formula { return slices.Concat(f, other).simplified() }

func (f formula) and(other formula) formula {
	var product formula
	for _, a := range f {
		for _, b := range other {
			joined, possible := a, true
			for i := 0; possible && i < len(b); i++ {
				joined, possible = joined.with(b[i])
			}
			if possible {
				product = append(product, joined)
			}
		}
	}
	return product.simplified()
}

func (f formula) not() formula {
	result := always
	for _, t := range f {
		var fails formula
		for _, l := range t {
			fails = append(fails, term{l.negated()})
		}
		result = result.and(fails)
	}
	return result
}

// simplified drops the terms that others cover and the literals that make no difference, and joins lists of values.
func (f formula) simplified() formula {
	if len(f) > mostTerms {
		giveUp("it has too many cases")
	}
	f = slices.Clone(f)
	for changed := true; changed; {
		changed = false
		for i := len(f) - 1; i >= 0; i-- {
			for j := 0; j < len(f); j++ {
				if i == j {
					continue
				}
				if f[i].impliesAll(f[j]) {
					f, changed = slices.Delete(f, i, i+1), true
					break
				}
				if wider, ok := f[i].widenedBy(f[j]); ok {
					f[i], changed = wider, true
				}
			}
		}
	}
	return f
}

// widenedBy returns a term that holds more often than t, and only where t or the other does.
func (t term) widenedBy(other term) (term, bool) {
	for i, l := range t {
		rest := slices.Delete(slices.Clone(t), i, i+1)
		if otherwise, possible := rest.with(l.negated()); !possible || otherwise.impliesAll(other) {
			return rest, true
		}
		j := slices.IndexFunc(other, func(o literal) bool { return o.id == l.id && o.In != nil && !o.Not && !l.Not })
		if j < 0 || isSubset(other[j].In, l.In) || len(t) != len(other) || !rest.impliesAll(slices.Delete(slices.Clone(other), j, j+1)) {
			continue
		}
		return slices.Insert(rest, i, bothLists(other[j].negated(), l.negated()).negated()), true
	}
	return nil, false
}

// truth is where an expression is true and where it is false. Elsewhere it is an error, as on reading an absent field.
type truth struct{ yes, no formula }

func known(value bool) truth {
	if value {
		return truth{always, never}
	}
	return truth{never, always}
}

func (t truth) not() truth            { return truth{t.no, t.yes} }
func (t truth) and(other truth) truth { return truth{t.yes.and(other.yes), t.no.or(other.no)} }
func (t truth) or(other truth) truth  { return t.not().and(other.not()).not() }

func (t truth) equals(other truth) truth {
	return truth{t.yes.and(other.yes).or(t.no.and(other.no)), t.yes.and(other.no).or(t.no.and(other.yes))}
}
