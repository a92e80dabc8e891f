package derive

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// operand is what a part of an expression stands for: a constant, a field, a list, a truth, a sum, or one of the marks below.
type operand interface{ isOperand() }

// constant is a scalar, spelt as the values of a test are.
type constant string

// field is a field of the object, with the way in which the expression reads it.
type field struct {
	constraint.Test
	variable    int
	schema      *v1.JSONSchemaProps
	optional    bool // it was selected with ?, so that its absence is no error
	mayBeAbsent bool // its variable may be, as an optional oldSelf
}

type (
	list  []operand
	table map[constant]operand
	sum   []truth // the number of these that are true

	// duplicates is the number of items that have the same keys as the current one, which is among them.
	duplicates struct{ isUnique literal }

	typeOf   struct{ field }
	typeName string

	// formatCheck is one of the named formats, and then the result of applying it to a field.
	formatCheck struct {
		format constraint.Format
		of     *field
	}
)

func (constant) isOperand()    {}
func (field) isOperand()       {}
func (list) isOperand()        {}
func (table) isOperand()       {}
func (sum) isOperand()         {}
func (truth) isOperand()       {}
func (duplicates) isOperand()  {}
func (typeName) isOperand()    {}
func (formatCheck) isOperand() {}

// as gives up on an operand that is not of the wanted sort.
func as[T operand](o operand) T {
	wanted, ok := o.(T)
	if !ok {
		giveUp("it has a %T where a %T is understood", o, wanted)
	}
	return wanted
}

func (f field) below(step constraint.Step, optional bool) field {
	if f.Key || f.As != "" || f.Where != nil {
		giveUp("it selects from a computed value")
	}
	f.Field, f.schema, f.optional = f.Field.Child(step), schemaBelow(f.schema, step), f.optional || optional
	if f.schema != nil && f.schema.Format == "duration" {
		f.As = constraint.Duration
	}
	return f
}

func (f field) readAs(reading constraint.Reading) field {
	if f.As != "" && f.As != reading {
		giveUp("it reads a value as %s and then as %s", f.As, reading)
	}
	f.As = reading
	return f
}

func (f field) isOfType(name string) bool { return f.schema != nil && f.schema.Type == name && !f.Key }

func (f field) isSet() formula {
	if len(f.Field.Steps) == 0 && !f.mayBeAbsent {
		return always
	}
	return only(newLiteral(f.variable, constraint.Test{Field: f.Field}))
}

// has is false only where the parent is set, since it is an error to look into an absent one.
func (f field) has() truth {
	parent := f
	if len(f.Field.Steps) > 0 {
		parent.Field.Steps = f.Field.Steps[:len(f.Field.Steps)-1]
	}
	if f.optional {
		return truth{f.isSet(), f.isSet().not()}
	}
	return truth{f.isSet(), parent.isSet().and(f.isSet().not())}
}

// passes is the truth of a predicate, which set fills in.
func (f field) passes(set func(*constraint.Test)) truth {
	set(&f.Test)
	l := newLiteral(f.variable, f.Test)
	return truth{only(l), f.isSet().and(only(l.negated()))}
}

func (f field) size() field {
	if f.isOfType("array") || f.isOfType("object") {
		return f.readAs(constraint.Items)
	}
	return f.readAs(constraint.Length)
}

var (
	opposite = map[constraint.Relation]constraint.Relation{
		constraint.Equal: constraint.Unequal, constraint.Below: constraint.AtLeast, constraint.AtMost: constraint.Above,
		constraint.Above: constraint.AtMost, constraint.AtLeast: constraint.Below,
	}
	mirrored = map[constraint.Relation]constraint.Relation{
		constraint.Equal: constraint.Equal, constraint.Below: constraint.Above, constraint.AtMost: constraint.AtLeast,
		constraint.Above: constraint.Below, constraint.AtLeast: constraint.AtMost,
	}
)

// compare takes any relation but Unequal and MemberOf.
func compare(a operand, relation constraint.Relation, b operand) truth {
	_, bIsConstant := b.(constant)
	switch a := a.(type) {
	case constant:
		if bIsConstant {
			return known(holds(a, relation, b.(constant)))
		}
		return compare(b, mirrored[relation], a)
	case truth:
		return a.equals(truthOf(b))
	case list:
		other := as[list](b)
		all := known(len(a) == len(other))
		for i := range min(len(a), len(other)) {
			all = all.and(compare(a[i], constraint.Equal, other[i]))
		}
		return all
	case sum:
		return a.compare(relation, as[constant](b))
	case duplicates:
		once, twice := holds("1", relation, as[constant](b)), holds("2", relation, as[constant](b))
		return truth{only(a.isUnique), only(a.isUnique.negated())}.equals(known(once)).and(known(once != twice))
	case typeOf:
		return a.passes(func(t *constraint.Test) { t.Format = constraint.Format(as[typeName](b)) })
	}
	if other, isTruth := b.(truth); isTruth {
		return truthOf(a).equals(other)
	}
	if bIsConstant {
		return as[field](a).compareWithConstant(relation, string(b.(constant)))
	}
	return as[field](a).compareWithField(relation, as[field](b))
}

// holds compares constants as a test would.
func holds(a constant, relation constraint.Relation, b constant) bool {
	if relation == constraint.Equal {
		return a == b
	}
	return accepts(constraint.Test{As: constraint.Integer, Is: relation, Value: string(b)}, a)
}

func accepts(t constraint.Test, value constant) bool {
	return constraint.Constraint{Require: []constraint.Test{t}}.Check(constraint.Root(string(value), nil)) == nil
}

// canFail reports whether the reading fails for some values, which then pass neither a comparison nor its opposite.
func (f field) canFail() bool {
	return f.As == constraint.Duration || f.As == constraint.Quantity || f.As == constraint.Integer
}

