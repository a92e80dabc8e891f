package custom

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// decode returns a CRD in the server's internal form, with its defaults.
func decode(data []byte) (crd *apiextensions.CustomResourceDefinition, beta bool, err error) {
	var kind metav1.TypeMeta
	if err := json.Unmarshal(data, &kind); err != nil {
		return nil, false, err
	}
	crd = &apiextensions.CustomResourceDefinition{}
	if beta = kind.APIVersion == v1beta1.SchemeGroupVersion.String(); beta {
		var external v1beta1.CustomResourceDefinition
		if err = json.Unmarshal(data, &external); err == nil {
			v1beta1.SetObjectDefaults_CustomResourceDefinition(&external)
			err = v1beta1.Convert_v1beta1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(
				&external, crd, nil)
		}
	} else {
		var external v1.CustomResourceDefinition
		if err = json.Unmarshal(data, &external); err == nil {
			v1.SetObjectDefaults_CustomResourceDefinition(&external)
			err = v1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&external, crd, nil)
		}
	}
	if err != nil {
		return nil, beta, fmt.Errorf("reading the CustomResourceDefinition: %w", err)
	}
	return crd, beta, nil
}

// Gates are the releases in which the features of CRDs that have a gate are on. Elsewhere their fields are dropped.
type Gates struct{ Rules, OptionalOldSelf finding.Releases }

// Refusal is one reason for which some releases refuse to create a CRD. Its path is that of the server's
// internal form, which moves a schema that all versions share to spec.validation.
type Refusal struct {
	In finding.Releases
	*field.Error

	Own   bool            // the detail is kubelore's, and reads on from the field's name
	Needs finding.Release // if it is only too new
	Help  string
}

// ValidateDefinition returns what the newest release finds wrong with creating a CRD, given as JSON.
func ValidateDefinition(ctx context.Context, crdJSON []byte) (errs field.ErrorList, err error) {
	newest := since.CostOfNames.First().Set()
	refusals, err := Refusals(ctx, crdJSON, newest, Gates{newest, newest})
	for _, r := range refusals {
		errs = append(errs, r.Error)
	}
	return errs, err
}

// Refusals returns what each of some releases finds wrong with creating a CRD, given as JSON.
func Refusals(ctx context.Context, crdJSON []byte, in finding.Releases, gates Gates) (refusals []Refusal, err error) {
	crd, beta, err := decode(crdJSON)
	if err != nil {
		return nil, err
	}
	crd.ObjectMeta = metav1.ObjectMeta{Name: crd.Name, Annotations: crd.Annotations}
	crd.Status = apiextensions.CustomResourceDefinitionStatus{}
	for _, v := range crd.Spec.Versions {
		if v.Storage {
			crd.Status.StoredVersions = []string{v.Name}
			break
		}
	}
	var ofRules []Refusal
	for path, schema := range schemasOf(crd) {
		structural, err := structuralschema.NewStructural(schema)
		if err == nil && len(structuralschema.ValidateStructural(path, structural)) == 0 {
			ofRules = append(ofRules, ruleRefusals(structural, path, in&gates.Rules, gates.OptionalOldSelf)...)
			keepFromCompiling(schema)
		}
	}
	// Older releases ask less of a CRD, so one that the linked library takes is done with.
	if len(validateDefinition(ctx, crd, beta)) == 0 {
		return ofRules, nil
	}
	for _, era := range since.Eras(in, gates.Rules, gates.OptionalOldSelf,
		since.DefaultsComplete.Releases(), since.NameFormatsInDefaults.Releases(), since.NumberFormats.Releases()) {
		for _, e := range validateDefinition(ctx, asSeenBy(era.Newest(), crd, gates), beta) {
			i := slices.IndexFunc(refusals, func(r Refusal) bool { return r.Field == e.Field && r.Detail == e.Detail })
			if i >= 0 {
				refusals[i].In |= era
			} else {
				refusals = append(refusals, Refusal{In: era, Error: e})
			}
		}
	}
	for i, r := range refusals {
		if isAboutListKeys(r.Error) {
			refusals[i].In &= since.ListTypes.Releases()
		}
	}
	return append(refusals, ofRules...), nil
}

func schemasOf(crd *apiextensions.CustomResourceDefinition) iter.Seq2[*field.Path, *apiextensions.JSONSchemaProps] {
	return func(yield func(*field.Path, *apiextensions.JSONSchemaProps) bool) {
		one := func(path *field.Path, v *apiextensions.CustomResourceValidation) bool {
			return v == nil || v.OpenAPIV3Schema == nil || yield(path.Child("openAPIV3Schema"), v.OpenAPIV3Schema)
		}
		more := one(field.NewPath("spec", "validation"), crd.Spec.Validation)
		for i, v := range crd.Spec.Versions {
			more = more && one(field.NewPath("spec", "versions").Index(i).Child("schema"), v.Schema)
		}
	}
}

// marker is a message that the library refuses. It compiles no rule beside such a one, and still checks their other fields.
const marker = "compiled\nelsewhere"

func keepFromCompiling(root *apiextensions.JSONSchemaProps) {
	rewrite(root, func(s *apiextensions.JSONSchemaProps, inBranch bool) {
		if len(s.XValidations) > 0 && !inBranch {
			s.XValidations = append(s.XValidations, apiextensions.ValidationRule{Rule: "true", Message: marker})
		}
	})
}

func validateDefinition(ctx context.Context, crd *apiextensions.CustomResourceDefinition, beta bool) field.ErrorList {
	errs := validation.ValidateCustomResourceDefinition(ctx, crd)
	if beta {
		// The library no longer creates v1beta1 CRDs, but it lets a stored one keep what v1beta1 allowed.
		crd.ResourceVersion = "1"
		errs = slices.DeleteFunc(errs, func(e *field.Error) bool { return !isAboutListKeys(e) })
		errs = append(errs, validation.ValidateCustomResourceDefinitionUpdate(ctx, crd, crd.DeepCopy())...)
	}
	return slices.DeleteFunc(errs, func(e *field.Error) bool {
		message, _ := e.BadValue.(string)
		return message == marker
	})
}

// asSeenBy is a CRD without what a release drops from it, or does not hold its defaults to.
func asSeenBy(r finding.Release, crd *apiextensions.CustomResourceDefinition, gates Gates) *apiextensions.CustomResourceDefinition {
	crd = crd.DeepCopy()
	enforced := formats{names: since.NameFormatsInDefaults.In(r), numbers: since.NumberFormats.In(r)}
	for _, root := range schemasOf(crd) {
		rewrite(root, func(s *apiextensions.JSONSchemaProps, inBranch bool) {
			enforced.keep(s)
			if !gates.Rules.Has(r) && !inBranch {
				s.XValidations = nil
			}
			for i := range s.XValidations {
				if !gates.OptionalOldSelf.Has(r) {
					s.XValidations[i].OptionalOldSelf = nil
				}
			}
			if !since.DefaultsComplete.In(r) {
				s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return s.Properties[name].Default != nil })
			}
		})
	}
	return crd
}

// isAboutListKeys picks the checks on the items of sets and keyed lists, which hold for both API versions.
func isAboutListKeys(e *field.Error) bool {
	return (strings.HasSuffix(e.Field, ".default") || strings.HasSuffix(e.Field, ".nullable")) &&
		strings.Contains(e.Detail, "x-kubernetes-list-")
}
