package upstream

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubelore/kubelore/internal/schema/operators"
)

// asCRDs turns a file into the CRDs that it stands for. Most files are those already.
func (f Files) asCRDs(path string, data []byte) ([]byte, error) {
	switch {
	case path == f.aggregated.File:
		return aggregatedCRDs(f.aggregated, data)
	case f.location.Template:
		return regexp.MustCompile(`(?m)^ *\{\{.*\}\} *$`).ReplaceAll(data, nil), nil
	case f.location.ServedAs != "":
		group, version, _ := strings.Cut(f.location.ServedAs, "/")
		served := regexp.MustCompile(`(?m)^(  group: ).*$`).ReplaceAll(data, []byte("${1}"+group))
		served = regexp.MustCompile(`(?m)^(  name: \w+\.).*$`).ReplaceAll(served, []byte("${1}"+group))
		served = regexp.MustCompile(`(?m)^( +(?:- )?name: )v\d\w*$`).ReplaceAll(served, []byte("${1}"+version))
		return slices.Concat(data, []byte("\n---\n"), served), nil
	}
	return data, nil
}

// MakeCRD writes the CRD of a kind that has none, as JSON. The schemas are by version of the group.
// It has a status subresource, so that an object's status is not judged.
func MakeCRD(kind schema.GroupKind, scope v1.ResourceScope, schemas map[string]*v1.JSONSchemaProps) ([]byte, error) {
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	crd := v1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: plural.Resource + "." + kind.Group},
		Spec: v1.CustomResourceDefinitionSpec{
			Group: kind.Group, Scope: scope, Names: v1.CustomResourceDefinitionNames{Kind: kind.Kind, Plural: plural.Resource},
		},
	}
	for i, version := range slices.Sorted(maps.Keys(schemas)) {
		crd.Spec.Versions = append(crd.Spec.Versions, v1.CustomResourceDefinitionVersion{
			Name: version, Served: true, Storage: i == 0, Schema: &v1.CustomResourceValidation{OpenAPIV3Schema: schemas[version]},
			Subresources: &v1.CustomResourceSubresources{Status: &v1.CustomResourceSubresourceStatus{}},
		})
	}
	return json.Marshal(crd)
}

// swagger is the definitions of a Swagger file that was generated from Go types.
type swagger struct {
	Definitions map[string]v1.JSONSchemaProps `json:"definitions"`
}

func aggregatedCRDs(kinds operators.Aggregated, data []byte) ([]byte, error) {
	var file swagger
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	var crds [][]byte
	for scope, byAPIVersion := range map[v1.ResourceScope]map[string][]string{v1.NamespaceScoped: kinds.Namespaced, v1.ClusterScoped: kinds.Cluster} {
		for apiVersion, names := range byAPIVersion {
			for _, name := range names {
				crd, err := file.crd(schema.FromAPIVersionAndKind(apiVersion, name), scope)
				if err != nil {
					return nil, err
				}
				crds = append(crds, crd)
			}
		}
	}
	slices.SortFunc(crds, bytes.Compare)
	return bytes.Join(crds, []byte("\n---\n")), nil
}

// crd finds a kind's type in the Go package that is named after the first part of its group.
func (s swagger) crd(kind schema.GroupVersionKind, scope v1.ResourceScope) ([]byte, error) {
	folder, rest, _ := strings.Cut(kind.Group, ".")
	owner, _, _ := strings.Cut(rest, ".")
	for name, definition := range s.Definitions {
		if strings.Contains(name, owner) && strings.HasSuffix(name, "."+folder+"."+kind.Version+"."+kind.Kind) {
			root := s.inline(definition, []string{name})
			root.Properties["metadata"] = v1.JSONSchemaProps{Type: "object"}
			return MakeCRD(kind.GroupKind(), scope, map[string]*v1.JSONSchemaProps{kind.Version: &root})
		}
	}
	return nil, fmt.Errorf("it has no type for %s", kind)
}

// inline resolves the references of a schema. It keeps names and types alone: the required fields and defaults of such
// a file follow from Go's struct tags, and are not what the server enforces.
func (s swagger) inline(from v1.JSONSchemaProps, within []string) v1.JSONSchemaProps {
	anything := v1.JSONSchemaProps{Description: from.Description, XPreserveUnknownFields: new(true)}
	if from.Ref != nil {
		name := strings.TrimPrefix(*from.Ref, "#/definitions/")
		switch words := strings.Split(name, "."); {
		case slices.Contains(words, "IntOrString"):
			return v1.JSONSchemaProps{Description: from.Description, XIntOrString: true}
		case slices.Contains(words, "Quantity") || slices.Contains(within, name):
			return anything
		}
		target := s.inline(s.Definitions[name], append(slices.Clip(within), name))
		target.Description = from.Description
		return target
	}
	to := v1.JSONSchemaProps{Description: from.Description, Type: from.Type}
	switch {
	case from.Items != nil && from.Items.Schema != nil:
		to.Items = &v1.JSONSchemaPropsOrArray{Schema: new(s.inline(*from.Items.Schema, within))}
	case from.AdditionalProperties != nil && from.AdditionalProperties.Schema != nil:
		to.AdditionalProperties = &v1.JSONSchemaPropsOrBool{Allows: true, Schema: new(s.inline(*from.AdditionalProperties.Schema, within))}
	case len(from.Properties) > 0:
		to.Properties = map[string]v1.JSONSchemaProps{}
		for name, property := range from.Properties {
			to.Properties[name] = s.inline(property, within)
		}
	case from.Type == "" || from.Type == "object":
		return anything
	}
	return to
}
