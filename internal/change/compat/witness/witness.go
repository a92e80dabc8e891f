// Package witness builds small objects that an old CRD accepts and a new one refuses or prunes because of one change.
//
// It proposes objects from the schemas, and believes only what the validator says of them.
package witness

import (
	"context"
	"crypto/sha256"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/openapi"
)

// Result is the outcome of a search.
type Result struct {
	Object  map[string]any // nil if none was found
	Outcome string         // what the new side does with it
	// RefusedBefore says that objects were found which the change refuses, but that the old side refused them too.
	RefusedBefore bool
}

type search struct {
	ctx        context.Context
	validators *Validators
	change     diff.Change
	old, new   side
	root, here pair
	at         place
	random     *rand.Rand
	budget     int
	heaviest   int // the greatest weight of an object that is tried
	err        error
	verdicts   map[trial]verdict
}

func (v *Validators) newSearch(ctx context.Context, before, after side, heaviest int) *search {
	return &search{
		ctx: ctx, validators: v, old: before, new: after, root: pair{before.kind.Schema(), after.kind.Schema()},
		random: rand.New(rand.NewPCG(1, 1)), budget: maxValidations, heaviest: heaviest, verdicts: map[trial]verdict{},
	}
}

// searchKey is equal for one change in versions or kinds that have the same schemas.
type searchKey struct {
	old, new                     schemaKey
	path, keyword, before, after string
	depth                        int
	sort                         diff.Type
}

func (s *search) key() searchKey {
	of := func(on side) schemaKey {
		return schemaKey{on.settings(), s.validators.parts.of(on.kind.Schema()).wholeDigest()}
	}
	c := s.change
	return searchKey{of(s.old), of(s.new), c.Path, c.Keyword, c.Before, c.After, len(c.Steps), c.Type}
}

// Place is equal for one change between the same two schemas of a field, whatever lies around the field.
type Place struct {
	old, new                     [sha256.Size]byte
	path, keyword, before, after string
}

// PlaceOf takes a change to a field.
func (v *Validators) PlaceOf(c diff.Change) Place {
	digest := func(s *openapi.Schema) (sum [sha256.Size]byte) {
		if s == nil {
			return sum
		}
		return v.parts.of(s).wholeDigest()
	}
	return Place{digest(c.Place().Old), digest(c.Place().New), c.Path, c.Keyword, c.Before, c.After}
}

// Find searches for a witness of a change between two CRDs. Its error says that one of them cannot be used.
func (v *Validators) Find(ctx context.Context, c diff.Change) (Result, error) {
	status := len(c.Steps) > 1 && c.Steps[1].Name == "status" && (len(c.Steps) > 2 || c.Type != diff.Required && c.Type != diff.Added)
	s := v.newSearch(ctx, side{c.OldKind, status}, side{c.NewKind, status}, maxWeight)
	s.change, s.here = c, pair{c.Place().Old, c.Place().New}
	if s.looksAtItsType() {
		return s.run()
	}
	result, err := once(&v.searches, s.key(), s.run)
	if result.Object != nil {
		result.Object = maps.Clone(result.Object)
		result.Object["apiVersion"], result.Object["kind"] = c.OldKind.APIVersion(), c.OldKind.Name()
	}
	return result, err
}

func isCombinator(keyword string) bool {
	return slices.Contains([]string{"allOf", "anyOf", "oneOf", "not"}, keyword)
}

// looksAtItsType reports whether a verdict could depend on the object's apiVersion or kind.
func (s *search) looksAtItsType() bool {
	return slices.ContainsFunc([]*openapi.Schema{s.root.old, s.root.new}, func(root *openapi.Schema) bool {
		var h hints
		h.addBranches(root)
		for _, r := range root.Rules() {
			h.addRule(r.Rule)
		}
		return slices.ContainsFunc([]string{"apiVersion", "kind"}, func(name string) bool {
			field := root.Property(name)
			return slices.Contains(h.names, name) ||
				field != nil && (len(field.Rules()) > 0 || !reflect.DeepEqual(keywords(field), v1.JSONSchemaProps{Type: "string"}))
		})
	})
}

func (s *search) run() (Result, error) {
	base := s.skeleton()
	base, reached := s.repair(base, func(object map[string]any) bool {
		_, there := s.at[:len(s.at)-s.lastStep()].get(object)
		return there
	})
	var result Result
	if weight(base) > maxWeight {
		return result, s.err
	}
	const maxRepairs = 12
	repairs := 0
	for probe := range s.probes(base) {
		s.budget--
		if s.spent() {
			break
		}
		if !s.breaks(probe) {
			continue
		}
		if len(s.problems(s.old, probe)) > 0 {
			result.RefusedBefore = reached
			repaired := false
			repairs++
			if repairs <= maxRepairs {
				probe, repaired = s.repair(probe, s.breaks)
			}
			if !repaired {
				continue
			}
		}
		if s.validators.AnyWitness {
			return Result{Object: probe}, s.err
		}
		s.budget = maxValidations
		result = Result{Object: s.shrink(probe)}
		result.Outcome = s.outcome(result.Object)
		break
	}
	if s.err != nil {
		return Result{}, s.err
	}
	return result, nil
}

// lastStep is 1 where the old side has only the parent of the changed place.
func (s *search) lastStep() int {
	if s.here.old == nil {
		return 1
	}
	return 0
}

