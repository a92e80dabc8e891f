package witness

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/openapi"
)

// Validators does no costly work twice. The zero value is ready, and safe for concurrent use.
type Validators struct {
	// AnyWitness takes the first that is found, without making it small or saying what becomes of it.
	AnyWitness bool

	parts    parts
	compiled sync.Map // whole CRDs by their kind, and the rules of a place by their rulesKey
	cuts     sync.Map // the validators of the latest cuts, by their schemaKey
	cutsMade atomic.Int64
	searches sync.Map // results by their searchKey
}

// side is one version of one CRD. With status, it judges a write of the status too, which a create would drop.
type side struct {
	kind   *openapi.Kind
	status bool
}

// Problems lists what a CRD would refuse or prune in a new object.
func (v *Validators) Problems(ctx context.Context, kind *openapi.Kind, object map[string]any) ([]Problem, error) {
	definition, err := once(&v.compiled, kind, func() (*custom.Definition, error) { return custom.Compile(kind.CRD()) })
	var outcome custom.Outcome
	if err == nil {
		outcome, err = definition.Validate(ctx, kind.Version(), object)
	}
	return problemsOf(outcome), unusable(kind, err)
}

// once does the work for a key the first time that it is asked for.
func once[Key comparable, T any](done *sync.Map, key Key, work func() (T, error)) (T, error) {
	cached, ok := done.Load(key)
	if !ok {
		cached, _ = done.LoadOrStore(key, sync.OnceValues(work))
	}
	return cached.(func() (T, error))()
}

func unusable(kind *openapi.Kind, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s %s: %w", kind.File(), kind.APIVersion(), kind.Name(), err)
}

func problemsOf(outcome custom.Outcome) []Problem {
	var problems []Problem
	for _, p := range outcome.Problems {
		problems = append(problems, problemOf(p))
	}
	for _, path := range outcome.Pruned {
		problems = append(problems, Problem{Path: path, Pruned: true, steps: split(path)})
	}
	return problems
}

// settings is all that decides a verdict beside the schema.
type settings struct {
	keepsUnknown, dropsStatus bool
	scale                     string
}

func (s side) settings() settings {
	data := s.kind.Data()
	return settings{data.KeepsUnknown, !s.status && slices.Contains(data.Subresources, "status"), data.Scale}
}

// schemaKey is equal for sides that judge alike.
type schemaKey struct {
	settings
	digest [sha256.Size]byte
}

// cutVersion names the one version of a CRD that is made from a cut.
const cutVersion = "v1"

// judge validates an object against as much of a side as bears on it.
func (s *search) judge(on side, object map[string]any, only *oneRule) (custom.Outcome, error) {
	all := &s.validators.parts
	c := all.newCut(on.kind.Schema())
	all.admit(c, object)
	key := schemaKey{on.settings(), sha256.Sum256(all.appendKey(nil, c))}
	definition, err := once(&s.validators.cuts, key, func() (*custom.Definition, error) {
		const kept = 256 // Neighbouring changes share their cuts, and distant ones do not.
		if s.validators.cutsMade.Add(1)%kept == 0 {
			s.validators.cuts.Clear()
		}
		return compile(key.settings, all.props(c))
	})
	if err != nil {
		return custom.Outcome{}, unusable(on.kind, err)
	}
	outcome, err := definition.Validate(s.ctx, cutVersion, object)
	if err == nil {
		outcome.AddRules(func(budget int64) (field.ErrorList, int64) {
			run := ruleRun{ctx: s.ctx, validators: s.validators, only: only, budget: budget}
			run.visit(on.kind.Schema(), nil, outcome.Stored)
			err = run.err
			return run.failures, run.budget
		})
	}
	return outcome, unusable(on.kind, err)
}

func compile(with settings, schema *v1.JSONSchemaProps) (*custom.Definition, error) {
	subresources := &v1.CustomResourceSubresources{}
	if with.dropsStatus {
		subresources.Status = &v1.CustomResourceSubresourceStatus{}
	}
	if with.scale != "" {
		if err := json.Unmarshal([]byte(with.scale), &subresources.Scale); err != nil {
			return nil, err
		}
	}
	crd, err := json.Marshal(v1.CustomResourceDefinition{Spec: v1.CustomResourceDefinitionSpec{
		PreserveUnknownFields: with.keepsUnknown,
		Versions: []v1.CustomResourceDefinitionVersion{
			{Name: cutVersion, Subresources: subresources, Schema: &v1.CustomResourceValidation{OpenAPIV3Schema: schema}},
		},
	}})
	if err != nil {
		return nil, err
	}
	return custom.Compile(crd)
}
