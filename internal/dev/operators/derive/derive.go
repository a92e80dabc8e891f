package derive

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// unsupported is why a rule is beyond the vocabulary. It unwinds the translation as a panic, which Constraints recovers.
type unsupported string

func giveUp(format string, args ...any) { panic(unsupported(fmt.Sprintf(format, args...))) }

// Constraints derives what a rule states. The result is a guess until [Verify] has accepted it.
// It leaves out what the schemas at all the rule's places ask for already.
func Constraints(places []Rule) (constraints []constraint.Constraint, err error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case unsupported:
			constraints, err = nil, fmt.Errorf("it is beyond the vocabulary: %s", reason)
		default:
			panic(reason)
		}
	}()
	rule := places[0]
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true)) // Without macros, a quantifier is a plain call.
	if err != nil {
		return nil, err
	}
	parsed, problems := p.Parse(common.NewTextSource(rule.Text))
	if len(problems.GetErrors()) > 0 {
		return nil, fmt.Errorf("it does not parse: %s", problems.ToDisplayString())
	}
	self := field{Test: constraint.Test{Field: constraint.Path{FromOwner: true}}, schema: &rule.Schema}
	oldSelf := self
	oldSelf.Field.Old, oldSelf.optional, oldSelf.mayBeAbsent = true, rule.OptionalOldSelf, rule.OptionalOldSelf
	s := scope{names: map[string]operand{"self": self, "oldSelf": oldSelf}}
	for _, refusal := range s.truth(parsed.Expr()).yes.not() {
		if len(refusal) == 0 {
			giveUp("it refuses everything")
		}
		var tests []constraint.Test
		for _, l := range refusal {
			tests = append(tests, l.Test)
		}
		if slices.ContainsFunc(places, func(r Rule) bool { return isPossible(tests, &r.Schema) }) {
			c := clause(constraint.Path{}, tests)
			c.Update = rule.IsTransition()
			constraints = append(constraints, c)
		}
	}
	return constraints, nil
}

// IsTransition reports whether a server runs the rule only on an update.
func (r Rule) IsTransition() bool { return mentions(r.Text, "oldSelf") && !r.OptionalOldSelf }

func isSome(t constraint.Test) bool {
	return t.As == constraint.Items && t.Is == constraint.AtLeast && t.Value == "1" && t.Where != nil && !t.Not && !t.Field.Old
}

// isPossible reports false if the tests can pass together only where a required field is absent.
func isPossible(tests []constraint.Test, schema *v1.JSONSchemaProps) bool {
	return !slices.ContainsFunc(tests, func(t constraint.Test) bool {
		at, required := schema, true
		for i, step := range t.Field.Steps {
			if at == nil {
				return false
			}
			reached := t.Field
			reached.Steps = reached.Steps[:i+1]
			isKnownSet := slices.ContainsFunc(tests, func(other constraint.Test) bool { return !other.Not && reached.Covers(other.Field) })
			required = isKnownSet || required && slices.Contains(at.Required, step.Name)
			at = schemaBelow(at, step)
		}
		if isSome(t) && at != nil {
			return !isPossible(t.Where, schemaBelow(at, constraint.Step{Each: true}))
		}
		return t.Not && t.IsPresence() && required && len(t.Field.Steps) > 0
	})
}

// clause turns tests that may not pass together into a constraint, which blames an item of a list where it can.
func clause(at constraint.Path, tests []constraint.Test) constraint.Constraint {
	last := tests[len(tests)-1]
	outer := tests[:len(tests)-1]
	if i := slices.IndexFunc(tests, isSome); i >= 0 && !isSome(last) && asksForSomething(tests[i].Where) {
		last, outer = tests[i], slices.Delete(slices.Clone(tests), i, i+1)
	}
	needsHere := func(t constraint.Test) bool { return !t.Field.FromOwner }
	if isSome(last) && !slices.ContainsFunc(outer, needsHere) && (!asksForSomething(outer) || asksForSomething(last.Where)) {
		if last.Field.FromOwner {
			at = constraint.Path{}
		}
		at.Steps = slices.Concat(at.Steps, last.Field.Steps, []constraint.Step{{Each: true}})
		return clause(at, slices.Concat(outer, last.Where))
	}
	c := constraint.Constraint{At: at}
	for _, t := range tests {
		if at.IsZero() {
			t = fromHere(t)
		}
		// What the stored object or the owner lacks is a condition, if the tested value itself can be put right.
		isCondition := t.Field.Old && t.Other == nil || t.Field.FromOwner
		if t.Not && !isCondition {
			t.Not = false
			c.Require = append(c.Require, t)
		} else {
			c.When = append(c.When, t)
		}
	}
	if c.Require == nil {
		i := len(c.When) - 1
		for i > 0 && c.When[i].Field.Old {
			i--
		}
		forbidden := c.When[i]
		forbidden.Not = !forbidden.Not
		c.When, c.Require = slices.Delete(c.When, i, i+1), []constraint.Test{forbidden}
	}
	return c
}

func asksForSomething(tests []constraint.Test) bool {
	return slices.ContainsFunc(tests, func(t constraint.Test) bool { return t.Not })
}

// fromHere spells the paths of a test of the owner itself without ^.
func fromHere(t constraint.Test) constraint.Test {
	t.Field.FromOwner = false
	if t.Other != nil {
		t.Other = &constraint.Path{Old: t.Other.Old, Steps: t.Other.Steps}
	}
	return t
}

func schemaBelow(s *v1.JSONSchemaProps, step constraint.Step) *v1.JSONSchemaProps {
	switch {
	case s == nil:
		return nil
	case s.Items != nil:
		return s.Items.Schema
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Schema
	}
	if property, ok := s.Properties[step.Name]; ok {
		return &property
	}
	return nil
}
