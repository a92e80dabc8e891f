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
	problems := s.problems(s.old, object)
	for round := 0; len(problems) > 0 && round < maxRounds && !s.spent(); round++ {
		improved := false
		p, at, h := s.culprit(object, problems[0])
		for candidate := range s.wander(object, p, at, h, tries) {
			if s.spent() {
				break
			}
			if left := s.problems(s.old, candidate); badness(left) < badness(problems) && keep(candidate) {
				object, problems, improved = candidate, left, true
				break
			}
		}
		if !improved {
			break
		}
	}
	return object, len(problems) == 0 && s.err == nil
}

// badness prefers problems that lie deeper, so that adding a needed part counts even while the part has faults of its own.
// Any other problem can hide those of CEL rules, and so outweighs them.
func badness(problems []Problem) float64 {
	sum := 0.0
	for _, t := range problems {
		weight := math.Pow(4, -float64(len(t.steps)))
		if !t.rule {
			weight += 100
		}
		sum += weight
	}
	return sum
}

// culprit finds the place whose rule or keyword gave a problem, and what it turns on.
func (s *search) culprit(object map[string]any, t Problem) (pair, place, *hints) {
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
