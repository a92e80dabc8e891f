package check_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
)

func definitionIn(group, schema string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: dials.` + group + `}
spec:
  group: ` + group + `
  scope: Namespaced
  names: {kind: Dial, plural: dials}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ` + schema + `}}}}]
`
}

func TestKeysWithDotsAreQuotedInTextAndPlainInThePath(t *testing.T) {
	const dial = "---\napiVersion: example.com/v1\nkind: Dial\nmetadata: {name: d}\nspec: "
	for _, c := range []struct{ text, path, field string }{
		{
			"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, labels: {app.kubernetes.io/name: 'a b'}}",
			".metadata.labels.app.kubernetes.io/name", `.metadata.labels["app.kubernetes.io/name"]`,
		},
		{
			definitionIn("tools.k8s.io", "{type: object}"),
			".metadata.annotations.api-approved.kubernetes.io", `.metadata.annotations["api-approved.kubernetes.io"]`,
		},
		{
			definitionIn("example.com", "{type: object, required: [a.b], properties: {a.b: {type: string}}}") + dial + "{}",
			".spec.a.b", `.spec["a.b"]`,
		},
		{
			definitionIn("example.com", "{type: object, properties: {a: {type: string}, a.b: {type: string}}}") + dial + "{a: x, a.b: 1}",
			".spec.a.b", `.spec["a.b"]`,
		},
	} {
		found := judge(t, check.Options{Targets: finding.Release(34).Set()}, c.text).Findings
		if len(found) != 1 {
			t.Fatalf("%s: %v", c.field, found)
		}
		if diff := cmp.Diff([]string{c.path, c.field}, []string{found[0].Path.Plain(), found[0].Field}); diff != "" {
			t.Error(diff)
		}
		if !strings.HasPrefix(found[0].Message, c.field[1:]+" ") {
			t.Errorf("%s is not the subject of %q", c.field, found[0].Message)
		}
	}
}
