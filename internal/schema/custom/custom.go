// Package custom judges custom resources with apiextensions-apiserver's own steps, in the server's order.
package custom

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// Definition is one CRD. Each version is compiled once, on first use. It is safe for concurrent use.
type Definition struct {
	versions map[string]func() (*version, error)
}

type version struct {
	structural   *structuralschema.Structural                           // nil without a structural schema, as v1beta1 allows
	schemas      map[formats]func() (validation.SchemaValidator, error) // none without a schema
	branches     bool                                                   // on a format, so that enforcing fewer may refuse more
	rules        *cel.Validator
	prunes       bool
	subresources *apiextensions.CustomResourceSubresources
}

// Compile takes a v1 or v1beta1 CRD as JSON.
func Compile(crdJSON []byte) (*Definition, error) {
	crd, _, err := decode(crdJSON)
	if err != nil {
		return nil, err
	}
	d := &Definition{versions: map[string]func() (*version, error){}}
	for _, v := range crd.Spec.Versions {
		d.versions[v.Name] = sync.OnceValues(func() (*version, error) { return compile(crd, v.Name) })
	}
	return d, nil
}

func compile(crd *apiextensions.CustomResourceDefinition, name string) (*version, error) {
	v := &version{prunes: crd.Spec.PreserveUnknownFields == nil || !*crd.Spec.PreserveUnknownFields}
	schema, err := apiextensions.GetSchemaForVersion(crd, name)
	if err != nil {
		return nil, err
	}
	v.subresources, err = apiextensions.GetSubresourcesForVersion(crd, name)
	if err != nil {
		return nil, err
	}
	if schema == nil || schema.OpenAPIV3Schema == nil {
		return v, nil
	}
	v.schemas, v.branches = schemaValidators(schema.OpenAPIV3Schema), branchesOnFormat(schema.OpenAPIV3Schema)
	if _, err := v.schemas[allFormats](); err != nil {
		return nil, err
	}
	structural, err := structuralschema.NewStructural(schema.OpenAPIV3Schema)
	if err != nil {
		if v.prunes {
			return nil, fmt.Errorf("the schema is not structural: %w", err)
		}
		return v, nil
	}
	v.structural = structural.DeepCopy() // Pruning the defaults must not reach the validator's schema.
	if err := defaulting.PruneDefaults(v.structural); err != nil {
		return nil, err
	}
	v.rules = cel.NewValidator(v.structural, true, celconfig.PerCallLimit)
	return v, nil
}

// Step is the part of the server's work that found a problem.
type Step uint8

// The steps that can refuse an object.
const (
	Metadata Step = iota // of an embedded object
	Schema
	ListType
	Rule
	Null // which later releases drop or default
)

// Problem is one reason to refuse an object.
type Problem struct {
	Step Step
	In   finding.Releases // those that have it, of the ones that were asked about
	*field.Error
}

// Expression is the CEL rule with which the detail ends. The library names it there if the rule has no message.
func (p Problem) Expression() string {
	if p.Step != Rule {
		return ""
	}
	_, expression, _ := strings.Cut(p.Detail, "rule: ")
	return expression
}

// Outcome is what a server would do with a new object.
type Outcome struct {
	Problems    []Problem
	Pruned      []string       // unknown fields, like spec.ports[0].label; strict validation refuses them
	RulesNotRun int            // CEL rules on fields of this object that need the stored object
	RuleCost    int64          // what its CEL rules cost, in the units of the server's budget
	Stored      map[string]any // the object after pruning and defaulting
}

// Validate judges a create as the newest release does. It leaves the object's own metadata to the rules that all
// kinds share, and does not change obj. The error says that the CRD lacks the version or cannot be used.
func (d *Definition) Validate(ctx context.Context, versionName string, obj map[string]any) (Outcome, error) {
	return d.ValidateIn(ctx, versionName, obj, since.NumberFormats.Releases())
}

// ValidateIn is Validate for some releases. Most objects are validated once for all of them.
func (d *Definition) ValidateIn(
	ctx context.Context, versionName string, obj map[string]any, in finding.Releases,
) (Outcome, error) {
	v, err := d.version(versionName)
	if err != nil {
		return Outcome{}, err
	}
	decoded := Outcome{Stored: runtime.DeepCopyJSON(obj)}
	v.decode(&decoded)
	return v.inEras(decoded, obj, in, func(out *Outcome, schema validation.SchemaValidator) { v.validate(ctx, out, schema) })
}

// Stored is an object after pruning and defaulting, which is what CEL rules read. It is nil if the version cannot be used.
func (d *Definition) Stored(versionName string, obj map[string]any) map[string]any {
	v, err := d.version(versionName)
	if err != nil {
		return nil
	}
	decoded := Outcome{Stored: runtime.DeepCopyJSON(obj)}
	v.decode(&decoded)
	return decoded.Stored
}