// skeleton is the least object that reaches the changed place. It sets s.at.
func (s *search) skeleton() map[string]any {
	object, _ := sample(s.root, 0).(map[string]any)
	if object == nil {
		object = map[string]any{}
	}
	object["apiVersion"], object["kind"] = s.old.kind.APIVersion(), s.old.kind.Name()
	object["metadata"] = map[string]any{"name": "witness"}
	for i, step := range s.change.Steps[1:] {
		parent, _ := s.at.get(object)
		if fields, ok := parent.(map[string]any); ok && step.Via == diff.Property && step.Old != nil {
			object = edit{s.at, withRoomFor(step.Name, fields, s.change.Steps[i].Old)}.apply(object)
		}
		switch value := sample(pair{step.Old, step.New}, 0); step.Via {
		case diff.Items:
			if list, _ := parent.([]any); len(list) == 0 {
				object = edit{s.at, []any{value}}.apply(object)
			}
			s.at = s.at.child("0")
		default:
			s.at = s.at.child(step.Name)
			if step.Via == diff.Values {
				s.at[len(s.at)-1] = word(0)
			}
			if _, set := s.at.get(object); !set && step.Old != nil {
				object = edit{s.at, value}.apply(object)
			}
		}
	}
	return object
}

// withRoomFor takes an optional field out of an object that may hold no more, as one that chooses a provider.
func withRoomFor(name string, object map[string]any, s *openapi.Schema) map[string]any {
	most := s.Bounds().MaxProperties
	if _, set := object[name]; set || most == nil || int64(len(object)) < *most {
		return object
	}
	for _, other := range children(object) {
		if !s.Requires(other) {
			return edit{place{other}, absent{}}.apply(object)
		}
	}
	return object
}

func (s *search) problems(on side, object map[string]any) []Problem {
	problems, _ := s.validate(on, object)
	return problems
}

func (s *search) breaks(object map[string]any) bool { return s.outcome(object) != "" }

// outcome says what the change does to an object, or is "" if it does nothing.
func (s *search) outcome(object map[string]any) string {
	value, set := s.at.get(object)
	if !s.wellFormed(object) || set && s.here.new != nil && !s.bites(value) || s.passesAlone(object) {
		return ""
	}
	suffix := ""
	if s.new.status && slices.Contains(s.new.kind.Subresources(), "status") {
		suffix = " (in a write to the status)"
	}
	problems, stored := s.validate(s.new, object)
	if len(problems) > 0 && problems[0].untried {
		return ""
	}
	for _, t := range problems {
		if t.From(s.change) {
			return t.String() + suffix
		}
	}
	if kept, still := s.at.get(stored); s.change.Keyword == "nullable" && s.here.old.Nullable() && set && value == nil && (!still || kept != nil) {
		return "the null at " + s.change.Path + " is dropped" + suffix
	}
	return ""
}

// wellFormed holds the object to what a server asks of every kind, which the CRD's validator leaves out.
func (s *search) wellFormed(object map[string]any) bool {
	metadata, _ := object["metadata"].(map[string]any)
	name, _ := metadata["name"].(string)
	return object["apiVersion"] == s.old.kind.APIVersion() && object["kind"] == s.old.kind.Name() && len(validation.IsDNS1123Subdomain(name)) == 0
}

// shrink takes out whatever the proof can do without.
func (s *search) shrink(object map[string]any) map[string]any {
	var prune func(p pair, at place) bool
	prune = func(p pair, at place) (shrunk bool) {
		value, _ := at.get(object)
		_, isList := value.([]any)
		for _, step := range slices.Backward(children(value)) {
			if s.spent() {
				break
			}
			child := p.property(step)
			if isList {
				child = p.items()
			}
			if isList || !s.needs(p, child, at.child(step)) {
				smaller := edit{at.child(step), absent{}}.apply(object)
				if s.breaks(smaller) && len(s.problems(s.old, smaller)) == 0 {
					object, shrunk = smaller, true
					continue
				}
				if isLong(value) && (isList || p.old == nil || p.old.Property(step) == nil) {
					break // Its other entries are like this one.
				}
			}
			shrunk = prune(child, at.child(step)) || shrunk
		}
		return shrunk
	}
	for again := true; again; {
		again = prune(s.root, nil)
	}
	return object
}

// needs reports whether a field plainly cannot go: the old side requires it, or the changed place lies beneath it.
func (s *search) needs(parent, field pair, at place) bool {
	if field.old == nil || field.old.Default() != nil || field.new != nil && field.new.Default() != nil {
		return false
	}
	return parent.old.Requires(at[len(at)-1]) || len(at) < len(s.at) && slices.Equal(at, s.at[:len(at)])
}

// few is how many entries a value has before it must be long for a reason.
const few = 24

func isLong(value any) bool {
	list, _ := value.([]any)
	object, _ := value.(map[string]any)
	return len(list)+len(object) > few
}

// children lists the steps into a value: of a long one, the first few.
func children(value any) []string {
	var steps []string
	switch v := value.(type) {
	case map[string]any:
		steps = slices.Sorted(maps.Keys(v))
	case []any:
		for i := range min(len(v), few) {
			steps = append(steps, strconv.Itoa(i))
		}
	}
	return steps[:min(len(steps), few)]
}
