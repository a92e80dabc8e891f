package kubelore_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

func TestObjectsAreJudgedWithinTheirCluster(t *testing.T) {
	enter(t, "clusters")
	if places, result := faults(t, kubelore.CheckOptions{}); places != nil {
		t.Fatalf("%+v", result.Findings)
	}
	const release = "apps/shared/release.yaml"
	for _, c := range []struct{ file, from, to, want, other string }{
		{release, "hostNetwork: false", "hostNetwork: true", release + ":10 pod-security", ""},
		{release, "replicas: 2", "replicas: 7", release + ":9 admission-policy", ""},
		{release, "port: admin", "port: metrics", release + ":11 broken-reference", "(charts/web/templates/web.yaml:15)"},
		{"charts/web/templates/web.yaml", "apiVersion: v1\n", "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 1}]}\n---\napiVersion: v1\n", "duplicate-object", ""},
	} {
		t.Run(c.want, func(t *testing.T) {
			change(t, c.file, c.from, c.to)
			// A hook names only the file that changed.
			for _, paths := range [][]string{nil, {c.file}} {
				places, result := faults(t, kubelore.CheckOptions{Paths: paths})
				if len(places) != 1 || !strings.HasSuffix(places[0], c.want) || !strings.Contains(fmt.Sprint(result.Findings), c.other) {
					t.Errorf("%q: %q, %+v", paths, places, result.Findings)
				}
			}
		})
	}
}

func TestChartsThatHelmCannotInstall(t *testing.T) {
	const crd = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "gadgets.example.com"},
  "spec": {"group": "example.com", "scope": "Cluster", "names": {"kind": "Gadget", "plural": "gadgets"},
  "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"} } }]} }`
	const gadget = "apiVersion: example.com/v1\nkind: Gadget\nmetadata:\n  name: one\n"
	noise := make([]byte, 900<<10)
	must(rand.Read(noise))(t)
	for name, c := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"a CRD among the templates": {map[string]string{"templates/crd.yaml": crd}, []string{"templates/gadget.yaml:2 cannot-work"}},
		"a CRD in its folder":       {map[string]string{"crds/crd.yaml": crd}, nil},
		"a hook comes later":        {map[string]string{"templates/crd.yaml": crd, "templates/gadget.yaml": gadget + "  annotations: {helm.sh/hook: post-install}\n"}, nil},
		"a large file":              {map[string]string{"crds/crd.yaml": crd, "notes.bin": string(noise)}, []string{"Chart.yaml:1 cannot-work"}},
		"that is ignored":           {map[string]string{"crds/crd.yaml": crd, "notes.bin": string(noise), ".helmignore": "*.bin\r\n"}, nil},
		"that compresses":           {map[string]string{"crds/crd.yaml": crd, "notes.txt": strings.Repeat("note\n", 400_000)}, nil},
	} {
		t.Chdir(t.TempDir())
		must(0, os.Mkdir("templates", 0o700))(t)
		must(0, os.Mkdir("crds", 0o700))(t)
		for _, files := range []map[string]string{{"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "templates/gadget.yaml": gadget}, c.files} {
			for file, text := range files {
				must(0, os.WriteFile(file, []byte(text), 0o600))(t)
			}
		}
		if places, result := faults(t, kubelore.CheckOptions{}); !cmp.Equal(places, c.want) {
			t.Errorf("%s: %+v", name, result.Findings)
		}
	}
}

func TestAdmissionAndUpdatesAgainstARealCluster(t *testing.T) {
	server := testenv.Server(t, 34)
	const policies = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolic"
	deployment := func(app, more string) string {
		return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3, selector: {matchLabels: {app: " + app +
			"}},\n  template: {metadata: {labels: {app: " + app + "}}, spec: {containers: [{name: a, image: a}],\n  " + more + "}}}}"
	}
	for _, stored := range [][2]string{
		{"/api/v1/namespaces", "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}}"},
		{"/apis/apps/v1/namespaces/shop/deployments", deployment("old", "")},
		{"/api/v1/namespaces/shop/configmaps", "{apiVersion: v1, kind: ConfigMap, metadata: {name: limits, labels: {a: b}}, data: {most: '2'}}"},
		{policies + "ies", `{kind: ValidatingAdmissionPolicy, metadata: {name: few}, spec: {paramKind: {apiVersion: v1, kind: ConfigMap},
  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments]}]},
  validations: [{expression: "object.spec.replicas <= int(params.data.most)"}]}}`},
		{policies + "ybindings", `{kind: ValidatingAdmissionPolicyBinding, metadata: {name: few},
  spec: {policyName: few, validationActions: [Deny], paramRef: {selector: {matchLabels: {a: b}}, parameterNotFoundAction: Allow}}}`},
	} {
		body := manifest.ReadAll([]byte("# YAML\n" + stored[1]))[0].Root.JSON()
		if response := must(server.Do(t.Context(), http.MethodPost, stored[0], body))(t); response.Status != http.StatusCreated {
			t.Fatalf("%s", response.Body)
		}
	}
	places, _ := faults(t, kubelore.CheckOptions{
		Paths: []string{"-"}, Against: "cluster", Releases: "1.34",
		Env: kubelore.Env{Stdin: strings.NewReader("---\n" + deployment("new", "hostIPC: true")), Kubeconfig: must(server.Kubeconfig())(t)},
	})
	if diff := cmp.Diff([]string{"stdin:2 admission-policy", "stdin:2 immutable-field", "stdin:4 pod-security"}, places); diff != "" {
		t.Error(diff)
	}
}

func TestPublicManifestsDoNotContradictThemselves(t *testing.T) {
	for _, project := range must(os.ReadDir(testenv.Shared(t, "manifests")))(t) {
		if !project.IsDir() {
			continue
		}
		result := must(kubelore.Check(t.Context(), kubelore.CheckOptions{Paths: []string{testenv.Shared(t, "manifests", project.Name())}}))(t)
		for _, f := range result.Findings {
			if f.Rule == "duplicate-object" || f.Rule == "broken-reference" || f.Rule == "cannot-work" {
				t.Errorf("%s:%d: %s", f.File, f.Line, f.Message)
			}
		}
	}
}
