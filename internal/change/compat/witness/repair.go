package witness

import (
	"math"
	"slices"

	"github.com/kubelore/kubelore/openapi"
)

// repair edits an object until the old side accepts it, keeping something true of it all along.
// Samples satisfy plain keywords by construction; this is for CEL rules and combinators.
func (s *search) repair(object map[string]any, keep func(map[string]any) bool) (map[string]any, bool) {
	const maxRounds, tries = 16, 120
	troubles := s.troubles(s.old, object)
	for round := 0; len(troubles) > 0 && round < maxRounds; round++ {
		improved := false
		p, at, h := s.culprit(object, troubles[0])
		for candidate := range s.wander(object, p, at, h, tries) {
			if s.spent() {
				break
			}
			if left := s.troubles(s.old, candidate); badness(left) < badness(troubles) && keep(candidate) {
				object, troubles, improved = candidate, left, true
				break
			}
		}
		if !improved {
			break
		}
	}
	return object, len(troubles) == 0 && s.err == nil
}

// badness prefers troubles that lie deeper, so that adding a needed part counts even while the part has faults of its own.
// Any other trouble can hide those of CEL rules, and so outweighs them.
func badness(troubles []Trouble) float64 {
	sum := 0.0
	for _, t := range troubles {
		weight := math.Pow(4, -float64(len(t.steps)))
		if !t.rule {
			weight += 100
		}
		sum += weight
	}
	return sum
}

// culprit finds the place whose rule or keyword gave a trouble, and what it turns on.
func (s *search) culprit(object map[string]any, t Trouble) (pair, place, *hints) {
	p, at := s.root, place{}
	best, bestAt, h := p, at, &hints{}
	for i := 0; p.old != nil; i++ {
		rules := p.old.Rules()
		if r := slices.IndexFunc(rules, func(r openapi.Rule) bool { return t.failed(r, rules) }); t.rule && r >= 0 {
			best, bestAt, h = p, at, &hints{}
			h.addRule(rules[r].Rule)
		} else if !t.rule {
			best, bestAt, h = p, at, &hints{}
			h.addBranches(p.old)
		}
		value, _ := at.get(object)
		if i == len(t.steps) {
			break
		}
		if _, set := at.child(t.steps[i]).get(object); !set {
			break
		}
		if _, isList := value.([]any); isList {
			p = p.items()
		} else {
			p = p.property(t.steps[i])
		}
		at = at.child(t.steps[i])
	}
	return best, bestAt, h
}
