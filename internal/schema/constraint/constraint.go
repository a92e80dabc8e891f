// Package constraint is a small, closed vocabulary for what an operator asks of several fields together:
// which fields need or exclude each other, unique keys, counts, order, patterns, and what may not change.
//
// A [Constraint] is one clause: when all of some tests pass, one of some others must. It can be checked
// against a value, and it words itself. docs/operators.md describes the YAML form.
package constraint

import (
	"fmt"
	"regexp"
	"slices"
)

// Constraint is one fact about a value, which is called its owner.
type Constraint struct {
	// At leads from the owner to the values that are tested. If there is no such value, the constraint holds.
	At Path `yaml:"at,omitempty"`

	When    []Test `yaml:"when,omitempty"`    // all of them
	Require []Test `yaml:"require,omitempty"` // any of them

	// Update is set if only an update can break the constraint, and only where the stored object has the owner too.
	Update bool `yaml:"update,omitempty"`

	// Says takes the place of the generated words, for a constraint that was not derived. It reads on from the field's name.
	Says string `yaml:"says,omitempty"`
}

// Test is a question about one field. Without a predicate it asks whether the field is set.
// An absent field fails every predicate, and so does a value that cannot be read as [Test.As] says.
type Test struct {
	Field Path `yaml:"field,omitempty"`
	Key   bool `yaml:"key,omitempty"` // test the key of a map's entry, and not its value
	Not   bool `yaml:"not,omitempty"` // turns the whole answer round

	// These choose what the predicate reads, in this order.
	Before string  `yaml:"before,omitempty"` // the text up to this separator, or all of it
	After  string  `yaml:"after,omitempty"`  // the text between the first such separator and the next
	Among  []Path  `yaml:"among,omitempty"`  // the number of these fields that are set
	As     Reading `yaml:"as,omitempty"`
	Where  []Test  `yaml:"where,omitempty"` // the items that [Items] counts, or that Unique compares with

	// The predicates. A test has one at most.
	In       []string `yaml:"in,omitempty"`
	Prefix   string   `yaml:"prefix,omitempty"`
	Suffix   string   `yaml:"suffix,omitempty"`
	Contains string   `yaml:"contains,omitempty"`
	Pattern  string   `yaml:"pattern,omitempty"`
	Format   Format   `yaml:"format,omitempty"`
	Is       Relation `yaml:"is,omitempty"` // to Value or to Other

	// Unique asks that no earlier item of the list has the same values in these fields. An empty value counts as absent.
	// With Where, the item is compared with all the others that pass those tests.
	Unique []Path `yaml:"unique,omitempty"`

	Value string `yaml:"value,omitempty"`
	Other *Path  `yaml:"other,omitempty"`
}

// Reading is the way in which a test reads its field.
type Reading string

// The readings. Without one, a value is read as it is.
const (
	Items     Reading = "items"  // the number of items or entries, summed up if the path leads through a list
	Length    Reading = "length" // in characters
	Bytes     Reading = "bytes"
	Integer   Reading = "integer"  // which may be written as a string
	Duration  Reading = "duration" // as Go spells it, or with Prometheus' days, weeks and years
	Quantity  Reading = "quantity"
	Lowercase Reading = "lowercase"
	Scheme    Reading = "scheme" // of a URL
)

// Relation is how a field compares with a value or another field.
type Relation string

// The relations.
const (
	Equal    Relation = "equal"
	Unequal  Relation = "unequal"
	Below    Relation = "below"
	AtMost   Relation = "at-most"
	Above    Relation = "above"
	AtLeast  Relation = "at-least"
	MemberOf Relation = "member-of" // an item of the other list, or a key of the other map
)

// IsPresence reports whether the test only asks whether its field is set.
func (t Test) IsPresence() bool {
	return t.In == nil && t.Unique == nil && t.Is == "" && t.Format == "" && t.Prefix+t.Suffix+t.Contains+t.Pattern == ""
}

func (t Test) readsOld() bool {
	return t.Field.Old || t.Other != nil && t.Other.Old || slices.ContainsFunc(t.Where, Test.readsOld)
}

// ReadsOld reports whether the constraint compares with the stored object.
func (c Constraint) ReadsOld() bool {
	return c.Update || slices.ContainsFunc(c.When, Test.readsOld) || slices.ContainsFunc(c.Require, Test.readsOld)
}

// Validate finds the words that are not in the vocabulary.
func (c Constraint) Validate() error {
	if len(c.Require) == 0 {
		return fmt.Errorf("the constraint at %q requires nothing", c.At)
	}
	return validate(slices.Concat(c.When, c.Require))
}

func validate(tests []Test) error {
	for _, t := range tests {
		_, badPattern := regexp.Compile(t.Pattern)
		switch {
		case badPattern != nil:
			return badPattern
		case t.Format != "" && formats[t.Format].fits == nil:
			return fmt.Errorf("no format is named %q", t.Format)
		case t.Is != "" && relationWords[t.Is] == "":
			return fmt.Errorf("no relation is named %q", t.Is)
		case !slices.Contains([]Reading{"", Items, Length, Bytes, Integer, Duration, Quantity, Lowercase, Scheme}, t.As):
			return fmt.Errorf("no reading is named %q", t.As)
		case (t.Is != "") != (t.Value != "" || t.Other != nil):
			return fmt.Errorf("the test of %q needs both a relation and something to compare with", t.Field)
		}
		if err := validate(t.Where); err != nil {
			return err
		}
	}
	return nil
}
