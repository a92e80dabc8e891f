package compat_test

import (
	"encoding/json"
	"testing"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/openapi"
)

// widget is a CRD whose spec has the schema, given as YAML on one line.
func widget(spec string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets, shortNames: [wd]}, versions: [
{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ` + spec + `}}}}]}}`
}

func parse(t testing.TB, crd string) *openapi.Document {
	t.Helper()
	doc, err := openapi.Parse("crd.yaml", []byte(crd))
	if err != nil {
		t.Fatalf("%v in\n%s", err, crd)
	}
	return doc
}

func judge(t testing.TB, before, after *openapi.Document) []diff.Verdict {
	t.Helper()
	verdicts, err := (&compat.Comparison{Before: before, After: after}).Verdicts(t.Context(), diff.Documents(before, after))
	if err != nil {
		t.Fatal(err)
	}
	return verdicts
}

// worst is the gravest verdict, one with a witness first, or the zero Verdict.
func worst(verdicts []diff.Verdict) diff.Verdict {
	rank := map[diff.Impact]int{diff.Compatible: 1, diff.Review: 2, diff.Breaking: 3}
	var found diff.Verdict
	for _, v := range verdicts {
		if rank[v.Impact] > rank[found.Impact] || v.Witness != nil && found.Witness == nil {
			found = v
		}
	}
	return found
}

func compile(t testing.TB, kind *openapi.Kind) *custom.Definition {
	t.Helper()
	definition, err := custom.Compile(kind.CRD())
	if err != nil {
		t.Fatal(err)
	}
	return definition
}

func decode(t testing.TB, data json.RawMessage) (object map[string]any) {
	t.Helper()
	if err := utiljson.Unmarshal(data, &object); err != nil {
		t.Fatal(err)
	}
	return object
}
