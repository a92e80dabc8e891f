package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

// TestTheCatalogAgreesWithRealCRDs holds the embedded data to CRDs that did not go into it through the generator.
func TestTheCatalogAgreesWithRealCRDs(t *testing.T) {
	for _, name := range []string{"cert-manager", "gateway-api", "karpenter"} {
		series, err := new(source.Opener).Series(t.Context(), testenv.Shared(t, "crds", name))
		if err != nil {
			t.Fatal(err)
		}
		o, verdicts, moved := operators.Named(name), 0, 0
		for i, snapshot := range series {
			release := strings.TrimPrefix(snapshot.Label, "v")
			for _, kind := range o.Kinds() {
				crd := slices.DeleteFunc(slices.Collect(snapshot.Spec.Kinds()), func(k *openapi.Kind) bool {
					return k.Group() != kind.Group || k.Name() != kind.Name
				})
				if len(crd) == 0 {
					continue
				}
				n, err := sameVerdicts(t.Context(), crd, kind, release)
				if err != nil {
					t.Errorf("%s %s: %v", name, release, err)
				}
				verdicts += n
			}
			if i == 0 {
				continue
			}
			want := addedAndRemoved(series[i-1].Spec, snapshot.Spec)
			got := addedAndRemoved(o.Document(strings.TrimPrefix(series[i-1].Label, "v")), o.Document(release))
			if d := cmp.Diff(want, got); d != "" {
				t.Errorf("%s %s (-real +catalog):\n%s", name, release, d)
			}
			moved += len(want)
		}
		if verdicts == 0 || moved == 0 {
			t.Errorf("%s: compared %d verdicts and %d properties", name, verdicts, moved)
		}
	}
}

func addedAndRemoved(before, after *openapi.Document) (changes []string) {
	for _, c := range diff.Documents(before, after) {
		if c.Type == diff.Added || c.Type == diff.Removed {
			changes = append(changes, fmt.Sprint(c.APIVersion, " ", c.Kind, c.Path, " ", c.Type))
		}
	}
	return changes
}

func crd(group, kind, fields string) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: %s
  scope: Namespaced
  names: {kind: %s, plural: things}
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      deprecationWarning: prose
      additionalPrinterColumns: [{name: A, type: string, jsonPath: .a, description: prose}]
      schema: {openAPIV3Schema: {type: object, description: prose, title: prose, example: prose, properties: {%s},
               x-kubernetes-validations: [{rule: "'prose' != ''", message: prose}]}}
`, group, kind, fields)
}

// generated runs the command for one operator.
func generated(t *testing.T, data, repositories, name string, flags ...string) (*operators.Operator, []byte) {
	t.Helper()
	if err := run(t.Context(), append(flags, "-data", data, repositories, name), io.Discard); err != nil {
		t.Fatal(err)
	}
	file, _ := os.ReadFile(filepath.Join(data, operators.FileName(name)))
	o, err := operators.Load(operators.Named(name).Row, file)
	if err != nil {
		t.Fatal(err)
	}
	return o, file
}

func TestGenerate(t *testing.T) {
	data, repositories := t.TempDir(), t.TempDir()
	tag := func(name, fields string) {
		testenv.Tag(t, filepath.Join(repositories, "kedacore", "keda.git"), name, map[string]string{
			"config/crd/bases/a.yaml": crd("keda.sh", "Thing", fields) + "---\n" + crd("example.com", "Foreign", ""),
		})
	}
	tag("v0.9.0", "")
	tag("v2.0.0", "a: {type: string}")
	tag("v2.1.0-rc.1", "")
	tag("v2.1.0", "a: {type: string}, b: {type: integer, default: 1}")
	generated(t, data, repositories, "keda")
	tag("v2.0.1", "a: {type: string}, c: {type: boolean}")
	o, stepwise := generated(t, data, repositories, "keda")
	if _, anew := generated(t, data, repositories, "keda", "-again"); !bytes.Equal(stepwise, anew) {
		t.Error("adding a release gives other bytes than starting anew")
	}
	if got := o.Versions().List(); !slices.Equal(got, []string{"2.0.0", "2.0.1", "2.1.0"}) || len(o.Kinds()) != 1 {
		t.Errorf("got the releases %v and %d kinds", got, len(o.Kinds()))
	}
	if bytes.Contains(stepwise, []byte("prose")) {
		t.Error("the file has text")
	}

	testenv.Tag(t, filepath.Join(repositories, "kedacore", "keda.git"), "v2.2.0", map[string]string{"moved.yaml": ""})
	err := run(t.Context(), []string{"-data", data, repositories, "keda"}, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "kedacore/keda@v2.2.0 has no file at config/crd/bases/*.yaml") {
		t.Errorf("for CRDs that have moved: %v", err)
	}
}

func TestAComponentsEarlierPatchStandsInUntilItsTagComes(t *testing.T) {
	data, repositories := t.TempDir(), t.TempDir()
	component := func(tag, fields string) {
		testenv.Tag(t, filepath.Join(repositories, "fluxcd", "part.git"), tag,
			map[string]string{"config/crd/bases/a.yaml": crd("helm.toolkit.fluxcd.io", "Thing", fields)})
	}
	testenv.Tag(t, filepath.Join(repositories, "fluxcd", "flux2.git"), "v2.0.0", map[string]string{
		"manifests/bases/part/kustomization.yaml": "- https://github.com/fluxcd/part/releases/download/v1.3.2/part.crds.yaml",
	})
	component("v1.3.0", "")
	if o, _ := generated(t, data, repositories, "flux"); !slices.Equal(o.Provisional(), []string{"2.0.0"}) {
		t.Errorf("provisional: %v", o.Provisional())
	}
	component("v1.3.2", "a: {type: string}")
	o, _ := generated(t, data, repositories, "flux")
	if o.Provisional() != nil || o.Document("2.0.0").Kind("helm.toolkit.fluxcd.io/v1", "Thing").Schema().Property("a") == nil {
		t.Error("the real tag did not replace its stand-in")
	}
}

func TestVerificationNoticesADifference(t *testing.T) {
	kinds := func(fields string) []*openapi.Kind {
		doc, err := openapi.Parse("test", []byte(crd("keda.sh", "Thing", fields)))
		if err != nil {
			t.Fatal(err)
		}
		return slices.Collect(doc.Kinds())
	}
	builder := operators.NewBuilder(nil)
	facts, _ := builder.Add(kinds("spec: {type: string}"))
	o, _ := operators.Load(operators.Row{}, builder.Alone(facts))
	other, release := kinds("spec: {type: integer}"), o.Versions().Newest()
	if _, err := sameVerdicts(t.Context(), other, o.Kinds()[0], release); err == nil || sameSchemas(other, o.Kinds()[0].In(release)) == nil {
		t.Error("another type went unnoticed")
	}
}
