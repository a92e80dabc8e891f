package constraint

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// Violation is one place at which a constraint does not hold.
type Violation struct {
	Path fieldpath.Path // from the top of the object to the field to blame, which may be absent
	Key  bool           // the fault is in the field's key

	// Words reads on from the field's name, and quotes nothing of the object.
	Words string

	// AboutValue is set if the field's value is at fault, and not its presence or its size.
	AboutValue bool
}

// Check returns the places below an owner at which the constraint does not hold.
func (c Constraint) Check(owner *Place) (violations []Violation) {
	if c.Update && owner.old == nil {
		return nil
	}
	for _, here := range owner.Find(c.At.Steps) {
		s := scope{owner, here}
		if s.passesAll(c.When) && !slices.ContainsFunc(c.Require, s.passes) {
			violations = append(violations, c.violation(s))
		}
	}
	return violations
}

// violation blames the first field that is required to differ and is set. If all are absent, it blames the one, or their parent.
func (c Constraint) violation(s scope) Violation {
	blamed := slices.IndexFunc(c.Require, func(t Test) bool { return !t.Field.Old && s.place(t.Field).value != nil })
	first := c.Require[0]
	if blamed < 0 && !slices.ContainsFunc(c.Require, func(t Test) bool { return !t.Field.Equal(first.Field) }) {
		blamed = 0
	}
	if blamed < 0 || slices.ContainsFunc(c.Require[blamed].Field.Steps, isEach) {
		return Violation{Path: s.here.Path(), Words: c.words(nil)}
	}
	t := c.Require[blamed]
	aboutValue := !t.IsPresence() && t.Unique == nil && !slices.Contains([]Reading{Items, Length, Bytes}, t.As)
	return Violation{Path: s.place(t.Field).Path(), Key: t.Key, Words: c.words(&t), AboutValue: aboutValue && !t.Key}
}

func isEach(s Step) bool { return s.Each }

// scope is where the paths of a test start.
type scope struct{ owner, here *Place }

func (s scope) start(p Path) *Place {
	from := s.here
	if p.FromOwner {
		from = s.owner
	}
	if p.Old {
		return &Place{value: from.old, parent: from.parent, step: from.step}
	}
	return from
}

func (s scope) place(p Path) *Place { return s.start(p).follow(p.Steps) }

func (s scope) passesAll(tests []Test) bool {
	return !slices.ContainsFunc(tests, func(t Test) bool { return !s.passes(t) })
}

func (s scope) passes(t Test) bool { return s.answer(t) != t.Not }

func (s scope) answer(t Test) bool {
	if t.Unique != nil {
		return s.isUnique(t)
	}
	value := s.read(t, t.Field)
	if value == nil || t.IsPresence() {
		return value != nil
	}
	text, isText := value.(string)
	switch {
	case t.In != nil:
		spelt, isScalar := spell(value)
		return isScalar && slices.Contains(t.In, spelt)
	case t.Format != "":
		return formats[t.Format].fits(value)
	case t.Is == MemberOf:
		return isMember(value, s.place(*t.Other).value)
	case t.Other != nil:
		other := s.place(*t.Other).value
		if _, isNumber := other.(int64); !isNumber || t.As == Quantity { // A size may be compared with a number.
			other = s.read(Test{As: t.As}, *t.Other)
		}
		return relates(value, t.Is, other)
	case t.Is != "":
		return relates(value, t.Is, constant(t.Value, t.As))
	}
	return isText && strings.HasPrefix(text, t.Prefix) && strings.HasSuffix(text, t.Suffix) &&
		strings.Contains(text, t.Contains) && matches(t.Pattern, text)
}

// read returns what a test's predicate is applied to, or nil.
func (s scope) read(t Test, field Path) any {
	if t.As == Items {
		return s.count(t, field)
	}
	place := s.place(field)
	if t.Among != nil && place.value != nil {
		var set int64
		for _, p := range t.Among {
			if place.follow(p.Steps).value != nil {
				set++
			}
		}
		return set
	}
	value := place.value
	if t.Key {
		value = place.step.Key
	}
	return convert(cut(value, t.Before, t.After), t.As)
}

func (s scope) count(t Test, field Path) any {
	lists := s.start(field).Find(field.Steps)
	if len(lists) == 0 && !slices.ContainsFunc(field.Steps, isEach) {
		return nil
	}
	var count int64
	for _, list := range lists {
		for _, item := range list.items(nil) {
			if (scope{s.owner, item}).passesAll(t.Where) {
				count++
			}
		}
	}
	return count
}

func (s scope) isUnique(t Test) bool {
	if s.here.parent == nil {
		return true
	}
	for _, other := range s.here.parent.items(nil) {
		isItself := other.step == s.here.step
		if isItself && t.Where == nil {
			break
		}
		differs := func(key Path) bool {
			a, b := s.here.follow(key.Steps).value, other.follow(key.Steps).value
			return !reflect.DeepEqual(a, b) && (!isEmpty(a) || !isEmpty(b))
		}
		if !isItself && !slices.ContainsFunc(t.Unique, differs) && (scope{s.owner, other}).passesAll(t.Where) {
			return false
		}
	}
	return true
}

func isEmpty(value any) bool { return value == nil || value == "" }

func isMember(value, of any) bool {
	if entries, isMap := of.(map[string]any); isMap {
		key, _ := value.(string)
		return entries[key] != nil
	}
	items, _ := of.([]any)
	return slices.ContainsFunc(items, func(item any) bool { return reflect.DeepEqual(item, value) })
}

var patterns sync.Map // of *regexp.Regexp

// matches takes a pattern that [Constraint.Validate] has accepted.
func matches(pattern, text string) bool {
	if pattern == "" {
		return true
	}
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}
