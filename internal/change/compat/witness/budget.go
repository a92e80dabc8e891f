package witness

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
)

// The bounds on a search. They are counts and not times, so that every run finds the same.
const (
	maxValidations = 4000 // for one change; a large or a costly object counts as several

	// The largest values that a witness holds. A server stores no object much over a mebibyte.
	maxText        = 1<<20 + 1
	maxPatternText = 1<<13 + 1 // which is made character by character
	maxItems       = 10_001
	maxWeight      = 32_000

	maxExampleWeight = 1000 // nobody reads more

	textPerWeight       = 100
	weightPerValidation = 20
	celPerValidation    = 1000
)

var errTooLarge = errors.New("the least object that it takes is too large to show")

// oversize stands in for a value that was too large to make. No object that holds one is tried.
type oversize struct{}

// weight is about the number of values in a value. It stops counting past maxWeight.
func weight(value any) int {
	n := 1
	switch v := value.(type) {
	case map[string]any:
		for _, entry := range v {
			n += weight(entry)
			if n > maxWeight {
				break
			}
		}
	case []any:
		for _, item := range v {
			n += weight(item)
			if n > maxWeight {
				break
			}
		}
	case string:
		n += len(v) / textPerWeight
	case oversize:
		n += maxWeight
	}
	return n
}

func (s *search) spent() bool {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	return s.budget <= 0 || s.err != nil
}

// validate charges the work to the budget. It refuses unseen an object that is too large, and all after an error.
func (s *search) validate(on side, object map[string]any) ([]Problem, map[string]any) {
	size := weight(object)
	s.budget -= 1 + min(size, s.heaviest)/weightPerValidation
	if size > s.heaviest || s.err != nil {
		return []Problem{{Text: "it is too large to try", untried: true}}, nil
	}
	outcome, err := s.remembered(on, object)
	problems := outcome.problems
	// The library compares each problem with all before it.
	s.budget -= int(outcome.cost/celPerValidation) + len(problems)*len(problems)/1000
	s.err = err
	if err == nil {
		s.err = s.ctx.Err()
	}
	return problems, outcome.stored
}

// verdict is what a side made of an object.
type verdict struct {
	problems []Problem
	stored   map[string]any
	cost     int64
}

type trial struct {
	side   side
	object [sha256.Size]byte
}

// remembered spares the validator the objects to which random edits keep coming back.
func (s *search) remembered(on side, object map[string]any) (verdict, error) {
	encoded, _ := json.Marshal(object) // It holds only what JSON can.
	key := trial{on, sha256.Sum256(encoded)}
	if known, ok := s.verdicts[key]; ok {
		return known, nil
	}
	outcome, err := s.judge(on, object, nil)
	found := verdict{problemsOf(outcome), outcome.Stored, outcome.RuleCost}
	if err == nil {
		s.verdicts[key] = found
	}
	return found, err
}
