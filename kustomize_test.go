package kubelore_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// rendered is the stream of objects that a directory deploys.
func rendered(t *testing.T, reading kubelore.Reading) (stream []byte) {
	t.Helper()
	for _, o := range must(kubelore.Render(t.Context(), kubelore.RenderOptions{Reading: reading}))(t).Objects {
		stream = append(stream, "\n---\n"+o.YAML...)
	}
	return stream
}

// TestALargeCRDIsBuiltAsKustomizeBuildsIt covers the ways in which a build may reach into a schema, which it is at first not given.
func TestALargeCRDIsBuiltAsKustomizeBuildsIt(t *testing.T) {
	program := testenv.Program(t, "kustomize")
	crd := "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: widgets.example.com\nspec:\n" +
		"    group: example.com\n    versions:\n      - name: v1\n        schema:\n          openAPIV3Schema:\n            type: object\n            properties:\n"
	for i := range 40 {
		crd += fmt.Sprintf("              field%d:\n                description: |2\n                    Indented.\n\n                  # Not a comment.\n                type: string\n", i)
	}
	const schema, target = "/spec/versions/0/schema/openAPIV3Schema", "{kind: CustomResourceDefinition}"
	patch := func(operation string) string {
		return "patches: [{target: " + target + ", patch: '[" + operation + "]'}]"
	}
	for name, c := range map[string]struct{ settings, more string }{
		"untouched":        {"labels: [{pairs: {team: shop}}]", "        served: true\n"},
		"a word of YAML":   {"", "              switch: {enum: [on, 010]}\n"},
		"a comment":        {"", "# Another field.\n              last: {type: string}\n"},
		"an addition":      {patch(`{"op": "add", "path": "` + schema + `/required", "value": ["field1"]}`), ""},
		"a replacement":    {patch(`{"op": "replace", "path": "` + schema + `/properties/field1/type", "value": "integer"}`), ""},
		"a copy":           {patch(`{"op": "copy", "from": "` + schema + `", "path": "/spec/spare"}`), ""},
		"a removal":        {patch(`{"op": "remove", "path": "/spec/versions/0/schema"}`), ""},
		"a value is taken": {"replacements: [{source: {kind: CustomResourceDefinition, fieldPath: spec.group}, targets: [{select: " + target + ", fieldPaths: [spec.versions.0.schema.openAPIV3Schema.title], options: {create: true}}]}]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(0, os.WriteFile("crd.yaml", []byte(crd+c.more), 0o600))(t)
			must(0, os.WriteFile("kustomization.yaml", []byte("resources: [crd.yaml]\n"+c.settings), 0o600))(t)
			want := must(exec.CommandContext(t.Context(), program, "build").Output())(t)
			if diff := cmp.Diff(valuesOf(t, want), valuesOf(t, rendered(t, kubelore.Reading{}))); diff != "" {
				t.Errorf("(-kustomize +ours):\n%s", diff)
			}
		})
	}
}

func TestABuildLeavesTheProgramsTransportAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("kustomization.yaml", []byte("resources: [http://127.0.0.1:1/a.yaml]\nconfigMapGenerator: [{name: a}]"), 0o600))(t)
	t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
	stream := rendered(t, kubelore.Reading{})
	if _, isOwn := http.DefaultTransport.(*http.Transport); !isOwn || !strings.Contains(string(stream), "kind: ConfigMap") {
		t.Errorf("the transport is a %T, after rendering:\n%s", http.DefaultTransport, stream)
	}
}
