package embedded_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/openapi"
)

func TestFollows(t *testing.T) {
	const (
		words    = "{type: array, items: {type: string}}"
		selector = "labelSelector: {type: object, %, properties: {matchLabels: {type: object, additionalProperties: {type: string}}, " +
			"matchExpressions: {type: array, items: {type: object, properties: {key: {type: string}, operator: {type: string}, values: " + words + "}}}}}"
		amounts   = "{type: object, additionalProperties: {x-kubernetes-int-or-string: true}}"
		resources = "resourceRequirements: {type: object, properties: {limits: " + amounts + ", requests: " + amounts + ", %}}"
		own       = "tuning: {type: object, %, properties: {speed: {type: string}}}"
	)
	parse := func(field, more string) *openapi.Kind {
		field = strings.NewReplacer(", %", strings.TrimSuffix(", "+more, ", ")).Replace(field)
		doc, err := openapi.Parse("crd.yaml", []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: example.com,
names: {kind: W}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {`+field+`}}}}]}}`))
		if err != nil {
			t.Fatal(err)
		}
		return doc.Kind("example.com/v1", "W")
	}
	for _, c := range []struct{ field, gained, want string }{
		{selector, "x-kubernetes-map-type: atomic", "LabelSelector"},
		{selector, "x-kubernetes-map-type: granular", ""},
		{selector, "required: [matchLabels]", ""},
		{selector, "maxProperties: 1", ""},
		{resources, "claims: {type: array, items: {type: object, properties: {name: {type: string}}}}", "ResourceRequirements"},
		{resources, "ours: {type: string}", ""},
		{own, "x-kubernetes-map-type: atomic", ""},
	} {
		changes := diff.Kinds(parse(c.field, ""), parse(c.field, c.gained))
		if len(changes) != 1 {
			t.Fatalf("%s makes %d changes", c.gained, len(changes))
		}
		if got := (embedded.Tracer{}).Follows(changes[0]).Name; got != c.want {
			t.Errorf("%s %s follows %q, want %q", changes[0].Path, changes[0].Message, got, c.want)
		}
	}
}
