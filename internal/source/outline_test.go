package source_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/source"
)

// largeCRD is long enough to be read by its outline. Its size field has a type.
func largeCRD(kind, size string) string {
	text := fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]ss.example.com}
spec:
  group: example.com
  names: {kind: %[2]s, plural: %[1]ss}
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object

# A comment at the margin.
        properties:
          size:
            type: %[3]s
`, strings.ToLower(kind), kind, size)
	for i := range 600 {
		text += fmt.Sprintf("          field%d:\n            type: string\n            description: Padding.\n", i)
	}
	return text + "    served: true\n    storage: true\n---\n"
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAHistoryReadsOnlyItsKindAndSaysTheSame(t *testing.T) {
	writeFiles(t, map[string]string{
		"crds/v1.0.0/all.yaml": largeCRD("Gadget", "string"),
		"crds/v1.1.0/all.yaml": largeCRD("Gadget", "string") + largeCRD("Widget", "string"),
		"crds/v1.2.0/all.yaml": strings.ReplaceAll(largeCRD("Widget", "string"), "\n", "\r\n"),
		"crds/v1.3.0/all.yaml": largeCRD("Widget", "integer") + largeCRD("Gadget", "integer"),
	})
	whole, err := new(source.Opener).Series(t.Context(), "crds")
	if err != nil {
		t.Fatal(err)
	}
	got, err := kubelore.History(t.Context(), "widgets", kubelore.HistoryOptions{Specs: "crds"})
	if err != nil {
		t.Fatal(err)
	}
	want := history.Across(whole, "example.com", "Widget", "")
	if diff := cmp.Diff(must(json.Marshal(want)), must(json.Marshal(got))); diff != "" || got.Since != "v1.1.0" && got.Since != "1.1.0" {
		t.Errorf("since %s: %s", got.Since, diff)
	}
}

func must(text []byte, err error) string { return fmt.Sprint(string(text), err) }

func TestALargeCRDIsReadWhenItIsUsed(t *testing.T) {
	writeFiles(t, map[string]string{
		"crds.yaml":   largeCRD("Widget", "integer") + largeCRD("Gadget", "[]"),
		"widget.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, size: large}",
		"gadget.yaml": "{apiVersion: example.com/v1, kind: Gadget, metadata: {name: a}}",
	})
	for file, want := range map[string]string{"widget.yaml": "must be an integer", "gadget.yaml": "cannot be used: crds.yaml: line 1837: "} {
		result, err := kubelore.Check(t.Context(), kubelore.CheckOptions{Paths: []string{file}, Judging: kubelore.Judging{CRDs: []string{"crds.yaml"}}})
		if err != nil || len(result.Findings) != 1 || !strings.Contains(result.Findings[0].Message, want) {
			t.Errorf("%s: %v, %+v", file, err, result)
		}
	}
}
