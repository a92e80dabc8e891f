package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
)

// Schemas of a few lines whose least object is huge, or costly to judge. Each has a bound, N, that can be tightened.
func demandingSchemas() map[string]string {
	list := func(least int, items string) string {
		return fmt.Sprintf(`{"type": "array", "minItems": %d, "items": %s}`, least, items)
	}
	entries := func(least int, values string) string {
		return fmt.Sprintf(`{"type": "object", "minProperties": %d, "additionalProperties": %s}`, least, values)
	}
	const text = `{"type": "string", "minLength": 100, "maxLength": 10N}`
	return map[string]string{
		"lists of lists": list(100, list(100, list(100, text))),
		"maps of maps":   entries(1000, entries(1000, text)),
		"long strings":   list(10000, `{"type": "string", "minLength": 1000000, "maxLength": 100000N}`),
		"long patterns":  list(100, `{"type": "string", "pattern": "^[b-z]+$", "minLength": 8000, "maxLength": 800N}`),
		"no item fits":   list(10000, `{"type": "string", "pattern": "^b$", "minLength": 2, "maxLength": N}`),
		"a list to grow": `{"type": "array", "maxItems": 900N, "items": ` + list(5000, `{"type": "integer"}`) + `}`,
		"a costly rule": `{"type": "array", "minItems": 40, "maxItems": 50, "items": {"type": "integer"},
			"x-kubernetes-validations": [{"rule": "self.all(a, self.all(b, self.all(c, a + b + c > -N))) && false"}]}`,
	}
}

func writeDemandingCRD(t *testing.T, schema, bound string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "crd.json")
	crd := `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
		"metadata": {"name": "ws.example.com"},
		"spec": {"group": "example.com", "names": {"kind": "W", "plural": "ws"}, "scope": "Namespaced",
		"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {
			"type": "object", "required": ["spec"], "properties": {"spec": {
			"type": "object", "required": ["a"], "properties": {"a": ` + strings.Replace(schema, "N", bound, 1) + `}}}}}}]}}`
	if err := os.WriteFile(path, []byte(crd), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The work is counted in allocations, which do not depend on how busy the machine is.
func TestSearchesAreBounded(t *testing.T) {
	const most = 20_000_000
	for name, schema := range demandingSchemas() {
		t.Run(name, func(t *testing.T) {
			loose, tight := writeDemandingCRD(t, schema, "5"), writeDemandingCRD(t, schema, "3")
			for _, args := range [][]string{
				{"site", loose, "--no-kubernetes", "--out", filepath.Join(t.TempDir(), "site")}, {"diff", loose, tight},
			} {
				var before, after runtime.MemStats
				var out bytes.Buffer
				runtime.ReadMemStats(&before)
				status := cli.Run(t.Context(), args, nil, &out, &out)
				runtime.ReadMemStats(&after)
				if made := after.Mallocs - before.Mallocs; status == 2 || made > most || out.Len() > 1<<21 {
					t.Errorf("%s: status %d after %d allocations\n%.500s", args[0], status, made, &out)
				}
			}
		})
	}
}

func TestAChangeWithoutAWitnessStillBreaks(t *testing.T) {
	schema := demandingSchemas()["lists of lists"]
	args := []string{"diff", writeDemandingCRD(t, schema, "5"), writeDemandingCRD(t, schema, "3"), "--fail-on", "breaking"}
	var out bytes.Buffer
	if status := cli.Run(t.Context(), args, nil, &out, &out); status != 1 {
		t.Errorf("status %d\n%s", status, &out)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := cli.Run(ctx, args, nil, &out, &out); status != 2 {
		t.Errorf("status %d once cancelled\n%s", status, &out)
	}
}
