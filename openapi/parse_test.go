package openapi_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/openapi"
)

// everything says all that a schema can, in words that all three formats share.
const everything = `
type: object
title: Widget
description: A widget.
externalDocs: {url: "https://example.com/widgets"}
required: [size]
minProperties: 1
maxProperties: 9
x-kubernetes-map-type: atomic
x-kubernetes-validations: [{rule: self.size > 0, message: small, messageExpression: "'x'", reason: FieldValueInvalid, fieldPath: .size, optionalOldSelf: true}]
x-kubernetes-unions: [{discriminator: mode, fields-to-discriminateBy: {size: Size}}]
oneOf: [{required: [size]}]
anyOf: [{required: [mode]}]
allOf: [{required: [size]}, {required: [mode]}]
not: {required: [old]}
properties:
  size: {type: number, format: double, minimum: 1, maximum: 9, exclusiveMinimum: true, exclusiveMaximum: true, multipleOf: 2, default: 2, example: 4}
  mode: {type: string, enum: [a, "<b>"], pattern: ^a, minLength: 1, maxLength: 5, nullable: true}
  old: {x-kubernetes-int-or-string: true, description: "Deprecated: use size."}
  notes: {type: object, additionalProperties: {type: string}}
  free: {type: object, additionalProperties: true, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}
  shut: {type: object, additionalProperties: false}
  ports:
    type: array
    minItems: 1
    maxItems: 3
    uniqueItems: true
    items: {type: object}
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    x-kubernetes-patch-strategy: merge
    x-kubernetes-patch-merge-key: name
`

const (
	widgetKind = "\nx-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Widget}]"
	widgetPath = "paths:\n  /apis/example.com/v1/namespaces/{namespace}/widgets:\n    post: {x-kubernetes-group-version-kind: {group: example.com, version: v1, kind: Widget}}\n"
	widgetCRD  = "kind: CustomResourceDefinition\nspec:\n  group: example.com\n  scope: Namespaced\n  preserveUnknownFields: false\n  names: {kind: Widget, plural: widgets}\n"
)

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n        ") }

