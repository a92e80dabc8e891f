package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

func copyOfData(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "data")
	if err := os.CopyFS(dir, os.DirFS(testenv.Root(t, "internal", "schema", "catalog", "data"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func sameAsEmbedded(t *testing.T, dir string) {
	t.Helper()
	for name, want := range catalog.Embedded().Generated() {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is not what is committed: %v", name, err)
		}
	}
}

func TestBuildGivesTheCommittedBytes(t *testing.T) {
	folder, dir := testenv.Shared(t, "kubernetes", "openapi"), copyOfData(t)
	if err := run([]string{"-data", dir, "build", folder}, io.Discard); err != nil {
		t.Fatal(err)
	}
	sameAsEmbedded(t, dir)
}

// TestAddAgreesWithTheTableOfServedAPIs adds a known release again, so that the rule for what is on can be seen to hold.
func TestAddAgreesWithTheTableOfServedAPIs(t *testing.T) {
	file, dir := testenv.Shared(t, "kubernetes", "openapi", "v1.36.json.gz"), copyOfData(t)
	if err := run([]string{"-data", dir, "add", "1.36", file}, io.Discard); err != nil {
		t.Fatal(err)
	}
	sameAsEmbedded(t, dir)
}

func TestAddNeedsOnlyTheNewFile(t *testing.T) {
	dir, file := copyOfData(t), filepath.Join(t.TempDir(), "swagger.yaml")
	if err := os.WriteFile(file, []byte(`swagger: "2.0"
definitions:
  io.k8s.api.core.v1.Pod:
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Pod}]
    properties: {wings: {type: integer, description: Needs the Flight feature gate.}}
  io.k8s.api.toys.v1beta1.Kite:
    x-kubernetes-group-version-kind: [{group: toys.k8s.io, version: v1beta1, kind: Kite}]
    properties: {tail: {type: string}}
`), 0o600); err != nil {
		t.Fatal(err)
	}
	next := catalog.Embedded().All.Newest() + 1
	var out strings.Builder
	if err := run([]string{"-data", dir, "add", next.String(), file}, &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"toys.k8s.io/v1beta1 Kite", "assumed off", "- apps/v1 Deployment\n", "core.v1.Pod.wings: its description speaks of a feature gate"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the review lacks %q", want)
		}
	}
	c, err := load(dir)
	if err != nil {
		t.Fatal(err)
	}
	pod := c.Type("core.v1.Pod")
	if c.Latest() != next || pod.Field("wings").In() != next.Set() || pod.Field("spec").In() != finding.Span(10, next-1) {
		t.Errorf("latest is %s, wings is in %s and spec in %s", c.Latest(), pod.Field("wings").In(), pod.Field("spec").In())
	}
}
