package witness

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/openapi"
)

// ruleRun is the CEL step for one object. Compiling rules is the dearest work of a comparison, so those of a place
// are compiled when an object first sets it, and once for all places, versions and sides that have the same schema.
type ruleRun struct {
	ctx        context.Context
	validators *Validators
	only       *oneRule // in place of all
	budget     int64
	failures   field.ErrorList
	err        error
}

type rulesKey struct {
	digest   [sha256.Size]byte
	isObject bool
	only     string
}

// oneRule is a rule at a place.
type oneRule struct {
	place *openapi.Schema
	rule  string
}

func (o *oneRule) at() *openapi.Schema {
	if o == nil {
		return nil
	}
	return o.place
}

func (o *oneRule) isOther(r v1.ValidationRule) bool { return r.Rule != o.rule }

// passesAlone tries just the new rule, where its place has so many that to run them all for each probe would cost their square.
func (s *search) passesAlone(object map[string]any) bool {
	const many = 16
	if s.change.Type != diff.Rule || len(s.validators.parts.of(s.here.new).rules) < many || weight(object) > s.heaviest {
		return false
	}
	outcome, err := s.judge(s.new, object, &oneRule{s.here.new, s.change.After})
	return err == nil && !slices.ContainsFunc(outcome.Problems, func(p custom.Problem) bool { return p.Step == custom.Rule })
}

func (r *ruleRun) evaluate(s *openapi.Schema, rules v1.ValidationRules, only string, path *field.Path, value any) {
	all := &r.validators.parts
	key := rulesKey{all.of(s).wholeDigest(), path == nil || s.EmbeddedResource(), only}
	validator, err := once(&r.validators.compiled, key, func() (*cel.Validator, error) {
		typed, err := all.structural(s)
		typed.XValidations = rules
		return cel.NewValidator(&typed, key.isObject, celconfig.PerCallLimit), err
	})
	if err != nil {
		r.err = err
		return
	}
	failures, left := validator.Validate(r.ctx, path, nil, value, nil, r.budget)
	r.failures, r.budget = append(r.failures, failures...), left
}

func (r *ruleRun) visit(s *openapi.Schema, path *field.Path, value any) {
	if s == nil || value == nil || r.budget < 0 || r.err != nil {
		return
	}
	if rules := r.validators.parts.of(s).rules; len(rules) > 0 && r.only == nil {
		r.evaluate(s, rules, "", path, value)
	} else if s == r.only.at() {
		r.evaluate(s, slices.DeleteFunc(slices.Clone(rules), r.only.isOther), r.only.rule, path, value)
	}
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			r.visit(s.Items(), path.Index(i), item)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if declared := s.Property(name); declared != nil {
				r.visit(declared, path.Child(name), v[name])
			} else {
				r.visit(s.Values(), path.Key(name), v[name])
			}
		}
	}
}

// structural is a schema as CEL types it, with no rules at any depth.
func (all *parts) structural(s *openapi.Schema) (structuralschema.Structural, error) {
	return once(&all.typed, all.of(s).wholeDigest(), func() (out structuralschema.Structural, err error) {
		var internal apiextensions.JSONSchemaProps
		if err := v1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(all.of(s).own, &internal, nil); err != nil {
			return out, err
		}
		made, err := structuralschema.NewStructural(&internal)
		if err != nil {
			return out, err
		}
		if s.NumProperties() > 0 {
			made.Properties = map[string]structuralschema.Structural{}
		}
		for name, child := range beneath(s) {
			typed, err := all.structural(child)
			switch {
			case err != nil:
				return out, err
			case name == itemsName:
				made.Items = &typed
			case name == valuesName:
				made.AdditionalProperties = &structuralschema.StructuralOrBool{Structural: &typed, Bool: true}
			default:
				made.Properties[name] = typed
			}
		}
		return *made, nil
	})
}
