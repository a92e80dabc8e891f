package custom

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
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

// ValidateDefinition returns what the linked library finds wrong with creating a CRD, given as JSON.
// Paths are those of the internal form, which moves a schema that all versions share to spec.validation.
func ValidateDefinition(ctx context.Context, crdJSON []byte) (field.ErrorList, error) {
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
	errs := validation.ValidateCustomResourceDefinition(ctx, crd)
	if !beta {
		return errs, nil
	}
	// The library no longer creates v1beta1 CRDs, but it lets a stored one keep what v1beta1 allowed.
	crd.ResourceVersion = "1"
	errs = slices.DeleteFunc(errs, func(e *field.Error) bool { return !IsAboutListKeys(e) })
	return append(errs, validation.ValidateCustomResourceDefinitionUpdate(ctx, crd, crd.DeepCopy())...), nil
}

// IsAboutListKeys picks the checks on the items of sets and keyed lists that came with 1.18, for both API versions.
func IsAboutListKeys(e *field.Error) bool {
	return (strings.HasSuffix(e.Field, ".default") || strings.HasSuffix(e.Field, ".nullable")) &&
		strings.Contains(e.Detail, "x-kubernetes-list-")
}
