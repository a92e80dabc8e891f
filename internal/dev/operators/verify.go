package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// objectsPerVersion is how many objects are judged for each API version of each distinct CRD.
const objectsPerVersion = 8

// sameSchemas requires that a diff finds nothing between a real CRD, given as the versions of its kind, and the
// catalog's. Any diff between two releases of the catalog is then the same as between the real ones.
func sameSchemas(crd []*openapi.Kind, definition *operators.Definition) error {
	if definition == nil || len(slices.Collect(definition.Document().Kinds())) != len(crd) {
		return fmt.Errorf("%s: the catalog does not have the same API versions", crd[0].Name())
	}
	for _, k := range crd {
		if changes := diff.Kinds(k, definition.Document().Kind(k.APIVersion(), k.Name())); len(changes) > 0 {
			return fmt.Errorf("%s %s differs in the catalog: %s: %s",
				k.APIVersion(), k.Name(), changes[0].Path, changes[0].Message)
		}
	}
	return nil
}

// sameVerdicts requires that random objects get the same problems, pruned fields and defaults from a real CRD without
// its CEL rules, from the catalog's, and from the catalog's projected on the object. It returns the number of objects.
func sameVerdicts(ctx context.Context, crd []*openapi.Kind, kind *operators.Kind, release string) (int, error) {
	withoutRules := bytes.ReplaceAll(crd[0].CRD(), []byte(`"x-kubernetes-validations":[`), []byte(`"x-unread":[`))
	want, whole, objects := judgeBy(withoutRules), judgeBy(kind.In(release).CRD()), 0
	for _, k := range crd {
		if !k.Served() {
			continue
		}
		for seed := range uint64(objectsPerVersion) {
			object := sampleObject(k, seed+uint64(len(withoutRules)))
			projections := kind.Project(k.Version(), object, kind.Operator.Select(release))
			if len(projections) != 1 {
				return 0, fmt.Errorf("%s %s has %d projections in one release", k.APIVersion(), k.Name(), len(projections))
			}
			expected := want(ctx, k.Version(), object)
			for _, judge := range []judge{whole, judgeBy(projections[0].CRD)} {
				if got := judge(ctx, k.Version(), object); got != expected {
					encoded, _ := json.Marshal(object)
					return 0, fmt.Errorf("the verdicts on %s differ\nreal:    %s\ncatalog: %s", encoded, expected, got)
				}
			}
			objects++
		}
	}
	return objects, nil
}

// judge spells all that a server would do with an object.
type judge func(ctx context.Context, version string, object map[string]any) string

func judgeBy(crd []byte) judge {
	definition, unusable := custom.Compile(crd)
	return func(ctx context.Context, version string, object map[string]any) string {
		if unusable != nil {
			return unusable.Error()
		}
		outcome, err := definition.Validate(ctx, version, object)
		if err != nil {
			return err.Error()
		}
		var problems []string
		for _, p := range outcome.Problems {
			problems = append(problems, p.Error.Error())
		}
		stored, _ := json.Marshal(outcome.Stored)
		return fmt.Sprintf("problems %q, pruned %q, stored %s", problems, slices.Sorted(slices.Values(outcome.Pruned)), stored)
	}
}

// sampleObject makes an object that roughly follows a schema. Those of odd seeds have slips.
func sampleObject(k *openapi.Kind, seed uint64) map[string]any {
	s := sampler{Rand: rand.New(rand.NewPCG(seed, 0)), slips: seed%2 == 1, budget: 80}
	object := s.object(k.Schema())
	if spec := k.Schema().Property("spec"); spec != nil {
		s.budget = 80
		object["spec"] = s.value(spec)
	}
	object["apiVersion"], object["kind"], object["metadata"] = k.APIVersion(), k.Name(), map[string]any{"name": "a"}
	return object
}

type sampler struct {
	*rand.Rand
	slips  bool
	budget int // of optional fields
}

func (s *sampler) slip() bool { return s.slips && s.IntN(10) == 0 }

func (s *sampler) value(schema *openapi.Schema) any {
	enum := schema.Enum()
	switch {
	case s.slip():
		return []any{nil, "", "No such value", int64(-1), int64(1 << 40), 0.5, true, []any{}, map[string]any{"x": nil}}[s.IntN(9)]
	case len(enum) > 0:
		var value any
		_ = kjson.Unmarshal(enum[s.IntN(len(enum))], &value) // It came from JSON.
		return value
	case schema.Items() != nil && s.IntN(3) == 0:
		return []any{s.value(schema.Items()), s.value(schema.Items())}
	case schema.Items() != nil:
		return []any{s.value(schema.Items())}
	case schema.Type() == "object":
		return s.object(schema)
	case schema.Type() == "boolean":
		return s.IntN(2) == 0
	case schema.Type() == "integer" || schema.Type() == "number" || schema.IntOrString():
		return int64(s.IntN(100))
	}
	return []string{"a", "1m", "web-1"}[s.IntN(3)]
}

func (s *sampler) object(schema *openapi.Schema) map[string]any {
	object := map[string]any{}
	for name, child := range schema.Properties() {
		optional := s.budget > 0 && s.IntN(schema.NumProperties()) < 2
		if schema.Requires(name) && !s.slip() || optional {
			s.budget--
			object[name] = s.value(child)
		}
	}
	if schema.Values() != nil {
		object["key"] = s.value(schema.Values())
	}
	if s.slip() {
		object["unknown"] = map[string]any{"a": "b"}
	}
	return object
}
