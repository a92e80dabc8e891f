package openapi_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/openapi"
)

// FuzzParse holds that a loader either names its input in an error or gives schemas that can be walked.
func FuzzParse(f *testing.F) {
	const schema = `{"type":"object","required":["a"],"x-kubernetes-group-version-kind":[{"group":"g","version":"v1","kind":"K"}],"properties":{` +
		`"a":{"type":"array","items":{"$ref":"REF/K"},"x-kubernetes-list-type":"set"},"b":{"allOf":[{"$ref":"REF/L"}],"default":1},` +
		`"c":{"additionalProperties":true,"enum":[1,"x"],"oneOf":[{"not":{"minimum":1}}]}}}`
	const paths = `"paths":{"/apis/g/v1/namespaces/{namespace}/ks":{"post":{"x-kubernetes-action":"post","x-kubernetes-group-version-kind":{"group":"g","version":"v1","kind":"K"}}}}`
	testenv.Seed(f,
		strings.ReplaceAll(`{"swagger":"2.0",`+paths+`,"definitions":{"K":`+schema+`,"L":{"$ref":"REF/K"}}}`, "REF", "#/definitions"),
		strings.ReplaceAll(`{"openapi":"3.0.0",`+paths+`,"components":{"schemas":{"K":`+schema+`,"L":{"$ref":"REF/K"}}}}`, "REF", "#/components/schemas"),
		`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: W, plural: ws, shortNames: [w]}
  scope: Namespaced
  versions:
  - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: &s {type: object,
      x-kubernetes-validations: [{rule: self.a}], properties: {a: {type: array, items: {maxLength: 3}}, b: {additionalProperties: {}}}}}}
`,
		"kind: List\nitems:\n- {apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, spec: {group: a.b, version: v1, names: {kind: W}, validation: {openAPIV3Schema: {anyOf: [{}]}}}}\n",
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := openapi.Parse("input", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "input: ") {
				t.Errorf("the error does not name its input: %v", err)
			}
			return
		}
		visited := map[*openapi.Schema]bool{}
		for _, name := range doc.DefinitionNames() {
			visitFuzzed(t, doc.Definition(name), visited)
		}
		for kind := range doc.Kinds() {
			if doc.Kind(kind.APIVersion(), kind.Name()) == nil {
				t.Errorf("%s %s is listed but not found", kind.APIVersion(), kind.Name())
			}
			visitFuzzed(t, kind.Schema(), visited)
		}
	})
}

func visitFuzzed(t *testing.T, s *openapi.Schema, visited map[*openapi.Schema]bool) {
	if s == nil || visited[s] {
		return
	}
	visited[s] = true
	for name, property := range s.Properties() {
		if property == nil || s.Property(name) == nil {
			t.Fatalf("the property %q is listed but not found", name)
		}
		visitFuzzed(t, property, visited)
	}
	for _, group := range [][]*openapi.Schema{s.AllOf(), s.AnyOf(), s.OneOf(), {s.Items(), s.Values(), s.Not(), s.Definition(), s.Element()}} {
		for _, child := range group {
			visitFuzzed(t, child, visited)
		}
	}
}