func parsed(t *testing.T, text string) *openapi.Document {
	t.Helper()
	doc, err := openapi.Parse("spec.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// notCompared are the accessors that differ by format, that repeat others, or that only a chart's values can set.
var notCompared = []string{"Name", "Definition", "Element", "Line", "Properties", "Data", "Unread"}

// dump calls every accessor that takes no argument, so that a new one is compared without being listed.
func dump(out map[string]string, path string, s *openapi.Schema) {
	value := reflect.ValueOf(s)
	for method := range value.Type().Methods() {
		if method.Type.NumIn() != 1 || slices.Contains(notCompared, method.Name) {
			continue
		}
		result := value.Method(method.Index).Call(nil)[0]
		switch child := result.Interface().(type) {
		case *openapi.Schema:
			if child != nil {
				dump(out, path+"/"+method.Name, child)
			}
		case []*openapi.Schema:
			for i, c := range child {
				dump(out, fmt.Sprint(path, "/", method.Name, i), c)
			}
		default:
			encoded, _ := json.Marshal(child)
			if !result.IsZero() {
				out[path+"/"+method.Name] = string(encoded)
			}
		}
	}
	for name, property := range s.Properties() {
		dump(out, path+"."+name, property)
	}
}

func TestEveryFormatKeepsAllThatASchemaSays(t *testing.T) {
	var first map[string]string
	for _, text := range []string{
		"swagger: '2.0'\n" + widgetPath + "definitions:\n  Widget:" + indented(everything+widgetKind),
		"openapi: 3.0.0\n" + widgetPath + "components:\n  schemas:\n    Widget:" + indented(everything+widgetKind),
		"apiVersion: apiextensions.k8s.io/v1\n" + widgetCRD + "  versions:\n  - name: v1\n    served: true\n    schema:\n      openAPIV3Schema:" + indented(everything),
		"apiVersion: apiextensions.k8s.io/v1beta1\n" + widgetCRD + "  version: v1\n  validation:\n    openAPIV3Schema:" + indented(everything),
	} {
		format, _, _ := strings.Cut(text, "\n")
		kind := parsed(t, text).Kind("example.com/v1", "Widget")
		if kind == nil || kind.Scope() != "Namespaced" || kind.Plural() != "widgets" || !kind.Served() {
			t.Fatalf("%s: the kind is missing or wrong", format)
		}
		got := map[string]string{}
		dump(got, "", kind.Schema())
		if first == nil {
			first = got
		}
		if diff := cmp.Diff(first, got); diff != "" {
			t.Errorf("%s differs from Swagger 2 (-want +got):\n%s", format, diff)
		}
	}
	all := fmt.Sprint(first)
	for method := range reflect.TypeFor[*openapi.Schema]().Methods() {
		if method.Type.NumIn() == 1 && !strings.Contains(all, "/"+method.Name) && !slices.Contains(notCompared, method.Name) {
			t.Errorf("nothing in the fixture reaches %s", method.Name)
		}
	}
	if got, want := first[".size/Bounds"], `"Minimum":1,"Maximum":9,"MultipleOf":2,"ExclusiveMinimum":true`; !strings.Contains(got, want) {
		t.Errorf("the bounds are %s", got)
	}
}

func TestReferencesThroughAliasesAndCycles(t *testing.T) {
	doc := parsed(t, `{"swagger": "2.0", "definitions": {
		"Old": {"$ref": "#/definitions/Node"},
		"Node": {"description": "A node.", "properties": {"next": {"$ref": "#/definitions/Old", "description": "The next."}}}}}`)
	node := doc.Definition("Node")
	next := node.Property("next").Property("next")
	if next.Definition() != node || next.Name() != "Node" || next.Type() != "object" || next.Description() != "The next." {
		t.Errorf("next is %q, of type %q, described as %q", next.Name(), next.Type(), next.Description())
	}
}

func TestBundlesAndGzip(t *testing.T) {
	crd := "apiVersion: apiextensions.k8s.io/v1beta1\n" + widgetCRD
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(crd + "  version: v1\n---\napiVersion: v1\nkind: Namespace\n---\n" + crd + "  version: v2\n"))
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	kinds := slices.Collect(parsed(t, packed.String()).Kinds())
	if len(kinds) != 1 || kinds[0].Version() != "v2" || !kinds[0].Custom() {
		t.Errorf("got %d kinds, want only the later CRD's v2", len(kinds))
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "not a Swagger 2 or OpenAPI 3 document",
		"apiVersion: v1\nkind: Pod": "holds no CustomResourceDefinition",
		"a: [":                      "line 1: ",
		"\x1f\x8bnot gzip at all":   "reading gzip",
		"swagger: '1.2'":            `version "1.2" is not supported`,
		"apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {scope: cluster}": "line 3: spec.scope is \"cluster\"",
		"openapi: 3.0.0": "defines no schemas",
		"swagger: '2.0'\ndefinitions: {A: {$ref: '#/definitions/B'}}":                                  `"A" refers to "B"`,
		"swagger: '2.0'\ndefinitions: {A: {$ref: '#/definitions/A'}}":                                  "circle",
		"openapi: 3.0.0\ncomponents: {schemas: {A: {$ref: 'other.yaml#/A'}}}":                          "not to a named schema of this file",
		"apiVersion: apiextensions.k8s.io/v1\n" + widgetCRD:                                            "declares no version",
		"apiVersion: apiextensions.k8s.io/v1\n" + widgetCRD + "  versions: [{name: v1, served: 'no'}]": "line 8: spec.versions[0].served must be a boolean",
	} {
		if _, err := openapi.Parse("spec.yaml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "spec.yaml: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func ExampleParse() {
	doc, err := openapi.Parse("widgets.yaml", []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties: {size: {type: integer, default: 3}}
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	for name, field := range doc.Kind("example.com/v1", "Widget").Schema().Properties() {
		fmt.Printf("%s %s = %s\n", name, field.Type(), field.Default())
	}
	// Output: size integer = 3
}
