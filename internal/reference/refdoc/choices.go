package refdoc

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// A CRD can only say which of an object's fields go together by nesting oneOf, anyOf, not and required. This reads that back.

// addChoices puts into plain words those of a schema's junctors that only say which fields are set.
func (c *Constraints) addChoices(s *openapi.Schema, depth int) {
	add := func(facts []Fact) bool {
		c.Choices = append(c.Choices, facts...)
		return len(facts) > 0
	}
	c.worded = junctors{
		allOf: add(ofAll(s.AllOf(), depth)),
		anyOf: add(choice("At least one of", s.AnyOf(), depth)),
		oneOf: add(ofOne(s.OneOf(), depth)),
		not:   add(ofNot(s.Not(), depth)),
	}
}

type junctors struct{ allOf, anyOf, oneOf, not bool }

func hasJunctor(s *openapi.Schema) bool {
	return len(s.AllOf())+len(s.AnyOf())+len(s.OneOf()) > 0 || s.Not() != nil
}

// onlyChoices is what a branch asks, if that is nothing but choices.
func onlyChoices(s *openapi.Schema, depth int) (facts []Fact, ok bool) {
	c := constraints(s, depth+1)
	return c.Choices, (depth+1 < maxNesting || !hasJunctor(s)) && s.NumProperties()+len(s.Required()) == 0 && len(c.Facts()) == len(c.Choices)
}

func ofAll(branches []*openapi.Schema, depth int) (all []Fact) {
	for _, branch := range branches {
		facts, ok := onlyChoices(branch, depth)
		if !ok {
			return nil
		}
		all = append(all, facts...)
	}
	return all
}

// choice lists branches that each ask for some fields to be set, and then what they ask of the fields within those.
func choice(label string, branches []*openapi.Schema, depth int) []Fact {
	facts := []Fact{{Label: label}}
	for _, branch := range branches {
		if c := constraints(branch, depth+1); len(branch.Required()) == 0 || len(c.Facts()) > 0 || hasJunctor(branch) {
			return nil
		}
		for name, field := range branch.Properties() {
			within, ok := onlyChoices(field, depth+1)
			if !ok {
				return nil
			}
			facts = append(facts, (&Constraints{Choices: within}).within("Within "+name)...)
		}
		facts[0].Values = append(facts[0].Values, strings.Join(branch.Required(), " and "))
	}
	if len(branches) == 0 {
		return nil
	}
	return facts
}

// ofOne knows the form in which protobuf's oneof is written: one more branch, for none of the others.
func ofOne(branches []*openapi.Schema, depth int) []Fact {
	none := slices.IndexFunc(branches, func(s *openapi.Schema) bool { return s.Not() != nil && len(s.Not().AnyOf()) > 0 })
	if none < 0 {
		return choice("Exactly one of", branches, depth)
	}
	excluded, only := onlyChoices(branches[none], depth)
	facts := choice("At most one of", slices.Delete(slices.Clone(branches), none, none+1), depth)
	if !only || len(excluded) == 0 || len(facts) == 0 ||
		!slices.Equal(slices.Sorted(slices.Values(excluded[0].Values)), slices.Sorted(slices.Values(facts[0].Values))) {
		return nil
	}
	return facts
}

func ofNot(s *openapi.Schema, depth int) []Fact {
	if s == nil {
		return nil
	}
	if facts, only := onlyChoices(s, depth); only && len(s.AnyOf()) > 0 && len(s.AllOf())+len(s.OneOf()) == 0 && s.Not() == nil {
		return []Fact{{Label: "None of", Values: facts[0].Values}}
	}
	if facts := choice("", []*openapi.Schema{s}, depth); len(facts) == 1 {
		return []Fact{{Label: pick(len(s.Required()) == 1, "Must not have", "Not together"), Values: s.Required()}}
	}
	return nil
}
