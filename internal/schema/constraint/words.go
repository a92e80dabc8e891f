package constraint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var relationWords = map[Relation]string{
	Equal: "exactly", Unequal: "other than", Below: "below", AtMost: "at most", Above: "above", AtLeast: "at least", MemberOf: "among",
}

// Immutable is the words of a constraint that only asks a field not to change.
const Immutable = "must keep its stored value"

// longestList is the most values that a sentence lists.
const longestList = 12

// String states the constraint as a sentence about its owner, without a capital or a full stop.
func (c Constraint) String() string {
	blamed := &c.Require[0]
	if slices.ContainsFunc(c.Require, func(t Test) bool { return !t.Field.Equal(blamed.Field) }) && blamed.IsPresence() && !blamed.Not {
		blamed = nil
	}
	subject := c.At
	if blamed != nil && blamed.Field.FromOwner {
		subject = Path{Steps: blamed.Field.Steps}
	} else if blamed != nil {
		subject.Steps = slices.Concat(subject.Steps, blamed.Field.Steps)
	}
	return nameOf(subject) + " " + c.words(blamed)
}

func nameOf(p Path) string {
	name := cmp.Or(p.name(), "it")
	if name == "[]" {
		name = "each item"
	}
	if p.FromOwner && len(p.Steps) == 0 {
		name = "the list"
	}
	name = strings.TrimPrefix(name, "[].")
	if p.Old {
		return "the stored " + cmp.Or(p.name(), "value")
	}
	return name
}

// words reads on from the name of the blamed test's field, or with nil from the name of the tested value.
func (c Constraint) words(blamed *Test) string {
	if c.Says != "" {
		return c.Says
	}
	var own, needed, others []string
	for _, t := range c.Require {
		switch {
		case blamed != nil && t.Field.Equal(blamed.Field) && t.Key == blamed.Key && t.Before+t.After == blamed.Before+blamed.After:
			own = append(own, t.predicate().demanded())
		case blamed == nil && t.IsPresence() && !t.Not && !t.Field.Old:
			needed = append(needed, nameOf(t.Field))
		default:
			others = append(others, t.predicate().statedOf(t.subject()))
		}
	}
	var text string
	switch {
	case blamed != nil:
		text = blamed.lead() + "must " + strings.Join(own, ", or ")
	case needed != nil:
		text = "needs " + alternatives(needed)
	default:
		text, others = "is valid only if "+strings.Join(others, ", or if "), nil
	}
	if text == "must be set" {
		text = "is required"
	}
	if conditions := c.conditions(); conditions != nil {
		text += " when " + strings.Join(conditions, " and ")
	}
	if others != nil {
		text += ", unless " + strings.Join(others, " or ")
	}
	return text
}

// conditions leaves out that a field is set, if a requirement is about that field's value.
func (c Constraint) conditions() (conditions []string) {
	for _, t := range c.When {
		reads := func(r Test) bool {
			return !r.IsPresence() && (t.Field.Covers(r.Field) || r.Other != nil && t.Field.Covers(*r.Other))
		}
		if !t.IsPresence() || t.Not || !slices.ContainsFunc(c.Require, reads) {
			conditions = append(conditions, t.predicate().statedOf(t.subject()))
		}
	}
	return conditions
}

// part names what the test reads of its field, like "the part before the /". It is "" for the whole value.
func (t Test) part() string {
	var parts []string
	switch {
	case t.As == Scheme:
		parts = append(parts, "scheme")
	case t.Before != "":
		parts = append(parts, "part before the "+t.Before)
	case t.After != "":
		parts = append(parts, "part after the "+t.After)
	}
	if t.Key {
		parts = append(parts, "key")
	}
	return strings.Join(parts, " of the ")
}

func (t Test) lead() string {
	if t.part() == "" {
		return ""
	}
	return "is not valid: the " + t.part() + " "
}

func (t Test) subject() string {
	switch {
	case t.part() == "":
		return nameOf(t.Field)
	case t.Field.IsZero():
		return "the " + t.part()
	}
	return "the " + t.part() + " of " + nameOf(t.Field)
}

// predicate is a verb in its plain form, and the words that follow it.
type predicate struct {
	verb, rest string
	not        bool
}

func (p predicate) demanded() string {
	if p.not {
		return "not " + p.verb + " " + p.rest
	}
	return p.verb + " " + p.rest
}

