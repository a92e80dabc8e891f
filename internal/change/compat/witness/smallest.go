package witness

import (
	"context"
	"math"
	"slices"

	"github.com/kubelore/kubelore/openapi"
)

// Smallest searches for a small object that a CRD accepts, to show as an example.
// Where it finds none, it returns the nearest miss. Its error says that the CRD cannot be used, or has no small object.
func (v *Validators) Smallest(ctx context.Context, kind *openapi.Kind) (map[string]any, error) {
	s := v.newSearch(ctx, side{kind: kind}, side{kind: kind}, maxExampleWeight)
	object := new(sampler).object(s.root, 0)
	object["apiVersion"], object["kind"], object["metadata"] = kind.APIVersion(), kind.Name(), map[string]any{"name": "example"}
	if kind.Schema().Property("spec") != nil && object["spec"] == nil {
		object["spec"] = sample(s.root.property("spec"), 0)
	}
	if weight(object) > s.heaviest {
		return nil, errTooLarge
	}
	object = s.bestMend(object)
	s.budget = maxValidations
	object = s.readable(object, nil, len(s.problems(s.old, object)))
	return object, s.err
}

// bestMend starts again without any optional field on which an attempt got stuck: a rule often offers others in its place.
func (s *search) bestMend(start map[string]any) map[string]any {
	const maxAttempts = 4
	best, least := start, math.Inf(1)
	var stuck []place
	allowed := func(object map[string]any) bool {
		return s.wellFormed(object) && weight(object) <= s.heaviest &&
			!slices.ContainsFunc(stuck, func(at place) bool { _, set := at.get(object); return set })
	}
	for len(stuck) < maxAttempts && allowed(start) && s.err == nil {
		s.budget = maxValidations
		object := s.mend(start, allowed)
		problems := s.problems(s.old, object)
		if badness(problems) < least {
			best, least = object, badness(problems)
		}
		if len(problems) == 0 {
			break
		}
		stuck = append(stuck, problems[0].steps)
	}
	return best
}

// mend is repair with more patience: it takes the problems in turn, and will trade one for others that it can then fix.
// A list that must not be empty, of items that must not be empty either, needs that.
func (s *search) mend(object map[string]any, allowed func(map[string]any) bool) map[string]any {
	for again := true; again; {
		again = false
		problems := s.problems(s.old, object)
		for _, t := range problems {
			if better, ok := s.trade(object, t, allowed, badness(problems), 2); ok {
				object, again = better, true
				break
			}
		}
	}
	return object
}

// trade searches for at most that many edits that remove a problem and leave less badness than the limit.
func (s *search) trade(object map[string]any, t Problem, allowed func(map[string]any) bool, limit float64, edits int) (map[string]any, bool) {
	const tries, maxDetours = 120, 3
	if s.spent() {
		return nil, false
	}
	before := s.problems(s.old, object)
	among := func(problems []Problem, t Problem) bool {
		return slices.ContainsFunc(problems, func(other Problem) bool { return other.Path == t.Path && other.Text == t.Text })
	}
	var detours []func() (map[string]any, bool)
	p, at, h := s.culprit(object, t)
	for candidate := range s.wander(object, p, at, h, tries) {
		if s.spent() {
			return nil, false
		}
		if !allowed(candidate) {
			continue
		}
		left := s.problems(s.old, candidate)
		if badness(left) < limit {
			return candidate, true
		}
		if fresh := slices.IndexFunc(left, func(t Problem) bool { return !among(before, t) }); fresh >= 0 && edits > 1 && !among(left, t) {
			detours = append(detours, func() (map[string]any, bool) { return s.trade(candidate, left[fresh], allowed, limit, edits-1) })
		}
	}
	for _, detour := range detours[:min(len(detours), maxDetours)] {
		if better, ok := detour(); ok {
			return better, true
		}
	}
	return nil, false
}

// readable turns the one-letter strings of a sample into a word, wherever that makes no more problem.
func (s *search) readable(object map[string]any, at place, problems int) map[string]any {
	value, _ := at.get(object)
	if text, ok := value.(string); ok && len(text) <= 1 && !s.spent() {
		if better := (edit{at, "example"}).apply(object); len(s.problems(s.old, better)) <= problems && s.wellFormed(better) {
			return better
		}
	}
	for _, step := range children(value) {
		object = s.readable(object, at.child(step), problems)
	}
	return object
}
