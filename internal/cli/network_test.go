package cli_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
)

func TestSchemaCatalogOverHTTP(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch requests.Add(1); r.URL.Path {
		case "/example.com/widget_v1.json":
			_, _ = w.Write([]byte(`{"properties": {"size": {"maximum": 3}}}`))
		case "/example.com/locked_v1.json":
			w.WriteHeader(http.StatusForbidden)
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	defer server.Close()
	var stream strings.Builder
	for _, kind := range []string{"Widget", "Widget", "Gadget", "Locked", "../Widget"} {
		stream.WriteString("---\napiVersion: example.com/v1\nkind: " + kind + "\nmetadata: {name: a}\nsize: 4\n")
	}
	args := []string{"check", "--ignore-missing-schemas", "--schema-location", server.URL + "/{{.Group}}/{{ .ResourceKind }}_{{.ResourceAPIVersion}}.json?token=hunter2&as=json"}
	var out bytes.Buffer
	status := cli.Run(t.Context(), args, strings.NewReader(stream.String()), &out, &out)
	for _, want := range []string{"stdin:5:7: error: size must be at most 3", "Locked cannot be used", "403", "0 valid, 2 invalid, 3 not checked"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	if status != 1 || requests.Load() != 3 || strings.Contains(out.String(), "hunter2") {
		t.Errorf("status %d after %d requests:\n%s", status, requests.Load(), &out)
	}
}

func TestARemoteResourceIsFetchedOnlyOnRequest(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte("{apiVersion: v1, kind: Namespace, metadata: {name: a}, colour: red}"))
	}))
	defer server.Close()
	t.Chdir(t.TempDir())
	t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
	if err := os.WriteFile("kustomization.yaml", []byte("resources:\n- "+server.URL+"/namespace.yaml\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := string(output(t, "check .")); requests.Load() != 0 || !strings.Contains(got, "[not-rendered]") {
		t.Errorf("after %d requests:\n%s", requests.Load(), got)
	}
	if got := string(output(t, "check . --fetch-remote")); !strings.Contains(got, "/namespace.yaml:1:56: error: colour is not a field") {
		t.Errorf("with --fetch-remote:\n%s", got)
	}
}

// TestNothingIsDownloadedUnasked hides an address in ways that reading ahead would not find.
func TestNothingIsDownloadedUnasked(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte("{}"))
	}))
	defer server.Close()
	const chart = "-- Chart.yaml --\n{apiVersion: v2, name: c, version: 1.0.0}\n"
	for name, files := range map[string]string{
		"a key in two cases": "-- kustomization.yaml --\nResources: []\nresources: [URL/a.yaml]",
		"a generator":        "-- kustomization.yaml --\nconfigMapGenerator: [{name: a, envs: [URL/a]}]",
		"a plugin's setting that a build rewrites": `-- kustomization.yaml --
transformers: [plugin]
-- plugin/kustomization.yaml --
resources: [patch.yaml]
patches: [{target: {name: p}, patch: '[{"op": "replace", "path": "/path", "value": "URL/a.yaml"}]'}]
-- plugin/patch.yaml --
{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: local.yaml}`,
		"a chart's schema":   chart + `-- values.schema.json --` + "\n" + `{"\u0024ref": "URL/a.json"}`,
		"a relative address": chart + "-- values.schema.json --\n" + `{"$id": "URL/", "properties": {"a": {"$ref": "a.json"}}}`,
		"a subchart's schema": chart + strings.Replace(chart, "-- ", "-- charts/c/", 1) +
			"-- charts/c/values.schema.json --\n" + `{"$schema": "URL/a"}`,
	} {
		t.Run(name, func(t *testing.T) {
			enterArchive(t, strings.ReplaceAll(files, "URL", server.URL))
			requests.Store(0)
			t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
			isSchema := strings.HasPrefix(files, chart)
			if got := string(output(t, "check . --allow-empty")); requests.Load() != 0 || !isSchema && !strings.Contains(got, "[not-rendered]") {
				t.Errorf("after %d requests:\n%s", requests.Load(), got)
			}
			cli.Run(t.Context(), []string{"check", ".", "--fetch-remote"}, nil, io.Discard, io.Discard)
			if (requests.Load() == 0) != isSchema { // A values schema may load nothing from outside.
				t.Errorf("--fetch-remote made %d requests", requests.Load())
			}
		})
	}
}