func (f field) compareWithConstant(relation constraint.Relation, value string) truth {
	with := func(r constraint.Relation, value string) truth {
		return f.passes(func(t *constraint.Test) { t.Is, t.Value = r, value })
	}
	isSize := f.As == constraint.Items || f.As == constraint.Length
	empty, notEmpty := holds("0", relation, constant(value)), holds("1", relation, constant(value))
	switch {
	case f.canFail():
		return truth{with(relation, value).yes, with(opposite[relation], value).yes}
	case isSize && empty != notEmpty && (relation != constraint.Equal || empty):
		// All ways to ask whether a value is empty become one test.
		if f.As == constraint.Length {
			f.As = ""
			return f.compareWithConstant(constraint.Equal, "").equals(known(empty))
		}
		return with(constraint.AtLeast, "1").equals(known(notEmpty))
	case relation == constraint.Equal && !isSize:
		return f.passes(func(t *constraint.Test) { t.In = []string{value} })
	}
	return with(relation, value)
}

func (f field) compareWithField(relation constraint.Relation, other field) truth {
	if f.Field.Equal(other.Field) && f.variable == other.variable && (f.As == constraint.Lowercase) != (other.As == constraint.Lowercase) {
		f.As = ""
		return f.passes(func(t *constraint.Test) { t.Format = "lowercase" })
	}
	if f.Field.Old && !other.Field.Old || f.variable < other.variable {
		return other.compareWithField(mirrored[relation], f)
	}
	isCount := func(f field) bool { return f.As == constraint.Items || f.As == constraint.Length }
	if isCount(other) && f.As == "" {
		return other.compareWithField(mirrored[relation], f)
	}
	with := func(r constraint.Relation) truth {
		return f.passes(func(t *constraint.Test) { t.Is, t.Other = r, other.pathFor(f) })
	}
	if f.canFail() {
		return truth{with(relation).yes, with(opposite[relation]).yes}
	}
	return truth{with(relation).yes, other.isSet().and(with(relation).no)}
}

// pathFor is the field as the other side of a test of another field.
func (f field) pathFor(tested field) *constraint.Path {
	if f.variable != tested.variable && f.variable != 0 || f.Key || f.Where != nil || f.Before+f.After != "" {
		giveUp("it compares fields of different items, or parts of fields")
	}
	return &f.Field
}

// compare makes one test of a count of fields that are set, and otherwise lists the cases.
func (s sum) compare(relation constraint.Relation, bound constant) truth {
	if counted, ok := s.asAmong(); ok {
		return counted.passes(func(t *constraint.Test) { t.Is, t.Value = relation, string(bound) })
	}
	exactly := []formula{always} // for each count so far
	for _, t := range s {
		next := make([]formula, len(exactly)+1)
		for n, f := range exactly {
			next[n], next[n+1] = next[n].or(f.and(t.no)), f.and(t.yes)
		}
		exactly = next
	}
	var result truth
	for n, f := range exactly {
		if holds(constant(fmt.Sprint(n)), relation, bound) {
			result.yes = result.yes.or(f)
		} else {
			result.no = result.no.or(f)
		}
	}
	return result
}

func (s sum) asAmong() (counted field, ok bool) {
	for i, t := range s {
		if len(t.yes) != 1 || len(t.yes[0]) != 1 {
			return field{}, false
		}
		l := t.yes[0][0]
		if !l.IsPresence() || l.Not || l.Field.Old || len(l.Field.Steps) == 0 {
			return field{}, false
		}
		parent, name := l.Field, l.Field.Steps[len(l.Field.Steps)-1:]
		parent.Steps = parent.Steps[:len(parent.Steps)-1]
		if i > 0 && (l.variable != counted.variable || !parent.Equal(counted.Field)) {
			return field{}, false
		}
		counted.variable, counted.Field, counted.Among = l.variable, parent, append(counted.Among, constraint.Path{Steps: name})
	}
	return counted, len(s) > 1
}

func truthOf(o operand) truth {
	switch o := o.(type) {
	case constant:
		return known(o == "true")
	case field:
		return o.passes(func(t *constraint.Test) { t.In = []string{"true"} })
	}
	return as[truth](o)
}

// isMember is the operator in.
func isMember(value, of operand) truth {
	if items, isList := of.(list); isList {
		isComputed := func(o operand) bool { _, ok := o.(constant); return !ok }
		f, isField := value.(field)
		if isField && !f.canFail() && len(items) > 0 && !slices.ContainsFunc(items, isComputed) {
			return f.passes(func(t *constraint.Test) {
				for _, item := range items {
					t.In = append(t.In, string(item.(constant)))
				}
			})
		}
		found := known(false)
		for _, item := range items {
			found = found.or(compare(value, constraint.Equal, item))
		}
		return found
	}
	container := as[field](of)
	text, isConstant := value.(constant)
	switch {
	case !isConstant:
		f := as[field](value)
		return f.passes(func(t *constraint.Test) { t.Is, t.Other = constraint.MemberOf, container.pathFor(f) })
	case container.isOfType("array"):
		container.Where = []constraint.Test{{In: []string{string(text)}}}
		return container.size().compareWithConstant(constraint.AtLeast, "1")
	}
	return container.below(constraint.Step{Name: string(text)}, false).has()
}

// separatorOf recognises a pattern that finds the text before a separator, like ^([^/]+).
func separatorOf(pattern constant) string {
	inner, ok := strings.CutPrefix(strings.NewReplacer("(", "", ")", "").Replace(string(pattern)), "^[^")
	if !ok || len(inner) != len("/]+") {
		giveUp("it searches for the pattern %s", pattern)
	}
	return inner[:1]
}