// RunsRules reports whether a server would go on to the CEL rules after these problems.
// The releases that refuse a null are older than CEL.
func (o *Outcome) RunsRules() bool {
	return !slices.ContainsFunc(o.Problems, func(p Problem) bool { return p.Step != Null && stopsRules(p) })
}

func (d *Definition) version(name string) (*version, error) {
	load := d.versions[name]
	if load == nil {
		return nil, fmt.Errorf("the CRD has no version %q", name)
	}
	return load()
}

func (o *Outcome) sortProblems() {
	slices.SortStableFunc(o.Problems, func(a, b Problem) int {
		return strings.Compare(a.Error.Error(), b.Error.Error())
	})
}

func (o *Outcome) add(step Step, errs ...*field.Error) {
	for _, err := range errs {
		if err != nil {
			o.Problems = append(o.Problems, Problem{Step: step, Error: err})
		}
	}
}

func (v *version) decode(out *Outcome) {
	obj := out.Stored
	metadata, found, _ := objectmeta.GetObjectMeta(obj, true)
	if v.structural != nil {
		if v.prunes {
			track := structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
			out.Pruned = pruning.PruneWithOptions(obj, v.structural, true, track)
			defaulting.PruneNonNullableNullsWithoutDefaults(obj, v.structural)
		}
		options := objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true}
		err, unknown := objectmeta.CoerceWithOptions(nil, obj, v.structural, false, options)
		out.add(Metadata, err)
		out.Pruned = append(out.Pruned, unknown...)
	}
	if found && metadata != nil {
		if metadata.Name == "" && metadata.GenerateName != "" {
			metadata.Name = metadata.GenerateName + "bcdfg"
		}
		_ = objectmeta.SetObjectMeta(obj, metadata) // It was just decoded.
	}
	if v.structural != nil {
		defaulting.Default(obj, v.structural)
	}
	if v.subresources != nil && v.subresources.Status != nil {
		delete(obj, "status")
	}
}

func (v *version) validate(ctx context.Context, out *Outcome, schema validation.SchemaValidator) {
	obj := out.Stored
	if schema != nil {
		out.add(Schema, validation.ValidateCustomResource(nil, obj, schema)...)
	}
	v.validateScale(out)
	if v.structural == nil {
		return
	}
	out.add(Metadata, objectmeta.Validate(ctx, nil, obj, v.structural, false)...)
	out.add(ListType, listtype.ValidateListSetsAndMaps(nil, v.structural, obj)...)
	if !v.runsRules(out) {
		return
	}
	errs, left := v.rules.Validate(ctx, nil, v.structural, obj, nil, celconfig.RuntimeCELCostBudget)
	out.add(Rule, errs...)
	out.RuleCost = celconfig.RuntimeCELCostBudget - max(left, 0)
	out.RulesNotRun = transitionRules(v.structural, obj)
}

func (v *version) validateScale(out *Outcome) {
	if v.subresources != nil && v.subresources.Scale != nil {
		out.add(Schema, replicas(out.Stored, v.subresources.Scale.SpecReplicasPath),
			replicas(out.Stored, v.subresources.Scale.StatusReplicasPath))
	}
}

func (v *version) runsRules(out *Outcome) bool {
	return v.rules != nil && out.RunsRules()
}

// stopsRules reports whether a server would skip CEL, whose rules assume the right types and sizes.
func stopsRules(p Problem) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong,
		field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
	}, p.Type)
}

// replicas checks a field that the scale subresource reads.
func replicas(obj map[string]any, path string) *field.Error {
	steps := strings.Split(strings.TrimPrefix(path, "."), ".")
	var value any = obj
	for _, step := range steps {
		parent, _ := value.(map[string]any)
		if value = parent[step]; value == nil {
			return nil
		}
	}
	if n, ok := value.(int64); ok && n >= 0 && n < 1<<31 {
		return nil
	}
	return field.Invalid(field.NewPath(steps[0], steps[1:]...), value,
		"is the scale of the object, and must be a 32-bit integer from 0")
}

func transitionRules(s *structuralschema.Structural, value any) int {
	if s == nil || value == nil {
		return 0
	}
	count := 0
	for _, r := range s.XValidations {
		if strings.Contains(r.Rule, "oldSelf") && (r.OptionalOldSelf == nil || !*r.OptionalOldSelf) {
			count++
		}
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			count += transitionRules(s.Items, item)
		}
	case map[string]any:
		for key, entry := range value {
			if property, ok := s.Properties[key]; ok {
				count += transitionRules(&property, entry)
			} else if s.AdditionalProperties != nil {
				count += transitionRules(s.AdditionalProperties.Structural, entry)
			}
		}
	}
	return count
}