func (p predicate) statedOf(subject string) string {
	verb := cmp.Or(map[string]string{"be": "is", "have": "has", "match": "matches"}[p.verb], p.verb+"s")
	switch {
	case p.not && p.verb == "be":
		verb = "is not"
	case p.not:
		verb = "does not " + p.verb
	}
	return subject + " " + verb + " " + p.rest
}

func (t Test) predicate() predicate {
	p := predicate{verb: "be", rest: "set", not: t.Not}
	switch {
	case t.Unique != nil:
		p.verb, p.rest = "differ", t.uniqueWords()
	case slices.Equal(t.In, []string{""}):
		p.rest = "empty"
	case t.In != nil:
		p.rest = choices(t.In)
	case t.Prefix != "":
		p.verb, p.rest = "start", "with "+strconv.Quote(t.Prefix)
	case t.Suffix != "":
		p.verb, p.rest = "end", "with "+strconv.Quote(t.Suffix)
	case t.Contains != "":
		p.verb, p.rest = "contain", strconv.Quote(t.Contains)
	case t.Pattern != "":
		p.verb, p.rest = "match", "the pattern "+t.Pattern
	case t.Format != "":
		p.rest = formats[t.Format].words
	case t.Is != "":
		p.verb, p.rest = t.comparison()
	}
	if t.As == Lowercase {
		p.rest += " in any case"
	}
	return p
}

func (t Test) uniqueWords() string {
	words := "from the earlier items"
	if t.Where != nil {
		words = "from the other items" + whereWords(t.Where) + ","
	}
	if t.Unique[0].IsZero() {
		return strings.TrimSuffix(words, ",")
	}
	return words + " in " + alternatives(namesOf(t.Unique))
}

func (t Test) comparison() (verb, rest string) {
	relation, bound := relationWords[t.Is], t.Value
	if t.Other != nil {
		bound = nameOf(*t.Other)
	}
	unit := map[Reading]string{Items: "item", Length: "character", Bytes: "byte"}[t.As]
	switch {
	case t.Among != nil:
		return "have", fmt.Sprintf("%s %s of %s", relation, bound, list(namesOf(t.Among), "and"))
	case unit != "" && t.Other != nil:
		return "have", fmt.Sprintf("%s as many %ss as %s", relation, unit, bound)
	case unit != "":
		return "have", t.amount(unit)
	case t.Is == Equal && t.Other != nil && t.Other.Old && t.Other.name() == t.Field.name():
		return "keep", "its stored value"
	case t.Is == Equal:
		return "be", "equal to " + bound
	case t.As == Integer:
		return "be", "an integer that is " + relation + " " + bound
	}
	return "be", relation + " " + bound
}

func (t Test) amount(unit string) string {
	where := whereWords(t.Where)
	if slices.ContainsFunc(t.Field.Steps, isEach) {
		where += " in all"
	}
	switch {
	case t.Is == AtLeast && t.Value == "1" && t.Not:
		return "any " + unit + "s" + where
	case t.Is == AtLeast && t.Value == "1" && t.Where != nil:
		return "an " + unit + where
	case t.Is == AtMost && t.Value == "0":
		return "no " + unit + "s" + where
	case t.Value != "1":
		unit += "s"
	}
	return relationWords[t.Is] + " " + t.Value + " " + unit + where
}

func whereWords(tests []Test) string {
	var stated []string
	for _, t := range tests {
		stated = append(stated, t.predicate().statedOf(strings.TrimPrefix(" "+t.subject()+" ", " it ")))
	}
	words := strings.Join(strings.Fields(strings.Join(stated, " and ")), " ")
	switch {
	case words == "":
		return ""
	case tests[0].subject() == "it":
		return " that " + words
	}
	return " whose " + strings.TrimPrefix(words, "the ")
}

func namesOf(paths []Path) (names []string) {
	for _, p := range paths {
		names = append(names, nameOf(p))
	}
	return names
}

func choices(values []string) string {
	var spelt []string
	for _, value := range values[:min(len(values), longestList)] {
		if _, err := strconv.Atoi(value); err != nil && value != "true" && value != "false" {
			value = strconv.Quote(value)
		}
		spelt = append(spelt, value)
	}
	if more := len(values) - len(spelt); more > 0 {
		spelt = append(spelt, fmt.Sprintf("one of %d more", more))
	}
	return alternatives(spelt)
}

func alternatives(words []string) string { return list(words, "or") }

func list(words []string, conjunction string) string {
	if len(words) == 1 {
		return words[0]
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
